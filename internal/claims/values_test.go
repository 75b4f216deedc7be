package claims

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUnboundValues(t *testing.T) {
	const steps = "Scenario: S\nWhen a kcat consumer starts with:\n| auto.offset.reset | latest |\n| acks | LEGACY |\n" +
		"And it fails with \"offset was changed\"\nAnd it fails with \"a.b.NoOffsetException\"\nThen it fails with \"<v>\""
	mark := regexp.MustCompile(`\[(.*?)\]\(<v>\)`)
	for name, test := range map[string]struct {
		quote, excuse string
		want          []string
	}{
		"each kind":        {"[So](<v>) kcat reads 10-20 in 5 s with `x`.", "", []string{"kcat", "10-20", "5", "x"}},
		"all marked":       {"[kcat](<v>) reads [10](<v>)-[20](<v>) with [`x`](<v>).", "", nil},
		"half marked":      {"It is [9](<v>)00, -[1](<v>) or `a=[1](<v>)`.", "", []string{"900", "-1", "a=1"}},
		"names in steps":   {"`auto.offset.reset=[x](<v>)`, `acks` and `NoOffsetException`.", "", nil},
		"an error's text":  {"[It](<v>) says `offset was changed`, not `was changed`.", "", []string{"was changed"}},
		"values in steps":  {"[It](<v>) is `latest`, `LEGACY` or `kcat`.", "", []string{"latest", "LEGACY", "kcat"}},
		"part of a name":   {"[It](<v>) is `offset.reset` or `auto.offset`.", "", []string{"offset.reset", "auto.offset"}},
		"excused":          {"[It](<v>) is 5 or 15, or 5.", "5: why", []string{"15"}},
		"excused code":     {"[It](<v>) is `a: b`.", "`a: b`: why", nil},
		"excused in words": {"[It](<v>) came in Spark 3.5 of 2023.", "Spark 3.5 of 2023: why", nil},
		"excused name":     {"Set `other=[1](<v>)`.", "other: why", nil},
	} {
		t.Run(name, func(t *testing.T) {
			if test.excuse != "" {
				test.excuse = "Unbound: " + test.excuse
			}
			guide := claiming(mark.ReplaceAllString(test.quote, "$1"), "> "+test.quote, test.excuse, steps)
			require.Empty(t, guide.Problems)
			var got []string
			for _, v := range guide.Claims[0].unbound {
				got = append(got, v.Text)
			}
			assert.Equal(t, test.want, got)
			assert.Len(t, guide.Unbound(), len(test.want))
		})
	}
}

func TestAClaimWithoutScenariosHasNoUnboundValue(t *testing.T) {
	assert.Empty(t, load(samplePage, header+"@todo\n"+rule+"@exempt\n"+rule+"Reason: x\n").Unbound())
}

func TestAPartlyBoundCodeSpanNamesWhatIsLeft(t *testing.T) {
	unbound := claiming("Use `mode: 1-2`.", "> Use `mode: [1-2](<n>)`.", "Scenario: S", "Then it reads <n>").Unbound()
	if assert.Len(t, unbound, 1) {
		assert.Equal(t, "all of it is bound but mode\n"+
			"mark it, as in [mode](<name>), or give the Rule this line: Unbound: `mode`: REASON", unbound[0].Detail)
	}
}
