package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/results"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
)

// longestClause bounds what a failure's sentence repeats of an observation.
const longestClause = 200

// Blame words the failure in a scenario's result as a fault of the page, if it leads to some words there: those that
// the failed step has, or else the scenario's quoted title or its row's cells. Output that differs from a block of
// the page is put down to that block.
func (s *Scenario) Blame(result *results.Scenario) {
	f := result.Failure
	step := slices.IndexFunc(result.Steps, func(step results.Step) bool { return step.Status == results.Failed })
	if f == nil || step < 0 {
		return
	}
	if block := s.Steps[step].Block; block != nil && f.Assertion {
		if f.PageLine == 0 {
			blameOutput(f, block.Line, block.Code)
		}
		return
	}
	found, expected := s.tiesIn(step, f), ""
	if len(found) == 0 && f.Assertion {
		found, expected = s.resultTies(), ", where the scenario expects "+clause(f.Expected)
		if result.Title != nil {
			found = []results.Tie{*result.Title}
		}
	}
	if len(found) == 0 || !f.Assertion && f.PageLine > 0 {
		return
	}
	what := cmp.Or(f.Account, "the run observed "+f.Observed)
	if !f.Assertion {
		what, _, _ = strings.Cut(cmp.Or(f.Account, f.Message), "\n")
	}
	f.Particulars = &results.Particulars{Differing: f.Rows(), Blamed: found}
	f.Sentence = fmt.Sprintf("the page says %s, but %s%s", quoteAll(found), clause(what), expected)
}

// blameOutput puts a failure down to the first line of a block that was not printed, or else to the whole block.
func blameOutput(f *results.Failure, first int, code string) {
	f.PageLine = first
	shown, expected := strings.Split(code, "\n"), strings.Split(f.Expected, "\n")
	printed := strings.Split(f.Observed, "\n")
	for i, line := range shown {
		if line = strings.TrimSpace(line); slices.Contains(expected, line) && line != "" && !slices.Contains(printed, line) {
			f.PageLine = first + i
			f.Sentence = fmt.Sprintf(`the page shows "%s", but %s`, clause(line), clause(cmp.Or(f.Account, f.Observed)))
			return
		}
	}
}

// tiesIn lists the words of the page that are in what failed of a step. An outcome and its value are given together.
func (s *Scenario) tiesIn(step int, f *results.Failure) (found []results.Tie) {
	failed := func(place tie.Place) bool {
		row := s.Row(place)
		return place.Step == step && (row == "" || len(f.Rows()) == 0 ||
			slices.ContainsFunc(f.Rows(), func(d results.Difference) bool { return d.Name == row }))
	}
	var named []page.Range
	for _, t := range s.Ties {
		if !slices.ContainsFunc(t.Places, failed) || tie.Overlaps(t.Range, named...) {
			continue
		}
		words := t.Words()
		if o := t.Outcome; o != nil && o.Object.End > words.End {
			words.End = o.Object.End
		}
		named, found = append(named, words), append(found, s.Claim.resultAt(cmp.Or(t.Column, t.Text), words))
	}
	return found
}

func clause(text string) string {
	return cmp.Or(suggest.Clip(strings.Join(strings.Fields(text), " "), longestClause), "nothing")
}

func quoteAll(ties []results.Tie) string {
	var texts []string
	for _, t := range ties {
		if text := `"` + t.Text + `"`; !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return texts[0]
}
