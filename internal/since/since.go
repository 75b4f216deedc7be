// Package since finds the claims that a branch affects, by asking git how the
// working tree differs from the commit where the branch began.
package since

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
)

// Change is what a branch affects.
type Change struct {
	// Everything is true when what scenarios run on has changed, and Why names the file.
	Everything bool
	Why        string
	// Claims are those whose section or feature changed, or all of them with Everything.
	Claims map[*claims.Claim]bool
	// Problems are warnings about what is new on a linked page and has no scenario.
	Problems []results.Problem
}

// Affected compares the working tree, with its uncommitted and untracked files, with
// the merge base of ref and HEAD. An error that a fetch would mend gives the command.
func Affected(ctx context.Context, ref string, guide *claims.Guide, docs, features claims.Source) (Change, error) {
	if ref == "" || ref[0] == '-' || ref[0] == '^' {
		return Change{}, fmt.Errorf("%q is not a ref; name a branch, tag or commit, such as origin/main", ref)
	}
	if docs.Embedded || features.Embedded {
		return Change{}, errors.New("the embedded guide has no history; name your own with --docs and --features")
	}
	trees, err := openTrees(ctx, ref, docs.Dir, features.Dir)
	if err != nil {
		return Change{}, err
	}
	docsTree, featuresTree := trees[0], trees[1]
	edits, err := docsTree.pageEdits(ctx, guide.Pages)
	if err != nil {
		return Change{}, err
	}

	change := Change{Claims: map[*claims.Claim]bool{}}
	for _, t := range trees {
		if file := t.changedGround(); file != "" {
			change.Everything, change.Why = true, file+" changed"
		}
	}
	changedFeatures := map[string]bool{}
	for _, c := range guide.Claims {
		if _, known := changedFeatures[c.Result.File]; !known {
			changedFeatures[c.Result.File] = featuresTree.changed(featuresTree.name(c.Result.File))
		}
		edit := edits[c.Result.Page]
		if change.Everything || changedFeatures[c.Result.File] || edit != nil && edit.changedSections[c.Result.Section] {
			change.Claims[c] = true
		}
	}
	for _, edit := range edits {
		change.Problems = append(change.Problems, edit.warnings...)
	}
	claims.SortProblems(change.Problems)
	return change, nil
}

// tree is the repository that holds the docs, the features or both.
type tree struct {
	*repository
	snapshot
	ground []string // paths whose change affects every claim
}

// openTrees gives the tree of each directory. Directories in one repository share theirs.
func openTrees(ctx context.Context, ref string, dirs ...string) ([]*tree, error) {
	tops, names := make([]string, len(dirs)), map[string][]string{}
	for i, dir := range dirs {
		resolved, err := claims.RealPath(dir)
		if err != nil {
			return nil, err
		}
		if tops[i], err = topOf(ctx, resolved); err != nil {
			return nil, err
		}
		name, inside := claims.Under(tops[i], resolved)
		if !inside {
			return nil, fmt.Errorf("%s is outside git's working tree, %s", dir, tops[i])
		}
		names[tops[i]] = append(names[tops[i]], name)
	}
	trees := make([]*tree, len(dirs))
	for i, top := range tops {
		if first := slices.Index(tops, top); first < i {
			trees[i] = trees[first]
			continue
		}
		repo, err := open(ctx, top, ref)
		if err != nil {
			return nil, err
		}
		trees[i] = &tree{repository: repo, ground: groundOf(top)}
		if trees[i].snapshot, err = repo.compare(ctx, slices.Concat(names[top], trees[i].ground)); err != nil {
			return nil, err
		}
	}
	return trees, nil
}

var ownModule = regexp.MustCompile(`(?m)^module\s+"?verifydocs"?\s*(?://.*)?$`)

// groundOf lists what scenarios run on. In any repository but this tool's own, steps/ means something else.
func groundOf(top string) []string {
	ground := []string{".github/workflows", ".github/actions"}
	if module, err := os.ReadFile(filepath.Join(top, "go.mod")); err == nil && ownModule.Match(module) {
		ground = append(ground, "steps", "testenv", "go.mod", "go.sum")
	}
	return ground
}

// changedGround gives the first changed file that affects every claim, or nothing.
func (t *tree) changedGround() string {
	for _, name := range slices.Sorted(maps.Keys(t.touched)) {
		if slices.ContainsFunc(t.ground, func(path string) bool { return strings.HasPrefix(name+"/", path+"/") }) {
			return name
		}
	}
	return ""
}

// name gives git's name for the file at a path, behind any symbolic links.
// It is empty when there is none, which counts as changed.
func (t *tree) name(path string) string {
	resolved, err := claims.RealPath(filepath.FromSlash(path))
	if name, inside := claims.Under(t.top, resolved); err == nil && inside {
		return name
	}
	return ""
}
