package feature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// StepsTag, on a Feature, makes each scenario that is outside its Rules the definition of a step.
const StepsTag = "@steps"

// StepTag, on a scenario in a Rule, makes it the definition of a step for that Rule alone.
const StepTag = "@step"

// BeforeEveryExample is the title of the definition whose steps come first in each scenario of a Rule with a block.
const BeforeEveryExample = "before every example"

// The names by which a definition's steps take what stands below the step that calls them.
const (
	GivenTable     = "table"
	GivenDocString = "doc string"
)

// Definition is a step of the repository's own: a title with parameters, and the steps that it stands for.
type Definition struct {
	Path  string
	Line  int
	Lines Lines // from its tags to its last line
	Title string
	// Description is the text below the title.
	Description string
	// Source is its steps, as written.
	Source []string

	parameters []string
	pattern    pattern
	steps      []writtenStep
	// takesTable and takesDocString are true when a step of it uses <table> or <doc string>.
	takesTable, takesDocString bool
}

// Definitions are all of a repository's own steps.
type Definitions []*Definition

// Define gives the steps that a feature defines. [Parse] reports their faults.
func Define(path, source string) Definitions {
	if !strings.Contains(source, StepsTag) {
		return nil
	}
	return Parse(path, source, NewBook(nil), nil).Definitions
}

// AllDefinitions lists the steps that the file defines, for every feature or for one Rule.
func (f *File) AllDefinitions() Definitions {
	all := slices.Clone(f.Definitions)
	for _, rule := range f.Rules {
		all = append(all, rule.Definitions...)
	}
	return all
}

func (d *Definition) place() string { return fmt.Sprintf("%s:%d", d.Path, d.Line) }

// names are all that its steps can have in angle brackets.
func (d *Definition) names() []string {
	return append(slices.Clip(d.parameters), GivenTable, GivenDocString)
}

var parameter = regexp.MustCompile(`("?)<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>("?)`)

// StepPattern gives what matches the uses of a definition's title, and its parameters. Only one that stands alone in
// double quotes may be empty.
func StepPattern(title string) (_ *regexp.Regexp, parameters []string) {
	pattern, done := "^", 0
	for _, at := range parameter.FindAllStringSubmatchIndex(title, -1) {
		group := "(.+?)"
		if at[3] > at[2] && at[7] > at[6] {
			group = "(.*?)"
		}
		pattern += regexp.QuoteMeta(title[done:at[3]]) + group
		done, parameters = at[6], append(parameters, title[at[4]:at[5]])
	}
	return regexp.MustCompile(pattern + regexp.QuoteMeta(title[done:]) + "$"), parameters
}

// readDefinition reads a scenario as the definition of a step. It gives none if the title cannot be a step.
func (f *File) readDefinition(node *messages.Scenario) Definitions {
	d := &Definition{Path: f.Path, Line: LineOf(node.Location), Title: SingleSpaced(plain(node.Name, false))}
	d.Lines = Lines{FirstLine(node.Tags, d.Line), d.Line}
	uses, parameters := StepPattern(d.Title)
	d.pattern, d.parameters = newPattern(uses), parameters
	f.noteSteps(node.Steps)
	var description []string
	var strays []Label
	for _, l := range f.Description(node.Location, node.Description) {
		if l.Name != "" || f.keywordHint(l.Text) != "" {
			strays = append(strays, l)
		}
		description = append(description, l.Text)
	}
	f.reportStrays(strays, "it belongs under a Rule")
	d.Description = strings.Join(description, " ")
	d.steps = f.readSteps(node.Steps, 0)
	for _, written := range d.steps {
		lines := linesOf(written.node)
		d.Lines.Last = lines.Last
		first := f.Lines[lines.First-1]
		indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
		for _, line := range f.Lines[lines.First-1 : min(lines.Last, len(f.Lines))] {
			d.Source = append(d.Source, strings.TrimPrefix(line, indent))
		}
		d.takesTable = d.takesTable || slices.ContainsFunc(written.Table, isGivenTable)
		d.takesDocString = d.takesDocString || strings.Contains(written.docString(), "<"+GivenDocString+">")
	}
	switch {
	case !strings.ContainsFunc(parameter.ReplaceAllString(d.Title, ""), func(c rune) bool { return c != ' ' }):
		f.Fault(d.Line, "a step's definition needs a title with words of its own", "the title is the step")
		return nil
	case slices.ContainsFunc(node.Tags, func(tag *messages.Tag) bool { return tag.Name != StepTag }):
		f.Fault(LineOf(node.Tags[0].Location), "a step's definition takes no tag", "tag the scenario that uses the step")
	case len(d.steps) == 0 && !f.garbled:
		f.Fault(d.Line, "a step's definition has no steps", "")
	case d.takesTable && d.takesDocString:
		f.Fault(d.Line, "a step cannot take both a <table> and a <doc string>", "")
	}
	for _, examples := range node.Examples {
		f.checkSamples(d, examples)
		for _, row := range examples.TableBody {
			d.Lines.Last = LineOf(row.Location)
		}
	}
	return Definitions{d}
}

// checkSamples checks the Examples of a definition. They only show values that a caller might give.
func (f *File) checkSamples(d *Definition, examples *messages.Examples) {
	f.checkExamples(examples)
	for _, column := range CellsOf(examples.TableHeader) {
		if !slices.Contains(d.names(), column) {
			f.Fault(LineOf(examples.TableHeader.Location), fmt.Sprintf("the column %q is no parameter of the step", column),
				"a definition's Examples are only samples: the scenario that uses the step gives it its values")
		}
	}
}

func isGivenTable(row []string) bool {
	return len(row) > 0 && row[0] == "<"+GivenTable+">" && strings.Join(row[1:], "") == ""
}

// checkParameters makes sure that each parameter can change what the step does.
func (f *File) checkParameters(d *Definition) {
	for i, name := range d.parameters {
		switch {
		case name == GivenTable || name == GivenDocString:
			f.Fault(d.Line, fmt.Sprintf("<%s> cannot be a parameter", name), "it stands for what is given below the step")
		case slices.Contains(d.parameters[:i], name):
			f.Fault(d.Line, fmt.Sprintf("the title has <%s> twice", name), "")
		case len(d.steps) > 0 && !slices.ContainsFunc(d.steps, func(step writtenStep) bool { return step.dependsOn(name) }):
			f.Fault(d.Line, fmt.Sprintf("no step uses the parameter <%s>", name), "use it, or take it out of the title")
		}
	}
}

// checkDefinition reports what is wrong with a definition whatever its values, and whether or not it is used.
func (f *File) checkDefinition(d *Definition, own *Own) {
	f.checkParameters(d)
	if known := f.book.hiddenBy(d); known != "" {
		f.Fault(d.Line, "this step would hide a built-in one: "+known, "give it other words")
	}
	alike := own.sharingWords(d.Title)
	i := slices.IndexFunc(alike, func(other *Definition) bool { return other.pattern.String() == d.pattern.String() })
	if i >= 0 && alike[i].place() != d.place() {
		f.Fault(d.Line, "this step is defined at "+alike[i].place()+" already", "")
	}
	b := newBinder(&Template{Rule: &Rule{file: f}}, nil)
	b.own = own
	for _, step := range d.steps {
		text := step.Text
		for _, name := range d.parameters {
			text = strings.ReplaceAll(text, "<"+name+">", " ")
		}
		switch unknown := b.unfilled(text, d.parameters); {
		case len(unknown) > 0:
			b.Fault(step.Line, "unbound placeholder <"+unknown[0]+">", onlyParameters)
		case text == step.Text && len(own.matching(text)) == 0:
			b.identify(&step.Step)
		}
	}
	f.Problems = append(f.Problems, b.Problems...)
	if way := own.wayBack(d, d, map[*Definition]bool{}); way != nil {
		f.Fault(d.Line, circular, strings.Join(way, "\nuses "))
	}
}

const (
	circular       = "a step is defined in terms of itself"
	onlyParameters = "a step's definition has only its title's parameters"
)

// wayBack describes each definition on a way from one to a goal, both included. It gives nil if there is no way.
func (o *Own) wayBack(from, goal *Definition, seen map[*Definition]bool) []string {
	for _, step := range from.steps {
		for _, next := range o.matching(step.Text) {
			if next.place() == goal.place() {
				return []string{from.describe(), next.describe()}
			}
			if seen[next] {
				continue
			}
			seen[next] = true
			if rest := o.wayBack(next, goal, seen); rest != nil {
				return append([]string{from.describe()}, rest...)
			}
		}
	}
	return nil
}

func (d *Definition) describe() string { return d.place() + ": " + d.Title }
