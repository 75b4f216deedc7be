package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// reread gives the feature and the claim as some changes would leave them. The claim is nil if they would break it.
func (r *rewording) reread(changes []replacement) (*claims.File, *claims.Anchor) {
	lines := page.Lines(r.file.Source)
	for _, change := range changes {
		change.apply(lines)
	}
	f := r.file.Reread(strings.Join(lines, ""))
	if len(f.Anchors) != len(r.file.Anchors) {
		return f, nil
	}
	c := f.Anchors[slices.Index(r.file.Anchors, r.claim)]
	if len(c.Rule.Outlines()) != len(r.claim.Rule.Outlines()) {
		return f, nil
	}
	return f, c
}

// leavesFault reports whether the claim's scenarios would be at fault after some changes, and so could not pass unedited.
func (r *rewording) leavesFault(changes []replacement) bool {
	f, then := r.reread(changes)
	return then == nil || slices.ContainsFunc(then.Rule.Outlines(), func(outline []*feature.Template) bool {
		fault, _ := faultIn(f, outline)
		return fault != ""
	})
}

// try reads the feature as some changes would leave it, and says why not to make them.
func (r *rewording) try(changes []replacement) (doubts []string) {
	f, then := r.reread(changes)
	if then == nil {
		return []string{"the new words would not be valid Gherkin; edit the scenarios"}
	}
	before, after := r.claim.Rule.Outlines(), then.Rule.Outlines()
	for i := range before {
		old, now := scenariosOf(r.claim, before[i]), scenariosOf(then, after[i])
		if old[0].Quotation == nil {
			continue
		}
		line := before[i][0].TitleLine
		if fault, step := faultIn(f, after[i]); fault != "" {
			doubts = append(doubts, fmt.Sprintf("the scenario at line %d would be at fault (%s); edit %s",
				line, fault, stepAt(before[i][0], after[i][0], step)))
		} else if name, step := r.leftOver(r.replaced[line], now); name != "" {
			doubts = append(doubts, fmt.Sprintf("the scenario at line %d would still run %s; edit %s",
				line, name, stepAt(before[i][0], after[i][0], step)))
		} else if changesBoth(old, now) {
			doubts = append(doubts, fmt.Sprintf(
				"the scenario at line %d would change in what it does and in what it asserts; edit it", line))
		}
		for j := range before {
			was, is := scenariosOf(r.claim, before[j]), scenariosOf(then, after[j])
			becomes := func(view func(*claims.Binding) string) bool { return alike(now, is, view) && !alike(old, was, view) }
			if is[0].Quotation == nil && (becomes(inputs) || becomes(assertions)) {
				doubts = append(doubts, fmt.Sprintf("the scenario at line %d would no longer contrast with that at line %d; "+
					"edit both", before[j][0].TitleLine, line))
			}
		}
	}
	return doubts
}

// stepAt names a scenario's nth step as written. If n is negative, that is the first whose text would change.
func stepAt(before, after *feature.Template, n int) string {
	now := after.Written()
	for i, step := range before.Written() {
		if i == n || n < 0 && i < len(now) && step.Text != now[i].Text {
			return fmt.Sprintf("the step at line %d", step.Line)
		}
	}
	return "its steps"
}

// stepNumberAt counts the steps as written before that on a line, or gives -1. Unlike a line, that survives the edits.
func stepNumberAt(t *feature.Template, line int) int {
	return slices.IndexFunc(t.Written(), func(step model.Step) bool { return step.Line == line })
}

// faultIn gives the reason of the first fault in a scenario or outline, if it has any, and the number of its step.
func faultIn(f *claims.File, outline []*feature.Template) (reason string, step int) {
	first := outline[0]
	last := max(first.Lines[len(first.Lines)-1].Last, outline[len(outline)-1].Line)
	for _, p := range f.Problems {
		step = stepNumberAt(outline[0], p.Line)
		if !p.Warning && (step >= 0 || outline[0].TitleLine <= p.Line && p.Line <= last) {
			return p.Reason, step
		}
	}
	return "", -1
}

// leftOver finds a client that should have gone from some scenarios, and the number of a step that runs it beside the
// new one. That may be by its script, or by the definition of one of the repository's own steps.
func (r *rewording) leftOver(replaced []pair, scenarios []*claims.Binding) (name string, step int) {
	for _, p := range replaced {
		for _, s := range scenarios {
			now := cmp.Or(s.Template.Cell(p.column), p.now.text)
			if places := r.placesOf(s, p.old); len(places) > 0 && !r.overlap(p.old.text, now) {
				return p.old.text, stepNumberAt(s.Template, s.Steps[places[0].Step].Line)
			}
		}
	}
	return "", -1
}

// changesBoth reports whether one of some new scenarios neither does what an old one did, nor asserts what one did.
func changesBoth(old, now []*claims.Binding) bool {
	return slices.ContainsFunc(now, func(s *claims.Binding) bool {
		return !alike([]*claims.Binding{s}, old, inputs) && !alike([]*claims.Binding{s}, old, assertions)
	})
}

// inputs is what a scenario does, and assertions what it asserts, each as one text.
func inputs(s *claims.Binding) string     { return stepsOf(s, false) }
func assertions(s *claims.Binding) string { return stepsOf(s, true) }

func stepsOf(s *claims.Binding, asserting bool) string {
	var out strings.Builder
	for _, step := range s.Steps {
		if step.Asserts == asserting {
			fmt.Fprintf(&out, "%q %q %q\n", step.Text, step.Table, docString(step))
		}
	}
	return out.String()
}

func docString(step model.Step) string {
	if step.DocString == nil {
		return ""
	}
	return *step.DocString
}

// alike reports whether one of some scenarios looks, in some view, as one of some others does.
func alike(some, others []*claims.Binding, view func(*claims.Binding) string) bool {
	seen := map[string]bool{}
	for _, s := range some {
		seen[view(s)] = true
	}
	return slices.ContainsFunc(others, func(s *claims.Binding) bool { return seen[view(s)] })
}

// notes points to the contrasts that still run a client which the quote no longer names.
func (r *rewording) notes() (notes []string) {
	for _, p := range r.pairs {
		for _, old := range p.old.values() {
			if old.kind != client || len(r.now.Occurrences(old.text)) > 0 {
				continue
			}
			for _, s := range r.claim.Bindings {
				if _, runs := s.Elsewhere(old.term); runs && s.Quotation == nil {
					notes = append(notes, fmt.Sprintf("the scenario %q still runs %s", s.Template.Title, old.text))
				}
			}
		}
	}
	return slices.Compact(notes)
}
