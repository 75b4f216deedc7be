package since

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/shell"
	"verifydocs/internal/source"
)

func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs", "-C", dir}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

// git runs a command in a directory, and gives its output without the final newline. An error includes git's stderr.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := gitCommand(ctx, dir, args...).Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(exit.Stderr), err)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// refused reports whether git ran and exited with an error, as opposed to not running at all.
func refused(err error) bool { return errors.As(err, new(*exec.ExitError)) }

// splitNUL splits the output of a command that was run with -z.
func splitNUL(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

func revision(ctx context.Context, dir, ref string) (string, error) {
	return git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", ref)
}

// Head names the commit that a directory has checked out, or nothing if it is in no repository.
// modified says that the directory, or one of the others, differs from that commit.
func Head(ctx context.Context, dir string, others ...string) (commit string, modified bool) {
	commit, err := revision(ctx, dir, "HEAD")
	if err != nil {
		return "", false
	}
	for _, other := range append(others, dir) {
		path, _ := filepath.Abs(other)
		// A directory outside the repository is an error, and no part of the commit either.
		changes, err := git(ctx, dir, "status", "--porcelain", "--untracked-files=normal", "--", path)
		modified = modified || err != nil || changes != ""
	}
	return commit, modified
}

// topOf finds the top of the working tree that holds a directory.
func topOf(ctx context.Context, dir string) (string, error) {
	out, err := git(ctx, dir, "rev-parse", "--show-toplevel")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not installed, and comparing with a ref needs it")
	case refused(err):
		return "", fmt.Errorf("%s is not in a git repository that can be read; "+
			"use git clone, not an archive of the files\n%w", dir, err)
	case err != nil:
		return "", err
	}
	return source.RealPath(out)
}

// mergeBase finds where HEAD branched from a ref.
func mergeBase(ctx context.Context, top, ref string) (string, error) {
	commit, err := revision(ctx, top, ref+"^{commit}")
	if refused(err) {
		return "", fmt.Errorf("unknown ref %q in %s; %s", ref, top, fetchAdvice(ctx, top, ref))
	} else if err != nil {
		return "", err
	}
	base, err := git(ctx, top, "merge-base", commit, "HEAD")
	switch {
	case refused(err) && isShallow(ctx, top):
		return "", fmt.Errorf("this clone is too shallow to hold the merge base of %s and HEAD; %s", ref, fetch(ctx, top))
	case refused(err):
		return "", fmt.Errorf("%s and HEAD have no commit in common; "+
			"name or fetch the branch that this one started from", ref)
	}
	return base, err
}

// advised gives a git command for the repository at top, which the working directory may not be in.
func advised(ctx context.Context, top string, args ...string) shell.Command {
	here, _ := git(ctx, ".", "rev-parse", "--show-toplevel")
	if real, err := source.RealPath(here); here == "" || err != nil || real != top {
		args = append([]string{"-C", top}, args...)
	}
	return shell.Words(append([]string{"git"}, args...)...)
}

// fetch advises a fetch, which also brings the history that a shallow clone lacks.
func fetch(ctx context.Context, top string, args ...string) string {
	if !isShallow(ctx, top) {
		return fmt.Sprint("run: ", advised(ctx, top, append([]string{"fetch"}, args...)...))
	}
	return fmt.Sprint("in GitHub Actions, give actions/checkout fetch-depth: 0, or else run: ",
		advised(ctx, top, append([]string{"fetch", "--unshallow"}, args...)...))
}

func isShallow(ctx context.Context, top string) bool {
	out, _ := git(ctx, top, "rev-parse", "--is-shallow-repository")
	return out == "true"
}

// fetchAdvice gives the command that would bring a ref, even into a clone of a single branch.
func fetchAdvice(ctx context.Context, top, ref string) string {
	name := ref[:strings.IndexAny(ref+"~", "~^")]
	if _, err := revision(ctx, top, "origin/"+name); err == nil && name != "HEAD" {
		return "did you mean origin/" + ref + "?"
	}
	remotes, _ := git(ctx, top, "remote")
	for remote := range strings.FieldsSeq(remotes) {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return fetch(ctx, top, remote, branch+":refs/remotes/"+name)
		}
	}
	isCommitID := len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == ""
	if isCommitID || name == "HEAD" {
		return fetch(ctx, top, "origin")
	}
	return fetch(ctx, top, "origin", name+":"+name)
}

// withSuperprojects lists a working tree, and then those that hold it as a submodule, nearest first.
func withSuperprojects(ctx context.Context, top string) []string {
	out, _ := git(ctx, top, "rev-parse", "--show-superproject-working-tree")
	above, err := source.RealPath(out)
	if out == "" || err != nil {
		return []string{top}
	}
	return append([]string{top}, withSuperprojects(ctx, above)...)
}

// A viewpoint is a choice of the repositories in which the ref is looked up.
type viewpoint struct {
	tops []string // of their working trees
	// beside is the repository of the working directory, if it is not among tops. It may hold a symbolic link to the
	// docs, so its history is used if it has the ref, and ignored if not.
	beside string
}

// viewpoints gives the viewpoints for some directories, the likeliest first. There are two when they lie in a
// submodule, since the ref may be the submodule's own, or belong to a superproject which pins it. inSubmodule says that
// the working directory is in that submodule too.
func viewpoints(ctx context.Context, dirs ...string) (views []viewpoint, inSubmodule bool, err error) {
	chains := map[string][]string{} // each working tree, and then its superprojects
	for _, dir := range dirs {
		top, err := topOf(ctx, dir)
		if err != nil {
			return nil, false, err
		}
		if chains[top] == nil {
			chains[top] = withSuperprojects(ctx, top)
		}
	}
	here, _ := topOf(ctx, ".")
	own, outer := viewpoint{beside: here}, viewpoint{beside: here}
	for _, top := range slices.Sorted(maps.Keys(chains)) {
		chain := chains[top]
		if !slices.ContainsFunc(chain[1:], func(above string) bool { return chains[above] != nil }) {
			own.tops = append(own.tops, top)
		}
		outer.tops = append(outer.tops, chain[len(chain)-1])
		if slices.Contains(chain, here) {
			own.beside, outer.beside = "", ""
		}
	}
	outer.tops = slices.Compact(slices.Sorted(slices.Values(outer.tops)))
	switch {
	case slices.Equal(own.tops, outer.tops):
		return []viewpoint{own}, false, nil
	case slices.Contains(own.tops, here):
		return []viewpoint{own, outer}, true, nil
	}
	return []viewpoint{outer, own}, false, nil
}

var ownModule = regexp.MustCompile(`(?m)^module\s+"?verifydocs"?\s*(?://.*)?$`)

// changedSetup names a file that can affect every scenario and that has changed since the base, or gives "". Those are
// the CI workflows and, in this tool's own repository only, the code that runs and judges scenarios.
func changedSetup(ctx context.Context, bases []*commit) (string, error) {
	for _, c := range bases {
		paths := []string{".github/workflows", ".github/actions", ".gitlab-ci.yml"}
		if module, err := os.ReadFile(filepath.Join(c.top, "go.mod")); err == nil && ownModule.Match(module) {
			paths = append(paths, "cmd/verify-docs/internal/run", "internal", "steps", "testenv", "go.mod", "go.sum")
		}
		if names, err := changedFiles(ctx, c, paths...); err != nil {
			return "", err
		} else if len(names) > 0 {
			return slices.Min(names), nil
		}
	}
	return "", nil
}

// changedFiles lists the files that differ from a commit's or are untracked, under some paths or else anywhere.
func changedFiles(ctx context.Context, c *commit, paths ...string) ([]string, error) {
	diff := []string{"diff", "--name-only", "--no-renames", "--no-relative", "--ignore-submodules=none", "-z", c.id, "--"}
	changed, err := git(ctx, c.top, append(diff, paths...)...)
	others := []string{"ls-files", "--others", "--exclude-standard", "-z", "--"}
	untracked, listErr := git(ctx, c.top, append(others, paths...)...)
	return splitNUL(changed + untracked), cmp.Or(err, listErr)
}
