package claims

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"verifydocs/internal/results"
	"verifydocs/internal/tie"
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
			Images: p.images,
		})
	}
	for i, c := range g.Claims {
		run.Claims[i] = c.Result
		run.Claims[i].Scenarios = make([]results.Scenario, len(c.Scenarios))
		for j, s := range c.Scenarios {
			run.Claims[i].Scenarios[j] = s.Result()
			run.Claims[i].Scenarios[j].LeftOut = true
		}
	}
	run.Judge()
	return run
}

// Result gives the scenario's result before it has run.
func (s *Scenario) Result() results.Scenario {
	result := results.Scenario{
		File: s.File, Line: s.Line, Name: s.Name, Status: results.NotRun, Ties: s.resultTies(),
		Clients: []string{}, Steps: make([]results.Step, len(s.Steps)),
	}
	if s.Title != nil {
		result.Title = new(s.resultTitle())
	}
	for i, step := range s.Steps {
		result.Steps[i] = results.Step{
			Line: step.Line, Keyword: step.Keyword, Text: step.Text, Table: step.Table, Status: results.NotRun,
			Fills: s.fills(i), Trail: step.Trail,
		}
		if step.DocString != nil {
			result.Steps[i].DocString = *step.DocString
		}
	}
	return result
}

func (s *Scenario) resultTitle() results.Tie { return s.Claim.resultAt("title", s.Title.Span()) }

func (s *Scenario) resultOf(t Tie) results.Tie { return s.Claim.resultAt(s.nameOf(t), t.Words()) }

// nameOf gives a tie's column, or else its own words, with a number if the quote has had them before.
func (s *Scenario) nameOf(t Tie) string {
	if t.Column != "" {
		return t.Column
	}
	earlier := filter(s.Claim.Terms, func(other tie.Term) bool { return other.Text == t.Text && other.Start < t.Start })
	if len(earlier) == 0 {
		return t.Text
	}
	return fmt.Sprintf("%s (%d)", t.Text, len(earlier)+1)
}

func (s *Scenario) resultTies() (ties []results.Tie) {
	for _, t := range s.Ties {
		ties = append(ties, s.resultOf(t))
	}
	return ties
}

// Row gives the first cell of the table's row that a place is in. It is empty for any other place.
func (s *Scenario) Row(place tie.Place) string {
	if place.Part != tie.Cell {
		return ""
	}
	return s.Steps[place.Step].Table[place.Row][0]
}

func (s *Scenario) fills(step int) (fills []results.Fill) {
	for _, t := range s.Ties {
		for _, place := range t.Places {
			fill := results.Fill{Name: s.nameOf(t), Row: s.Row(place), Asserts: s.Steps[step].Asserts}
			if place.Step == step && !slices.Contains(fills, fill) {
				fills = append(fills, fill)
			}
		}
	}
	return fills
}

// digest covers the linked pages and the features by their names under their roots.
func (g *Guide) digest() string {
	hash := sha256.New()
	for _, p := range g.Pages {
		content := p.WholeContent()
		fmt.Fprintf(hash, "page %q %d\n%s", p.Name, len(content), content)
	}
	for _, f := range g.Files {
		fmt.Fprintf(hash, "feature %q %d\n%s", f.Name, len(f.Source), f.Source)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
