package claims

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"verifydocs/internal/feature"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/quote"
	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// library reads each page on first use. It is safe for concurrent use.
type library struct {
	docs  source.Tree
	pages sync.Map // from a name to a func() (*Page, error)
	names func() []string
	// all are the pages, and openings finds them by how their sentences and rows begin.
	all      func() []*Page
	openings func() map[string][]*Page
	copies   sync.Map // from two pages to a func() bool
}

func newLibrary(docs source.Tree) *library {
	l := &library{docs: docs, names: sync.OnceValue(func() []string { return PageNames(docs, true) })}
	l.all, l.openings = sync.OnceValue(l.readAll), sync.OnceValue(l.indexOpenings)
	return l
}

// page gives the page with a cleaned name. An error reads as the end of a sentence about it.
func (l *library) page(name string) (*Page, error) {
	load, _ := l.pages.LoadOrStore(name, sync.OnceValues(func() (*Page, error) {
		if !fs.ValidPath(name) {
			return nil, source.ErrLeavesRoot
		}
		if !formats.IsPage(name) {
			return nil, formats.Refuse(name)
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
		parsed, err := formats.Parse(name, content)
		if err != nil {
			return nil, err
		}
		return &Page{
			Page: parsed, Name: name, Path: l.docs.Path(name),
			Quotes: quote.NewFinder(parsed), cover: make([]cover, len(parsed.Units)),
		}, nil
	}))
	return load.(func() (*Page, error))()
}

// nearest finds the page that a wrong name most likely means: one that moved, or one spelled alike.
func (l *library) nearest(name string) string {
	var namesakes []string
	for _, other := range l.names() {
		if other != name && formats.Stem(other) == formats.Stem(name) {
			namesakes = append(namesakes, other)
		}
	}
	if len(namesakes) > 0 {
		return suggest.Nearest(name, namesakes, 0)
	}
	if found := suggest.Nearest(name, l.names(), 0.6); found != name {
		return found
	}
	return ""
}

var pageAndID = regexp.MustCompile(`(?i)^(.*?\.(?:mdx?|markdown|html?))(?:#(.*))?$`)

// SplitTarget cuts PAGE#ID in two.
func SplitTarget(target string) (page, id string) {
	page, id, _ = strings.Cut(target, "#")
	if match := pageAndID.FindStringSubmatch(target); match != nil {
		page, id = match[1], match[2]
	}
	return page, id
}

// FindSection finds a section by an id that may have been copied from a browser, percent-encoded.
func (p *Page) FindSection(id string) (int, bool) {
	index, ok := p.Section(id)
	if decoded, err := url.PathUnescape(id); !ok && err == nil {
		return p.Section(decoded)
	}
	return index, ok
}

// Addressable reports whether a Docs: line can name a section. One with an empty or repeated id has no name.
func (p *Page) Addressable(section int) bool {
	index, _ := p.Section(p.Sections[section].ID)
	return index == section
}

// Target gives a section as a Docs: line names it.
func (p *Page) Target(section int) string {
	if id := p.Sections[section].ID; id != "" {
		return p.Name + "#" + id
	}
	return p.Name
}

// nearestSection finds the heading whose id is most like a wrong one.
func (p *Page) nearestSection(id string) (section int, found bool) {
	var ids []string
	for _, s := range p.Sections {
		if s.ID != "" {
			ids = append(ids, s.ID)
		}
	}
	if len(ids) == 0 {
		return 0, false
	}
	return p.Section(suggest.Nearest(id, ids, 0))
}

// suggestSection describes a heading that a wrong id may mean.
func (p *Page) suggestSection(section int) string {
	return fmt.Sprintf("nearest heading: %s (%s:%d)", p.Target(section), p.Path, p.Sections[section].Line)
}

// OpenPage reads a page that is named from the working directory or from the docs root.
func OpenPage(docs source.Tree, file string) (*Page, error) {
	l, err := newLibrary(docs), source.ErrLeavesRoot
	for _, name := range l.docs.Names(file) {
		var page *Page
		if page, err = l.named(name); err == nil {
			return page, nil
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

// Write gives a quote that occurs once in its section, at the passage, or nothing if there is none.
func (p *Page) Write(at quote.Passage) []string {
	const indentation = 100
	return p.Quotes.Write(at, feature.MaxLineLength-indentation)
}
