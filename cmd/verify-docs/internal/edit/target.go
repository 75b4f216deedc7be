package edit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"verifydocs/internal/claims"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
)

// part is what to draft of a page.
type part struct {
	page    *claims.Doc
	units   quote.Passage
	section int // -1 for the whole page
	// oneRow is true when the line of a row was asked for, and not its table.
	oneRow bool
}

func (p part) title() string {
	if p.section < 0 {
		return p.page.Title
	}
	return cmp.Or(p.page.Sections[p.section].Title, p.page.Title)
}

var pageAndLine = regexp.MustCompile(`^([^#]+?):(\d+)(?::(\d+))?:?$`)

func findParts(g *claims.Guide, target string) (parts []part, err error) {
	if target == "" {
		for _, p := range g.Pages {
			parts = append(parts, part{page: p, units: p.Quotes.Whole(), section: -1})
		}
		if len(parts) == 0 {
			return nil, errors.New("no feature links to a page yet, so name the page to draft")
		}
		return parts, nil
	}
	file, id := claims.SplitTarget(target)
	position := pageAndLine.FindStringSubmatch(target)
	if position != nil {
		file = position[1]
	}
	p, err := claims.OpenPage(g.Docs, file)
	if err != nil {
		return nil, err
	}
	found := part{page: p, units: p.Quotes.Whole(), section: -1}
	switch section, known := p.FindSection(id); {
	case position != nil:
		line, _ := strconv.Atoi(position[2])
		column, _ := strconv.Atoi(position[3])
		found, err = atLine(p, line, column)
	case id != "" && !known:
		err = p.NoHeading(id)
	case id != "":
		found.units, found.section = p.Quotes.Within(section), section
	}
	return []part{found}, err
}

// atLine finds the section whose heading is on a line, the table whose header is, or the units that are.
// A column picks one of those units.
func atLine(p *claims.Doc, line, column int) (part, error) {
	for section, s := range p.Sections {
		if s.Level > 0 && s.Line == line {
			return part{page: p, units: p.Quotes.Within(section), section: section}, nil
		}
	}
	units := slices.DeleteFunc(p.Quotes.Whole().Units(), func(unit int) bool {
		return line < p.Units[unit].Line || p.Units[unit].EndLine < line
	})
	if len(units) > 0 {
		for column > 0 && len(units) > 1 && p.Units[units[1]].Column <= column {
			units = units[1:]
		}
		at, first := quote.Passage{First: units[0], End: units[len(units)-1] + 1}, p.Units[units[0]]
		if column > 0 {
			at.End = at.First + 1
		}
		return part{page: p, units: at, section: first.Section, oneRow: first.Kind == page.Row}, nil
	}
	for section := range p.Sections {
		for _, rows := range p.Tables(section) {
			if p.HeaderCells(rows.First)[0].Place.Line <= line && line < p.Units[rows.First].Line {
				return part{page: p, units: rows, section: section}, nil
			}
		}
	}
	return part{}, fmt.Errorf("%s:%d has no heading, sentence, table or code block", p.Path, line)
}
