package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/source"
)

// edits are the changes to the files from which pages are built.
type edits struct {
	*trace.Sources
	changed map[string]bool
	before  string // the wording of the files that changed or are gone
}

func editsSince(now *trace.Sources, then source.Tree) edits {
	e := edits{Sources: now, changed: map[string]bool{}}
	for _, name := range now.Names {
		e.changed[name] = true
	}
	var before strings.Builder
	for _, name := range trace.List(then) {
		was, _ := then.Read(name)
		if is, err := now.Tree.Read(name); err == nil && bytes.Equal(is, was) {
			delete(e.changed, name)
		} else {
			before.WriteString(trace.Wording(string(was)))
		}
	}
	e.before = before.String()
	return e
}

// unversioned reports whether git has no built page under the docs root, and had none at the base.
func (c comparison) unversioned(ctx context.Context) bool {
	tracked, _ := git(ctx, c.now.Docs.Dir, "ls-files", "-z") // outside a repository it has nothing
	return !slices.ContainsFunc(strings.Split(tracked, "\x00"), formats.IsBuilt) &&
		!slices.ContainsFunc(claims.PageNames(c.then.Docs, true), formats.IsBuilt)
}

// compareBuilt completes the change to a guide of built pages. When git does not track those, there is no
// earlier page to compare with, so every claim is affected, and the sources tell what is new.
func (c comparison) compareBuilt(ctx context.Context, change *Change, e edits, strict bool) error {
	if !c.unversioned(ctx) {
		change.Problems = c.newAndUncovered(strict)
		if len(e.changed) > 0 && !slices.ContainsFunc(claims.PageNames(c.now.Docs, true), c.differs) {
			change.Notes = append(change.Notes, fmt.Sprintf(
				"Sources have changed, and no page under %s has. If it is built from them, build it again.", c.now.Docs.Dir))
		}
		return nil
	}
	if strict && len(e.Names) == 0 {
		return errors.New("--cover-new cannot tell what is new: git does not track the built pages, " +
			"and their sources are not under " + e.Tree.Dir)
	}
	change.Everything, change.Why = true, "git does not track the built pages under "+c.now.Docs.Dir
	if len(e.changed) > 0 {
		change.Problems = e.newAndUncovered(c.now, strict)
	}
	return nil
}

// newAndUncovered is as for tracked pages. Text is new when its source has changed, and did not have those words.
func (e edits) newAndUncovered(guide *claims.Guide, strict bool) (problems []model.Problem) {
	pages, linked := slices.Clone(guide.Pages), map[string]bool{}
	for _, p := range pages {
		linked[p.Name] = true
	}
	for _, name := range claims.PageNames(guide.Docs, true) {
		if !strict || linked[name] || !formats.IsBuilt(name) {
			continue
		}
		if p, err := claims.OpenPage(guide.Docs, guide.Docs.Path(name)); err == nil {
			pages = append(pages, p)
		} else {
			problems = append(problems, unreadable(guide.Docs.Path(name), err))
		}
	}
	for _, p := range pages {
		for _, unit := range p.Uncovered() {
			if m, found := e.Unit(p.Name, p.Page, unit, 0); found && e.changed[m.Name] && !strings.Contains(e.before, m.Wording) {
				problem := p.NotCovered(unit, model.NewText)
				problem.Warning, problem.Source = !strict, model.Source{Path: e.Tree.Path(m.Name), Line: m.Line}
				problems = append(problems, problem)
			}
		}
	}
	model.SortProblems(problems)
	return problems
}
