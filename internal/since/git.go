package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"verifydocs/internal/claims"
)

// repository is a working tree, compared with one commit. Names are from its top.
type repository struct {
	top  string
	base string
}

// git runs a command in a directory. Its error holds what git said.
func git(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs", "-C", dir}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0")
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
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
	out, err := git(ctx, dir, "", "rev-parse", "--show-toplevel")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not installed, and comparing with a ref needs it")
	case refused(err):
		return "", fmt.Errorf("%s is not in a git repository that can be read; use git clone, not an archive of the files\n%w", dir, err)
	case err != nil:
		return "", err
	}
	return claims.RealPath(strings.TrimSuffix(out, "\n"))
}

// open finds where HEAD branched from a ref.
func open(ctx context.Context, top, ref string) (*repository, error) {
	commit, err := git(ctx, top, "", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if refused(err) {
		return nil, fmt.Errorf("unknown ref %q in %s; %s", ref, top, fetchAdvice(ctx, top, ref))
	} else if err != nil {
		return nil, err
	}
	base, err := git(ctx, top, "", "merge-base", strings.TrimSpace(commit), "HEAD")
	switch {
	case refused(err) && isShallow(ctx, top):
		return nil, fmt.Errorf("this clone is too shallow to hold the merge base of %s and HEAD; run: git fetch --unshallow%s", ref, onActions)
	case refused(err):
		return nil, fmt.Errorf("%s and HEAD have no commit in common; name or fetch the branch that this one started from", ref)
	case err != nil:
		return nil, err
	}
	return &repository{top: top, base: strings.TrimSpace(base)}, nil
}

const onActions = " (in GitHub Actions, give actions/checkout fetch-depth: 0)"

func isShallow(ctx context.Context, top string) bool {
	out, _ := git(ctx, top, "", "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true"
}

// fetchAdvice gives the command that would bring a ref, even into a clone of a single branch.
func fetchAdvice(ctx context.Context, top, ref string) string {
	name := ref[:strings.IndexAny(ref+"~", "~^")]
	if _, err := git(ctx, top, "", "rev-parse", "--verify", "--quiet", "--end-of-options", "origin/"+name); err == nil && name != "HEAD" {
		return "did you mean origin/" + ref + "?"
	}
	command, note := "git fetch", ""
	if isShallow(ctx, top) {
		command, note = "git fetch --unshallow", onActions
	}
	remotes, _ := git(ctx, top, "", "remote")
	for remote := range strings.FieldsSeq(remotes) {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return fmt.Sprintf("run: %s %s %s:refs/remotes/%s%s", command, remote, branch, name, note)
		}
	}
	if isCommitID := len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == ""; isCommitID || name == "HEAD" {
		return fmt.Sprintf("run: %s origin%s", command, note)
	}
	return fmt.Sprintf("run: %s origin %s:%[2]s%s", command, name, note)
}

// snapshot is how some paths differ between the base and the working tree.
type snapshot struct {
	blobs map[string]string // the base's files, with their object ids
	// touched is the files that were edited, added or deleted, or are untracked. A rename touches both names.
	touched map[string]bool
}

// changed is also true of a file that git ignores, since nothing says that it is as it was.
func (s snapshot) changed(name string) bool { return s.touched[name] || s.blobs[name] == "" }

func (r *repository) compare(ctx context.Context, paths []string) (snapshot, error) {
	commands := [][]string{
		{"ls-tree", "-r", "-z", r.base},
		{"diff", "--name-only", "--no-renames", "--no-relative", "-z", r.base},
		{"ls-files", "--others", "--exclude-standard", "-z"},
	}
	outputs := make([]string, len(commands))
	group, ctx := errgroup.WithContext(ctx)
	for i, command := range commands {
		group.Go(func() (err error) {
			outputs[i], err = git(ctx, r.top, "", append(append(command, "--"), paths...)...)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return snapshot{}, err
	}
	s := snapshot{blobs: map[string]string{}, touched: map[string]bool{}}
	for entry := range strings.SplitSeq(outputs[0], "\x00") {
		header, name, _ := strings.Cut(entry, "\t")
		if _, id, isFile := strings.Cut(header, " blob "); isFile {
			s.blobs[name] = id
		}
	}
	for name := range strings.FieldsFuncSeq(outputs[1]+outputs[2], func(r rune) bool { return r == 0 }) {
		s.touched[name] = true
	}
	return s, nil
}

// read gives the content of objects by id, in one call of git.
func (r *repository) read(ctx context.Context, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	out, err := git(ctx, r.top, strings.Join(ids, "\n")+"\n", "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	contents := make([]string, len(ids))
	for i := range ids {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header[strings.LastIndexByte(header, ' ')+1:])
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cat-file: %s; run: git fetch --refetch", header)
		}
		contents[i], out = rest[:size], rest[size+1:]
	}
	return contents, nil
}
