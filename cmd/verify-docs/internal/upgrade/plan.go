package upgrade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/tie"
)

// form is a way to write a Rule. Each is less readable than the one before, and is tried if that gives other runs.
type form int

const (
	// asTable keeps a Table: line, and makes the page's table the Examples.
	asTable form = iota
	// concrete writes each value into the steps, unless it varies. Each row of a table is a Rule.
	concrete
	// oneByOne makes a scenario of each run.
	oneByOne
	// asColumns makes a column of each name, which is filled just as its mark was.
	asColumns
)

// part is a Rule of the new text.
type part struct {
	rule   *rule
	claims []*claim
	pieces []*piece
	// fixed has the names that can be written into its description and Background.
	fixed values
	// inline is true if its Background's steps vary, and so must stand in each scenario.
	inline bool
	// stale are the Rule's Unbound: and Versions: lines that it leaves out, by line.
	stale map[int]bool
	// excuses and pins are its new Unbound: lines, and the texts of all its Observed: lines.
	excuses, pins []string
}

// piece is a scenario or outline of the new text.
type piece struct {
	template // of its first run
	part     *part
	runs     []*run
	// outline is true if it keeps the columns of its own Examples, and whole if it keeps those as they are written.
	outline, whole bool
	// columns are the names that become columns, and fixed has the others.
	columns []string
	fixed   values
	// title is its old one, filled. quoted takes its place, unless it is empty.
	title, quoted string
}

// firstForm is the most readable form that the Rule can have.
func (r *rule) firstForm() form {
	for _, c := range r.claims {
		for _, name := range c.columnsUsed() {
			if slices.ContainsFunc(c.marksNamed(name), mark.isMeant) {
				return concrete
			}
		}
	}
	if r.claims[0].cells == nil {
		return concrete
	}
	return asTable
}

func (c *claim) columnsUsed() []string { return namesUsed(c.runs) }

// namesUsed lists the names that some runs of one Rule use, in the page's order.
func namesUsed(runs []*run) []string {
	if len(runs) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(runs[0].claim.names), func(name string) bool {
		return !slices.ContainsFunc(runs, func(x *run) bool { _, used := x.values[name]; return used })
	})
}

// sort divides the names that some runs use into those that become columns, and those that have one value.
// Those to be kept are columns in any case.
func (r *rule) sort(runs []*run, kept ...string) (columns []string, fixed values) {
	fixed = values{}
	for _, name := range namesUsed(runs) {
		var found []string
		for _, x := range runs {
			if value, used := x.values[name]; used {
				found = append(found, value)
			}
		}
		if (r.form == concrete || r.form == oneByOne) && len(unique(found)) == 1 && !slices.Contains(kept, name) {
			fixed[name] = found[0]
		} else {
			columns = append(columns, name)
		}
	}
	return columns, fixed
}

// plan divides the Rule into parts, and its runs into pieces.
func (r *rule) plan() {
	r.parts = nil
	for _, claims := range groupBy(r.claims, func(c *claim) *claim {
		if r.form == asTable {
			return nil
		}
		return c
	}) {
		p := &part{rule: r, claims: claims, stale: map[int]bool{}}
		runs := p.runs()
		for _, c := range claims {
			if c.cells != nil && c.quote == nil && r.form != asTable {
				r.file.refuse(lineOf(r.node.Location), "the row at "+c.place()+" cannot be quoted on its own",
					"if another row says the same, delete one")
			}
		}
		var columns []string
		columns, p.fixed = r.sort(runs)
		p.inline = slices.ContainsFunc(claims[0].usedIn(r.backgroundSteps()), func(name string) bool {
			return slices.Contains(columns, name)
		})
		for _, same := range groupBy(runs, func(x *run) *scenario { return x.scenario }) {
			p.addPieces(same)
		}
		if r.form != asTable {
			p.quoteTitles()
		}
		r.parts = append(r.parts, p)
	}
}

// addPieces divides the runs of one scenario. An Examples row that holds a mark becomes a scenario of its own, and so
// does each value of a name whose marks no title can give as a list.
func (p *part) addPieces(runs []*run) {
	r, c, first := p.rule, p.claims[0], len(p.pieces)
	columns, _ := r.sort(runs)
	whole := len(columns) == 0 && r.form != oneByOne && !slices.ContainsFunc(runs, (*run).hasMarkedRow)
	// A Versions: line serves the whole Rule, so each piece must fill the names that vary in it.
	varying := c.usedIn(p.fixed.words(fmt.Sprint(named(r.description, feature.VersionsLabel))))
	for _, group := range groupBy(runs, func(x *run) any {
		switch {
		case whole:
			return nil
		case r.form == asTable:
			return x.template
		case r.form == oneByOne:
			return x
		case x.hasMarkedRow():
			return [2]any{x.template, x.apart()}
		}
		return [2]any{x.examples, x.apart()}
	}) {
		next := &piece{template: group[0].template, part: p, runs: group, whole: whole}
		next.outline = whole && next.row != nil ||
			slices.ContainsFunc(group, func(x *run) bool { return x.row != next.row })
		next.columns, next.fixed = r.sort(group, varying...)
		next.title = next.freeTitle()
		p.pieces = append(p.pieces, next)
	}
	for _, alike := range groupBy(p.pieces[first:], func(p *piece) string { return p.title }) {
		for _, one := range alike {
			if len(alike) > 1 && !one.outline {
				one.title = strings.TrimSpace(one.title + " (" + one.fixed.words(strings.Join(one.cells(), ", ")) + ")")
			}
		}
	}
}

func (x *run) hasMarkedRow() bool { return len(x.claim.usedIn(x.cells())) > 0 }

// freeTitle fills the piece's old title, which must not pass for a quotation.
func (p *piece) freeTitle() string {
	title, c, all := p.Name, p.runs[0].claim, maps.Clone(p.fixed)
	if !p.outline {
		title = p.interpolate(title)
	}
	for _, name := range c.usedIn(title) {
		if _, fixed := all[name]; fixed || slices.Contains(p.columns, name) {
			continue
		}
		var words []string // no step uses it, so it had no value
		for _, m := range c.marksNamed(name) {
			words = append(words, m.text)
		}
		if all[name] = strings.Join(unique(words), ", "); p.part.rule.form == asTable {
			all[name] = name
		}
	}
	title = strings.ReplaceAll(all.words(title), "\n", " ")
	if inner, isQuoted := (tie.Quote{Text: c.Text}).Unquote(title); isQuoted {
		return "'" + inner + "'"
	}
	return title
}

// table gives the piece's new Examples, with the header first.
func (p *piece) table() []row {
	if p.part.rule.form == asTable {
		return p.pageTable()
	}
	rows := []row{{}}
	if p.outline {
		rows[0].cells = cellsOf(p.examples.TableHeader)
	}
	rows[0].cells = append(rows[0].cells, p.columns...)
	for _, x := range p.runs {
		var next row
		if p.outline {
			next = row{line: lineOf(x.row.Location), cells: x.cells()}
		}
		for _, name := range p.columns {
			next.cells = append(next.cells, x.values[name])
		}
		rows = append(rows, next)
	}
	return rows
}

// pageTable gives the columns of the page's table that the piece uses. The first piece also holds those that none does.
func (p *piece) pageTable() []row {
	used := namesUsed(p.part.rule.runs())
	isFirst := p == p.part.pieces[slices.IndexFunc(p.part.pieces, func(p *piece) bool { return len(p.columns) > 0 })]
	rows := make([]row, 1+len(p.part.claims))
	for i, name := range p.part.claims[0].names {
		if slices.Contains(p.columns, name) || isFirst && !slices.Contains(used, name) {
			rows[0].cells = append(rows[0].cells, name)
			for j, c := range p.part.claims {
				rows[1+j].cells = append(rows[1+j].cells, c.cells[i].text)
			}
		}
	}
	return rows
}

// sampleTable gives a definition's Examples, with the values of the first step that uses it.
func (d *definition) sampleTable() []row {
	rows, steps := make([]row, 2), fmt.Sprint(stepsOf(d.Steps))
	for _, name := range append(slices.Clip(d.parameters), givenTable, givenDocString) {
		if strings.Contains(d.title+steps, "<"+name+">") {
			sample := cmp.Or(d.sample[name], name)
			if name == givenDocString {
				sample, _, _ = strings.Cut(strings.TrimSpace(sample), "\n")
			}
			rows[0].cells, rows[1].cells = append(rows[0].cells, name), append(rows[1].cells, sample)
		}
	}
	return rows
}
