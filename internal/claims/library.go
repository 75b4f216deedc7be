package claims

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"verifydocs/internal/lists"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// library reads each page on first use. It is safe for concurrent use.
type library struct {
	docs   source.Tree
	stored func(name string) string
	pages  sync.Map // from a name to a func() (*Doc, error)
	names  func() []string
	all    func() []*Doc

	// The rest serves searches. Each map holds the answers of one, for [once].
	byName                                      func() *nameIndex
	byID                                        func() map[string][]*Doc
	byPhrase                                    func() *suggest.Index[quote.Phrase, *Doc]
	nearestNames, quotes, ids, idRivals, copies sync.Map
}

func newLibrary(docs source.Tree) *library {
	l := &library{docs: docs, stored: docs.Speller()}
	l.names, l.all = sync.OnceValue(func() []string { return PageNames(docs, true) }), sync.OnceValue(l.readAll)
	l.byName, l.byID, l.byPhrase = sync.OnceValue(l.indexNames), sync.OnceValue(l.indexIDs), sync.OnceValue(l.indexPhrases)
	return l
}

// page gives the page with a cleaned name. An error reads as the end of a sentence about it.
func (l *library) page(name string) (*Doc, error) {
	load, _ := l.pages.LoadOrStore(name, sync.OnceValues(func() (*Doc, error) {
		if !fs.ValidPath(name) {
			return nil, source.ErrLeavesRoot
		}
		if !page.IsPage(name) {
			return nil, page.Refuse(name)
		}
		content, err := l.docs.Read(name)
		if errors.Is(err, source.ErrMissing) {
			if stored := l.stored(name); stored != name {
				return l.page(stored)
			}
		}
		if err != nil {
			return nil, err
		}
		parsed, err := page.Parse(name, content)
		if err != nil {
			return nil, err
		}
		return newDoc(parsed, name, l.docs.Path(name)), nil
	}))
	return load.(func() (*Doc, error))()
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
		if err == nil && (page.IsMarkdown(name) || built && page.IsBuilt(name) && !isSite(path.Dir(name))) {
			names = append(names, name)
		}
	})
	return names
}

// named is page for a name that a user gave, which may be the address of a built page, such as guide/offsets/.
func (l *library) named(name string) (*Doc, error) {
	if !page.IsPage(name) && !page.NeedsBuild(name) {
		if p, err := l.servedAt(name); !errors.Is(err, source.ErrMissing) {
			return p, err
		}
	}
	return l.page(name)
}

// servedAt finds the built page that a web server would give for a route under the docs root.
func (l *library) servedAt(route string) (*Doc, error) {
	names := []string{route}
	if !page.IsBuilt(route) {
		names = []string{path.Join(route, "index.html"), route + ".html"}
	}
	for _, name := range names {
		if _, err := fs.Stat(l.docs.FS, l.stored(name)); err == nil {
			return l.page(name)
		}
	}
	return nil, source.ErrMissing
}

// OpenPage reads a page that is named from the working directory or from the docs root.
func OpenPage(docs source.Tree, file string) (*Doc, error) {
	l, err := newLibrary(docs), source.ErrLeavesRoot
	for _, name := range l.docs.Names(file) {
		var p *Doc
		if p, err = l.named(name); err == nil {
			return p, nil
		}
		if !errors.Is(err, source.ErrMissing) {
			break
		}
	}
	if other := l.nearest(file); other != "" {
		return nil, fmt.Errorf("page %s %w; nearest page: %s", file, err, other)
	}
	return nil, fmt.Errorf("page %s %w", file, err)
}

// readAll gives each page that can be read. That is needed only once some text has left its own.
func (l *library) readAll() []*Doc {
	pages := make([]*Doc, len(l.names()))
	lists.InParallel(l.names(), func(i int, name string) { pages[i], _ = l.page(name) })
	return slices.DeleteFunc(pages, func(p *Doc) bool { return p == nil })
}
