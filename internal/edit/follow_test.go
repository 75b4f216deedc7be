package edit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/results"
	"verifydocs/internal/testkit/sample"
)

func todo(lines ...string) string {
	return "Feature: F\n  Docs: a.md\n  @todo\n  Rule: R\n    > " + strings.Join(lines, "\n    > ") + "\n"
}

func TestAcceptWritesMarks(t *testing.T) {
	for name, c := range map[string]struct{ old, page, want string }{
		"in code":        {"Set `a.b=[x](<v>)` here.", "Set `a.b=y` here.", "Set `a.b=[y](<v>)` here."},
		"two names":      {"It [[skips](<a>)](<b>) them all.", "It reads them all.", "It [[reads](<a>)](<b>) them all."},
		"nested":         {"Use [`a=[1](<n>)`](<s>) here.", "Use `a=2` here.", "Use [`a=[2](<n>)`](<s>) here."},
		"a link's text":  {"Here it [stops](<v>) soon.", "Here it [fails](#) soon.", "Here it [fails](<v>) soon."},
		"after a !":      {`Say so&#33;[5](<n>) here.`, "Say so!6 here.", `Say so&#33;[6](<n>) here.`},
		"all replaced":   {"[Java](<c>) reads [1-2](<r>).", "Other. kcat reads 5-9.", "[kcat](<c>) reads [5-9](<r>)."},
		"two fit":        {"[Java](<c>) reads [1-2](<r>).", "Spark reads 3-4. kcat reads 5-9.", ""},
		"only a mark":    {"[Java](<c>).", "Something else.", ""},
		"a list of rows": {"| C |\n| [Java](<c>) |", "| C |\n|-|\n| Java, kcat |", "| C |\n| [Java](<c>), [kcat](<c>) |"},
		"a row's name": {
			"| C | N |\n| [Java](<c>) | [`a\\|b`](<n>) |", "| C | N |\n|-|-|\n| kcat | `c\\|d` |",
			"| C | N |\n| [kcat](<c>) | [`c\\|d`](<n>) |",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := todo(strings.Split(c.old, "\n")...)
			sample.Files{"docs/a.md": c.page, "features/a.feature": before}.Write(t)
			_, err := accept(loadDisk(t), nil, true)
			require.NoError(t, err)
			if c.want == "" {
				assert.Equal(t, before, featureOnDisk(t, "a.feature"))
				return
			}
			assert.Equal(t, todo(strings.Split(c.want, "\n")...), featureOnDisk(t, "a.feature"))
			assert.False(t, results.Faulty(loadDisk(t).Problems))
		})
	}
}

func TestOnlyALineOfTheRuleForcesIt(t *testing.T) {
	for path, forces := range map[string]bool{
		"features/a.feature:4": true, "a.feature:5": true,
		"features/a.feature": false, "features/a.feature:1": false, "features/a.feature:2": false, "docs/a.md:1": false,
	} {
		sample.Files{"docs/a.md": "It waits for 6 days.", "features/a.feature": todo("It waits for 5 days.")}.Write(t)
		edits, err := accept(loadDisk(t), []string{path}, false)
		require.NoError(t, err)
		assert.Equal(t, forces, len(edits) == 1, path)
	}
}

func TestAQuoteTooLongToCompareIsLeftAlone(t *testing.T) {
	long := strings.Repeat("word ", longest)
	problems := Problems(load(long+"6.", todo(long+"[5](<n>).")), false)
	assert.Contains(t, problems[1].Detail, "too many to compare\nedit the quote yourself")
}

func TestWrittenMarksAreReadBack(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		" ", " ", "word", "5", "Java", "文", "!", `\[`, `\]`, `\*`, `\_`, `\\`, `\<`, "&amp;",
		"(", ")", "`a=b c`", " `x[0]` ", "=",
	})
	rapid.Check(t, func(t *rapid.T) {
		source := "So " + strings.Join(rapid.SliceOfN(pieces, 1, 30).Draw(t, "pieces"), "") + " ends"
		p := load(source, todo("x")).Pages[0]
		at := quote.Passage{End: len(p.Units)}
		w := wordingAt(p, at, sample.Vocabulary.Clients)
		words := w.find(wordPart, page.Range{End: len(w.text)})
		var want []string
		for i := 0; i < len(words); i += rapid.IntRange(1, 4).Draw(t, "gap") {
			first := words[i]
			i = min(len(words)-1, i+rapid.IntRange(0, 3).Draw(t, "length"))
			w.marks = append(w.marks, mark{page.Range{Start: first.Start, End: words[i].End}, []string{"m"}})
			want = append(want, w.text[first.Start:words[i].End])
		}
		lines := write(p, at, w)
		require.NotEmpty(t, lines, "%q %q", w.text, want)
		guide := load(source, todo(lines...))
		require.False(t, results.Faulty(guide.Problems), "%q %v", lines, guide.Problems)
		var got []string
		for _, m := range guide.Claims[0].Marks {
			got = append(got, m.Text)
		}
		require.Equal(t, want, got)
	})
}
