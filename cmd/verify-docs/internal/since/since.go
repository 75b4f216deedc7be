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
	// Load reads the earlier guide. It must be the function that read today's.
	Load func(docs, features source.Tree) *claims.Guide
	// CoverNew makes new text that nothing covers an error, on any page.
	CoverNew bool
}

// Change is what a branch affects.
type Change struct {
	// Claims are those whose section, Rule or scenarios changed.
	Claims map[*claims.Anchor]bool
	// WhyAll, if set, says why Claims has every claim: the set-up changed, or there are no earlier pages to compare with.
	WhyAll string
	// Reworded are the claims whose words changed in a way that no scenario follows.
	Reworded map[*claims.Anchor]*model.Rewording
	// Problems are about what is new and has no scenario.
	Problems []model.Problem
	// Notes warn of history that was missing or could not be used.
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
	// The docs are in a submodule, and the first history failed or showed no change, so try the other.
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

// comparison is today's guide beside the base's, and what is found to have changed.
type comparison struct {
	Change
	now, then *claims.Guide
	coverNew  bool
}

func compare(ctx context.Context, guide *claims.Guide, from viewpoint, o Options) (Change, error) {
	base, err := openPast(ctx, from, o.Ref)
	defer base.close()
	here, pathErr := source.RealPath(".")
	if err := cmp.Or(err, pathErr); err != nil {
		return Change{}, err
	}
	then := o.Load(base.tree(guide.Docs, here), base.tree(guide.Features, here))
	c := &comparison{Change{Claims: changedClaims(guide, then), Reworded: reworded(guide, then)}, guide, then, o.CoverNew}
	if guide.HasBuilt() {
		sources := trace.Around(guide.Docs, guide.Features)
		err = c.compareBuilt(ctx, sources, base.tree(sources.Tree, here))
	} else {
		c.comparePages()
	}
	model.SortProblems(c.Problems)
	if len(guide.Outdated()) > 0 {
		c.Problems = nil // their claims would all seem to be uncovered
	} else if outdated := then.Outdated(); len(outdated) > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf(
			"%s had %s from before verify-docs upgrade. All claims there count as changed, and none as reworded.",
			o.Ref, view.Count(len(outdated), "feature")))
	}
	for _, commit := range base.bases {
		if name, err := changedSetup(ctx, commit); err != nil {
			return Change{}, err
		} else if name != "" {
			c.WhyAll = name + " changed"
			break
		}
	}
	if c.WhyAll != "" {
		for _, claim := range guide.Anchors {
			c.Claims[claim] = true
		}
	}
	c.Notes = append(c.Notes, base.notes...)
	return c.Change, cmp.Or(ctx.Err(), base.failure, err)
}
