// Package edit writes features for their author: [Draft] starts one, and [Accept]
// makes one follow its page. It runs nothing.
package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/results"
)

// Accept rewrites quotes to the page's new wording, and Docs: lines to where their text has gone, if the match is
// close and has no rival. Marks move to the words that replace theirs. The request narrows it.
//
// It leaves a quote alone if a value, a negation or a quantifier changed outside every mark or, when strict, if any
// word did; if a mark has no words left; or if another claim quotes the new text. A path that names the Rule as
// FEATURE:LINE overrides all that. [Problems] says why a quote was left.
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
	reworded := map[*claims.Claim]bool{}
	for _, p := range a.proposals(f) {
		reworded[p.claim] = true
		if p.lines != nil && (len(p.objections) == 0 || a.named[p.claim] == forced) {
			changes = append(changes, replacement{
				at: p.claim.Rule.Quote.At, label: feature.QuoteLabel, texts: p.lines,
			})
			moves = append(moves, p.move...)
		}
	}
	for _, x := range f.Fixes {
		placed := func(c *claims.Claim) bool { return c.Link == x.Link && a.named[c] > unnamed }
		if x.Claim == nil && x.Offered && (all || slices.ContainsFunc(f.Claims, placed)) ||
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
		case len(sharing) < len(x.Link.Claims):
			change.at, change.above = x.Claim.Rule.Quote.At[:1], true
		case x != sharing[0]:
			continue
		}
		changes = append(changes, change)
	}
	return changes
}

// Problems gives the guide's problems. For a quote that Accept would leave alone, the reasons take the place of
// the advice to run it.
func Problems(g *claims.Guide, strict bool) []results.Problem {
	a, problems := newAcceptance(g, Request{all: true}, strict), slices.Clone(g.Problems)
	for _, f := range g.Files {
		for _, p := range a.proposals(f) {
			if len(p.objections) == 0 {
				continue
			}
			drift := &problems[a.drifted[p.claim]]
			lines := slices.DeleteFunc(strings.Split(drift.Detail, "\n"), func(line string) bool {
				return strings.Contains(line, "verify-docs accept")
			})
			for _, objection := range p.objections {
				lines = append(lines, "left alone: "+objection)
			}
			advice := "edit the quote yourself"
			if p.lines != nil {
				advice = "if the scenarios prove the new wording too, run: verify-docs accept " + p.claim.RulePath()
			}
			drift.Detail = strings.Join(append(lines, advice), "\n")
		}
	}
	return problems
}

type place struct {
	page *claims.Page
	unit int
}

// acceptance decides what becomes of a guide's quotes.
type acceptance struct {
	guide  *claims.Guide
	strict bool
	// drifted has, for each claim whose quote has drifted, the index of that problem in the guide's.
	drifted map[*claims.Claim]int
	quoted  map[place]bool
	named   map[*claims.Claim]naming
}

func newAcceptance(g *claims.Guide, request Request, strict bool) *acceptance {
	a := &acceptance{
		guide: g, strict: strict, drifted: map[*claims.Claim]int{}, quoted: map[place]bool{},
		named: request.in(g),
	}
	drifts := map[string]int{}
	for i, p := range g.Problems {
		if drift.MatchString(p.Reason) {
			drifts[fmt.Sprint(p.Path, ":", p.Line)] = i
		}
	}
	for _, c := range g.Claims {
		if at := c.Rule.Quote.At; len(at) > 0 {
			if i, found := drifts[fmt.Sprint(c.Result.File, ":", at[0])]; found {
				a.drifted[c] = i
			}
		}
		for _, unit := range c.Result.Units {
			a.quoted[place{c.Link.Page, unit}] = a.quoted[place{c.Link.Page, unit}] || !c.Rule.WholeSection()
		}
	}
	return a
}

var drift = regexp.MustCompile(`^(?:quote not found|quote is only part|a quote from a table|quote has moved.* page$)`)

// proposals gives the new wording of each selected quote of a file, where it is clear what that is.
func (a *acceptance) proposals(f *claims.File) (all []proposal) {
	fixes := map[*claims.Claim]*claims.Fix{}
	for _, x := range f.Fixes {
		fixes[x.Claim] = x
	}
	for _, c := range f.Claims {
		if _, drifted := a.drifted[c]; !drifted || a.named[c] == unnamed {
			continue
		}
		x := fixes[c]
		if x != nil && x.Offered && !x.Moved {
			all = append(all, a.propose(c, x.Passage))
		} else if x != nil && x.Lines != nil && a.named[c] >= pointed {
			p := a.propose(c, x.Passage)
			if x.Section() != c.Link.Section {
				p.move = []*claims.Fix{x}
			}
			all = append(all, p)
		}
	}
	return all
}
