package claims

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// HasBuilt reports whether some feature links to a built page.
func (g *Guide) HasBuilt() bool {
	return slices.ContainsFunc(g.Pages, func(p *Page) bool { return p.Built })
}

// PageNames lists the pages under a docs root, with or without the built ones. Those of our own site are none.
func PageNames(docs source.Tree, built bool) (names []string) {
	inSite := map[string]bool{}
	var isSite func(dir string) bool
	isSite = func(dir string) bool {
		if _, known := inSite[dir]; !known && dir != "." {
			_, err := fs.Stat(docs.FS, path.Join(dir, source.SiteManifest))
			inSite[dir] = err == nil || isSite(path.Dir(dir))
		}
		return inSite[dir]
	}
	docs.Walk(func(name string, _ fs.DirEntry, err error) {
		if err == nil && (formats.IsMarkdown(name) || built && formats.IsBuilt(name) && !isSite(path.Dir(name))) {
			names = append(names, name)
		}
	})
	return names
}

// Warnings gives one for each template construct that is not read, from one line to another.
func (p *Page) Warnings(first, last int) (warnings []model.Problem) {
	for _, construct := range p.Unread {
		if first <= construct.Line && construct.Line <= last {
			reason := suggest.Clip(construct.Text, 80) + " is not read: only the built page shows what it gives"
			warnings = append(warnings, model.Problem{Path: p.Path, Line: construct.Line, Reason: reason, Warning: true})
		}
	}
	if len(warnings) > 0 {
		warnings[0].Detail = "to check that too, build the site, give its directory as --docs, " +
			"and name the .html page after Docs:"
	}
	return warnings
}

// named is page for a name that a user gave, which may be the address of a built page, such as guide/offsets/.
func (l *library) named(name string) (*Page, error) {
	if !formats.IsPage(name) && !formats.NeedsBuild(name) {
		if p, err := l.servedAt(name); !errors.Is(err, source.ErrMissing) {
			return p, err
		}
	}
	return l.page(name)
}

// servedAt finds the built page that a web server would give for a route under the docs root.
func (l *library) servedAt(route string) (*Page, error) {
	names := []string{route}
	if !formats.IsBuilt(route) {
		names = []string{path.Join(route, "index.html"), route + ".html"}
	}
	for _, name := range names {
		if _, err := fs.Stat(l.docs.FS, l.docs.Stored(name)); err == nil {
			return l.page(name)
		}
	}
	return nil, source.ErrMissing
}

// linkedFromBuilt is linkedPage for a built page. A link from the site's root may start with a base path that
// is not in the directory. The page is then only a guess, since another site may be served beside this one.
func (l *library) linkedFromBuilt(from *Page, target string) (to *Page, guess bool, err error) {
	if !path.IsAbs(target) {
		route := path.Join(path.Dir(from.Name), target)
		if !fs.ValidPath(route) {
			return nil, false, nil
		}
		to, err = l.servedAt(route)
		if !errors.Is(err, source.ErrMissing) || !formats.IsBuilt(target) && !strings.HasSuffix(target, "/") {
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
