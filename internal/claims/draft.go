package claims

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/markdown"
)

// Draft writes a feature with a @todo Rule for each sentence, row and code block of
// PAGE#SECTION, or of a whole PAGE. A repeated sentence is quoted with enough of its
// neighbours to be unique, and what no quote can single out is left as a comment.
func Draft(docs Source, target string) (string, error) {
	file, id := splitTarget(target)
	page, err := newLibrary(docs).userPage(file)
	if err != nil {
		return "", err
	}
	d := &draft{page: page, ownDocs: id == ""}
	title, units := page.Title, page.whole()
	if id != "" {
		section, ok := page.section(id)
		if !ok {
			return "", page.noHeading(id)
		}
		title, units = page.Sections[section].Title, page.within(section)
	}
	d.printf("Feature: %s\n", headline(cmp.Or(title, page.Name)))
	if !d.ownDocs && units.first < units.end {
		d.printf("  %s %s\n", docsLabel, page.target(page.Units[units.first].Section))
	}
	for unit := units.first; unit < units.end; {
		unit = d.add(unit)
	}
	if d.rules == 0 {
		return "", fmt.Errorf("%s has no sentence, row or code block to quote; a section ends at the next heading of any level", target)
	}
	return d.out.String(), nil
}

// userPage reads a page that is named from the working directory or from the docs root.
func (l *library) userPage(file string) (*Page, error) {
	err := errLeavesRoot
	for _, name := range l.docs.names(file) {
		var page *Page
		if page, err = l.page(name); err == nil {
			return page, nil
		}
		if !errors.Is(err, errMissing) {
			break
		}
	}
	if other := l.nearest(file); other != "" {
		return nil, fmt.Errorf("page %s %w; nearest page: %s", file, err, other)
	}
	return nil, fmt.Errorf("page %s %w", file, err)
}

type draft struct {
	page    *Page
	ownDocs bool // each Rule has a Docs: line
	out     strings.Builder
	rules   int
}

func (d *draft) printf(format string, args ...any) { fmt.Fprintf(&d.out, format, args...) }

func headline(text string) string { return clip(markdown.Literal(text), 80) }

// add writes the Rule for a unit, and gives the first unit after those that it claims.
func (d *draft) add(unit int) int {
	u := d.page.Units[unit]
	lines, end := []string(nil), unit+1
	switch {
	case !d.page.addressable(u.Section):
	case u.Kind == markdown.Code:
		lines = []string{blockLabel + " " + d.page.blockName(unit)}
	default:
		lines, end = d.page.uniqueQuote(unit)
		for i, line := range lines {
			lines[i] = quoteLabel + " " + line
		}
	}
	if lines == nil {
		d.printf("\n  # No quote or heading id singles out line %d of the page: %s\n", u.Line, headline(describe(u)))
		return end
	}
	if d.ownDocs {
		lines = slices.Insert(lines, 0, docsLabel+" "+d.page.target(u.Section))
	}
	d.rules++
	d.printf("\n  @todo\n  Rule: %s\n    %s\n", headline(strings.TrimSuffix(describe(u), ".")), strings.Join(lines, "\n    "))
	return end
}

// blockName prefers a block's title, which survives when blocks are added.
func (p *Page) blockName(unit int) string {
	u := p.Units[unit]
	within := p.within(u.Section)
	if title, _ := blockTitle(u.Title); title != "" && title == headline(title) && slices.Equal(p.blocksNamed(u.Title, within), []int{unit}) {
		return u.Title
	}
	return strconv.Itoa(slices.Index(p.blocks(within), unit) + 1)
}

// uniqueQuote quotes a unit, with neighbouring sentences if it needs them, and gives the quote's end.
func (p *Page) uniqueQuote(unit int) (lines []string, end int) {
	if lines := p.write(passage{unit, unit + 1}); lines != nil || p.Units[unit].Kind != markdown.Sentence {
		return lines, unit + 1
	}
	section, run := p.within(p.Units[unit].Section), passage{unit, unit + 1}
	for run.first > section.first && p.Units[run.first-1].Kind == markdown.Sentence {
		run.first--
	}
	for run.end < section.end && p.Units[run.end].Kind == markdown.Sentence {
		run.end++
	}
	for reach := 1; ; reach *= 2 {
		wide := passage{max(run.first, unit-reach), min(run.end, unit+1+reach)}
		for _, at := range []passage{{wide.first, unit + 1}, {unit, wide.end}, wide} {
			if lines := p.write(at); lines != nil {
				return lines, at.end
			}
		}
		if wide == run {
			return nil, unit + 1
		}
	}
}
