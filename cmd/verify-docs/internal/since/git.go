package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"verifydocs/internal/source"
)

// repository is a working tree, compared with one commit. Names are from its top.
type repository struct {
	top  string
	base string
}

func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs", "-C", dir}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

// git runs a command in a directory. Its error holds what git said.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := gitCommand(ctx, dir, args...).Output()
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.As(err, &exit):
		return "", fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(exit.Stderr), err)
	}
	return string(out), err
}

// refused reports whether git ran and said no.
func refused(err error) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit)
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
	return source.RealPath(strings.TrimSuffix(out, "\n"))
}

// open finds where HEAD branched from a ref.
func open(ctx context.Context, top, ref string) (*repository, error) {
	commit, err := git(ctx, top, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if refused(err) {
		return nil, fmt.Errorf("unknown ref %q in %s; %s", ref, top, fetchAdvice(ctx, top, ref))
	} else if err != nil {
		return nil, err
	}
	base, err := git(ctx, top, "merge-base", strings.TrimSpace(commit), "HEAD")
	switch {
	case refused(err) && isShallow(ctx, top):
		return nil, fmt.Errorf("this clone is too shallow to hold the merge base of %s and HEAD; "+
			"run: git fetch --unshallow%s", ref, onActions)
	case refused(err):
		return nil, fmt.Errorf("%s and HEAD have no commit in common; "+
			"name or fetch the branch that this one started from", ref)
	case err != nil:
		return nil, err
	}
	return &repository{top: top, base: strings.TrimSpace(base)}, nil
}

const onActions = " (in GitHub Actions, give actions/checkout fetch-depth: 0)"

func isShallow(ctx context.Context, top string) bool {
	out, _ := git(ctx, top, "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true"
}

// fetchAdvice gives the command that would bring a ref, even into a clone of a single branch.
func fetchAdvice(ctx context.Context, top, ref string) string {
	name := ref[:strings.IndexAny(ref+"~", "~^")]
	_, err := git(ctx, top, "rev-parse", "--verify", "--quiet", "--end-of-options", "origin/"+name)
	if err == nil && name != "HEAD" {
		return "did you mean origin/" + ref + "?"
	}
	command, note := "git fetch", ""
	if isShallow(ctx, top) {
		command, note = "git fetch --unshallow", onActions
	}
	remotes, _ := git(ctx, top, "remote")
	for remote := range strings.FieldsSeq(remotes) {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return fmt.Sprintf("run: %s %s %s:refs/remotes/%s%s", command, remote, branch, name, note)
		}
	}
	isCommitID := len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == ""
	if isCommitID || name == "HEAD" {
		return fmt.Sprintf("run: %s origin%s", command, note)
	}
	return fmt.Sprintf("run: %s origin %s:%[2]s%s", command, name, note)
}

// superprojects lists the working trees that hold one as a submodule, nearest first.
func superprojects(ctx context.Context, top string) (tops []string) {
	for {
		out, _ := git(ctx, top, "rev-parse", "--show-superproject-working-tree")
		above, err := source.RealPath(strings.TrimSuffix(out, "\n"))
		if out == "" || err != nil {
			return tops
		}
		tops, top = append(tops, above), above
	}
}

// touched lists the files under some paths that were edited, added or deleted since the base, or are untracked.
func (r *repository) touched(ctx context.Context, paths []string) ([]string, error) {
	var names []string
	for _, command := range [][]string{
		{"diff", "--name-only", "--no-renames", "--no-relative", "--ignore-submodules=none", "-z", r.base},
		{"ls-files", "--others", "--exclude-standard", "-z"},
	} {
		out, err := git(ctx, r.top, slices.Concat(command, []string{"--"}, paths)...)
		if err != nil {
			return nil, err
		}
		names = append(names, strings.FieldsFunc(out, func(r rune) bool { return r == 0 })...)
	}
	return names, nil
}
