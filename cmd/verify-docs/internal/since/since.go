// Package since finds what a branch changes in a guide. It loads the guide a second time,
// from the commit where the branch began, and compares the two claim by claim.
package since

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Options say what to compare a guide with.
type Options struct {
	Ref string
	// Load reads the earlier guide, as it read today's.
	Load func(docs, features source.Tree) *claims.Guide
	// CoverNew makes new text that nothing covers an error, on any page.
	CoverNew bool
}

// Change is what a branch affects.
type Change struct {
	// Everything is true when what scenarios run on has changed, or when there is no earlier page. Why says which.
	Everything bool
	Why        string
	// Claims are those whose section, Rule or scenarios changed, or all of them with Everything.
	Claims map[*claims.Anchor]bool
	// Reworded are the claims whose words changed in a way that no scenario follows.
	Reworded map[*claims.Anchor]*model.Rewording
	// Problems are about what is new and has no scenario.
	Problems []model.Problem
	// Notes say where the comparison had less to go on than it wanted.
	Notes []string
}

// Affected compares the working tree, with its uncommitted and untracked files, with
// the merge base of the ref and HEAD. An error that a fetch would mend gives the command.
func Affected(ctx context.Context, guide *claims.Guide, o Options) (Change, error) {
	if o.Ref == "" || o.Ref[0] == '-' || o.Ref[0] == '^' {
		return Change{}, fmt.Errorf("%q is not a ref; name a branch, tag or commit, such as origin/main", o.Ref)
	}
	if guide.Docs.Embedded || guide.Features.Embedded {
		return Change{}, errors.New("the embedded guide has no history; name your own with --docs and --features")
	}
	dirs := []string{guide.Docs.Dir, guide.Features.Dir}
	if guide.HasBuilt() {
		if _, err := topOf(ctx, guide.Docs.Dir); err != nil { // a site may be built outside the repository
			dirs = dirs[1:]
		}
	}
	views, inSubmodule, err := viewpoints(ctx, dirs...)
	if err != nil {
		return Change{}, err
	}
	change, err := compare(ctx, guide, views[0], o)
	unchanged := len(change.Claims)+len(change.Problems) == 0
	if len(views) == 1 || err == nil && (!inSubmodule || !unchanged) {
		return change, err
	}
	other, otherErr := compare(ctx, guide, views[1], o)
	if otherErr == nil {
		change, err, otherErr = other, nil, err
	}
	if err == nil && otherErr != nil {
		note := "The docs are in a submodule, and one history cannot be used: " + otherErr.Error()
		change.Notes = append(change.Notes, note)
	}
	return change, err
}

// comparison is today's guide beside the base's.
type comparison struct {
	now, then              *claims.Guide
	docsThen, featuresThen pastFS
}

func compare(ctx context.Context, guide *claims.Guide, from viewpoint, o Options) (Change, error) {
	repositories, err := from.open(ctx, o.Ref)
	if err != nil {
		return Change{}, err
	}
	ground, groundErr := changedGround(ctx, repositories)
	here, err := source.RealPath(".")
	if err := cmp.Or(groundErr, err); err != nil {
		return Change{}, err
	}
	base, err := newPast(ctx, repositories)
	if err != nil {
		return Change{}, err
	}
	defer base.close()
	docs, docsThen := base.tree(guide.Docs, here)
	features, featuresThen := base.tree(guide.Features, here)
	c := comparison{guide, o.Load(docs, features), docsThen, featuresThen}

	change := Change{Claims: c.changedClaims(), Reworded: c.reworded()}
	if guide.HasBuilt() {
		sources := trace.Around(guide.Docs, guide.Features)
		sourcesThen, _ := base.tree(sources.Tree, here)
		err = c.compareBuilt(ctx, &change, editsSince(sources, sourcesThen), o.CoverNew)
	} else {
		change.Problems = c.newAndUncovered(o.CoverNew)
	}
	if len(guide.Outdated()) > 0 {
		change.Problems = nil // their claims would all seem to be uncovered
	} else if outdated := c.then.Outdated(); len(outdated) > 0 {
		change.Notes = append(change.Notes, fmt.Sprintf(
			"%s had %s from before verify-docs upgrade. All claims there count as changed, and none as reworded.",
			o.Ref, view.Count(len(outdated), "feature")))
	}
	if ground != "" {
		change.Everything, change.Why = true, ground+" changed"
	}
	if change.Everything {
		for _, claim := range guide.Anchors {
			change.Claims[claim] = true
		}
	}
	change.Notes = append(change.Notes, base.notes...)
	return change, cmp.Or(ctx.Err(), base.failure, err)
}
