package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
)

// longestClause bounds what a failure's sentence repeats of an observation.
const longestClause = 200

// Blame words the failure in the scenario as a fault of the page, if it leads to some words there: those that
// the failed step has, or else the scenario's quoted title or its row's cells. Output that differs from a block of
// the page is put down to that block.
func (s *Binding) Blame() {
	f := s.Failure
	step := slices.IndexFunc(s.Steps, func(step model.Step) bool { return step.Status == model.Failed })
	if f == nil || step < 0 {
		return
	}
	if block := s.Steps[step].Block; block != nil && f.Assertion {
		if f.PageLine == 0 {
			blameOutput(f, block.Line, block.Code)
		}
		return
	}
	found, saysAll := s.tiesIn(step, f)
	if len(found) == 0 && f.Assertion {
		found, saysAll = s.inputs(step), false
	}
	if len(found) == 0 || !f.Assertion && f.PageLine > 0 {
		return
	}
	what := cmp.Or(f.Account, "the run observed "+f.Observed)
	expected := ""
	if !f.Assertion {
		what, _, _ = strings.Cut(cmp.Or(f.Account, f.Message), "\n")
	} else if !saysAll {
		expected = ", where the scenario expects " + clause(f.Expected)
	}
	// A client's name is the least likely to be at fault.
	isClient := func(t model.Tie) int {
		if _, ok := s.Anchor.file.guide.Clients.Named(t.Text); ok {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b model.Tie) int { return isClient(a) - isClient(b) })
	f.Blamed = found
	f.Sentence = fmt.Sprintf("the page says %s, but %s%s", quoteAll(found), clause(what), expected)
}

// blameOutput puts a failure down to the first line of a block that was not printed, or else to the whole block.
func blameOutput(f *model.Failure, first int, code string) {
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
// saysAll is false if they leave out what was expected, as a bare "skips" does.
func (s *Binding) tiesIn(step int, f *model.Failure) (found []model.Tie, saysAll bool) {
	failed := lists.Filter(s.Matches, func(m tie.Match) bool {
		row := s.Row(m.Place)
		return m.Place.Step == step && (row == "" || len(f.Differing) == 0 ||
			slices.ContainsFunc(f.Differing, func(d model.Difference) bool { return d.Name == row }))
	})
	saysAll = true
	for _, t := range failed {
		isItsVerb := func(verb tie.Match) bool { return verb.Outcome != nil && verb.Outcome.Object == t.Range }
		if slices.ContainsFunc(failed, isItsVerb) {
			continue
		}
		words := t.Phrase()
		switch o := t.Outcome; {
		case o == nil:
		case o.Object.End > 0:
			words = page.Range{Start: min(words.Start, o.Object.Start), End: max(words.End, o.Object.End)}
		case !o.Negated && (o.Verb.TakesRecords() || o.Verb == tie.Fails):
			saysAll = false
		}
		found = including(found, s.Anchor.tieAt(s.Tie(t).Name, words))
	}
	return found, saysAll
}

// inputs are the words of the page that led up to a step: the quoted title, or the cells that earlier steps have.
func (s *Binding) inputs(step int) (found []model.Tie) {
	if s.Quotation != nil {
		return []model.Tie{*s.Title}
	}
	for _, t := range s.Matches {
		if t.Text != "" && 0 <= t.Place.Step && t.Place.Step < step {
			found = including(found, s.Tie(t))
		}
	}
	return found
}

func clause(text string) string {
	return cmp.Or(suggest.Clip(strings.Join(strings.Fields(text), " "), longestClause), "nothing")
}

func quoteAll(ties []model.Tie) string {
	var texts []string
	for _, t := range ties {
		texts = including(texts, `"`+suggest.Clip(t.Text, longestClause)+`"`)
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return texts[0]
}
