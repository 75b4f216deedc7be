package edit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/page"
	"verifydocs/internal/testkit/sample"
)

// worded reads a text in which backticks hold code.
func worded(written string) wording {
	var text page.Excerpt
	for i, part := range strings.Split(written, "`") {
		if text.Text += part; i%2 == 1 {
			text.Code = append(text.Code, page.Range{Start: len(text.Text) - len(part), End: len(text.Text)})
		}
	}
	return wordingOf(text, sample.Vocabulary.Clients)
}

func objectionsBetween(old, now string, strict bool) string {
	reasons := objectionsTo(hunks(compare(worded(old), worded(now)), pair.differs), strict)
	return strings.ReplaceAll(strings.Join(reasons, "; "), " outside every quoted title", "")
}

func TestWhatIsMoreThanARewording(t *testing.T) {
	for _, c := range []struct{ old, now, lenient, strict string }{
		{"It waits 5 seconds.", "It waits 5 seconds!", "", ""},
		{"Use LEGACY here.", "Use EXACT here.", `a value changed: "LEGACY" became "EXACT"`, "="},
		{"It stops here.", "It pauses here.", "", `a word changed: "stops" became "pauses"`},
		{"It does not wait.", "It doesn't wait.", "", `a word changed: "does not wait" became "doesn't wait"`},
		{"It skips them.", "It reads them.", `an outcome changed: "skips" became "reads"`, "="},
		{"It skips them.", "It never skips them.", `an outcome changed: "skips" became "never skips"`, "="},
		{"It waits here.", "It pauses here.", `an outcome is removed: "waits"`, "="},
		{"It waits 5 seconds.", "It waits 6 seconds.", `a value changed: "5" became "6"`, "="},
		{"Wait five seconds.", "Wait six seconds.", `a value changed: "five" became "six"`, "="},
		{"A five-byte id.", "A six-byte id.", `a value changed: "five-byte" became "six-byte"`, "="},
		{"Wait 5 seconds.", "Wait 5 hours.", `a value changed: "seconds" became "hours"`, "="},
		{"Ask for 2 now.", "Ask for -2 now.", `a value changed: "2" became "-2"`, "="},
		{"Java waits.", "kcat waits.", `a value changed: "Java" became "kcat"`, "="},
		{"Spark 4 waits.", "Spark waits.", `a value changed: "Spark 4" became "Spark"`, "="},
		{"On Java and kcat.", "On Java or kcat.", `a value changed: "Java and kcat" became "Java or kcat"`, "="},
		{"Set latest now.", "Set `earliest` now.", `a value is added: "earliest"`, "="},
		{"It stops.", "It never stops.", `a negation is added: "never"`, "="},
		{"It can't stop.", "It can stop.", `a negation is removed: "can't"`, "="},
		{"It is safe.", "It is unsafe.", `a negation is added: "unsafe"`, "="},
		{"All of them wait.", "Some of them wait.", `a quantifier changed: "All" became "Some"`, "="},
		{"It waits.", "It usually waits.", `a quantifier is added: "usually"`, "="},
		{"From 5 to 6.", "From 6 to 5.", `a value changed: "5" became "6"; a value changed: "6" became "5"`, "="},
		{"它等待5秒。", "它等待6秒。", `a value changed: "5" became "6"`, "="},
	} {
		assert.Equal(t, c.lenient, objectionsBetween(c.old, c.now, false), c.now)
		assert.Equal(t, strings.Replace(c.strict, "=", c.lenient, 1), objectionsBetween(c.old, c.now, true), c.now)
	}
}

// Whatever the texts are, the pairs hold all of both, and no value escapes the objections.
func TestNothingIsLostInSilence(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields(
		"it does not never nothing reads skip starts at the end with fails and , | 5 10-20 Java kcat `a=b` é 文 .")), 0, 12)
	bare := strings.NewReplacer(" ", "", "`", "").Replace
	rapid.Check(t, func(t *rapid.T) {
		old, now := strings.Join(words.Draw(t, "old"), " "), strings.Join(words.Draw(t, "new"), " ")
		before, after := sides(compare(worded(old), worded(now)))
		require.Equal(t, bare(old), bare(strings.Join(textsOf(before), "")))
		require.Equal(t, bare(now), bare(strings.Join(textsOf(after), "")))
		for _, value := range []string{"5", "10-20", "Java", "a=b"} {
			if strings.Count(old, value) != strings.Count(now, value) {
				require.NotEmpty(t, objectionsBetween(old, now, false), value)
			}
		}
	})
}
