package claims

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/source"
)

// importsPage matches the import of a partial, whose headings join the page's when the site is built.
var importsPage = regexp.MustCompile(`(?m)^import\s.*\.mdx?['"]`)

// mayHaveMore reports whether the built page may have headings that its Markdown lacks.
func mayHaveMore(p *Page) bool {
	return !p.Built && (len(p.Unread) > 0 || importsPage.MatchString(p.Source))
}

// brokenLinks finds a page's links to headings that are gone. It leaves alone what
// only a site generator can resolve: addresses, routes, and files outside the docs root.
func (l *library) brokenLinks(from *Page) []model.Problem {
	var problems []model.Problem
	for _, link := range from.Links {
		address, err := url.Parse(link.Target)
		if err != nil || address.Scheme != "" || address.Host != "" || address.RawQuery != "" {
			continue
		}
		id := address.Fragment
		if id == "" || id == "top" || strings.HasPrefix(id, ":~:") {
			continue
		}
		problem := model.Problem{Kind: model.BrokenLink, Path: from.Path, Line: link.Line}
		to, guess, err := l.linkedPage(from, address.Path)
		switch {
		case errors.Is(err, source.ErrMissing):
			problem.Reason = fmt.Sprintf("link to %s: the page does not exist", link.Target)
			if other := l.nearest(path.Join(path.Dir(from.Name), address.Path)); other != "" {
				problem.Detail = "nearest page: " + other
			}
		case to == nil || to.HasAnchor(id) || !to.Built && l.hasMkDocsID(to, id):
			continue
		default:
			problem.Reason = fmt.Sprintf("link to %s: no heading #%s in %s", link.Target, id, to.Name)
			// GitHub ignores the case of an id, though Docusaurus does not.
			problem.Warning = guess || mayHaveMore(to) || to.HasAnchor(strings.ToLower(id))
			if section, ok := to.nearestSection(id); ok {
				problem.Detail = to.suggestSection(section)
			}
		}
		problems = append(problems, problem)
	}
	return problems
}

var (
	mkdocsRepeat = regexp.MustCompile(`_(\d+)$`)
	hyphens      = regexp.MustCompile(`-+`)
)

// hasMkDocsID reports whether MkDocs builds the docs, and gives a heading some id. Its ids are
// ASCII, have no two hyphens in a row, and number a repeat as _1.
func (l *library) hasMkDocsID(p *Page, id string) bool {
	plain := func(id string) string {
		ascii := strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return -1
			}
			return r
		}, norm.NFKD.String(id))
		return strings.Trim(hyphens.ReplaceAllString(mkdocsRepeat.ReplaceAllString(ascii, "-$1"), "-"), "-")
	}
	isConfig := func(name string) bool {
		_, err := os.Stat(filepath.Join(l.docs.Dir, "..", name))
		return err == nil
	}
	return plain(id) != "" && (isConfig("mkdocs.yml") || isConfig("mkdocs.yaml")) &&
		slices.ContainsFunc(p.Sections, func(s page.Section) bool { return plain(s.ID) == plain(id) })
}

// linkedPage finds the page at a link's path. It gives source.ErrMissing only when the link surely names a file.
func (l *library) linkedPage(from *Page, target string) (to *Page, guess bool, err error) {
	switch {
	case target == "":
		to = from
	case from.Built:
		return l.linkedFromBuilt(from, target)
	case !formats.IsBuilt(target):
		to, err = l.linkedFromMarkdown(from, target)
	}
	return to, false, err
}

func (l *library) linkedFromMarkdown(from *Page, target string) (*Page, error) {
	beside, fromRoot := path.Join(path.Dir(from.Name), target), path.Join(".", target)
	isFile := formats.IsPage(target)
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
		if page, err := l.page(name); !errors.Is(err, source.ErrMissing) {
			return page, nil
		}
	}
	if isFile {
		return nil, source.ErrMissing
	}
	return nil, nil
}
