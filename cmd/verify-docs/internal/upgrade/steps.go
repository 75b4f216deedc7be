package upgrade

import (
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/feature"
)

// values are what stands for some <names>.
type values map[string]string

// exact fills a cell or a doc string. It reads its text once, so a value is never taken for a name.
func (v values) exact(text string) string { return v.fill(text, false) }

// words fills a step's text or a title, where an empty value leaves no gap.
func (v values) words(text string) string { return strings.TrimSpace(v.fill(text, true)) }

func (v values) fill(text string, closeGaps bool) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var pairs []string
	for name, value := range v {
		pairs = append(pairs, "<"+name+">", value)
		if value == "" && closeGaps {
			pairs = append(pairs, " <"+name+">", "")
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// step is a step as written, or partly or wholly filled.
type step struct {
	node *messages.Step
	text string
	rows []row
	doc  string
}

type row struct {
	line  int
	cells []string
	// whole is true for a row that was one <name>, and so stands for a name=value.
	whole bool
}

func cellsOf(row *messages.TableRow) (cells []string) {
	for _, cell := range row.Cells {
		cells = append(cells, cell.Value)
	}
	return cells
}

func stepsOf(nodes []*messages.Step) (steps []step) {
	for _, node := range nodes {
		s := step{node: node, text: feature.SingleSpaced(node.Text)}
		if node.DocString != nil {
			s.doc = node.DocString.Content
		}
		if node.DataTable != nil {
			for _, written := range node.DataTable.Rows {
				cells := cellsOf(written)
				whole := len(cells) > 0 && len(cells) <= 2 && onlyName.MatchString(cells[0]) && isAlone(cells)
				s.rows = append(s.rows, row{lineOf(written.Location), cells, whole})
			}
		}
		steps = append(steps, s)
	}
	return steps
}

func isAlone(cells []string) bool { return strings.Join(cells[1:], "") == "" }

// each changes the step's text with one function, and its cells and doc string with another.
func (s step) each(text, exact func(string) string) step {
	s.text, s.doc, s.rows = text(s.text), exact(s.doc), slices.Clone(s.rows)
	for i := range s.rows {
		s.rows[i].cells = slices.Clone(s.rows[i].cells)
		for j, cell := range s.rows[i].cells {
			s.rows[i].cells[j] = exact(cell)
		}
	}
	return s
}

// filled gives a step its values. A row that is a whole setting is cut at its =, or is left out if there is none.
func (s step) filled(v values) step {
	s = s.each(v.words, v.exact)
	var rows []row
	for _, r := range s.rows {
		if r.whole && (r.cells[0] == "" || r.cells[0] == "default") {
			continue
		}
		if name, value, isSetting := strings.Cut(strings.Join(r.cells, ""), "="); r.whole && isSetting {
			r = row{line: r.line, cells: []string{strings.TrimSpace(name), strings.TrimSpace(value)}}
		}
		rows = append(rows, r)
	}
	s.rows = rows
	return s
}

// String is all the text in which a name can stand.
func (s step) String() string {
	parts := []string{s.text, s.doc}
	for _, r := range s.rows {
		parts = append(parts, r.cells...)
	}
	return strings.Join(parts, "\n")
}

// The names by which a definition's steps take what stands below the step that calls them.
const (
	givenTable     = "table"
	givenDocString = "doc string"
)

// definition is a step of the repository's own.
type definition struct {
	scenario
	title      string
	parameters []string
	pattern    *regexp.Regexp
	// sample is the values of the first step that uses it.
	sample values
}

func newDefinition(s scenario) *definition {
	d := &definition{scenario: s, title: feature.SingleSpaced(oddSpace.ReplaceAllString(s.Name, " "))}
	d.pattern, d.parameters = feature.StepPattern(d.title)
	return d
}

// expand fills a step and, if it is one of the repository's own, gives the steps that it stands for.
// within are the definitions that lead to it.
func (u *upgrade) expand(x *run, written step, v values, within []*definition) (steps []step) {
	call := written.filled(v)
	i := slices.IndexFunc(u.definitions, func(d *definition) bool { return d.pattern.MatchString(call.text) })
	if x.expansions++; i < 0 || slices.Contains(within, u.definitions[i]) || x.expansions > mostExpansions {
		return []step{call}
	}
	// The step is matched as written where it can be, so that each mark leads to its own parameter.
	d, given := u.definitions[i], values{givenDocString: call.doc}
	arguments, fill := d.pattern.FindStringSubmatch(written.text), v.exact
	if arguments == nil {
		arguments, fill = d.pattern.FindStringSubmatch(call.text), values{}.exact
	}
	for i, name := range d.parameters {
		given[name] = fill(arguments[i+1])
	}
	if d.sample == nil {
		d.sample = given
	}
	for _, inner := range stepsOf(d.Steps) {
		steps = append(steps, u.expand(x, inner.withTable(call.rows, given), given, append(slices.Clip(within), d))...)
	}
	return steps
}

// mostExpansions stops definitions that multiply their steps, long after the checker would refuse them.
const mostExpansions = 10 * feature.MaxSteps

// withTable puts a caller's rows in the place of <table>, and of the definition's own rows for the same settings.
func (s step) withTable(given []row, v values) step {
	isPlace := func(r row) bool { return len(r.cells) > 0 && r.cells[0] == "<"+givenTable+">" && isAlone(r.cells) }
	if !slices.ContainsFunc(s.rows, isPlace) {
		return s
	}
	var rows []row
	for _, r := range s.rows {
		own := step{rows: []row{r}}.filled(v).rows
		if isPlace(r) {
			rows = append(rows, given...)
		} else if len(own) > 0 && !slices.ContainsFunc(given, func(g row) bool { return g.cells[0] == own[0].cells[0] }) {
			rows = append(rows, r)
		}
	}
	s.rows = rows
	return s
}
