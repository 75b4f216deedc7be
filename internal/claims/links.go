package claims

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"verifydocs/internal/markdown"
	"verifydocs/internal/results"
)

// importsPage matches the import of a partial, whose headings join the page's when the site is built.
var importsPage = regexp.MustCompile(`(?m)^import\s.*\.mdx?['"]`)

// brokenLinks finds a page's links to headings that are gone. It leaves alone what
// only a site generator can resolve: addresses, routes, and files outside the docs root.
func (l *library) brokenLinks(from *Page) []results.Problem {
	var problems []results.Problem
	for _, link := range from.Links {
		address, err := url.Parse(link.Target)
		if err != nil || address.Scheme != "" || address.Host != "" || address.RawQuery != "" {
			continue
		}
		id := address.Fragment
		if id == "" || id == "top" || strings.HasPrefix(id, ":~:") {
			continue
		}
		problem := results.Problem{Path: from.Path, Line: link.Line}
		to, err := l.linkedPage(from, address.Path)
		switch {
		case errors.Is(err, errMissing):
			problem.Reason = fmt.Sprintf("link to %s: the page does not exist", link.Target)
			if other := l.nearest(path.Join(path.Dir(from.Name), address.Path)); other != "" {
				problem.Detail = "nearest page: " + other
			}
		case to == nil || to.HasAnchor(id):
			continue
		default:
			problem.Reason = fmt.Sprintf("link to %s: no heading #%s in %s", link.Target, id, to.Name)
			// GitHub ignores the case of an id, though Docusaurus does not.
			problem.Warning = importsPage.MatchString(to.Source) || to.HasAnchor(strings.ToLower(id))
			if section, ok := to.nearestSection(id); ok {
				problem.Detail = to.suggestSection(section)
			}
		}
		problems = append(problems, problem)
	}
	return problems
}

// linkedPage finds the page at a link's path. It gives errMissing only when the link surely names a file.
func (l *library) linkedPage(from *Page, target string) (*Page, error) {
	if target == "" {
		return from, nil
	}
	beside, fromRoot := path.Join(path.Dir(from.Name), target), path.Join(".", target)
	isFile := markdown.IsPage(target)
	var names []string
	switch {
	case path.IsAbs(target):
		names, isFile = []string{fromRoot}, false
	case !fs.ValidPath(beside):
		return nil, nil
	case !isFile:
		names = []string{beside + ".md", beside + ".mdx", path.Join(beside, "index.md"), path.Join(beside, "index.mdx")}
	case strings.HasPrefix(target, "."):
		names = []string{beside}
	default:
		names = []string{beside, fromRoot}
	}
	for _, name := range names {
		if page, err := l.page(name); !errors.Is(err, errMissing) {
			return page, nil
		}
	}
	if isFile {
		return nil, errMissing
	}
	return nil, nil
}
