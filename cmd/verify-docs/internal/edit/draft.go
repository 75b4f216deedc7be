package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// ErrAllClaimed is what Draft gives when nothing is uncovered.
var ErrAllClaimed = errors.New("each sentence, row and block has a Rule")

// Draft writes a feature with a @todo Rule for each sentence, table and code block of PAGE, PAGE#SECTION or PAGE:LINE,
// with a scenario for it in comments. A repeated sentence is quoted with enough of its neighbours to be unique, and
// what no quote can single out is left as a comment.
//
// It leaves out what the guide's claims are about. With no target, it drafts the pages that the guide links to.
func Draft(g *claims.Guide, target string) (string, error) {
	parts, err := findParts(g, target)
	if err != nil {
		return "", err
	}
	d := &draft{clients: g.Clients, ownDocs: len(parts) > 1 || parts[0].section < 0}
	d.noteClaims(g)
	title := "Not yet covered"
	if len(parts) == 1 {
		title = cmp.Or(parts[0].title(), parts[0].page.Name)
	}
	d.printf("Feature: %s\n", headline(title))
	if !d.ownDocs {
		d.printf("  %s %s\n", feature.DocsLabel, parts[0].page.Target(parts[0].section))
	}
	for _, d.part = range parts {
		for unit := d.units.First; unit < d.units.End; {
			unit = d.add(unit)
		}
	}
	switch {
	case d.rules > 0:
		return d.out.String(), nil
	case d.skipped > 0:
		return "", ErrAllClaimed
	}
	return "", fmt.Errorf("%s has no sentence, row or code block to quote; "+
		"a section ends at the next heading of any level", cmp.Or(target, "the guide"))
}

type draft struct {
	part    // the one being drafted
	clients model.Clients
	ownDocs bool // each Rule has a Docs: line
	// claimed has the units that have a Rule. For one that does not cover its unit yet, it has a comment.
	claimed        map[pageUnit]string
	out            strings.Builder
	rules, skipped int
}

type pageUnit struct {
	page string
	unit int
}

func (d *draft) noteClaims(g *claims.Guide) {
	d.claimed = map[pageUnit]string{}
	note := func(c *claims.Anchor, units []int, what string) {
		for _, unit := range units {
			key := pageUnit{c.Link.Page.Name, unit}
			if _, noted := d.claimed[key]; what == "" {
				d.claimed[key] = ""
			} else if !noted {
				d.claimed[key] = fmt.Sprintf("%s, at %s:%d", what, c.File, c.RuleLine)
			}
		}
	}
	for _, c := range g.Anchors {
		if c.Tag == model.Todo {
			note(c, c.Units, "a @todo Rule")
		} else {
			note(c, c.Units, "")
		}
	}
	for _, f := range g.Files {
		for _, x := range f.Fixes {
			if x.Claim != nil && x.Lines != nil {
				note(x.Claim, x.Units(), "a Rule whose quote has drifted")
			}
		}
	}
}

func (d *draft) isClaimed(unit int) bool {
	_, claimed := d.claimed[pageUnit{d.page.Name, unit}]
	return claimed
}

func (d *draft) printf(format string, args ...any) { fmt.Fprintf(&d.out, format, args...) }

func headline(text string) string { return suggest.Clip(page.Literal(text), 80) }

// add writes the Rule for a unit, and gives the first unit after those that it claims.
func (d *draft) add(unit int) int {
	u := d.page.Units[unit]
	if d.isClaimed(unit) {
		if why := d.claimed[pageUnit{d.page.Name, unit}]; why != "" {
			d.printf("\n  # Line %d of the page has %s: %s\n", u.Line, page.Literal(why), headline(claims.Describe(u)))
		}
		d.skipped++
		return unit + 1
	}
	var lines []string
	var scenario sketch
	title, end := strings.TrimSuffix(claims.Describe(u), "."), unit+1
	switch position, rows := d.wholeTable(unit); {
	case !d.page.Addressable(u.Section):
	case u.Kind == page.Code:
		lines = []string{feature.BlockLabel + " " + blockName(d.page, unit)}
		scenario = sketch{title: "It runs as shown", runsBlock: true}
	case position > 0:
		title, end = "Each row of "+u.Header, rows.End
		lines, scenario = []string{fmt.Sprint(feature.TableLabel, " ", position)}, sketchTable(d.page, rows, d.clients)
	default:
		if at, found := unique(d.page, unit); found {
			lines, scenario, end = d.quote(at), sketchQuote(d.page, at, unit, d.clients), at.End
		}
	}
	if lines == nil {
		d.printf("\n  # No quote or heading id singles out line %d of the page: %s\n",
			u.Line, headline(claims.Describe(u)))
		return end
	}
	if d.ownDocs {
		lines = slices.Insert(lines, 0, feature.DocsLabel+" "+d.page.Target(u.Section))
	}
	d.rules++
	d.printf("\n  @todo\n  Rule: %s\n    %s\n", headline(title), strings.Join(lines, "\n    "))
	if comments := scenario.comments(); comments != nil {
		d.printf("\n    %s\n", strings.Join(comments, "\n    "))
	}
	return end
}

// wholeTable gives the position and rows of the table that a unit opens, if all of it is to be drafted.
func (d *draft) wholeTable(unit int) (position int, rows quote.Passage) {
	u, before := d.page.Units[unit], d.page.Units[max(0, unit-1)]
	opens := unit == 0 || before.Table != u.Table || before.Section != u.Section
	if u.Kind == page.Row && opens && !d.oneRow {
		for i, table := range d.page.Tables(u.Section) {
			if table.First == unit && !slices.ContainsFunc(table.Units(), d.isClaimed) {
				return i + 1, table
			}
		}
	}
	return 0, rows
}

func (d *draft) quote(at quote.Passage) []string {
	lines := d.page.Write(at)
	for i, line := range lines {
		lines[i] = feature.QuoteLabel + " " + line
	}
	return lines
}

// blockName prefers a block's title, which survives when blocks are added.
func blockName(p *claims.Doc, unit int) string {
	u := p.Units[unit]
	within := p.Quotes.Within(u.Section)
	title, _ := claims.BlockTitle(u.Title)
	if title != "" && title == headline(title) && slices.Equal(p.BlocksNamed(u.Title, within), []int{unit}) {
		return u.Title
	}
	return strconv.Itoa(slices.Index(p.Blocks(within), unit) + 1)
}

// unique finds a passage that a quote can single out: the unit, with neighbouring sentences if it needs them.
func unique(p *claims.Doc, unit int) (quote.Passage, bool) {
	section, run := p.Quotes.Within(p.Units[unit].Section), quote.Passage{First: unit, End: unit + 1}
	if alone := p.Write(run) != nil; alone || p.Units[unit].Kind != page.Sentence {
		return run, alone
	}
	for run.First > section.First && p.Units[run.First-1].Kind == page.Sentence {
		run.First--
	}
	for run.End < section.End && p.Units[run.End].Kind == page.Sentence {
		run.End++
	}
	for reach := 1; ; reach *= 2 {
		wide := quote.Passage{First: max(run.First, unit-reach), End: min(run.End, unit+1+reach)}
		for _, at := range []quote.Passage{{First: wide.First, End: unit + 1}, {First: unit, End: wide.End}, wide} {
			if p.Write(at) != nil {
				return at, true
			}
		}
		if wide == run {
			return run, false
		}
	}
}
