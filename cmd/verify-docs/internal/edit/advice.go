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
	"verifydocs/internal/shell"
)

// AdviceOptions say whom the advice is for.
type AdviceOptions struct {
	Strict bool
	// PullRequest is for a writer who may not be able to run accept. Each fault then gets the lines that would mend it,
	// and a drifted quote is placed on the line of the page where it changed, beside all else that the edit caused.
	PullRequest bool
	// AfterAccept is for what accept has just left.
	AfterAccept bool
	// Faults, if set, finds the faults of some claims that reading their feature does not show.
	Faults func([]*claims.Anchor) []model.Problem
}

// Advise says, in each problem that a change to a page has caused, how to follow the page. It advises an accept only
// after trying that very command in memory, and finding that it would succeed. Otherwise it says what to edit by hand.
func Advise(g *claims.Guide, problems []model.Problem, options AdviceOptions) {
	faults := map[string][]*model.Problem{}
	for i, p := range problems {
		if !p.Warning {
			faults[p.Path] = append(faults[p.Path], &problems[i])
		}
	}
	if len(faults) == 0 || g.Features.Embedded {
		return
	}
	a := adviser{options, *newAcceptance(g, Request{}, options.Strict), rivals(g)}
	for _, f := range g.Files {
		if faults[f.Path] != nil && !f.Outdated {
			a.advise(f, faults[f.Path])
		}
	}
}

type adviser struct {
	AdviceOptions
	acceptance acceptance
	rivals     map[*claims.File]bool
}

// rivals gives the features that would follow a page to the same text as another. Once one of them has, accept takes
// that text for another claim's, and follows it only for a Rule that is named.
func rivals(g *claims.Guide) map[*claims.File]bool {
	first, found := map[pageUnit]*claims.File{}, map[*claims.File]bool{}
	for _, f := range g.Files {
		for _, x := range lists.Filter(f.Fixes, func(x *claims.Fix) bool { return x.Claim != nil }) {
			for _, unit := range x.Units() {
				at := pageUnit{x.Page.Name, unit}
				if first[at] = cmp.Or(first[at], f); first[at] != f {
					found[f], found[first[at]] = true, true
				}
			}
		}
	}
	return found
}

// naming gives what accept would do for a path that names some claims.
func (a adviser) naming(some []*claims.Anchor, how naming) *acceptance {
	a.acceptance.named = map[*claims.Anchor]naming{}
	for _, c := range some {
		a.acceptance.named[c] = how
	}
	return &a.acceptance
}

// advise is Advise for one feature and its faults.
func (a adviser) advise(f *claims.File, faults []*model.Problem) {
	mends := a.naming(f.Anchors, byLine).mends(f) // a person will judge them, so a guess is worth showing
	wholeFile := len(mends) > 0 && !a.rivals[f] && a.succeeds(f, f.Anchors, byPath)
	for _, m := range mends {
		var command shell.Command
		switch {
		case wholeFile:
			command, m.doubt, m.objections = shell.Command{Verb: "accept", Arg: f.Path}, "", nil
		case m.rule != nil && a.succeeds(f, claimsOf(f, m.rule), byOwnLine):
			if line, found := steadyLine(f, m.rule, mends); found {
				command = shell.Command{Verb: "accept", Arg: fmt.Sprint(f.Path, ":", line)}
			}
		}
		for i, p := range lists.Filter(faults, m.isFor) {
			if p.Advice, p.Command = "", command; !command.IsZero() {
				p.Advice = command.To(cmp.Or(m.condition(), m.purpose)).String()
			}
			if i == 0 { // A table has a problem for each row, and one mend for them all.
				a.explain(f, m, p)
			}
		}
	}
}

// explain adds to a problem's advice why accept needs to be asked, and what to edit without it.
func (a adviser) explain(f *claims.File, m mend, p *model.Problem) {
	label := "to review: "
	if a.AfterAccept {
		label = "left alone: "
	}
	lines := append(lists.Map(m.objections, func(objection string) string { return label + objection }), m.doubt, p.Advice)
	switch {
	case len(m.edits) == 0:
		lines = append(lines, fmt.Sprintf("%s, edit the quote yourself, at %s:%d", m.purpose, p.Path, p.Line))
	case p.Command.IsZero():
		lines = append(lines, m.byHand(f, m.condition()))
	case a.PullRequest && !p.Inherited:
		lines = append(lines, m.byHand(f, ""))
	}
	if a.PullRequest && !p.Inherited {
		p.PageLine = cmp.Or(m.pageLine, p.PageLine)
	}
	p.Advice = strings.Join(lists.Filter(lines, func(line string) bool { return line != "" }), "\n")
}

// steadyLine gives a line that names a Rule now, and still does after any of the mends above it have moved it. A short
// Rule may have none, and a command for it could then accept its neighbour.
func steadyLine(f *claims.File, rule *feature.Rule, mends []mend) (line int, found bool) {
	lines := linesOf(f, rule)
	for _, m := range mends {
		growth := 0
		for _, e := range m.edits {
			if e.Line < rule.Lines.First {
				growth += len(e.New) - len(e.Old)
			}
		}
		lines.First, lines.Last = lines.First+max(0, growth), lines.Last+min(0, growth)
	}
	return min(max(lines.First, rule.Line), lines.Last), lines.First <= lines.Last
}

func claimsOf(f *claims.File, rule *feature.Rule) []*claims.Anchor {
	return lists.Filter(f.Anchors, func(c *claims.Anchor) bool { return c.Rule == rule })
}

// succeeds reports whether accept would change a feature and exit 0, for a path that names some of its claims.
func (a adviser) succeeds(f *claims.File, some []*claims.Anchor, how naming) bool {
	edits := a.naming(some, how).edits(f)
	if len(edits) == 0 {
		return false
	}
	after := f.Reread(rewrite.Join(apply(f, edits)))
	if len(after.Rules) != len(f.Rules) {
		return false
	}
	var named []*claims.Anchor
	for i, rule := range f.Rules {
		if slices.ContainsFunc(some, func(c *claims.Anchor) bool { return c.Rule == rule }) {
			named = append(named, claimsOf(after, after.Rules[i])...)
		}
	}
	problems := after.Problems
	if a.Faults != nil {
		problems = append(problems, a.Faults(named)...)
	}
	for _, c := range named {
		if a.Strict {
			problems = append(problems, c.Strict()...)
		}
	}
	return !model.Faulty(concerning(after, named, problems))
}

// A mend is what would make a Rule, or a Docs: line, follow its page.
type mend struct {
	isFor func(*model.Problem) bool
	// rule is the one to name to accept. It is nil if naming any would accept more than the mend.
	rule *feature.Rule
	// edits are none if only a person can tell what they should be.
	edits []Edit
	// rewrites is true when the edits change what the Rule says, and not only where it points.
	rewrites bool
	purpose  string
	// doubt says why the page's text may be another than was quoted, and guess what the writer must then decide.
	doubt, guess string
	// objections say why the new words may not be proved.
	objections []string
	// pageLine is that of the first word that changed, if it is known.
	pageLine int
}

// condition says what the writer must decide before the mend is made, if anything.
func (m mend) condition() string {
	switch {
	case m.doubt != "":
		return m.guess
	case len(m.objections) > 0:
		return stillProved
	}
	return ""
}

const stillProved = "if the scenarios prove the new wording too"

// mends lists those of one feature.
func (a *acceptance) mends(f *claims.File) (all []mend) {
	fixes := map[*claims.Anchor]*claims.Fix{}
	for _, x := range f.Fixes {
		fixes[x.Claim] = x
	}
	proposed := map[*claims.Anchor]bool{}
	for _, p := range a.proposals(f) {
		all, proposed[p.claim] = append(all, p.mend(f, fixes[p.claim])), true
	}
	for _, x := range f.Fixes {
		if !proposed[x.Claim] {
			all = append(all, mendOfLink(f, x, fixes))
		}
	}
	return all
}

// mend gives that of a quote or a table. The claim's fix may be nil.
func (p proposal) mend(f *claims.File, x *claims.Fix) mend {
	rule, r := p.claim.Rule, p.rewording
	m := mend{rule: rule, rewrites: true, edits: slices.Concat(p.edits, relink(f, p.move)), objections: p.objections}
	if r == nil {
		m.purpose = "to copy the table"
		m.isFor = func(p *model.Problem) bool { return p.Kind == model.StaleTable && rule.Extent.Holds(p.Line) }
		return m
	}
	m.isFor = func(problem *model.Problem) bool { return problem.Line == p.claim.Drift.Line && problem.Quoted != "" }
	if p.edits == nil {
		m.purpose = "if the scenarios prove the new wording as they are"
		return m
	}
	m.purpose, m.pageLine, m.edits = "to follow the page", r.firstChangedLine(), append(m.edits, r.citingLines(p.byHand)...)
	switch {
	case x == nil || x.Offered || x.Lines == nil:
	case x.IsCertain():
		m.doubt, m.guess = "another claim already quotes this text", stillProved
	default:
		m.doubt, m.guess = "that text is in another section", "if it is the same statement"
	}
	return m
}

// mendOfLink gives the mend of a fix that has no new wording. fixes has those of the feature, by their claims.
func mendOfLink(f *claims.File, x *claims.Fix, fixes map[*claims.Anchor]*claims.Fix) mend {
	own := f.ProblemOf(x)
	m := mend{purpose: "to follow the page"}
	m.isFor = func(p *model.Problem) bool { return p.Line == own.Line && p.Reason == own.Reason }
	switch {
	case x.Claim == nil:
		if x.Renames() {
			m.purpose = "to follow the new heading"
		}
		if i := slices.IndexFunc(x.Link.Anchors, func(c *claims.Anchor) bool { return isSettled(f, c, fixes) }); i >= 0 {
			m.rule = x.Link.Anchors[i].Rule
		}
		if !x.Offered {
			m.doubt, m.guess = "other claims already have that heading", "if it is the same section"
		}
	case !x.Moved:
		m.purpose = "since the match is not clear enough for accept"
		return m
	default:
		if m.rule = x.Claim.Rule; !x.Offered {
			m.doubt, m.guess = "another claim already quotes it there", "to follow it all the same"
		}
	}
	m.edits = relink(f, []*claims.Fix{x})
	return m
}

// isSettled reports whether a claim's own quote and table are as its page has them.
func isSettled(f *claims.File, c *claims.Anchor, fixes map[*claims.Anchor]*claims.Fix) bool {
	return c.Drift == nil && fixes[c] == nil &&
		!slices.ContainsFunc(f.StaleExamples, func(stale claims.StaleExamples) bool { return stale.Rows[0].Rule == c.Rule })
}
