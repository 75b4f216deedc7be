package upgrade

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

// sample is Markdown three ways: with marks, without them, and with braces around the text of each.
type sample struct {
	marked, plain, braced string
	names                 []string // in the order in which the marks end
}

func (s *sample) add(text string) {
	s.marked, s.plain, s.braced = s.marked+text, s.plain+text, s.braced+text
}

func (s *sample) draw(t *rapid.T, depth int, inCode bool) {
	words := []string{"word", " ", "\n", "é", "a[0]", "10-20", "(x)", "<b>"}
	if !inCode {
		words = append(words, `\[`, `\]`, "[link](page.md)", "[link](<page.md>)", "[kept](<kept>)", " ![alt](<image>)", " `]` ")
	}
	for range rapid.IntRange(1, 4).Draw(t, "parts") {
		switch kind := rapid.IntRange(0, 3).Draw(t, "kind"); {
		case kind == 0 && depth > 0:
			name := rapid.SampledFrom([]string{"client", "step 2", "größe", "a.b-c"}).Draw(t, "name")
			s.marked, s.braced = s.marked+"[", s.braced+"{"
			s.draw(t, depth-1, inCode)
			s.marked, s.braced, s.names = s.marked+"](<"+name+">)", s.braced+"}", append(s.names, name)
		case kind == 1 && !inCode:
			s.add(" `")
			s.draw(t, depth, true)
			s.add("` ")
		default:
			s.add(rapid.SampledFrom(words).Draw(t, "word"))
		}
	}
}

func TestMarksAreFoundWhereTheyWereWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s sample
		s.draw(t, 3, false)
		marks := findMarks(s.marked, "The page has a [link](<kept>).")
		var names []string
		for _, m := range marks {
			names = append(names, m.name)
		}
		require.Equal(t, s.names, names)
		assert.Equal(t, s.plain, strings.Join(unmark(s.marked, marks, "", ""), "\n"))
		assert.Equal(t, s.braced, strings.Join(unmark(s.marked, marks, "{", "}"), "\n"))
	})
}

func TestOnlyTheSyntaxOfMarksIsTakenFromAnyText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"[", "]", "](<a>)", "`", "``", `\`, "!", "\n", "x", "(<", ">)"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		marks := findMarks(text, "")
		signed := strings.Join(unmark(text, marks, "{", "}"), "\n")
		assert.Equal(t, len(marks), strings.Count(signed, "}"))
		assert.Equal(t, text, strings.NewReplacer("{", "[", "}", "](<a>)").Replace(signed))
	})
}

func TestMeanings(t *testing.T) {
	for line, want := range map[string]meaning{
		"<a b> skips them = reads nothing":  {"a b", "skips them", []string{"reads nothing"}},
		"<a> `x = y` = z = 1":               {"a", "`x = y`", []string{"z = 1"}},
		"<a> = default":                     {"a", "", []string{"default"}},
		"<a>\u00a0none =":                   {"a", "none", []string{""}},
		"<a> Spark = each of Spark 4; Java": {"a", "Spark", []string{"Spark 4", "Java"}},
	} {
		got, ok := parseMeaning(line)
		assert.True(t, ok, line)
		assert.Equal(t, want, got)
	}
	for _, line := range []string{"a = b", "<a> b=c", "<a>b = c"} {
		_, ok := parseMeaning(line)
		assert.False(t, ok, line)
	}
}
