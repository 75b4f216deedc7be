package since

import (
	"context"
	"path/filepath"
	"strings"
)

// Head names the commit that a directory has checked out, or nothing if it is in no repository.
// modified says that the directory, or one of the others, differs from that commit.
func Head(ctx context.Context, dir string, others ...string) (commit string, modified bool) {
	out, err := git(ctx, dir, "rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "", false
	}
	for _, other := range append(others, dir) {
		path, _ := filepath.Abs(other)
		// A directory outside the repository is an error, and no part of the commit either.
		changes, err := git(ctx, dir, "status", "--porcelain", "--untracked-files=normal", "--", path)
		modified = modified || err != nil || changes != ""
	}
	return strings.TrimSpace(out), modified
}
