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
	"sort"
	"strings"
	"sync"

	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// Run gives a Source to each problem, failure and claim on a built page of the guide, if it finds one.
// After a check with no run, outputs name only the reworded claims, so it skips the others.
func Run(run *model.Result, guide *claims.Guide) {
	sources := sync.OnceValue(func() *Sources { return Around(guide.Docs, guide.Features) })
	built := map[string]func() *Tracer{}
	for _, p := range guide.Pages {
		if p.Built {
			built[p.Path] = sync.OnceValue(func() *Tracer { return sources().Tracer(p.Name, p.Page) })
		}
	}
	for i, problem := range run.Problems {
		if tracer := built[problem.PagePath]; tracer != nil {
			run.Problems[i].Source = tracer().onLine(problem.PageLine, problem.Found+problem.PageText)
		} else if tracer := built[problem.Path]; tracer != nil {
			run.Problems[i].Source = tracer().onLine(problem.Line, problem.PageText)
		}
	}
	for _, c := range run.Claims {
		if built[c.Path] == nil || len(c.Units) == 0 || run.CheckOnly && c.Reworded == nil {
			continue
		}
		t := built[c.Path]()
		c.Source = t.near(c.Units[0], 0)
		for _, s := range c.Scenarios {
			if s.Failure != nil {
				s.Failure.Source = t.near(blamed(t.page, c.Units, s.Failure))
			}
		}
	}
}

// blamed finds the line of code or the words at fault, as an offset in one of a claim's units.
func blamed(p *page.Page, units []int, f *model.Failure) (unit, offset int) {
	for _, unit := range units {
		u := p.Units[unit]
		lines := slices.Collect(strings.Lines(u.Text))
		if line := f.PageLine - u.CodeLine; u.Kind == page.Code && line >= 0 && line < len(lines) {
			return unit, len(strings.Join(lines[:line], ""))
		}
		if f.PageLine > 0 || len(f.Blamed) == 0 {
			continue
		}
		words, text := f.Blamed[0], p.Excerpt(unit)
		for at := range len(u.Text) {
			if !strings.HasPrefix(u.Text[at:], words.Text) {
				continue
			}
			place := text.Locate(page.Range{Start: at, End: at})
			if place.Line == words.Line && place.Column == words.Column {
				return unit, at
			}
		}
	}
	return units[0], 0
}

// Sources are the files from which the pages of a docs root may be built. They are read on first use.
type Sources struct {
	Tree  source.Tree
	Names []string

	docs    string              // the docs root's name in the tree
	byTail  map[string][]string // the names by each of their tails, and all of them under ""
	indexes map[string]index    // of the files in byTail, built on first use
}

// Around finds the sources. It looks under the working directory if that holds the docs or the features, and otherwise
// under the parent of the docs root.
func Around(docs, features source.Tree) *Sources {
	dir := filepath.Join(docs.Dir, "..")
	for _, root := range []string{docs.Dir, features.Dir} {
		if _, ok := under(".", root); ok {
			dir = "."
		}
	}
	s := &Sources{
		Tree:   source.Tree{FS: os.DirFS(dir), Dir: dir},
		byTail: map[string][]string{}, indexes: map[string]index{},
	}
	s.docs, _ = under(dir, docs.Dir)
	s.Names = List(s.Tree)
	for _, name := range s.Names {
		for i, tail := range tailsOf(name) {
			if i == 0 || !s.isCopy(name) {
				s.byTail[tail] = append(s.byTail[tail], name)
			}
		}
	}
	s.byTail[""] = s.Names
	return s
}

// tailsOf gives a file's stem, then that with the folder above it, and so on.
func tailsOf(name string) []string {
	tails, dir := []string{page.Stem(name)}, path.Dir(name)
	if !strings.HasPrefix(path.Base(name), tails[0]+".") { // an index has its folder's name
		dir = path.Dir(dir)
	}
	for ; dir != "."; dir = path.Dir(dir) {
		tails = append(tails, path.Base(dir)+"/"+tails[len(tails)-1])
	}
	return tails
}

// isCopy reports whether a source is a copy inside the built site.
func (s *Sources) isCopy(name string) bool { return strings.HasPrefix(name, s.docs+"/") }

func under(dir, target string) (string, bool) {
	dir, _ = filepath.Abs(dir)
	target, _ = filepath.Abs(target)
	return source.Under(dir, target)
}

// List gives the names of the sources in a tree.
func List(tree source.Tree) (names []string) {
	tree.Walk(func(name string, entry fs.DirEntry, err error) {
		if err == nil && entry.Type().IsRegular() && page.IsSource(name) {
			names = append(names, name)
		}
	})
	return names
}

// Tracer finds the text of one page in the sources.
type Tracer struct {
	sources *Sources
	name    string
	// tail is the longest of the name's tails that narrows down its sources, or else its stem.
	tail string
	page *page.Page
	// words are all the words of the page. Each heading and each unit is a range of indexes into them.
	words           []string
	headings, units []page.Range
}

// Tracer gives a tracer for a page, which has some name under the docs root.
func (s *Sources) Tracer(name string, p *page.Page) *Tracer {
	t := &Tracer{sources: s, name: name, tail: page.Stem(name), page: p}
	for _, tail := range tailsOf(name) {
		if count := len(s.byTail[tail]); 0 < count && count < len(s.byTail[t.tail]) {
			t.tail = tail
		}
	}
	add := func(text string) page.Range {
		start := len(t.words)
		t.words = append(t.words, split(text)...)
		return page.Range{Start: start, End: len(t.words)}
	}
	for _, section := range p.Sections {
		t.headings = append(t.headings, add(section.Title))
		for unit := section.First; unit < section.End; unit++ {
			t.units = append(t.units, add(p.Words(unit)))
		}
	}
	return t
}

// Match is some text of a page, as a source file has it.
type Match struct {
	model.Source
	Name string // in the tree
	// Wording is the source from the text's first word to its last, as [Wording] gives it.
	Wording string
}

// Unit finds a unit. The line is that of the word at an offset in its text.
func (t *Tracer) Unit(unit, offset int) (Match, bool) {
	return t.find(t.units[unit], len(split(t.page.Words(unit)[:offset])))
}

// near is Unit that falls back on the text just above, since a template may have supplied a unit whole.
func (t *Tracer) near(unit, offset int) model.Source {
	const reach = 3
	section := t.page.Units[unit].Section
	for i := unit; i >= max(unit-reach, t.page.Sections[section].First); i, offset = i-1, 0 {
		if m, ok := t.Unit(i, offset); ok {
			return m.Source
		}
	}
	m, _ := t.find(t.headings[section], 0)
	return m.Source
}

// onLine finds the source of a problem on a line of the page. Of the units on that line, it takes the longest that the
// problem's text quotes, or else the first. Minified HTML may have many sections on one line, and it then gives only
// the file.
func (t *Tracer) onLine(line int, text string) model.Source {
	p, heading, named := t.page, -1, -1
	var units []int
	first := sort.Search(len(p.Sections), func(i int) bool { return p.Sections[i].EndLine >= line })
	for i := first; i < len(p.Sections) && p.Sections[i].Line <= line; i++ {
		if p.Sections[i].Line == line && p.Sections[i].Level > 0 && heading < 0 {
			heading = i
		}
		for unit := p.Sections[i].First; unit < p.Sections[i].End; unit++ {
			if u := &p.Units[unit]; u.Line <= line && line <= u.EndLine {
				units = append(units, unit)
				if strings.Contains(text, u.Text) && (named < 0 || len(u.Text) > len(p.Units[named].Text)) {
					named = unit
				}
			}
		}
	}
	switch {
	case named >= 0:
		return t.near(named, 0)
	case len(units) == 0 && heading >= 0:
		m, _ := t.find(t.headings[heading], 0)
		return m.Source
	case len(units) == 0:
		return model.Source{}
	}
	found := t.near(units[0], 0)
	if p.Units[units[0]].Section != p.Units[units[len(units)-1]].Section {
		found.Line = 0
	}
	return found
}

// find finds a range of the page's words in the sources. It searches the files that are named like the page first, and
// the rest only if those lack some of the words. Of the former there may be one in each version of the docs, so it
// starts with those whose folders are the page's, and stops if one has the words with all their neighbours. The match
// has the line of the range's nth word, or of the next that the source has.
func (t *Tracer) find(target page.Range, nth int) (Match, bool) {
	var best alignment
	search := func(tail string) {
		for a := range t.sources.index(tail).align(t.words, target) {
			if a.score > best.score || a.score == best.score && t.closeness(a.file) > t.closeness(best.file) {
				best = a
			}
		}
	}
	search(t.tail)
	if stem := page.Stem(t.name); t.tail != stem && !best.flawless {
		search(stem)
	}
	if best.score == 0 || slices.Contains(best.at, missing) {
		search("")
	}
	if best.score == 0 {
		return Match{}, false
	}
	f, at := best.file, found(best.at)
	line := f.lines[at[min(len(found(best.at[:min(nth, len(best.at))])), len(at)-1)]]
	wording := " " + strings.Join(f.words[at[0]:at[len(at)-1]+1], " ") + " "
	return Match{model.Source{Path: t.sources.Tree.Path(f.name), Line: int(line)}, f.name, wording}, true
}

// closeness scores how like the page's path a file's is. That decides between copies of a text, such as those in two
// versions of the docs.
func (t *Tracer) closeness(f *file) (score int) {
	folders := strings.Split(path.Dir(t.name), "/")
	for folder := range strings.SplitSeq(path.Dir(f.name), "/") {
		if slices.Contains(folders, folder) {
			score += 10
		}
		score--
	}
	if t.sources.isCopy(f.name) {
		score -= 100
	}
	return score
}
