package upgrade

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/lists"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
)

// This file works out what the old format ran. It does not reuse today's binding of steps, since that is what
// the result is compared with.

// maxRuns is how often one scenario could run for the marks of one quote or row.
const maxRuns = 100

// maxExpansions ends the expansion of definitions that call each other many times over. The checker refuses such a
// scenario well before this limit.
const maxExpansions = 10 * feature.MaxSteps

// template is a scenario, or one row of its Examples, before any mark fills it.
type template struct {
	*messages.Scenario
	examples *messages.Examples // nil outside an outline
	row      *messages.TableRow
}

func (r *rule) templates() (all []template) {
	for _, s := range r.scenarios {
		if len(s.Examples) == 0 {
			all = append(all, template{Scenario: s})
		}
		for _, examples := range s.Examples {
			for _, row := range examples.TableBody {
				all = append(all, template{s, examples, row})
			}
		}
	}
	return all
}

func (t template) cells() []string {
	if t.row == nil {
		return nil
	}
	return feature.CellsOf(t.row)
}

// interpolate puts the row's cells in a text, one column after another, as Cucumber does.
func (t template) interpolate(text string) string {
	for i, cell := range t.cells() {
		text = strings.ReplaceAll(text, "<"+t.examples.TableHeader.Cells[i].Value+">", cell)
	}
	return text
}

// writtenStep is a step of the old text, and the row of Examples that reaches it, if any.
type writtenStep struct {
	*messages.Step
	in template
}

func written(nodes []*messages.Step, in template) []writtenStep {
	return lists.Map(nodes, func(node *messages.Step) writtenStep { return writtenStep{node, in} })
}

// stepsOf lists the steps of a template, with those of the Backgrounds first.
func (r *rule) stepsOf(t template) []writtenStep {
	return append(r.backgroundSteps(), written(t.Steps, t)...)
}

func (r *rule) backgroundSteps() []writtenStep {
	return written(slices.Concat(stepsOf(r.file.background), stepsOf(r.background)), template{})
}

func (s writtenStep) text() string { return feature.SingleSpaced(s.in.interpolate(s.Text)) }

// lines gives the step's text, and then each line of its doc string after that text, or each row of its table.
func (s writtenStep) lines() []string {
	lines := []string{s.text()}
	if s.DocString != nil {
		for line := range strings.Lines(s.in.interpolate(s.DocString.Content)) {
			lines = append(lines, strings.TrimSuffix(s.text(), ":")+" … "+line)
		}
	}
	for _, row := range rowsOf(s.Step) {
		lines = append(lines, s.in.interpolate(strings.Join(feature.CellsOf(row), " | ")))
	}
	return lines
}

// textOf gives all the text of some steps in which a name can stand.
func textOf(steps []writtenStep) string {
	return strings.Join(slices.Concat(lists.Map(steps, writtenStep.lines)...), "\n")
}

// filled gives the step with some values in the place of their names.
func (s writtenStep) filled(v feature.Values) model.Step {
	step := model.Step{Text: v.Words(s.text())}
	if s.DocString != nil {
		step.DocString = new(v.Exact(s.in.interpolate(s.DocString.Content)))
	}
	for _, row := range rowsOf(s.Step) {
		if cells := s.filledRow(row, v); cells != nil {
			step.Table = append(step.Table, cells)
		}
	}
	return step
}

// filledRow fills a row of the step's table. One that is a single <name> stands for a whole setting, and is cut at
// its =. It is nil if the value says that there is no setting.
func (s writtenStep) filledRow(row *messages.TableRow, v feature.Values) []string {
	cells := feature.CellsOf(row)
	isSetting := feature.IsWholeRow(cells)
	for i, cell := range cells {
		cells[i] = v.Exact(s.in.interpolate(cell))
	}
	if isSetting && (cells[0] == "" || cells[0] == "default") {
		return nil
	}
	if name, value, hasValue := strings.Cut(strings.Join(cells, ""), "="); isSetting && hasValue {
		return []string{strings.TrimSpace(name), strings.TrimSpace(value)}
	}
	return cells
}

// run is one execution in the old format: a template, with one value for each name that it uses. A contrast uses no
// name.
type run struct {
	template
	text   *markedText
	values feature.Values
	// steps are those that ran, with the Backgrounds' first, and with each own step replaced by its definition's.
	steps      []model.Step
	limits     []feature.Label
	expansions int
	// now is the scenario of the latest draft that has the same steps.
	now *claims.Binding
}

func runsOf(texts []*markedText) (all []*run) {
	for _, t := range texts {
		all = append(all, t.runs...)
	}
	return all
}

// has reports whether the run has the value of a mark.
func (x *run) has(m *mark) bool {
	value, used := x.values[m.name]
	return used && slices.Contains(m.values, value)
}

// namesIn lists the names of the text's marks that some other text uses as <name>.
func (t *markedText) namesIn(text string) []string {
	return lists.Filter(t.names, func(name string) bool { return strings.Contains(text, "<"+name+">") })
}

// namesUsed lists the names that some runs of one Rule use, in the page's order.
func namesUsed(runs []*run) []string {
	if len(runs) == 0 {
		return nil
	}
	return lists.Filter(runs[0].text.names, func(name string) bool { return valuesIn(runs, name) != nil })
}

// valuesIn lists the different values that some runs have for a name.
func valuesIn(runs []*run, name string) (values []string) {
	for _, x := range runs {
		if value, used := x.values[name]; used {
			values = append(values, value)
		}
	}
	return unique(values)
}

// listRuns fills in the runs of each of a Rule's texts. A contrast ran once for a whole table, so it goes with the
// first row.
func (r *rule) listRuns() {
	var prelude []writtenStep
	isPrelude := func(d *definition) bool { return d.title == feature.BeforeEveryExample }
	if len(r.labels(feature.BlockLabel)) > 0 && slices.ContainsFunc(r.file.repo.definitions, isPrelude) {
		prelude = []writtenStep{{Step: &messages.Step{Text: feature.BeforeEveryExample}}}
	}
	for i, text := range r.texts {
		for _, t := range r.templates() {
			steps := slices.Concat(prelude, r.stepsOf(t))
			names := text.namesIn(textOf(steps) + "\n" + r.labelText(feature.VersionsLabel))
			for _, v := range text.combinations(names, feature.LineOf(t.Location)) {
				if i == 0 || len(names) > 0 {
					text.addRun(t, steps, v)
				}
			}
		}
	}
}

func (t *markedText) addRun(of template, steps []writtenStep, v feature.Values) {
	x := &run{template: of, text: t, values: v}
	for _, s := range steps {
		x.add(s, s.filled(v), v, nil)
	}
	for _, l := range t.rule.labels(feature.VersionsLabel) {
		if l.Text = limitOf(l, v); l.Text != "" {
			x.limits = append(x.limits, l)
		}
	}
	t.runs = append(t.runs, x)
}

// limitOf fills a Versions: line. One that its marks leave empty, or with only a name, is no limit.
func limitOf(l feature.Label, v feature.Values) string {
	if text := v.Words(l.Text); text == l.Text || len(strings.Fields(text)) > 1 {
		return text
	}
	return ""
}

// combinations picks one value for each of some names, in every way.
func (t *markedText) combinations(names []string, line int) []feature.Values {
	all := []feature.Values{{}}
	for _, name := range names {
		var longer []feature.Values
		choices := t.choices(name)
		for _, picked := range all {
			for _, choice := range choices {
				longer = append(longer, maps.Clone(picked))
				longer[len(longer)-1][name] = choice
			}
		}
		if all = longer; len(all) > maxRuns {
			t.rule.file.refuse(line, fmt.Sprintf("the marks would run this scenario over %d times", maxRuns), "")
			return nil
		}
	}
	return all
}

func (t *markedText) choices(name string) (choices []string) {
	for _, m := range t.marksNamed(name) {
		if m.values == nil {
			reason := fmt.Sprintf("%q has no meaning as <%s>", m.text, name)
			if t.cells != nil {
				reason += " (" + t.place() + ")"
			}
			t.rule.file.refuse(m.line, reason, fmt.Sprintf("give the Rule this line: Means: <%s> %s = VALUE", name, m.text))
		}
		choices = append(choices, m.values...)
	}
	return unique(choices)
}

// definition is a step of the repository's own.
type definition struct {
	*messages.Scenario
	title      string
	parameters []string
	pattern    *regexp.Regexp
	// sample is the values of the first step that uses it.
	sample feature.Values
}

func newDefinition(s *messages.Scenario) *definition {
	d := &definition{Scenario: s, title: feature.SingleSpaced(oddSpace.ReplaceAllString(s.Name, " "))}
	d.pattern, d.parameters = feature.StepPattern(d.title)
	return d
}

// add appends a step to the run. If it is one of the repository's own, it appends the steps of its definition instead.
// call is the step s as v fills it, and within lists the definitions that are being expanded.
func (x *run) add(s writtenStep, call model.Step, v feature.Values, within []*definition) {
	all := x.text.rule.file.repo.definitions
	i := slices.IndexFunc(all, func(d *definition) bool { return d.pattern.MatchString(call.Text) })
	if x.expansions++; i < 0 || slices.Contains(within, all[i]) || x.expansions > maxExpansions {
		x.steps = append(x.steps, call)
		return
	}
	// The step is matched as written where it can be, so that each mark leads to its own parameter.
	d, given := all[i], feature.Values{feature.GivenDocString: *cmp.Or(call.DocString, new(""))}
	arguments := d.pattern.FindStringSubmatch(s.text())
	if arguments == nil {
		arguments, v = d.pattern.FindStringSubmatch(call.Text), nil
	}
	for i, name := range d.parameters {
		given[name] = v.Exact(arguments[i+1])
	}
	if d.sample == nil {
		d.sample = given
	}
	for _, inner := range written(d.Steps, template{}) {
		step := inner.filled(given)
		step.Table = withGivenRows(step.Table, call.Table)
		x.add(inner, step, given, append(slices.Clip(within), d))
	}
}

// withGivenRows puts a caller's rows in the place of <table>, and of the definition's own rows for the same settings.
func withGivenRows(own, given [][]string) (rows [][]string) {
	isPlace := func(row []string) bool { return strings.Join(row, "") == "<"+feature.GivenTable+">" && row[0] != "" }
	if !slices.ContainsFunc(own, isPlace) {
		return own
	}
	for _, row := range own {
		if isPlace(row) {
			rows = append(rows, given...)
		} else if !slices.ContainsFunc(given, func(other []string) bool { return len(other) > 0 && other[0] == row[0] }) {
			rows = append(rows, row)
		}
	}
	return rows
}
