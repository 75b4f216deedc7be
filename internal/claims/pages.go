package claims

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"

	"verifydocs/internal/markdown"
)

// library reads each page on first use. It is safe for concurrent use.
type library struct {
	docs  Source
	pages sync.Map // from a name to a func() (*Page, error)
	names func() []string
}

func newLibrary(docs Source) *library {
	return &library{docs: docs, names: sync.OnceValue(func() (names []string) {
		docs.walk(func(name string, _ fs.DirEntry, err error) {
			if err == nil && markdown.IsPage(name) {
				names = append(names, name)
			}
		})
		return names
	})}
}

// page gives the page with a cleaned name. An error reads as the end of a sentence about it.
func (l *library) page(name string) (*Page, error) {
	load, _ := l.pages.LoadOrStore(name, sync.OnceValues(func() (*Page, error) {
		if !fs.ValidPath(name) {
			return nil, errLeavesRoot
		}
		if !markdown.IsPage(name) {
			return nil, errors.New("is not a .md or .mdx file")
		}
		content, err := l.docs.read(name)
		if err != nil {
			return nil, err
		}
		parsed := markdown.Parse(name, content)
		return &Page{Page: parsed, Name: name, Path: l.docs.path(name), cover: make([]cover, len(parsed.Units))}, nil
	}))
	return load.(func() (*Page, error))()
}

// nearest finds the page that a wrong name most likely means: one that moved, or one spelled alike.
func (l *library) nearest(name string) string {
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	var namesakes []string
	for _, other := range l.names() {
		if other != name && stem(other) == stem(name) {
			namesakes = append(namesakes, other)
		}
	}
	if len(namesakes) > 0 {
		return nearest(name, namesakes, 0)
	}
	if found := nearest(name, l.names(), 0.6); found != name {
		return found
	}
	return ""
}

var pageAndID = regexp.MustCompile(`(?i)^(.*?\.mdx?)(?:#(.*))?$`)

// splitTarget cuts PAGE#ID in two.
func splitTarget(target string) (page, id string) {
	page, id, _ = strings.Cut(target, "#")
	if match := pageAndID.FindStringSubmatch(target); match != nil {
		page, id = match[1], match[2]
	}
	return page, id
}

// section finds a section by an id that may have been copied from a browser, percent-encoded.
func (p *Page) section(id string) (int, bool) {
	index, ok := p.Section(id)
	if decoded, err := url.PathUnescape(id); !ok && err == nil {
		return p.Section(decoded)
	}
	return index, ok
}

// addressable reports whether a Docs: line can name a section. One with an empty or repeated id has no name.
func (p *Page) addressable(section int) bool {
	index, _ := p.Section(p.Sections[section].ID)
	return index == section
}

// target gives a section as a Docs: line names it.
func (p *Page) target(section int) string {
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
	return p.Section(nearest(id, ids, 0))
}

// suggestSection describes a heading that a wrong id may mean.
func (p *Page) suggestSection(section int) string {
	return fmt.Sprintf("nearest heading: %s (%s:%d)", p.target(section), p.Path, p.Sections[section].Line)
}
