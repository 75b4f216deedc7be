package claims

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"verifydocs/internal/lists"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// This file searches all pages for a name, a heading or a quote. Every page may have moved at once, so no search
// visits every page: each asks an index, which is built when it is first needed.

const (
	// fewNames is how many names a wrong one is compared with, and fewPages how many pages a reworded section is.
	fewNames, fewPages = 32, 4
	// mostRivals is how many pages with the same quote or heading are enough to know that it is no sure lead.
	mostRivals = 16
)

// nameIndex finds the names of pages.
type nameIndex struct {
	byStem   map[string][]string
	byPiece  suggest.Index[string, string]
	hasBuilt bool
}

func (l *library) indexNames() *nameIndex {
	index := &nameIndex{byStem: map[string][]string{}, hasBuilt: slices.ContainsFunc(l.names(), page.IsBuilt)}
	for _, name := range l.names() {
		index.byStem[page.Stem(name)] = append(index.byStem[page.Stem(name)], name)
		index.byPiece.Add(name, piecesOf(name))
	}
	return index
}

// piecesOf cuts a name into every stretch of 3, 6, 12 and 24 bytes. Long ones tell apart names that differ in little.
func piecesOf(name string) (pieces []string) {
	name = "\n" + strings.ToLower(name) + "\n"
	for length := 3; length <= 24; length *= 2 {
		for at := 0; at+length <= len(name); at++ {
			pieces = append(pieces, name[at:at+length])
		}
	}
	return pieces
}

// nearest finds the page that a wrong name most likely means: one that moved, or one spelled alike.
func (l *library) nearest(name string) string {
	return once(&l.nearestNames, name, func() string {
		index, stem := l.byName(), page.Stem(name)
		shortlist := func(names []string, keep func(string) bool) []string {
			if len(names) > fewNames {
				if likeliest := index.byPiece.Likeliest(piecesOf(name), fewNames, keep); likeliest != nil {
					return likeliest
				}
			}
			return lists.Filter(names[:min(len(names), fewNames)], keep)
		}
		isNamesake := func(other string) bool { return other != name && page.Stem(other) == stem }
		if namesakes := shortlist(index.byStem[stem], isNamesake); len(namesakes) > 0 {
			return suggest.Nearest(name, namesakes, 0)
		}
		if found := suggest.Nearest(name, shortlist(l.names(), func(string) bool { return true }), 0.6); found != name {
			return found
		}
		return ""
	})
}

func (l *library) indexPhrases() *suggest.Index[quote.Phrase, *Doc] {
	index := &suggest.Index[quote.Phrase, *Doc]{}
	for _, p := range l.all() {
		index.Add(p, p.Quotes.Phrases())
	}
	return index
}

// quoting lists the pages on which a claim's quote stands, less any further copies of those.
func (l *library) quoting(c *Anchor) []*Doc {
	lines := c.Rule.Quote.Lines
	return once(&l.quotes, [2]string{strings.Join(lines, "\n"), c.finder().Read(lines)}, func() []*Doc {
		var pages []*Doc
		for _, phrases := range c.finder().QuotePhrases(lines) {
			pages = append(pages, l.byPhrase().MayHaveAll(phrases)...)
		}
		return l.rivals(inOrder(pages), func(p *Doc) bool { return len(c.spotsOn(p)) > 0 })
	})
}

// inOrder sorts pages by name, and gives each once.
func inOrder(pages []*Doc) []*Doc {
	slices.SortFunc(pages, func(a, b *Doc) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(pages)
}

// rivals picks the pages that qualify. Two copies of a page are enough to show that there are several, so it passes
// over any more.
func (l *library) rivals(pages []*Doc, qualifies func(*Doc) bool) (picked []*Doc) {
	for _, p := range pages {
		if len(picked) == mostRivals {
			break
		}
		copies := lists.Filter(picked, func(earlier *Doc) bool { return l.isCopy(earlier, p) })
		if len(copies) < 2 && qualifies(p) {
			picked = append(picked, p)
		}
	}
	return picked
}

func (l *library) indexIDs() map[string][]*Doc {
	index := map[string][]*Doc{}
	for _, p := range l.all() {
		for _, id := range p.IDs() {
			index[id] = append(index[id], p)
		}
	}
	return index
}

// withID lists the pages on which an id, which may be percent-encoded, names a section.
func (l *library) withID(id string) []*Doc {
	return once(&l.ids, id, func() []*Doc {
		decoded, _ := url.PathUnescape(id)
		return inOrder(slices.Concat(l.byID()[norm.NFC.String(id)], l.byID()[norm.NFC.String(decoded)]))
	})
}

// namesakes are the other pages that have the link's id or, for a link without one, the page with the nearest name.
// Of many, it gives those with the most of the words that the link's claims quote.
func (l *library) namesakes(link *Link) []*Doc {
	isNamesake := func(p *Doc) bool {
		_, has := p.FindSection(link.id)
		return has && p != link.Page && !l.isCopy(p, link.Page)
	}
	var pages []*Doc
	if link.id != "" {
		pages = l.withID(link.id)
	} else if p, err := l.page(l.nearest(link.name)); err == nil {
		pages = []*Doc{p}
	}
	switch {
	case len(pages) <= fewPages:
		return lists.Filter(pages, isNamesake)
	case !slices.ContainsFunc(link.Anchors, (*Anchor).hasText):
		rivals := once(&l.idRivals, link.id, func() []*Doc { return l.rivals(pages, func(*Doc) bool { return true }) })
		return lists.Filter(rivals, isNamesake)
	}
	var phrases []quote.Phrase
	for _, c := range lists.Filter(link.Anchors, (*Anchor).hasText) {
		if title, _ := BlockTitle(c.Block); !c.hasQuote() {
			phrases = append(phrases, quote.TitlePhrase(title))
		} else {
			phrases = append(phrases, c.finder().QuotePhrases(c.Rule.Quote.Lines)[0]...)
		}
	}
	return l.byPhrase().Likeliest(phrases, fewPages, isNamesake)
}

// isCopy reports whether a page is another version of one that is still there. Text that only the copy has
// was deleted or reworded, and has not moved.
func (l *library) isCopy(other, p *Doc) bool {
	if p == nil || p == other {
		return false
	}
	return path.Base(p.Name) == path.Base(other.Name) && p.Title == other.Title ||
		once(&l.copies, [2]*Doc{other, p}, func() bool {
			texts, shared := other.texts(), 0
			for _, u := range p.Units {
				if texts[u.Text] {
					shared++
				}
			}
			return 2*shared > len(p.Units)
		})
}

// once gives the value that a map has for a key, and works it out if it is the first to ask.
func once[V any](known *sync.Map, key any, compute func() V) V {
	value, ok := known.Load(key)
	if !ok {
		value, _ = known.LoadOrStore(key, sync.OnceValue(compute))
	}
	return value.(func() V)()
}
