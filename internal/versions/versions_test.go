package versions

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestPick(t *testing.T) {
	releases := []string{"3.9.0", "3.10.0", "3.9.10", "3.9.2", "4.0.0-preview1", "3.1.2"}
	for wanted, want := range map[string]string{
		"latest": "3.10.0", "3": "3.10.0", "3.9": "3.9.10", "3.1": "3.1.2", "3.9.2": "3.9.2",
		"4.0.0-preview1": "4.0.0-preview1", "4": "", "3.9.1": "", "3.": "",
	} {
		assert.Equal(t, want, Pick(releases, wanted), wanted)
	}
}

func TestLimitsAdmit(t *testing.T) {
	releases := []string{"3.8.1", "v3.9", "3.9.2", "3.10.0", "at least v4.0"}
	for text, want := range map[string]string{
		"kafka since 3.9":    "-++++",
		"Kafka  Before v3.9": "+----",
		"kafka through 3.9":  "+++--",
		"kafka 3.9":          "-++--",
		"kafka since 3.9.1":  "--+++",
		"kafka 4":            "----+",
	} {
		limit, err := ParseLimit(text)
		require.NoError(t, err, text)
		assert.Equal(t, "kafka", limit.Name)
		for i, release := range releases {
			assert.Equal(t, want[i] == '+', limit.Admits(release), "%s: %s", text, release)
		}
	}
}

func TestOtherTextIsNoLimit(t *testing.T) {
	for _, text := range []string{"", "kafka", "4.0", "kafka >= 4.0", "kafka since", "kafka since 4.x", "kafka since 4.0 before 5"} {
		_, err := ParseLimit(text)
		assert.Error(t, err, text)
	}
}

func TestRelationsDivideTheReleases(t *testing.T) {
	version := rapid.Custom(func(t *rapid.T) string {
		text := fmt.Sprint(rapid.IntRange(0, 11).Draw(t, "major"))
		for _, part := range rapid.SliceOfN(rapid.IntRange(0, 11), 0, 3).Draw(t, "parts") {
			text += fmt.Sprint(".", part)
		}
		return text
	})
	rapid.Check(t, func(t *rapid.T) {
		release, bound := version.Draw(t, "release"), version.Draw(t, "bound")
		admits := func(r Relation) bool {
			limit, err := ParseLimit(Limit{"java", r, bound}.String())
			require.NoError(t, err)
			require.Equal(t, Limit{"java", r, bound}, limit)
			return limit.Admits(release)
		}
		assert.NotEqual(t, admits(Since), admits(Before))
		assert.Equal(t, admits(Within), admits(Since) && admits(Through))
		assert.True(t, Limit{Bound: bound}.Admits(bound+"."+release))
	})
}

func TestLimitsAreMeetableJustWhenSomeReleaseMeetsThem(t *testing.T) {
	anyLimit := rapid.Custom(func(t *rapid.T) Limit {
		return Limit{
			Relation: rapid.SampledFrom([]Relation{Since, Before, Through, Within}).Draw(t, "relation"),
			Bound:    rapid.StringMatching(`[0-2](\.[0-2]){0,2}`).Draw(t, "bound"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		limits, met := rapid.SliceOfN(anyLimit, 1, 3).Draw(t, "limits"), false
		for n := range 27 {
			release := fmt.Sprintf("%d.%d.%d", n/9, n/3%3, n%3)
			met = met || !slices.ContainsFunc(limits, func(l Limit) bool { return !l.Admits(release) })
		}
		require.Equal(t, met, Meetable(limits...))
	})
}
