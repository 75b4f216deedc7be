package claims

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"verifydocs/internal/results"
)

// Results gives a new, judged run in which every scenario is left out. Its claims
// and their scenarios are in the guide's order, so a runner can fill them in by index.
func (g *Guide) Results() *results.Run {
	run := &results.Run{
		Version: results.Version, Digest: g.digest(),
		Claims: make([]results.Claim, len(g.Claims)), Problems: slices.Clone(g.Problems),
	}
	for _, p := range g.Pages {
		run.Pages = append(run.Pages, results.Page{
			Page: p.Name, Path: p.Path, Title: cmp.Or(p.Title, p.Name), Source: p.Source, Coverage: p.coverage(),
		})
	}
	for i, c := range g.Claims {
		run.Claims[i] = c.Result
		run.Claims[i].Scenarios = make([]results.Scenario, len(c.Scenarios))
		for j, s := range c.Scenarios {
			run.Claims[i].Scenarios[j] = s.leftOut()
		}
	}
	run.Judge()
	return run
}

func (s *Scenario) leftOut() results.Scenario {
	result := results.Scenario{
		File: s.File, Line: s.Line, Name: s.Name, Status: results.NotRun, LeftOut: true,
		Clients: []string{}, Steps: make([]results.Step, len(s.Steps)),
	}
	for i, step := range s.Steps {
		result.Steps[i] = results.Step{Line: step.Line, Keyword: step.Keyword, Text: step.Text, Table: step.Table, Status: results.NotRun}
		if step.DocString != nil {
			result.Steps[i].DocString = *step.DocString
		}
	}
	return result
}

// digest covers the linked pages and the features by their names under their roots.
func (g *Guide) digest() string {
	hash := sha256.New()
	for _, p := range g.Pages {
		fmt.Fprintf(hash, "page %q %d\n%s", p.Name, len(p.Source), p.Source)
	}
	for _, f := range g.files {
		fmt.Fprintf(hash, "feature %q %d\n%s", f.name, len(f.source), f.source)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
