package history

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestOnlyThePresentLifesUncheckedLinesCount(t *testing.T) {
	h := story(by("p", alone, Printed{"one"}, PrintChecked(1), Printed{"two"}), by("q", Printed{"other"}))
	lines, _ := h.UncheckedLines("p")
	assert.Equal(t, []string{"two"}, lines)
	lines, _ = append(h, story(by("p", Stopped{}, alone, Printed{"three"}))...).UncheckedLines("p")
	assert.Equal(t, []string{"three"}, lines)
}

func TestOutput(t *testing.T) {
	aba := []Line{Is("a"), Is(" b"), Is("a")}
	for name, c := range map[string]struct {
		judge             Output
		holds, yet, never []string
	}{
		"in order":     {InOrder(aba), []string{"aba"}, []string{"", "ab"}, []string{"aab", "abaa", "xaba"}},
		"among others": {InOrder(AmongOthers(aba)), []string{"aba", "xaxbbax"}, []string{"", "aab", "xbax"}, nil},
		"in any order": {InAnyOrder([]string{"a", "b ", "a"}), []string{"baa"}, []string{"ba"}, []string{"abb", "abax"}},
		"nothing":      {InOrder(nil), []string{""}, nil, []string{"a"}},
	} {
		for want, outputs := range map[[2]bool][]string{{true, false}: c.holds, {false, true}: c.yet, {}: c.never} {
			for _, output := range outputs {
				holds, mayYet := c.judge(strings.Split(output, ""))
				assert.Equal(t, want, [2]bool{holds, mayYet}, "%s: %q", name, output)
			}
		}
	}
}

func TestInOrderAgreesWithARegularExpression(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "a*", "b*"}), 0, 5).Draw(t, "wanted")
		var wanted []Line
		for _, part := range parts {
			wanted = append(wanted, Line{Fits: Is(part[:1]).Fits, Repeats: len(part) > 1})
		}
		output := rapid.StringMatching(`[ab]{0,6}`).Draw(t, "output")
		holds, _ := InOrder(wanted)(strings.Split(output, ""))
		assert.Equal(t, regexp.MustCompile("^"+strings.Join(parts, "")+"$").MatchString(output), holds)
	})
}

func TestADecodersFieldsAreItsOwn(t *testing.T) {
	h := story(by("a", Decoded{{Name: "id", Value: "1"}}), by("b", Error{Kind: Own}))
	assert.Equal(t, []Field{{Name: "id", Value: "1"}}, h.Decoded("a"))
	assert.Empty(t, h.Decoded("b"))
}
