package claims

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// Doc is a page under the docs root, with its name there and what claims need of it.
type Doc struct {
	*page.Page
	Name   string // under the docs root
	Path   string // from the working directory
	Quotes *quote.Finder

	cover  []cover // for each unit
	images map[string]model.Image
	texts  func() map[string]bool // of its units
}

func newDoc(p *page.Page, name, path string) *Doc {
	texts := sync.OnceValue(func() map[string]bool {
		all := map[string]bool{}
		for _, u := range p.Units {
			all[u.Text] = true
		}
		return all
	})
	return &Doc{Page: p, Name: name, Path: path, Quotes: quote.NewFinder(p), cover: make([]cover, len(p.Units)), texts: texts}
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
func (p *Doc) FindSection(id string) (int, bool) {
	index, ok := p.Section(id)
	if decoded, err := url.PathUnescape(id); !ok && err == nil {
		return p.Section(decoded)
	}
	return index, ok
}

// Addressable reports whether a Docs: line can name a section. One with an empty or repeated id has no name.
func (p *Doc) Addressable(section int) bool {
	index, _ := p.Section(p.Sections[section].ID)
	return index == section
}

// Target gives a section as a Docs: line names it.
func (p *Doc) Target(section int) string {
	if id := p.Sections[section].ID; id != "" {
		return p.Name + "#" + id
	}
	return p.Name
}

// nearestSection finds the heading whose id is most like a wrong one.
func (p *Doc) nearestSection(id string) (section int, found bool) {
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

// heading gives a section's name and place.
func (p *Doc) heading(section int) string {
	return fmt.Sprintf("%s (%s:%d)", p.Target(section), p.Path, p.Sections[section].Line)
}

// NoHeading is the error for an id that the page lacks.
func (p *Doc) NoHeading(id string) error {
	if section, ok := p.nearestSection(id); ok {
		return fmt.Errorf("no heading #%s in %s; nearest heading: %s", id, p.Name, p.heading(section))
	}
	return fmt.Errorf("no heading #%s in %s, which has none", id, p.Name)
}

// place gives a unit's position as path:line:column.
func (p *Doc) place(unit int) string {
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Units[unit].Line, p.Units[unit].Column)
}

// Write gives a quote that occurs once in its section, at the passage, or nothing if there is none.
func (p *Doc) Write(at quote.Passage) []string {
	const indentation = 100
	return p.Quotes.Write(at, feature.MaxLineLength-indentation)
}

// Blocks lists the code blocks within part of a page.
func (p *Doc) Blocks(within quote.Passage) []int {
	return lists.Filter(within.Units(), func(unit int) bool { return p.Units[unit].Kind == page.Code })
}

// BlockTitle gives the title on a Block: line, bare or as the fence has it. A bare number is a position.
func BlockTitle(name string) (title string, position int) {
	if position, err := strconv.Atoi(name); err == nil {
		return "", position
	}
	quoted := strings.TrimPrefix(name, "title=")
	if last := len(quoted) - 1; last > 0 && quoted[0] == quoted[last] && strings.ContainsAny(quoted[:1], `"'`) {
		return quoted[1:last], 0
	}
	return name, 0
}

// BlocksNamed finds the blocks that a Block: line names.
func (p *Doc) BlocksNamed(name string, within quote.Passage) []int {
	title, position := BlockTitle(name)
	var found []int
	for i, unit := range p.Blocks(within) {
		if i+1 == position || title != "" && p.Units[unit].Title == title {
			found = append(found, unit)
		}
	}
	return found
}

func (p *Doc) block(unit int) *model.Block {
	u := &p.Units[unit]
	return &model.Block{Language: u.Language, Code: u.Text, Path: p.Path, Line: u.CodeLine}
}

func (p *Doc) listBlocks(section int) string {
	var lines []string
	for i, unit := range p.Blocks(p.Quotes.Within(section)) {
		lines = append(lines, fmt.Sprintf("Block: %d is %s (%s:%d)", i+1, Describe(p.Units[unit]), p.Path, p.Units[unit].Line))
	}
	return cmp.Or(strings.Join(lines, "\n"), "the section has no code blocks")
}

// Describe gives a unit in one line.
func Describe(u page.Unit) string {
	if u.Kind != page.Code {
		return u.Text
	}
	text := strings.TrimSpace(u.Language + " code block")
	if u.Title != "" {
		text += fmt.Sprintf(" %q", u.Title)
	}
	return text
}

// Tables lists the tables of a section that have rows, each as the passage of its rows.
func (p *Doc) Tables(section int) []quote.Passage {
	var tables []quote.Passage
	var header page.Place
	for _, unit := range p.Quotes.Within(section).Units() {
		cells := p.HeaderCells(unit)
		if len(cells) == 0 {
			continue
		}
		if len(tables) == 0 || cells[0].Place != header {
			tables, header = append(tables, quote.Passage{First: unit}), cells[0].Place
		}
		tables[len(tables)-1].End = unit + 1
	}
	return tables
}

// ColumnNames lists the names that a Table: line gives to the columns of a row.
func (p *Doc) ColumnNames(unit int) (names []string) {
	for i, header := range p.HeaderCells(unit) {
		name := cmp.Or(header.Text, fmt.Sprint("column ", i+1))
		if slices.Contains(names, name) {
			name = fmt.Sprint(name, " ", i+1)
		}
		names = append(names, name)
	}
	return names
}

// Warnings gives one for each template construct that is not read, from one line to another.
func (p *Doc) Warnings(first, last int) (warnings []model.Problem) {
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
