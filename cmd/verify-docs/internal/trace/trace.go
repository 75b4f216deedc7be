// Package trace finds the line of a source file from which some text of a built page came.
//
// It parses no source language. It looks for the text's words, in their order and among their
// neighbours, so it follows includes and is not thrown by markup or by a word that a template supplied.
package trace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/source"
)

// Sources are the files from which the pages of a docs root may be built. They are read on first use.
type Sources struct {
	Tree  source.Tree
	Names []string

	docs    string // the docs root's name in the tree
	byStem  map[string][]string
	indexes map[string]*index // of the files with some stem, and of all files under ""
	pages   map[*page.Page]*pageWords
}

// Around gives the sources under the working directory or, if that holds neither root, those beside the docs root.
func Around(docs, features source.Tree) *Sources {
	dir := filepath.Join(docs.Dir, "..")
	if _, ok := under(".", docs.Dir); ok {
		dir = "."
	} else if _, ok := under(".", features.Dir); ok {
		dir = "."
	}
	s := &Sources{
		Tree:   source.Tree{FS: os.DirFS(dir), Dir: dir},
		byStem: map[string][]string{}, indexes: map[string]*index{}, pages: map[*page.Page]*pageWords{},
	}
	s.docs, _ = under(dir, docs.Dir)
	s.Names = List(s.Tree)
	for _, name := range s.Names {
		s.byStem[formats.Stem(name)] = append(s.byStem[formats.Stem(name)], name)
	}
	return s
}

func under(dir, target string) (string, bool) {
	dir, _ = filepath.Abs(dir)
	target, _ = filepath.Abs(target)
	return source.Under(dir, target)
}

// List gives the names of the sources in a tree.
func List(tree source.Tree) (names []string) {
	tree.Walk(func(name string, entry fs.DirEntry, err error) {
		if err == nil && entry.Type().IsRegular() && formats.IsSource(name) {
			names = append(names, name)
		}
	})
	return names
}

// Match is some text of a page, as a source file has it.
type Match struct {
	Name string // in the tree
	Line int
	// Wording is the source from the text's first word to its last, as [Wording] gives it.
	Wording string
}

// Unit finds a unit of the page with some name. The line is that of the word at an offset in its text.
func (s *Sources) Unit(name string, p *page.Page, unit, offset int) (Match, bool) {
	all := s.wordsOf(p)
	return s.find(name, all, all.units[unit], len(split(p.Words(unit)[:offset])))
}

// near is Unit that falls back on the text just above, since a template may have supplied a unit whole.
func (s *Sources) near(name string, p *page.Page, unit, offset int) model.Source {
	const reach = 3
	section := p.Units[unit].Section
	for i := unit; i >= max(unit-reach, p.Sections[section].First); i-- {
		if m, ok := s.Unit(name, p, i, offset); ok {
			return model.Source{Path: s.Tree.Path(m.Name), Line: m.Line}
		}
		offset = 0
	}
	return s.heading(name, p, section)
}

func (s *Sources) heading(name string, p *page.Page, section int) model.Source {
	all := s.wordsOf(p)
	if m, ok := s.find(name, all, all.headings[section], 0); ok {
		return model.Source{Path: s.Tree.Path(m.Name), Line: m.Line}
	}
	return model.Source{}
}

// find looks in the files that are named like the page, and in all others only if those lack the very words.
func (s *Sources) find(name string, all *pageWords, target page.Range, word int) (Match, bool) {
	var best alignment
	for _, stem := range []string{formats.Stem(name), ""} {
		for a := range s.index(stem).align(all.words, target) {
			if a.score > best.score || a.score == best.score && s.kinship(name, a.file.name) > s.kinship(name, best.file.name) {
				best = a
			}
		}
		if best.score > 0 && !slices.Contains(best.at, missing) {
			break
		}
	}
	if best.score == 0 {
		return Match{}, false
	}
	return best.match(word), true
}

// kinship tells copies of a text apart, such as those of two versions of the docs, by the folders in their paths.
func (s *Sources) kinship(page, file string) (likeness int) {
	folders := strings.Split(path.Dir(page), "/")
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(folders, folder) {
			likeness += 10
		}
		likeness--
	}
	if strings.HasPrefix(file, s.docs+"/") { // a copy that the generator published
		likeness -= 100
	}
	return likeness
}

func (s *Sources) index(stem string) *index {
	if s.indexes[stem] == nil {
		names := s.byStem[stem]
		if stem == "" {
			names = s.Names
		}
		s.indexes[stem] = newIndex(s.Tree, names)
	}
	return s.indexes[stem]
}

// pageWords are a page's words, with the range of each heading and unit among them.
type pageWords struct {
	words           []string
	headings, units []page.Range
}

func (s *Sources) wordsOf(p *page.Page) *pageWords {
	if s.pages[p] != nil {
		return s.pages[p]
	}
	all := &pageWords{}
	add := func(text string) page.Range {
		start := len(all.words)
		all.words = append(all.words, split(text)...)
		return page.Range{Start: start, End: len(all.words)}
	}
	for _, section := range p.Sections {
		all.headings = append(all.headings, add(section.Title))
		for unit := section.First; unit < section.End; unit++ {
			all.units = append(all.units, add(p.Words(unit)))
		}
	}
	s.pages[p] = all
	return all
}
