package site

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
)

const resetPage, offsetsPage = "pages/guide/reset.html", "pages/guide/index.html"

// sample is a run with a claim in every status, problems, and observations for all pictures.
func sample(t *testing.T) *results.Run {
	t.Helper()
	data, err := os.ReadFile("../testdata/v1.json")
	require.NoError(t, err)
	var run results.Run
	require.NoError(t, json.Unmarshal(data, &run))
	return &run
}

func ruled(run *results.Run, rule string) *results.Claim {
	return &run.Claims[slices.IndexFunc(run.Claims, func(c results.Claim) bool { return c.Rule == rule })]
}

func render(t *testing.T, run *results.Run) map[string]string {
	t.Helper()
	files, err := Render(run)
	require.NoError(t, err)
	pages := map[string]string{}
	for name, data := range files {
		pages[name] = string(data)
	}
	return pages
}

func TestSentencesRowsAndBlocksAreMarkedOnce(t *testing.T) {
	run := sample(t)
	page := render(t, run)[resetPage]
	for _, c := range run.Claims {
		if c.Page == "guide/reset.md" {
			assert.Equal(t, 1, strings.Count(page, `id="at-`+claimID(c)+`"`), c.Rule)
		}
	}
	assert.Regexp(t, `<span class="claimed verified"[^>]*>A group that has committed`, page)
	assert.Regexp(t, `<tr class="not-run"[^>]*><td><a class="mark.*not-run</span></a>Flink</td>`, page)
	assert.Regexp(t, `(?s)<figure class="code failed".*<span class="k">for</span>`, page)
	assert.NotContains(t, page, "Other claims")
}

func TestAClaimWithoutAPlaceIsStillShown(t *testing.T) {
	run := sample(t)
	ruled(run, "A commit outranks the policy").Units = []int{-1, 99}
	assert.Regexp(t, `(?s)Other claims.*A group that has committed`, render(t, run)[resetPage])
}

func TestDriftIsShownBesideItsSentenceAndOnTheOverview(t *testing.T) {
	files := render(t, sample(t))
	assert.Regexp(t, `(?s)A closing consumer may commit.*the quote is not in section`, files[resetPage])
	assert.Contains(t, files[Index], "the quote is not in section")
	assert.NotContains(t, files[offsetsPage], "the quote is not in section")
}

func TestPagesFollowTheirSidebarPosition(t *testing.T) {
	assert.Equal(t, "Reset policies", newSite(sample(t)).Pages[0].Title)
}

func TestEveryPageGetsItsOwnFileInsideTheSite(t *testing.T) {
	run := &results.Run{}
	for _, name := range []string{"index.md", "index.mdx", "INDEX.md", "../up.md", "a b#?.md", "指南.md"} {
		run.Pages = append(run.Pages, results.Page{Page: name})
	}
	assert.ElementsMatch(t, []string{
		"index.html", "pages/index.html", "pages/index-2.html", "pages/INDEX-3.html", "pages/up.html", "pages/a_b_.html", "pages/指南.html",
	}, slices.Collect(maps.Keys(render(t, run))))
}

func TestLinks(t *testing.T) {
	s := newSite(sample(t))
	for target, want := range map[string]string{
		"index.md#hand-offs":      "../../pages/guide/index.html#hand-offs",
		"./reset":                 "../../pages/guide/reset.html",
		"../guide/":               "../../pages/guide/index.html",
		"/docs/guide/reset/#a":    "../../pages/guide/reset.html#a",
		"#committing":             "#committing",
		"https://example.com/a":   "https://example.com/a",
		"//example.com/a":         "https://example.com/a",
		"../manual.md":            "",
		"../../guide/reset.md":    "",
		"/elsewhere/unknown.html": "",
	} {
		assert.Equal(t, want, s.link(s.Pages[0], target), target)
	}
}

func TestClaimsAreJudgedForEachClientAndVersion(t *testing.T) {
	run := sample(t)
	ruled(run, "Spark follows latest backward").Scenarios[1].Status = results.Failed
	unversioned := results.Scenario{Status: results.NotRun, Clients: []string{"franz-go"}}
	waits := ruled(run, "A plain consumer waits")
	waits.Scenarios = append(waits.Scenarios, unversioned)

	got := map[string][]string{}
	for _, g := range newOverview(newSite(run)).Groups {
		for _, r := range g.Rows {
			for _, o := range r.Outcomes {
				if o.Status != "" {
					got[r.Claim.Rule] = append(got[r.Claim.Rule], o.Name+" "+o.Version+" "+string(o.Status))
				}
			}
		}
	}
	assert.Equal(t, []string{"spark 3.5.7 failed", "spark 4.1.0 modelled"}, got["Spark follows latest backward"])
	assert.Equal(t, []string{"franz-go 1.22.3 not-run", "librdkafka 2.14.1 modelled"}, got["A plain consumer waits"])
	assert.Equal(t, []string{"franz-go 1.22.3 known-wrong"}, got["Commits never expire"])
}
