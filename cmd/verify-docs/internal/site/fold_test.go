package site

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

func TestAFoldKeepsItsTextAndShowsWhatWasSought(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() string {
		var text strings.Builder
		for range random.IntN(300) {
			text.WriteString([]string{"a", "bc", " ", "é", "漢", "\n", strings.Repeat("x", 30)}[random.IntN(7)])
		}
		return text.String()
	}
	for range 500 {
		text := noise() + "Ünknown topic" + noise()
		f := foldObserved(model.Step{Observed: text, Sought: "Ünknown topic.* {topic}"[:14+random.IntN(10)]})
		require.Equal(t, text, f.Whole.String())
		if f.Excerpt != nil {
			require.Contains(t, f.Excerpt.String(), "Ünknown topic")
			require.LessOrEqual(t, utf8.RuneCountInString(f.Excerpt.String()), shownText+4)
		}
		for _, p := range append(f.Excerpt, titlePieces(&model.Scenario{Name: text}).Excerpt...) {
			require.True(t, utf8.ValidString(p.Text), text)
		}
	}
}

func TestAFailureIsFoldedWhereItsSidesDiffer(t *testing.T) {
	same := strings.Repeat("the same\n", 20)
	expected, observed := foldBoth(same+"one\nend", same+"other\nend")
	assert.Equal(t, "… one\nend", expected.Excerpt.String())
	assert.Equal(t, "… other\nend", observed.Excerpt.String())
	expected, observed = foldBoth(same+"more", "")
	assert.Equal(t, "the same\nthe same\nthe same …", expected.Excerpt.String())
	assert.Empty(t, observed.Whole.String())
}
