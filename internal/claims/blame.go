package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/results"
	"verifydocs/internal/suggest"
	"verifydocs/internal/value"
)

// longestClause bounds what a failure's sentence repeats of an observation.
const longestClause = 200

// Blame words the failure in a scenario's result as a fault of the page, if marks lead to some words
// there: those that fill the step that failed, or else the inputs that led up to it. Output that differs from
// a block of the page is put down to that block.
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
	found, meaning := s.marksIn(step, f)
	if len(found) == 0 && f.Assertion {
		for _, use := range s.Uses {
			if !use.Asserts && use.Step < step && !slices.Contains(found, use.Mark) {
				found = append(found, use.Mark)
			}
		}
		meaning = ", where the scenario expects " + clause(f.Expected)
	}
	if len(found) == 0 || !f.Assertion && f.PageLine > 0 {
		return
	}
	slices.SortStableFunc(found, func(a, b results.Mark) int {
		return cmp.Or(s.suspicion(b, f)-s.suspicion(a, f), a.Line-b.Line, a.Column-b.Column)
	})
	what := cmp.Or(f.Account, "the run observed "+f.Observed)
	if !f.Assertion {
		what, _, _ = strings.Cut(cmp.Or(f.Account, f.Message), "\n")
	}
	f.Particulars = &results.Particulars{Differing: f.Rows(), Blamed: found}
	f.Sentence = fmt.Sprintf("the page says %s, but %s%s", quoteAll(found), clause(what), meaning)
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

// marksIn lists the marks that fill what failed in a step, and says what the observation would mean in their place.
func (s *Scenario) marksIn(step int, f *results.Failure) (marks []results.Mark, meaning string) {
	for _, use := range s.Uses {
		if use.Step != step {
			continue
		}
		seen := results.Difference{Expected: f.Expected, Observed: f.Observed}
		if use.Row >= 0 && len(f.Rows()) > 0 {
			row := slices.IndexFunc(f.Rows(), func(row results.Difference) bool { return row.Name == use.Key })
			if row < 0 {
				continue
			}
			seen = f.Rows()[row]
		}
		if !slices.Contains(marks, use.Mark) {
			marks = append(marks, use.Mark)
		}
		if text := s.Claim.meaningOf(use.Mark, seen); text != "" && text != seen.Observed &&
			meaning == "" && f.Assertion {
			meaning = `, which means "` + text + `"`
		}
	}
	return marks, meaning
}

// meaningOf finds the words that a mark would need for the observation to be as expected.
func (c *Claim) meaningOf(mark results.Mark, seen results.Difference) string {
	wanted := []string{seen.Observed}
	if seen.Expected != "" && strings.Contains(mark.Value, seen.Expected) { // as in "reads 10-20"
		wanted = append(wanted, strings.Replace(mark.Value, seen.Expected, seen.Observed, 1))
	}
	for _, m := range c.Meanings(mark.Name) {
		if m.Text != mark.Text && len(m.Values) == 1 && slices.Contains(wanted, m.Values[0]) {
			return m.Text
		}
	}
	return ""
}

// suspicion ranks marks: what was expected comes first, and a client's name last.
func (s *Scenario) suspicion(mark results.Mark, f *results.Failure) int {
	switch {
	case value.IsClient(mark.Value, s.Claim.file.clients):
		return 0
	case f.Expected != "" && (strings.Contains(f.Expected, mark.Value) || strings.Contains(mark.Value, f.Expected)):
		return 2
	}
	return 1
}

func clause(text string) string {
	return cmp.Or(suggest.Clip(strings.Join(strings.Fields(text), " "), longestClause), "nothing")
}

func quoteAll(marks []results.Mark) string {
	var texts []string
	for _, m := range marks {
		if text := `"` + m.Text + `"`; !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return texts[0]
}
