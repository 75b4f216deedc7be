package claims

import (
	"fmt"
	"slices"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
)

// Untied is a value or an outcome of a claim that no step has, and that no Unbound: line excuses.
type Untied struct {
	tie.Match
	// Binding is the scenario that lacks it. It is nil for a term outside every quoted title and every column in use.
	Binding *Binding
}

// checkUntied applies a Rule's Unbound: lines to its claims. It reports the lines that excuse nothing, and what a
// scenario lacks of its title.
func (f *File) checkUntied(anchors []*Anchor) {
	rule, needed := anchors[0].Rule, map[int]bool{}
	for _, c := range anchors {
		c.findUntitled()
		for _, e := range rule.Unbound {
			needed[e.Line] = c.applyUnbound(e) || needed[e.Line]
		}
		for _, u := range c.Untied {
			if u.Binding != nil && !u.Binding.unsound {
				reason, advice := u.Explain(c.Quote, u.Binding.Steps)
				f.Problems = append(f.Problems, c.problemAt(u.Binding.TitleLine, u.Range, reason, advice))
				f.Problems[len(f.Problems)-1].Kind = model.UntiedWords
			}
		}
	}
	for _, e := range rule.Unbound {
		if !needed[e.Line] && anchors[0].isSound() {
			f.StaleUnbound = append(f.StaleUnbound, e.Line)
			f.Fault(e.Line, fmt.Sprintf("Unbound: line is stale: %q excuses nothing", e.Text), suggest.WithOddity(e.Text,
				"delete the line, or give it a value, an outcome or a header that no step has"))
		}
	}
}

// isSound reports whether enough is known of the claim to say what it leaves untied.
func (c *Anchor) isSound() bool {
	drifted := c.quoteUnits == nil && !c.inCell && (c.hasQuote() || c.Rule.Table != nil)
	return !drifted && !c.Rule.Unsound && !c.file.unclear[c.Rule]
}

// findUntitled notes the terms that are in no quoted title, and in no column that a step uses.
func (c *Anchor) findUntitled() {
	for _, t := range c.Terms {
		if t.Start >= c.headerLength() && !tie.Overlaps(t.Range, c.tied...) {
			c.Untied = append(c.Untied, Untied{Match: tie.Match{Term: t, Lack: tie.Absent}})
		}
	}
}

// applyUnbound applies an Unbound: line, and reports whether it was needed. It excuses its words wherever they are outside
// the titles, or else once inside one. So a value that is changed to an excused one is not excused with it.
func (c *Anchor) applyUnbound(e feature.Unbound) (needed bool) {
	text := c.Render(e.Text)
	ranges := c.Occurrences(text)
	if i := slices.IndexFunc(c.columns, func(column column) bool { return column.name == text }); i >= 0 {
		ranges, needed = []page.Range{c.columns[i].Range}, !c.columns[i].used
	}
	if len(ranges) > 0 && !c.titled && !c.IsRow() {
		c.explained, needed = true, true
	}
	drop := func(is func(Untied) bool) bool {
		known := len(c.Untied)
		c.Untied = slices.DeleteFunc(c.Untied, is)
		return len(c.Untied) < known
	}
	if drop(func(u Untied) bool { return u.Binding == nil && slices.ContainsFunc(ranges, u.isIn) }) {
		return true
	}
	return needed || slices.ContainsFunc(ranges, func(r page.Range) bool {
		return drop(func(u Untied) bool { return u.isIn(r) })
	})
}

// isIn reports whether some words hold the term, with its negation if it has one.
func (u Untied) isIn(words page.Range) bool {
	return words.Start <= u.Words().Start && u.Words().End <= words.End
}

// Untitled reports whether the claim has a quote, and neither a quoted title nor an Unbound: line that says why not.
func (c *Anchor) Untitled() bool {
	return c.hasQuote() && !c.titled && !c.explained && !c.Rule.Untested()
}

// Strict lists what --strict finds in all claims.
func (g *Guide) Strict() (problems []model.Problem) {
	for _, c := range g.Anchors {
		problems = append(problems, c.Strict()...)
	}
	return problems
}

// Strict lists what only --strict objects to: a quote with no quoted title, and values and outcomes outside the titles.
// They are not among the guide's Problems.
func (c *Anchor) Strict() (problems []model.Problem) {
	if c.Rule.Untested() || !c.isSound() {
		return nil
	}
	if c.inCell {
		reason := "a quote from a cell cannot be tied; quote the whole row"
		return []model.Problem{{Path: c.File, Line: c.Rule.Quote.At[0], Reason: reason}}
	}
	if c.Untitled() {
		problems = append(problems, model.Problem{
			Path: c.File, Line: c.Rule.Line, PagePath: c.Path, PageLine: c.Line,
			Reason: "no scenario of this Rule has a quoted title",
			Detail: fmt.Sprintf(`title one with the words that it proves, as in: Scenario: "%s"`, suggest.Clip(c.Text, 100)),
		})
	}
	for _, u := range c.Untied {
		if u.Binding != nil {
			continue
		}
		kind, lack, advice, line := "value", "no quoted title has", "quote it in a title, and use it in a step", 0
		if u.Outcome != nil {
			kind, advice = "outcome", "quote it in a title, and assert it: Then "+tie.Assertion(*u.Outcome, c.Text)
		}
		if c.IsRow() {
			lack, advice, line = "no step uses", "use its column in a step", c.Rule.Table.Line
		} else {
			line = c.Rule.Quote.At[0]
		}
		problems = append(problems, c.problemAt(line, u.Range, fmt.Sprintf("%s the %s %q", lack, kind, u.Text),
			fmt.Sprintf("%s\nor give the Rule this line: Unbound: %s: REASON", advice, u.Markdown())))
	}
	return problems
}
