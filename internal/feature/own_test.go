package feature

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/lists"
)

func ownOf(titles []string) *Own {
	return NewOwn(lists.Map(titles, func(title string) *Definition {
		uses, _ := StepPattern(title)
		return &Definition{Title: title, pattern: newPattern(uses)}
	}))
}

func TestAStepFindsEveryDefinitionThatItMatches(t *testing.T) {
	joined := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 5), func(s []string) string { return strings.Join(s, "") })
	}
	rapid.Check(t, func(t *rapid.T) {
		own := ownOf(rapid.SliceOfN(joined("a", "b", " ", "<x>", `"<y z>"`), 20, 20).Draw(t, "titles"))
		text := joined("a", "b", " ", `"`).Draw(t, "text")
		want := lists.Filter(own.All(), func(d *Definition) bool { return d.pattern.Regexp.MatchString(text) })
		require.Equal(t, append(Definitions{}, want...), append(Definitions{}, own.matching(text)...))
	})
}

func TestAStepIsComparedWithFewDefinitions(t *testing.T) {
	var titles []string
	for i := range 100 {
		titles = append(titles, fmt.Sprintf("the job of page%d reads <records>", i))
	}
	require.Len(t, ownOf(titles).sharingWords("the job of page7 reads 1-5"), 1)
}
