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
	"verifydocs/internal/source"
)

// importsPage matches the import of a partial, whose headings join the page's when the site is built.
var importsPage = regexp.MustCompile(`(?m)^import\s.*\.mdx?['"]`)

// mayHaveMore reports whether the built page may have headings that its Markdown lacks.
func mayHaveMore(p *Doc) bool {
	return !p.Built && (len(p.Unread) > 0 || importsPage.MatchString(p.Source))
}

// brokenLinks finds a page's links to headings that are gone. It leaves alone what
// only a site generator can resolve: addresses, routes, and files outside the docs root.
func (l *library) brokenLinks(from *Doc) []model.Problem {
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
				problem.Detail = "nearest heading: " + to.heading(section)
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
func (l *library) hasMkDocsID(p *Doc, id string) bool {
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
func (l *library) linkedPage(from *Doc, target string) (to *Doc, guess bool, err error) {
	beside, fromRoot := path.Join(path.Dir(from.Name), target), path.Join(".", target)
	isFile := page.IsPage(target)
	var names []string
	switch {
	case target == "":
		return from, false, nil
	case from.Built:
		return l.linkedFromBuilt(from, target)
	case page.IsBuilt(target), !path.IsAbs(target) && !fs.ValidPath(beside):
		return nil, false, nil
	case path.IsAbs(target):
		names, isFile = []string{fromRoot}, false
	case !isFile:
		names = []string{beside + ".md", beside + ".mdx", path.Join(beside, "index.md"), path.Join(beside, "index.mdx")}
	case strings.HasPrefix(target, "."):
		names = []string{beside}
	default:
		names = []string{beside, fromRoot}
	}
	for _, name := range names {
		if p, err := l.page(name); !errors.Is(err, source.ErrMissing) {
			return p, false, nil
		}
	}
	if isFile {
		return nil, false, source.ErrMissing
	}
	return nil, false, nil
}

// linkedFromBuilt is linkedPage for a built page. A link from the site's root may start with a base path that
// is not in the directory. The page is then only a guess, since another site may be served beside this one.
func (l *library) linkedFromBuilt(from *Doc, target string) (to *Doc, guess bool, err error) {
	if !path.IsAbs(target) {
		route := path.Join(path.Dir(from.Name), target)
		if !fs.ValidPath(route) {
			return nil, false, nil
		}
		to, err = l.servedAt(route)
		if !errors.Is(err, source.ErrMissing) || !page.IsBuilt(target) && !strings.HasSuffix(target, "/") {
			err = nil
		}
		return to, false, err
	}
	for rest, more := path.Join(".", target), true; more; _, rest, more = strings.Cut(rest, "/") {
		if to, _ = l.servedAt(rest); to != nil {
			return to, guess, nil
		}
		guess = true
	}
	return nil, false, nil
}

// maxImageSize is the size in bytes of the largest image that results hold.
const maxImageSize = 2_000_000

// LoadImages reads the images that the pages show, for the results. One that
// is remote, too large or not under the docs root is left out, and the site then only names it.
func (g *Guide) LoadImages() {
	for _, p := range g.Pages {
		p.images = map[string]model.Image{}
		for _, target := range p.ImageSources() {
			if image, ok := g.library.readImage(p.Name, target); ok {
				p.images[target] = image
			}
		}
	}
}

func (l *library) readImage(from, target string) (model.Image, bool) {
	address, err := url.Parse(target)
	if err != nil || address.Scheme != "" || address.Host != "" || model.ImageType(address.Path) == "" {
		return model.Image{}, false
	}
	names := []string{path.Join(path.Dir(from), address.Path)}
	if rest, more := strings.CutPrefix(address.Path, "/"); more { // a route, which may start with the site's base path
		for names = nil; more; _, rest, more = strings.Cut(rest, "/") {
			names = append(names, rest)
		}
	}
	for _, name := range names {
		name = l.stored(name)
		if info, err := fs.Stat(l.docs.FS, name); err == nil && info.Size() <= maxImageSize {
			data, err := l.docs.Read(name)
			return model.Image{Type: model.ImageType(name), Data: data}, err == nil
		}
	}
	return model.Image{}, false
}
