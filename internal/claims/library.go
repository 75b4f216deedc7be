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
	docs  source.Tree
	pages sync.Map // from a name to a func() (*Doc, error)
	names func() []string
	// all are the pages, and openings finds them by how their sentences and rows begin.
	all      func() []*Doc
	openings func() map[string][]*Doc
	copies   sync.Map // from two pages to a func() bool
}

func newLibrary(docs source.Tree) *library {
	l := &library{docs: docs, names: sync.OnceValue(func() []string { return PageNames(docs, true) })}
	l.all, l.openings = sync.OnceValue(l.readAll), sync.OnceValue(l.indexOpenings)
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
			if stored := l.docs.Stored(name); stored != name {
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
		return &Doc{
			Page: parsed, Name: name, Path: l.docs.Path(name),
			Quotes: quote.NewFinder(parsed), cover: make([]cover, len(parsed.Units)),
		}, nil
	}))
	return load.(func() (*Doc, error))()
}

// nearest finds the page that a wrong name most likely means: one that moved, or one spelled alike.
func (l *library) nearest(name string) string {
	namesakes := lists.Filter(l.names(), func(other string) bool {
		return other != name && page.Stem(other) == page.Stem(name)
	})
	if len(namesakes) > 0 {
		return suggest.Nearest(name, namesakes, 0)
	}
	if found := suggest.Nearest(name, l.names(), 0.6); found != name {
		return found
	}
	return ""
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
		if _, err := fs.Stat(l.docs.FS, l.docs.Stored(name)); err == nil {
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

// openingLength is how many bytes of a sentence or row the library's index holds.
const openingLength = 40

// indexOpenings reads every page, which is needed only once some text has left its own.
func (l *library) indexOpenings() map[string][]*Doc {
	index := map[string][]*Doc{}
	for _, p := range l.all() {
		for _, u := range p.Units {
			opening := u.Text[:min(len(u.Text), openingLength)]
			if known := index[opening]; u.Kind != page.Code && (len(known) == 0 || known[len(known)-1] != p) {
				index[opening] = append(known, p)
			}
		}
	}
	return index
}

// readAll gives each page that can be read.
func (l *library) readAll() []*Doc {
	pages := make([]*Doc, len(l.names()))
	lists.InParallel(l.names(), func(i int, name string) { pages[i], _ = l.page(name) })
	return slices.DeleteFunc(pages, func(p *Doc) bool { return p == nil })
}

// isCopy reports whether a page is another version of one that is still there. Text that only the copy has
// was deleted or reworded, and has not moved.
func (l *library) isCopy(other, p *Doc) bool {
	if p == nil || p == other {
		return false
	}
	known, _ := l.copies.LoadOrStore([2]*Doc{other, p}, sync.OnceValue(func() bool {
		texts, shared := map[string]bool{}, 0
		for _, u := range other.Units {
			texts[u.Text] = true
		}
		for _, u := range p.Units {
			if texts[u.Text] {
				shared++
			}
		}
		return 2*shared > len(p.Units) || path.Base(p.Name) == path.Base(other.Name) && p.Title == other.Title
	}))
	return known.(func() bool)()
}
