package upgrade

import (
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/lists"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/feature"
	"verifydocs/internal/tie"
)

// form is a way to write a Rule. The forms are tried in order, from the most readable, until one has the old runs.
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

// ruleDraft is a Rule of the new text.
type ruleDraft struct {
	rule      *rule
	texts     []*markedText
	scenarios []*scenarioDraft
	lines     feature.Lines // of the new text
	// fixed has the names with one value in all its runs, which can go into its description and its Background.
	fixed feature.Values
	// inline is true if its Background's steps vary, and so must stand in each scenario.
	inline bool
	// stale are the old Unbound: and Versions: lines that it leaves out, by line.
	stale map[int]bool
	// unbound are its new Unbound: lines, and pins the texts of all its Observed: lines.
	unbound, pins []string
	unboundLine   int // of the new text, where the first of unbound stands
}

// scenarioDraft is a scenario or outline of the new text.
type scenarioDraft struct {
	template // of its first run
	parent   *ruleDraft
	runs     []*run
	lines    feature.Lines // of the new text
	// outline is true if it keeps the columns of its old Examples. intact is true if no mark touches those Examples,
	// so that they are copied as they are.
	outline, intact bool
	// columns are the names that become columns, and fixed has the others.
	columns []string
	fixed   feature.Values
	// title is the old title with its names filled. quoted is the new title, or empty if it keeps the old.
	title, quoted string
}

// firstForm is the most readable form that the Rule can have.
func (r *rule) firstForm() form {
	usesMeaning := func(t *markedText) bool {
		return slices.ContainsFunc(t.marks, func(m *mark) bool { return m.isTranslated() && valuesIn(t.runs, m.name) != nil })
	}
	if r.texts[0].cells == nil || slices.ContainsFunc(r.texts, usesMeaning) {
		return concrete
	}
	return asTable
}

// divideNames divides the names that some runs use into those that become columns of Examples, and those whose one
// value is written into the steps. The kept names always become columns.
func (r *rule) divideNames(runs []*run, kept ...string) (columns []string, fixed feature.Values) {
	fixed = feature.Values{}
	for _, name := range namesUsed(runs) {
		values := valuesIn(runs, name)
		if (r.form == concrete || r.form == oneByOne) && len(values) == 1 && !slices.Contains(kept, name) {
			fixed[name] = values[0]
		} else {
			columns = append(columns, name)
		}
	}
	return columns, fixed
}

// plan decides which new Rules and scenarios have the Rule's runs, in its current form.
func (r *rule) plan() {
	r.drafts = nil
	if r.form == asTable {
		r.addDraft(r.texts)
		return
	}
	for _, t := range r.texts {
		if t.cells != nil && t.quote == nil {
			r.file.refuse(feature.LineOf(r.Location), "the row at "+t.place()+" cannot be quoted on its own",
				"if another row says the same, delete one")
		}
		for _, s := range r.addDraft([]*markedText{t}).scenarios {
			if !s.isContrast(t.whole()) {
				s.quoted = t.title(s, nil)
			}
		}
	}
}

func (r *rule) addDraft(texts []*markedText) *ruleDraft {
	columns, fixed := r.divideNames(runsOf(texts))
	d := &ruleDraft{rule: r, texts: texts, fixed: fixed, stale: map[int]bool{}}
	d.inline = slices.ContainsFunc(texts[0].namesIn(textOf(r.backgroundSteps())), func(name string) bool {
		return slices.Contains(columns, name)
	})
	for _, runs := range lists.Groups(runsOf(texts), func(x *run) *messages.Scenario { return x.Scenario }) {
		d.scenarios = append(d.scenarios, d.planScenario(runs)...)
	}
	r.drafts = append(r.drafts, d)
	return d
}

// planScenario divides the runs of one old scenario. An Examples row that holds a mark becomes a scenario of its own,
// and so does each value of a name whose marks no title can give as a list.
func (d *ruleDraft) planScenario(runs []*run) (all []*scenarioDraft) {
	r := d.rule
	columns, _ := r.divideNames(runs)
	intact := len(columns) == 0 && r.form != oneByOne && !slices.ContainsFunc(runs, (*run).hasMarkedRow)
	// A Versions: line serves the whole Rule, so each scenario must fill the names that vary in it.
	varying := d.texts[0].namesIn(d.fixed.Words(r.labelText(feature.VersionsLabel)))
	for _, group := range lists.Groups(runs, func(x *run) any {
		switch {
		case intact:
			return nil
		case r.form == asTable:
			return x.template
		case r.form == oneByOne:
			return x
		case x.hasMarkedRow():
			return [2]any{x.template, x.titleWords()}
		}
		return [2]any{x.examples, x.titleWords()}
	}) {
		s := &scenarioDraft{template: group[0].template, parent: d, runs: group, intact: intact}
		s.outline = intact && s.row != nil || slices.ContainsFunc(group, func(x *run) bool { return x.row != s.row })
		s.columns, s.fixed = r.divideNames(group, varying...)
		s.title = s.filledTitle()
		all = append(all, s)
	}
	for _, alike := range lists.Groups(all, func(s *scenarioDraft) string { return s.title }) {
		for _, s := range alike {
			if len(alike) > 1 && !s.outline {
				s.title = strings.TrimSpace(s.title + " (" + s.fixed.Words(strings.Join(s.cells(), ", ")) + ")")
			}
		}
	}
	return all
}

func (x *run) hasMarkedRow() bool { return len(x.text.namesIn(strings.Join(x.cells(), "\n"))) > 0 }

// filledTitle fills the names in the old title. If that is in double quotes, it gets single ones, so that the checker
// does not take it for a quotation.
func (s *scenarioDraft) filledTitle() string {
	title, t, all := s.Name, s.runs[0].text, maps.Clone(s.fixed)
	if !s.outline {
		title = s.interpolate(title)
	}
	for _, name := range t.namesIn(title) {
		if _, fixed := all[name]; fixed || slices.Contains(s.columns, name) {
			continue
		}
		// No step uses it, so it had no value.
		words := lists.Map(t.marksNamed(name), func(m *mark) string { return m.text })
		if all[name] = strings.Join(unique(words), ", "); t.rule.form == asTable {
			all[name] = name
		}
	}
	title = strings.ReplaceAll(all.Words(title), "\n", " ")
	if inner, isQuoted := (tie.Quote{Text: t.Text}).Unquote(title); isQuoted {
		return "'" + inner + "'"
	}
	return title
}

// table gives the scenario's new Examples, with the header first.
func (s *scenarioDraft) table() [][]string {
	if s.parent.rule.form == asTable {
		return s.pageTable()
	}
	rows := [][]string{s.columns}
	if s.outline {
		rows[0] = append(feature.CellsOf(s.examples.TableHeader), s.columns...)
	}
	for _, x := range s.runs {
		var row []string
		if s.outline {
			row = x.cells()
		}
		for _, name := range s.columns {
			row = append(row, x.values[name])
		}
		rows = append(rows, row)
	}
	return rows
}

// pageTable gives the columns of the page's table that the outline uses. The checker wants every column in some
// outline, so the Rule's first outline also gets the unused ones.
func (s *scenarioDraft) pageTable() [][]string {
	d := s.parent
	used := namesUsed(runsOf(d.texts))
	isFirst := s == lists.Filter(d.scenarios, func(other *scenarioDraft) bool { return len(other.columns) > 0 })[0]
	rows := make([][]string, 1+len(d.texts))
	for i, name := range d.texts[0].names {
		if slices.Contains(s.columns, name) || isFirst && !slices.Contains(used, name) {
			rows[0] = append(rows[0], name)
			for j, t := range d.texts {
				rows[1+j] = append(rows[1+j], t.cells[i].text)
			}
		}
	}
	return rows
}
