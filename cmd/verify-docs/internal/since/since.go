// Package since finds what a branch changes in a guide. It loads the guide a second time,
// from the commit where the branch began, and compares the two by the fingerprints of their scenarios.
package since

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Project is a checked guide, and the settings that it runs under.
type Project struct {
	*claims.Guide
	Settings settings.File
	Use      func(*claims.Binding) Use
}

// Options say what to compare a project with.
type Options struct {
	Ref string
	// ReadSettings and Load read the earlier project. They must check it as today's was checked.
	ReadSettings func(dir source.Tree) (settings.File, error)
	Load         func(file settings.File, docs, features source.Tree) Project
	// CoverNew makes new text that nothing covers an error, on any page.
	CoverNew bool
}

// Change is what a branch affects.
type Change struct {
	// Scenarios are those whose verdict may differ from the base's.
	Scenarios map[*claims.Binding]bool
	// Reworded are the claims whose words changed in a way that no scenario follows.
	Reworded map[*claims.Anchor]*model.Rewording
	// Inherited are the indexes of the guide's problems that the base has too, and that the branch has no part in.
	Inherited []int
	// Problems are about text that is new and has no scenario, or that has lost its scenarios.
	Problems []model.Problem
	// Notes say why unchanged scenarios are affected, and warn of history that could not be used.
	Notes []string
}

// Affected compares the working tree, with its uncommitted and untracked files, with
// the merge base of the ref and HEAD. An error that a fetch would mend gives the command.
func Affected(ctx context.Context, guide Project, o Options) (Change, error) {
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
	unchanged := len(change.Scenarios)+len(change.Problems)+len(change.Reworded) == 0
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

// comparison is today's project beside the base's, and what is found to have changed.
type comparison struct {
	Change
	// then has only the features that the branch may have touched, and touched is today's project cut down alike.
	now, touched, then Project
	coverNew           bool
	// pages are today's pages that a feature links to, or did at the base.
	pages []*claims.Doc
	// atFault are today's claims that cannot run, and underRepair their text.
	atFault     map[*claims.Anchor]bool
	underRepair map[unitAt]bool
	// noPagesThen is true for built pages that git does not track.
	noPagesThen bool
}

func (c *comparison) note(text string) {
	if !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}

func compare(ctx context.Context, now Project, from viewpoint, o Options) (Change, error) {
	base, err := openPast(ctx, from, o.Ref)
	defer base.close()
	here, pathErr := source.RealPath(".")
	if err := cmp.Or(err, pathErr); err != nil {
		return Change{}, err
	}
	dirThen, docsThen := base.tree(source.Tree{Dir: "."}, here, nil), base.tree(now.Docs, here, nil)
	settingsThen, _ := o.ReadSettings(dirThen) // a branch may mend the file, and what could be read of it still counts
	var same map[string]bool
	if settingsThen.Equal(now.Settings) {
		same = untouched(now.Guide, docsThen, base.tree(now.Features, here, nil))
	}
	then := o.Load(settingsThen, docsThen, base.tree(now.Features, here, same))
	c := &comparison{now: now, touched: now.without(same), then: then, coverNew: o.CoverNew}
	c.atFault = now.AtFault()
	c.underRepair = underRepair(now.Guide, c.atFault)
	c.Reworded, c.pages = reworded(c.touched.Guide, then.Guide, c.atFault), slices.Concat(now.Pages, c.unlinkedPages())
	if now.HasBuilt() {
		sources := trace.Around(now.Docs, now.Features)
		err = c.compareBuilt(ctx, sources, base.tree(sources.Tree, here, nil))
	} else {
		c.comparePages()
	}
	c.noteUnproved()
	model.SortProblems(c.Problems)
	if len(now.Outdated()) > 0 {
		c.Problems = nil // their claims would all seem to be uncovered
	} else if outdated := then.Outdated(); len(outdated) > 0 {
		c.note(fmt.Sprintf(
			"%s had %s from before verify-docs upgrade. All claims there count as changed, and none as reworded.",
			o.Ref, view.Count(len(outdated), "feature")))
	}
	err = cmp.Or(err, c.selectScenarios(ctx, base.bases))
	c.Notes = append(c.Notes, base.notes...)
	return c.Change, cmp.Or(ctx.Err(), base.failure, err)
}

// selectScenarios finds the scenarios that have a new fingerprint or run a changed product, or else takes all if what
// they run on has changed. It then finds the problems that are not the branch's.
func (c *comparison) selectScenarios(ctx context.Context, bases []*commit) error {
	atFaultThen := c.then.AtFault()
	if c.noPagesThen { // every claim seems to have been at fault, for want of its page
		atFaultThen = nil
	}
	changed := changedScenarios(c.touched.fingerprints(c.atFault), c.then.fingerprints(atFaultThen),
		c.touched.Bindings(), c.then.Bindings())
	c.Inherited = c.inherited(changed)
	ofProduct, err := c.productChanges(ctx, bases)
	setup, setupErr := changedSetup(ctx, bases)
	if !slices.Equal(c.now.Settings.RunFlags(), c.then.Settings.RunFlags()) {
		setup = settings.Name
	}
	if setup != "" {
		c.note("Every claim is affected: " + setup + " changed")
		ofProduct = c.now.Bindings()
	}
	// A claim that was at fault before, and is no different now, could not run in any case.
	ofProduct = lists.Filter(ofProduct, func(s *claims.Binding) bool { return !c.atFault[s.Anchor] })
	c.Scenarios = map[*claims.Binding]bool{}
	for _, s := range slices.Concat(changed, ofProduct) {
		c.Scenarios[s] = true
	}
	return cmp.Or(err, setupErr)
}
