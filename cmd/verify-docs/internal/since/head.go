package since

import (
	"context"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// OnHead says how some files differ in a commit, which is the head of a pull request whose merge is checked out. It
// leaves out a file that is the same there, or that git cannot compare, as when the clone lacks the commit.
func OnHead(ctx context.Context, head string, paths []string) map[string]model.HeadFile {
	top, err := topOf(ctx, ".")
	if err != nil || len(paths) == 0 {
		return nil
	}
	diff := []string{"diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames", "-R"}
	listing, _ := git(ctx, top, append(diff, "--name-status", "-z", "--diff-filter=MR", "--end-of-options", head, "--")...)
	there := map[string]string{} // each file's name in the commit
	for fields := splitNUL(listing); len(fields) > 0; {
		last := 1
		if strings.HasPrefix(fields[0], "R") {
			last = 2
		}
		there[fields[1]], fields = fields[last], fields[last+1:]
	}
	files := map[string]model.HeadFile{}
	for _, path := range paths {
		real, _ := source.RealPath(path)
		name, _ := source.Under(top, real)
		if there[name] == "" {
			continue
		}
		patch, _ := git(ctx, top, append(diff, "--unified=0", "--inter-hunk-context=0", head, "--", name, there[name])...)
		file := model.HeadFile{Path: filepath.ToSlash(there[name])}
		for _, header := range hunkHeader.FindAllStringSubmatch(patch, -1) {
			file.Hunks = append(file.Hunks, model.Hunk{Here: linesOf(header[1], header[2]), There: linesOf(header[3], header[4])})
		}
		files[path] = file
	}
	return files
}

// linesOf reads one side of a hunk's header. A side with no lines names the line before it.
func linesOf(start, length string) model.Lines {
	first, _ := strconv.Atoi(start)
	count, err := strconv.Atoi(length)
	if err != nil {
		count = 1
	} else if count == 0 {
		first++
	}
	return model.Lines{Start: first, End: first + count}
}
