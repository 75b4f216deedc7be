package tie

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
	"verifydocs/internal/testkit/sample"
	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func render(markdown string) string { return strings.ReplaceAll(markdown, "`", "") }

func read(markdown string) Quote {
	var code []page.Range
	for i, at := range regexp.MustCompile("`[^`]+`").FindAllStringIndex(markdown, -1) {
		code = append(code, page.Range{Start: at[0] - 2*i, End: at[1] - 2*i - 2})
	}
	return Read(render(markdown), code, nil, sample.Vocabulary.Clients)
}

func TestUnquote(t *testing.T) {
	for title, want := range map[string]string{
		`"It waits"`: "It waits", `“It waits”`: "It waits", `It waits`: "", `"a" waits`: "", `"a" waits for "b"`: "", `""`: "",
	} {
		words, quoted := read("It waits.").Unquote(title)
		assert.Equal(t, []any{want, want != ""}, []any{words, quoted}, title)
	}
	words, _ := read(`It logs "full".`).Unquote(`"It logs "full""`)
	assert.Equal(t, `It logs "full"`, words)
}

func TestLocate(t *testing.T) {
	q := read("With `latest`, kcat, Java and Spark 4 skip 10-20... With `earliest` they read 10-20 as well.")
	clients := []Column{{"client", []string{"Java", "Spark 4", "kcat"}}}
	for title, want := range map[string]string{
		"With `latest`":          "With latest",
		"With earliest they":     "With earliest they",
		"With … read 10-20":      "With|read 10-20",
		"kcat ... skip":          "kcat|skip",
		"skip 10-20... With":     "skip 10-20... With",
		"<client> skip":          "kcat, Java and Spark 4 skip",
		"`latest`, <client>":     "latest, kcat, Java and Spark 4",
		"skip 10-2":              "",
		"skip 10":                "",
		"ith":                    "",
		"Java and Spark":         "",
		"they read … With":       "",
		"<client> read":          "",
		"…":                      "",
		"With `earliest` they w": "",
	} {
		var parts []string
		if found := q.Locate(title, clients, render); len(found) > 0 {
			assert.Zero(t, found[0].Mismatches(), title)
			for _, part := range found[0].Parts {
				parts = append(parts, q.Text[part.Start:part.End])
			}
		}
		assert.Equal(t, want, strings.Join(parts, "|"), title)
	}
}

func TestAListIsComparedWhole(t *testing.T) {
	found := read("By default kcat, Java and Spark 4 skip.").Locate(
		"<c> skip", []Column{{"c", []string{"Java", "Spark 4", "librdkafka"}}}, render)
	require.Len(t, found, 1)
	items, cells := found[0].Lists[0].Differences()
	assert.Equal(t, []any{1, "kcat", []string{"librdkafka"}}, []any{len(items), items[0].Text, cells})
}

func TestAnyStretchOfWordsIsFoundWithItsOwnTerms(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"kcat", "Spark 4", "`a b`", "10-20", "7", "skips", "it", "and", "é", "文"})
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(pieces, 1, 12).Draw(t, "words")
		first := rapid.IntRange(0, len(words)-1).Draw(t, "first")
		title := strings.Join(words[first:rapid.IntRange(first+1, len(words)).Draw(t, "end")], " ")
		q := read(strings.Join(words, " "))
		found := q.Locate(title, nil, render)
		require.NotEmpty(t, found)
		for _, place := range found {
			require.Equal(t, render(title), q.Text[place.Span().Start:place.Span().End])
			for _, term := range q.TermsOf(place, nil) {
				require.Contains(t, title, term.Text)
			}
		}
	})
}
