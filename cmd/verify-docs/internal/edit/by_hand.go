package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// isAtFaultAfter reports whether a Rule would still have a fault after some edits.
func isAtFaultAfter(f *claims.File, rule *feature.Rule, edits []Edit) bool {
	after := f.Reread(rewrite.Join(apply(f, edits)))
	return len(after.Rules) != len(f.Rules) || slices.ContainsFunc(after.Problems, func(p model.Problem) bool {
		return !p.Warning && after.Rules[slices.Index(f.Rules, rule)].Extent.Holds(p.Line)
	})
}

// byHand gives the edits as instructions, under a condition that may be empty. Each new line is whole, with its
// indentation, so that it can be pasted.
func (m mend) byHand(f *claims.File, condition string) string {
	lines := []string{cmp.Or(condition, "to follow the page by hand") + ", in " + f.Path + ":"}
	// From the last line up, so that one edit does not move the lines of the next.
	for _, e := range slices.SortedStableFunc(slices.Values(m.edits), func(a, b Edit) int { return b.Line - a.Line }) {
		e.trim()
		place := fmt.Sprint("line ", e.Line)
		if len(e.Old) > 1 {
			place = fmt.Sprintf("lines %d-%d", e.Line, e.at[len(e.Old)-1])
		}
		switch {
		case len(e.Old)+len(e.New) == 0:
		case len(e.Old) == 0:
			lines = append(append(lines, "above "+place+", add:"), e.New...)
		case len(e.New) == 0:
			lines = append(lines, "delete "+place)
		default:
			lines = append(append(lines, "replace "+place+" with:"), e.New...)
		}
	}
	if m.rewrites && isAtFaultAfter(f, m.rule, m.edits) {
		lines = append(lines, "then make the Rule's titles and steps say what the page now says")
	}
	return strings.Join(lines, "\n")
}

// firstChangedLine gives the line of a Markdown page on which the new wording first differs, or else 0.
func (r *rewording) firstChangedLine() int {
	i := slices.IndexFunc(r.pairs, pair.differs)
	if i < 0 || r.claim.Link.Page.Built {
		return 0
	}
	start := min(r.pairs[i].now.Start, len(r.now.Text)-1)
	return r.now.excerpt.Locate(page.Range{Start: start, End: start + 1}).Line
}

// citingLines puts the changed words into the Unbound: lines that have them and, if asked, into the quoted titles.
// Accept never does that, since a person must see that the scenario still proves them.
func (r *rewording) citingLines(titles bool) (edits []Edit) {
	follow := func(line int, cited string, parts []page.Range) {
		now := r.reword(cited, parts)
		if at := strings.Index(r.source[line-1], cited); at >= 0 {
			text := splice(r.source[line-1], page.Range{Start: at, End: at + len(cited)}, now)
			edits = append(edits, editLines(r.file, line, line, []string{text})...)
		}
	}
	for _, scenarios := range outlinesOf(r.claim) {
		if parts := titleRanges(scenarios); titles && parts != nil {
			follow(scenarios[0].TitleLine, scenarios[0].Template.Title, parts)
		}
	}
	for _, unbound := range r.claim.Rule.Unbound {
		follow(unbound.Line, unbound.Text, r.claim.Occurrences(r.claim.Render(unbound.Text)))
	}
	return edits
}

// reword makes, in some text that cites parts of the old quote, each change within those parts.
func (r *rewording) reword(cited string, parts []page.Range) string {
	at, kept := 0, ""
	for _, change := range quote.Changes(r.old.Text, r.now.Text) {
		if tie.Overlaps(page.Range{Start: at, End: at + len(change.Removed)}, parts...) {
			cited = replaceBetween(cited, kept, change)
		}
		at, kept = at+len(change.Removed)+len(change.Kept), change.Kept
	}
	return cited
}

// replaceBetween makes a change in a text, at the one place that has the most of what stood before and after it. The
// text may have less of that, or have it with markup. With no such place it stays as it is.
func replaceBetween(text, before string, change quote.Change) string {
	const mostContext = 40
	for n := mostContext; n >= 0; n-- {
		left, right := before[max(0, len(before)-n):], change.Kept[:min(n, len(change.Kept))]
		for _, around := range [][2]string{{left, right}, {left, ""}, {"", right}} {
			if old := around[0] + change.Removed + around[1]; old != "" && strings.Count(text, old) == 1 {
				return strings.Replace(text, old, around[0]+change.Added+around[1], 1)
			}
		}
	}
	return text
}
