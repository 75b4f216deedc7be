package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
	"verifydocs/internal/value"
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
		found, saysAll = s.premises(step), false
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
		if _, ok := s.Anchor.file.clients.Named(t.Text); ok {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b model.Tie) int { return isClient(a) - isClient(b) })
	f.Particulars = &model.Particulars{Differing: f.Rows(), Blamed: found}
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
	failed := func(place tie.Place) bool {
		row := s.Row(place)
		return place.Step == step && (row == "" || len(f.Rows()) == 0 ||
			slices.ContainsFunc(f.Rows(), func(d model.Difference) bool { return d.Name == row }))
	}
	ties := filter(s.Matches, func(t Match) bool { return slices.ContainsFunc(t.Places, failed) })
	saysAll = true
	for _, t := range ties {
		if slices.ContainsFunc(ties, func(verb Match) bool { return verb.Outcome != nil && verb.Outcome.Object == t.Range }) {
			continue
		}
		words := t.Words()
		switch o := t.Outcome; {
		case o == nil:
		case o.Object.End > 0:
			words = page.Range{Start: min(words.Start, o.Object.Start), End: max(words.End, o.Object.End)}
		case !o.Negated && (takesRecords(o.Verb) || o.Verb == value.Fails):
			saysAll = false
		}
		found = append(found, s.Anchor.resultAt(s.nameOf(t), words))
	}
	return found, saysAll
}

// premises are the words of the page that led up to a step: the quoted title, or the cells that earlier steps have.
func (s *Binding) premises(step int) (found []model.Tie) {
	if s.Quotation != nil {
		return []model.Tie{s.resultTitle()}
	}
	for _, t := range s.Matches {
		if t.Text != "" && slices.ContainsFunc(t.Places, func(p tie.Place) bool { return p.Step < step }) {
			found = append(found, s.resultOf(t))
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
		if text := `"` + suggest.Clip(t.Text, longestClause) + `"`; !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return texts[0]
}
