package claims

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
)

const extension = ".feature"

var (
	// backup matches what editors and merge tools leave beside a feature, after the feature's own name.
	backup = regexp.MustCompile(`(?i)^(.*\.feature)(?:~|\.~\d+~|\.(?:bak|old|orig|rej|save|swp|tmp))$`)
	// opensAsFeature matches Gherkin that has the lines of a claim.
	opensAsFeature = regexp.MustCompile(`(?m)\A(?:\s*[#@].*\n)*\s*Feature:(?s:.*)^\s*(?:Docs|Rule):`)
)

// findFeatures lists the features, and makes an error of whatever holds one that would not run.
func (g *Guide) findFeatures() {
	g.Features.Walk(func(name string, entry fs.DirEntry, err error) {
		problem := model.Problem{Path: g.Features.Path(name)}
		switch {
		case err != nil:
			problem.Reason = "directory " + g.Features.Explain(err).Error()
		case strings.EqualFold(path.Ext(name), extension):
			g.Files = append(g.Files, &File{
				File: &feature.File{Path: problem.Path}, Name: name, guide: g, regular: entry.Type().IsRegular(),
			})
		case g.isMisnamed(name):
			problem.Reason = "file is not read, because its name does not end in " + extension
			problem.Detail = "rename it, or move it out of " + g.Features.Path(".")
		case entry.Type()&fs.ModeSymlink != 0:
			problem = g.checkLink(name)
		}
		if problem.Reason != "" {
			g.Problems = append(g.Problems, problem)
		}
	})
	slices.SortFunc(g.Files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
}

// isMisnamed reports whether a file is a feature under another extension, to judge by its name or its opening.
func (g *Guide) isMisnamed(name string) bool {
	if original := backup.FindStringSubmatch(name); original != nil {
		_, err := fs.Stat(g.Features.FS, original[1])
		return err != nil
	}
	if base := path.Base(name); base[0] == '#' && strings.HasSuffix(base, "#") { // Emacs saves these as one types
		return false
	}
	lower := strings.ToLower(name)
	if strings.HasSuffix(lower, extension+".md") || strings.HasSuffix(lower, extension+".txt") ||
		suggest.Misspelt(path.Ext(name), []string{extension}) != "" {
		return true
	}
	const opening = 4096
	head := g.Features.Head(name, opening)
	text, err := page.Decode(head)
	if err != nil { // the cut may fall inside a character
		text = string(head)
	}
	return opensAsFeature.MatchString(text)
}

// checkLink says why features may lie unread behind a symbolic link, if they may.
func (g *Guide) checkLink(name string) model.Problem {
	problem := model.Problem{Path: g.Features.Path(name)}
	info, err := fs.Stat(g.Features.FS, name)
	switch {
	case err != nil:
		problem.Reason = "not followed: its target " + g.Features.Explain(err).Error()
		outside, err := os.Stat(problem.Path)
		problem.Warning = err == nil && !outside.IsDir()
	case info.IsDir() && !g.Features.Walks(name):
		problem.Reason = "not followed: its target is a directory that is hidden, or in node_modules"
	}
	if problem.Reason != "" && !problem.Warning {
		problem.Detail = "features behind it would not run: move them under " + g.Features.Path(".") + ", or remove the link"
	}
	return problem
}
