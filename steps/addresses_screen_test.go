package steps

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTheQuickTestsPassWhateverTheirPatternsMatch(t *testing.T) {
	check := func(pattern *regexp.Regexp, passes func(string) bool) {
		// Unicode takes the long s for a case of s. No client does.
		texts := rapid.Map(rapid.StringMatching(pattern.String()), strings.NewReplacer("ſ", "s").Replace)
		for seed := range 200 {
			text := texts.Example(seed)
			require.True(t, passes(text), "%s matches %q", pattern, text)
		}
	}
	for _, pattern := range append(slices.Clip(addressPatterns), kcatCall) {
		check(pattern, mayHaveAddress)
	}
	check(pythonClient, mayImportKafka)
}
