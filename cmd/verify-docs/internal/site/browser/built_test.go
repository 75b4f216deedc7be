package browser

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

const crashes = "pages/crashes/index.html"

func TestBuiltPages(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"a built page reads without its theme": readsABuiltPage,
		"a claim about other releases says so": explainsOtherReleases,
		"claims are shown by version":          showsClaimsByVersion,
	})
}

func readsABuiltPage(b tab) {
	b.open(built + front)
	assert.NotRegexp(b, "Menu text|Footer text|Theme|¶", b.text("body"))
	assert.Equal(b, []string{`echo "<done>"`}, b.texts(".code pre"))
	assert.Equal(b, 900, evaluate[int](b, "document.images[0].naturalWidth"))
	assert.Zero(b, evaluate[int](b, `(e => e.scrollWidth - e.clientWidth)(document.querySelector(".table"))`), "it overflows")
	assert.Zero(b, evaluate[int](b, `document.querySelectorAll("[onclick], [src$='.js'], [rel=stylesheet]").length`))
	b.follow(".claimed a")
	assert.Equal(b, "A crash", b.text(":target"))
}

func explainsOtherReleases(b tab) {
	b.open(built + resultsPage)
	assert.Regexp(b, `About other releases Reason: it is about franz-go before 1\.2`, b.text(".attention"))
	assert.NotRegexp(b, "(?i)could not run|not selected", b.text(".figures")+b.text(".headline")+b.text(".attention"))
	b.follow(".attention li a")
	b.await(proof)
	assert.Contains(b, b.text(proof+" .verdict"), "about other releases")
}

// writeOlder makes results for another set of versions, in which the first claim fails and the second passes.
func writeOlder(t *testing.T, from, to string) {
	data, err := os.ReadFile(from)
	require.NoError(t, err)
	var run model.Result
	require.NoError(t, json.Unmarshal(data, &run))
	run.With = "kafka=3.9.2"
	for i, c := range run.Claims {
		for j := range c.Scenarios {
			s := c.Scenarios[j]
			s.With = run.With
			if s.Name == "A new group" {
				s.Status = model.Failed
			} else if s.Cause == model.OtherReleases {
				s.Status = model.Passed
				s.SetCause("", "", "")
			}
		}
		run.Claims[i].Status = c.Judge()
	}
	data, err = json.Marshal(run)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(to, data, 0o666))
}

func showsClaimsByVersion(b tab) {
	b.open(merged + resultsPage)
	assert.Regexp(b, `differ by version 2 claims .*Everything is read ≈ modelled ✕ failed .*An old release / other-releases `+
		`≈ modelled Claims that fare alike 1 claim$`, b.text(".by-version"))
	assert.NotContains(b, b.text(".attention"), "other releases", "the older run has proved it")
	b.follow(".by-version a")
	b.await(proof)
	assert.Regexp(b, `By version ≈ modelled the pinned versions ✕ failed kafka=3\.9\.2`, b.text(proof))
	assert.Contains(b, b.text(proof+" .scenario[open] summary"), "A new group [kafka=3.9.2]")
}
