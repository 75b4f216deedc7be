package feature

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestAPatternMatchesWhatItsExpressionDoes(t *testing.T) {
	parts := []string{"it ", "reads", "(?i:skips all)", "(?: nothing at all)?", "(a|the other)", `(\d+)`, "|", "é"}
	rapid.Check(t, func(t *rapid.T) {
		expression := ""
		for _, part := range rapid.SliceOfN(rapid.SampledFrom(parts), 1, 6).Draw(t, "parts") {
			expression += part
		}
		text := rapid.StringMatching(expression).Draw(t, "text")
		require.True(t, newPattern(regexp.MustCompile("^"+expression+"$")).MatchString(text))
	})
}
