// Package edit writes features for their author: [Draft] starts one, and [Accept]
// makes one follow its page. It runs nothing.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
)

// Accept rewrites quotes to the page's new wording, and Docs: lines to where their text has gone, if the match is
// close and has no rival. It carries a changed value, list or outcome into the quoted title that has it and the one
// place that it is tied to, and copies a changed table into its Examples. The request narrows it.
//
// It leaves a Rule alone if no run would judge a change that may be one of meaning, or if it is unsure what a scenario
// should say. A path that names the Rule as FEATURE:LINE has its quote or table accepted all the same, but never
// gets a scenario an edit that is in doubt. [Problems] says why a Rule was left.
//
// Each file is replaced atomically, with all else kept byte for byte. A file that cannot
// be rewritten does not stop the others, so there may be both edits and an error.
// The guide does not change: load it again to see what is left, or to try again after [ErrEdited].
func Accept(g *claims.Guide, request Request, strict bool) ([]Edit, error) {
	if g.Features.Embedded {
		return nil, errors.New("the embedded guide cannot be changed; name your own with --docs and --features")
	}
	a := newAcceptance(g, request, strict)
	var edits []Edit
	var errs []error
	for _, f := range g.Files {
		changes := a.changes(f, request.all)
		if len(changes) == 0 {
			continue
		}
		made, err := rewrite(f, changes)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s was not changed: %w", f.Path, err))
		}
		edits = append(edits, made...)
	}
	return edits, errors.Join(errs...)
}

// changes lists what to rewrite in a file for the selected claims. With all, a link needs no claim.
func (a *acceptance) changes(f *claims.File, all bool) []replacement {
	var (
		changes []replacement
		moves   []*claims.Fix
	)
	reworded := map[*claims.Anchor]bool{}
	for _, p := range a.proposals(f) {
		reworded[p.claim] = true
		if len(p.objections) == 0 || a.named[p.claim] == forced {
			changes, moves = append(changes, p.changes...), append(moves, p.move...)
		}
	}
	for _, x := range f.Fixes {
		placed := func(c *claims.Anchor) bool { return c.Link == x.Link && a.named[c] > unnamed }
		if x.Claim == nil && x.Offered && (all || slices.ContainsFunc(f.Anchors, placed)) ||
			x.Moved && !reworded[x.Claim] && (x.Offered && a.named[x.Claim] > unnamed || a.named[x.Claim] >= pointed) {
			moves = append(moves, x)
		}
	}
	return append(changes, relink(moves)...)
}

// relink gives the Docs: lines that follow some moves. A line changes if all of its Rules go to one place.
// Otherwise, each Rule that goes gets a line of its own.
func relink(moves []*claims.Fix) (changes []replacement) {
	for _, x := range moves {
		sharing := slices.DeleteFunc(slices.Clone(moves), func(other *claims.Fix) bool {
			return other.Link != x.Link || other.Claim == nil || other.Docs() != x.Docs()
		})
		change := replacement{at: []int{x.Link.Line}, label: feature.DocsLabel, texts: []string{x.Docs()}}
		switch {
		case x.Claim == nil:
		case len(sharing) < len(x.Link.Anchors):
			change.at, change.above = x.Claim.Rule.Quote.At[:1], true
		case x != sharing[0]:
			continue
		}
		changes = append(changes, change)
	}
	return changes
}

// Problems gives the guide's problems. For a quote that Accept would leave alone, the reasons take the place of
// the advice to run it. For a table, they are a problem of their own.
func Problems(g *claims.Guide, strict bool) []model.Problem {
	a, problems := newAcceptance(g, Request{all: true}, strict), slices.Clone(g.Problems)
	for _, f := range g.Files {
		for _, p := range a.proposals(f) {
			drift := p.claim.Drift
			switch {
			case len(p.objections) == 0:
			case drift == nil:
				problems = append(problems, model.Problem{
					Path: f.Path, Line: p.claim.Rule.Table.Line, Reason: "the table is not copied", Detail: p.refusal(),
				})
			default:
				i := slices.IndexFunc(problems, func(other model.Problem) bool {
					return other.Path == drift.Path && other.Line == drift.Line && other.Reason == drift.Reason
				})
				problems[i].Detail = drift.Detail + "\n" + p.refusal()
			}
		}
	}
	model.SortProblems(problems)
	return problems
}

// refusal says why a proposal is not made, and what to do.
func (p proposal) refusal() string {
	advice := "if the scenarios prove the new wording too, run: verify-docs accept " + p.claim.RulePath()
	switch {
	case p.byHand && p.changes == nil:
		advice = "if the scenarios prove the new wording as they are, edit the quote yourself"
	case p.byHand:
		advice = "to accept the quote alone, and leave its scenarios to you, run: verify-docs accept " + p.claim.RulePath()
	}
	return "left alone: " + strings.Join(p.objections, "\nleft alone: ") + "\n" + advice
}

type place struct {
	page *claims.Doc
	unit int
}

// acceptance decides what becomes of a guide's quotes.
type acceptance struct {
	guide  *claims.Guide
	strict bool
	quoted map[place]bool
	named  map[*claims.Anchor]naming
}

func newAcceptance(g *claims.Guide, request Request, strict bool) *acceptance {
	a := &acceptance{guide: g, strict: strict, quoted: map[place]bool{}, named: request.in(g)}
	for _, c := range g.Anchors {
		for _, unit := range c.Units {
			a.quoted[place{c.Link.Page, unit}] = a.quoted[place{c.Link.Page, unit}] || !c.Rule.WholeSection()
		}
	}
	return a
}

// proposals gives the new wording of each selected quote and table of a file, where it is clear what that is.
func (a *acceptance) proposals(f *claims.File) (all []proposal) {
	if f.Outdated {
		return nil
	}
	fixes := map[*claims.Anchor]*claims.Fix{}
	for _, x := range f.Fixes {
		fixes[x.Claim] = x
	}
	for _, c := range f.Anchors {
		if c.Drift == nil || a.named[c] == unnamed {
			continue
		}
		x := fixes[c]
		if x != nil && x.Lines != nil && (x.Offered || a.named[c] >= pointed) {
			var move []*claims.Fix
			if x.Section() != c.Link.Section {
				move = append(move, x)
			}
			all = append(all, a.propose(f, c, x.Passage, move))
		} else if at, found := a.refilled(c); found {
			all = append(all, a.propose(f, c, at, nil))
		}
	}
	return append(all, a.proposeTables(f)...)
}
