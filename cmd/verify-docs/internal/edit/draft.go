package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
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
	scopes, err := findScopes(g, target)
	if err != nil {
		return "", err
	}
	first, title := scopes[0], "Not yet covered"
	if len(scopes) == 1 {
		title = cmp.Or(first.page.Title, first.page.Name)
	}
	d := &draft{clients: g.Clients, ownDocs: first.section < 0, claimed: claimedUnits(g)}
	if d.ownDocs {
		d.printf("Feature: %s\n", headline(title))
	} else {
		d.printf("Feature: %s\n  %s %s\n", headline(cmp.Or(first.page.Sections[first.section].Title, title)),
			feature.DocsLabel, first.page.Target(first.section))
	}
	for _, d.scope = range scopes {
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

// DraftWarnings warns of the template constructs in what Draft drafts for a target, since the draft lacks their text.
func DraftWarnings(g *claims.Guide, target string) (warnings []model.Problem) {
	scopes, _ := findScopes(g, target) // Draft reports the error
	for _, s := range scopes {
		first, last := 1, math.MaxInt
		if s.section >= 0 {
			first, last = s.page.Sections[s.section].Line, s.page.Sections[s.section].EndLine
		}
		warnings = append(warnings, s.page.Warnings(first, last)...)
	}
	return warnings
}

// scope is what to draft of a page.
type scope struct {
	page    *claims.Doc
	units   quote.Passage
	section int // -1 for the whole page
	// oneRow is true when the line of a row was asked for, and not its table.
	oneRow bool
}

func wholePage(p *claims.Doc) scope { return scope{page: p, units: p.Quotes.Whole(), section: -1} }

var pageAndLine = regexp.MustCompile(`^((?:.*/)?[^#]+?):(\d+)(?::(\d+))?:?$`)

func findScopes(g *claims.Guide, target string) ([]scope, error) {
	if target == "" {
		if len(g.Pages) == 0 {
			return nil, errors.New("no feature links to a page yet, so name the page to draft")
		}
		return lists.Map(g.Pages, wholePage), nil
	}
	file, id := claims.SplitTarget(target)
	position := pageAndLine.FindStringSubmatch(target)
	if position != nil {
		file = position[1]
	}
	p, err := claims.OpenPage(g.Docs, file)
	if err != nil {
		for _, name := range g.Docs.Names(file) {
			if build := g.BuildCommand(name); !build.IsZero() {
				return nil, fmt.Errorf("%w; %s", err, build.To("to build it"))
			}
		}
		return nil, err
	}
	switch section, known := p.FindSection(id); {
	case position != nil:
		line, _ := strconv.Atoi(position[2])
		column, _ := strconv.Atoi(position[3])
		return atLine(p, line, column)
	case id == "":
		return []scope{wholePage(p)}, nil
	case known:
		return []scope{{page: p, units: p.Quotes.Within(section), section: section}}, nil
	}
	return nil, p.NoHeading(id)
}

// atLine finds the section whose heading is on a line, the table whose header is, or the units that are.
// A column picks one of those units.
func atLine(p *claims.Doc, line, column int) ([]scope, error) {
	for section, s := range p.Sections {
		if s.Level > 0 && s.Line == line {
			return []scope{{page: p, units: p.Quotes.Within(section), section: section}}, nil
		}
	}
	units := lists.Filter(p.Quotes.Whole().Units(), func(unit int) bool {
		return p.Units[unit].Line <= line && line <= p.Units[unit].EndLine
	})
	if len(units) > 0 {
		for column > 0 && len(units) > 1 && p.Units[units[1]].Column <= column {
			units = units[1:]
		}
		if column > 0 {
			units = units[:1]
		}
		at, first := quote.Passage{First: units[0], End: units[len(units)-1] + 1}, p.Units[units[0]]
		return []scope{{page: p, units: at, section: first.Section, oneRow: first.Kind == page.Row}}, nil
	}
	for section := range p.Sections {
		for _, rows := range p.Tables(section) {
			if p.HeaderCells(rows.First)[0].Place.Line <= line && line < p.Units[rows.First].Line {
				return []scope{{page: p, units: rows, section: section}}, nil
			}
		}
	}
	return nil, fmt.Errorf("%s:%d has no heading, sentence, table or code block", p.Path, line)
}

// draft is a feature while it is written.
type draft struct {
	scope          // the one being drafted
	clients        model.Clients
	ownDocs        bool // each Rule has a Docs: line
	claimed        map[pageUnit]string
	out            strings.Builder
	rules, skipped int
}

// claimedUnits has a key for each unit that has a Rule. The value is empty if the Rule covers the unit. Otherwise, it
// describes the unfinished Rule, so that the draft can point to it.
func claimedUnits(g *claims.Guide) map[pageUnit]string {
	claimed := map[pageUnit]string{}
	note := func(c *claims.Anchor, units []int, what string) {
		for _, unit := range units {
			key := pageUnit{c.Link.Page.Name, unit}
			if _, noted := claimed[key]; what == "" {
				claimed[key] = ""
			} else if !noted {
				claimed[key] = fmt.Sprintf("%s, at %s:%d", what, c.File, c.RuleLine)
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
	return claimed
}

func (d *draft) isClaimed(unit int) bool {
	_, claimed := d.claimed[pageUnit{d.page.Name, unit}]
	return claimed
}

func (d *draft) printf(format string, args ...any) { fmt.Fprintf(&d.out, format, args...) }

func headline(text string) string { return suggest.Clip(page.Literal(text), 80) }

// add writes the Rule for a unit, and gives the first unit after those that it claims.
func (d *draft) add(unit int) int {
	u, end := d.page.Units[unit], unit+1
	if why, claimed := d.claimed[pageUnit{d.page.Name, unit}]; claimed {
		if d.skipped++; why != "" {
			d.printf("\n  # Line %d of the page has %s: %s\n", u.Line, page.Literal(why), headline(claims.Describe(u)))
		}
		return end
	}
	var lines []string
	var scenario skeleton
	title := strings.TrimSuffix(claims.Describe(u), ".")
	switch position, rows := d.wholeTable(unit); {
	case !d.page.Addressable(u.Section):
	case u.Kind == page.Code:
		lines = []string{feature.BlockLabel + " " + blockName(d.page, unit)}
		scenario = skeleton{title: "It runs as shown", runsBlock: true}
	case position > 0:
		title, end = "Each row of "+u.Header, rows.End
		lines, scenario = []string{fmt.Sprint(feature.TableLabel, " ", position)}, tableSkeleton(d.page, rows, d.clients)
	default:
		if at, found := quotable(d.page, unit); found {
			lines = lists.Map(d.page.Write(at), func(line string) string { return feature.QuoteLabel + " " + line })
			scenario, end = quoteSkeleton(d.page, at, unit, d.clients), at.End
		}
	}
	if lines == nil {
		d.printf("\n  # No quote or heading id singles out line %d of the page: %s\n", u.Line, headline(claims.Describe(u)))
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

// quotable finds a passage that a quote can single out: the unit, with neighbouring sentences if it needs them.
func quotable(p *claims.Doc, unit int) (quote.Passage, bool) {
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
