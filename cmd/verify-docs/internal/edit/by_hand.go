package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// mend is the lines that would make a Rule, or a Docs: line, follow its page.
type mend struct {
	// within are the lines of the feature on which its problems are.
	within feature.Lines
	edits  []Edit
	// unjudged is true when no run would judge the change, and unfinished when a step must change too.
	unjudged, unfinished bool
	// pageLine is that of the first word that changed, if it is known.
	pageLine int
}

// ShowLines adds to problems the lines that would mend them, for a writer who cannot run accept. It also places a
// drifted quote on the line of the page where it changed, so that all which one edit caused stands in one place.
func ShowLines(g *claims.Guide, problems []model.Problem, strict bool) {
	faults := map[string][]*model.Problem{}
	for i, p := range problems {
		if !p.Warning {
			faults[p.Path] = append(faults[p.Path], &problems[i])
		}
	}
	if len(faults) == 0 || g.Features.Embedded {
		return
	}
	a := newAcceptance(g, Request{all: true}, strict)
	for c := range a.named {
		a.named[c] = byLine // a person will judge the lines, so a guess is worth showing
	}
	for _, f := range lists.Filter(g.Files, func(f *claims.File) bool { return faults[f.Path] != nil }) {
		for _, m := range a.mends(f) {
			i := slices.IndexFunc(faults[f.Path], func(p *model.Problem) bool {
				return m.within.Holds(p.Line) && (p.PagePath != "" || m.within.First == m.within.Last)
			})
			if i >= 0 && len(m.edits) > 0 {
				p := faults[f.Path][i]
				if p.PageLine = cmp.Or(m.pageLine, p.PageLine); m.unjudged { // accept would refuse
					p.Advice = ""
				}
				p.Advice = strings.TrimSpace(p.Advice + "\n" + m.String())
			}
		}
	}
}

// mends lists those of one feature.
func (a *acceptance) mends(f *claims.File) (all []mend) {
	proposals := a.proposals(f)
	for _, p := range proposals {
		m := mend{within: p.claim.Rule.Extent, edits: slices.Concat(p.edits, relink(f, p.move)), unjudged: p.objections != nil}
		if r := p.rewording; r != nil && p.edits != nil {
			m.within, m.pageLine = lineAt(p.claim.Drift.Line), r.firstChangedLine()
			m.edits = append(m.edits, r.citingLines(p.byHand)...)
		}
		m.unfinished = len(m.edits) > 0 && isAtFaultAfter(f, p.claim.Rule, m.edits)
		all = append(all, m)
	}
	for _, x := range f.Fixes {
		if x.Claim == nil {
			all = append(all, mend{within: lineAt(x.Link.Line), edits: relink(f, []*claims.Fix{x}), unjudged: !x.Offered})
		} else if x.Moved && !slices.ContainsFunc(proposals, func(p proposal) bool { return p.claim == x.Claim }) {
			edits := relink(f, []*claims.Fix{x})
			all = append(all, mend{within: lineAt(x.Claim.Rule.Quote.At[0]), edits: edits, unjudged: !x.Offered})
		}
	}
	return all
}

// isAtFaultAfter reports whether a Rule would still have a fault after some edits.
func isAtFaultAfter(f *claims.File, rule *feature.Rule, edits []Edit) bool {
	after := f.Reread(rewrite.Join(apply(f, edits)))
	return len(after.Rules) != len(f.Rules) || slices.ContainsFunc(after.Problems, func(p model.Problem) bool {
		return !p.Warning && after.Rules[slices.Index(f.Rules, rule)].Extent.Holds(p.Line)
	})
}

func lineAt(line int) feature.Lines { return feature.Lines{First: line, Last: line} }

// String gives the edits as instructions. Each new line is whole, with its indentation, so that it can be pasted.
func (m mend) String() string {
	lines := []string{"to follow the page by hand, in " + m.edits[0].Path + ":"}
	if m.unjudged {
		lines[0] = "if the scenarios prove the new wording too, in " + m.edits[0].Path + ":"
	}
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
	if m.unfinished {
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
