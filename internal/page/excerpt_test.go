package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
)

// cut gives the source at a place, by counting lines and characters afresh.
func cut(source string, at page.Place) string {
	lines := strings.SplitAfter(source, "\n")[at.Line-1 : at.EndLine]
	lines[len(lines)-1] = string([]rune(lines[len(lines)-1])[:at.EndColumn])
	return string([]rune(strings.Join(lines, ""))[at.Column-1:])
}

func place(line, column, endLine, endColumn int) page.Place {
	return page.Place{Line: line, Column: column, EndLine: endLine, EndColumn: endColumn}
}

func span(start, end int) page.Range { return page.Range{Start: start, End: end} }

func find(text, part string) page.Range {
	at := strings.Index(text, part)
	return span(at, at+len(part))
}

func parts(text string, ranges []page.Range) []string {
	var list []string
	for _, r := range ranges {
		list = append(list, text[r.Start:r.End])
	}
	return list
}

func TestLocate(t *testing.T) {
	for name, test := range map[string]struct {
		source, part string
		want         page.Place
	}{
		"after an accent":  {"First. Café reads `latest`.", "latest", place(1, 20, 1, 25)},
		"wrapped":          {"> It starts at the\n>   **end** now.", "the end", place(1, 16, 2, 9)},
		"link":             {"See [the end](far/away.md) now.", "end now", place(1, 10, 1, 30)},
		"entity":           {"If a &lt; b&hellip; stop", "< b…", place(1, 6, 1, 19)},
		"escape":           {`Use \*a\* here`, "*a*", place(1, 5, 1, 9)},
		"autolink":         {"Open <http://a.b/c> now", "a.b", place(1, 14, 1, 16)},
		"cell after pipe":  {"a|b\n-|-\n`x\\|y`|  é 10-20", "10-20", place(3, 12, 3, 16)},
		"whole row":        {"a|b\n-|-\n| *x* | y |", "| x | y |", place(3, 4, 3, 9)},
		"block in an item": {"- a\n\n  ```\n  one\n  two\n  ```", "two", place(5, 3, 5, 5)},
		"empty block":      {"```\n```", "", place(1, 1, 1, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			p := parse(test.source)
			unit := len(p.Units) - 1
			assert.Equal(t, test.want, p.Excerpt(unit).Locate(find(p.Units[unit].Text, test.part)))
		})
	}
}

func TestCodeSpans(t *testing.T) {
	p := parse("Go `on`. Set `a=1` ` b`, **`c\nd`**.\n\nh|i\n-|-\n`x\\|y` `z`|`w`\n\n```\n`no`\n```")
	for unit, want := range [][]string{{"on"}, {"a=1", "b", "c d"}, {`x\|y`, "z", "w"}, nil} {
		assert.Equal(t, want, parts(p.Units[unit].Text, p.Excerpt(unit).Code))
	}
}

func TestCells(t *testing.T) {
	p := parse("|a|\n|-|\n\n| `Client` | B | C |\n|-|-|-|\n| x \\| `y` | |\n\n# Next\n\n|a|\n|-|\n|b|\n")
	describe := func(row string, cells []page.Cell) (list []string) {
		for _, c := range cells {
			code := parts(c.Text, c.Code)
			list = append(list, fmt.Sprintf("%s,%s,%v,%v", c.Text, row[c.Range.Start:c.Range.End], c.Place, code))
		}
		return list
	}
	row := p.Units[0]
	assert.Equal(t, []string{"Client,Client,{4 4 4 9},[Client]", "B,B,{4 14 4 14},[]", "C,C,{4 18 4 18},[]"},
		describe(row.Header, p.HeaderCells(0)))
	assert.Equal(t, []string{`x | y,x \| y,{6 3 6 9},[y]`, ",,{6 14 6 14},[]", ",,{6 1 6 1},[]"},
		describe(row.Text, p.Cells(0)))
	assert.Equal(t, []int{2, 2, 1}, []int{p.Sections[0].Tables, row.Table, p.Units[1].Table})
}

// In any page, however ill-formed, a letter's place holds that letter, and places are in order.
func TestEveryLetterIsFoundInTheSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := read(anyName.Draw(t, "name"), anyPage.Draw(t, "source"))
		for i, u := range p.Units {
			previous := []int{u.Line, 0}
			for at, r := range p.Words(i) {
				place := p.Excerpt(i).Locate(span(at, at+utf8.RuneLen(r)))
				if strings.ContainsRune("wWodé文。", r) {
					require.Equal(t, string(r), cut(p.Source, place))
					require.Positive(t, slices.Compare([]int{place.Line, place.Column}, previous))
					require.LessOrEqual(t, place.EndLine, u.EndLine)
					previous = []int{place.Line, place.Column}
				}
			}
		}
	})
}

// Words are written with markup of any kind. A run of them must lead back to just their source.
func TestAnyRunOfWordsIsFoundInTheSource(t *testing.T) {
	type word struct{ open, source, shown, shut string }
	anyWord := rapid.SampledFrom([]word{
		{"", "é1", "é1", ""}, {"**", "b", "b", "**"}, {"`", "c&lt;", "c&lt;", "`"}, {"[", "l", "l", "](x.md)"},
		{"", "&lt;e&eacute;", "<eé", ""}, {"", `\*s\_`, "*s_", ""}, {"<b>", "t", "t", "</b>"},
		{"<", "http://a/b", "http://a/b", ">"}, {"[`", "k", "k", "`](y)"},
	})
	rapid.Check(t, func(t *rapid.T) {
		frame := rapid.SampledFrom([][2]string{
			{"", "\n"}, {"> ", "\n>\t"}, {"1. ", " \n   "}, {"|h|i|\n|-|-|\n|a\\|é|", "\t"},
		}).Draw(t, "frame")
		words := rapid.SliceOfN(anyWord, 1, 12).Draw(t, "words")
		source, shown := frame[0]+"Go", "Go"
		var inSource, inText, code []page.Range
		for _, w := range words {
			source += rapid.SampledFrom([]string{" ", "  ", frame[1]}).Draw(t, "space") + w.open
			shown += " "
			inSource = append(inSource, span(len(source), len(source)+len(w.source)))
			inText = append(inText, span(len(shown), len(shown)+len(w.shown)))
			if strings.HasSuffix(w.open, "`") {
				code = append(code, inText[len(inText)-1])
			}
			source, shown = source+w.source+w.shut, shown+w.shown
		}
		first := rapid.IntRange(0, len(words)-1).Draw(t, "first")
		last := rapid.IntRange(first, len(words)-1).Draw(t, "last")
		p := parse(source)
		require.Len(t, p.Units, 1)
		base := strings.Index(p.Units[0].Text, shown)
		place := p.Excerpt(0).Locate(span(base+inText[first].Start, base+inText[last].End))
		require.Equal(t, source[inSource[first].Start:inSource[last].End], cut(source, place))
		require.Equal(t, parts(shown, code), parts(p.Units[0].Text, p.Excerpt(0).Code))
		if cells := p.Cells(0); cells != nil {
			require.Equal(t, place, cells[1].Locate(span(inText[first].Start, inText[last].End)))
		}
	})
}
