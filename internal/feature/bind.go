package feature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/suggest"
	"verifydocs/internal/versions"
)

// MaxSteps is how many steps a scenario may have once the repository's own are replaced by theirs.
const MaxSteps = 1000

// binder is the state of binding one scenario.
type binder struct {
	// File is a copy of the Rule's file, with the definitions that the Rule can use and only this scenario's problems.
	File
	t     *Template
	code  *string // of the Rule's block
	bound []model.Step
}

func newBinder(t *Template, code *string) *binder {
	b := &binder{File: *t.Rule.file, t: t, code: code}
	b.Problems, b.own = nil, t.Rule.own()
	return b
}

// Bind gives the scenario with a value for each of its columns, and with the steps that the repository's own stand
// for. Each step's Fills are the places in it that the columns fill. The code is that of the Rule's block. It is nil
// if there is none, or if it was not found.
func (t *Template) Bind(cells []string, code *string) (*model.Scenario, []model.Problem) {
	b, row := newBinder(t, code), rowScope(t.Columns, cells)
	s := model.Scenario{
		File: b.Path, Line: t.Line, TitleLine: t.TitleLine, Name: row.values.Words(t.Title), Tags: t.tags,
		Limits: b.limits(row.values),
	}
	comesFirst := func(d *Definition) bool { return d.Title == BeforeEveryExample }
	if t.Rule.Block != nil && slices.ContainsFunc(b.own.sharingWords(BeforeEveryExample), comesFirst) {
		b.add(writtenStep{model.Step{Line: t.TitleLine, Keyword: "Given", Text: BeforeEveryExample}, &messages.Step{}}, scope{})
	}
	if t.Columns != nil && !b.book.Open {
		b.checkFilled(t.Title, t.TitleLine, t.Columns)
	}
	for _, step := range t.steps[:t.background] { // Examples do not reach a Background
		b.add(step, scope{})
	}
	for _, step := range t.steps[t.background:] {
		b.add(step, row)
	}
	if len(t.steps) > 0 && !b.garbled {
		if last := b.bound[len(b.bound)-1]; last.Phrase != nil && !last.Asserts {
			detail := fmt.Sprintf("its last step, on line %d, checks nothing", last.Line)
			problem := b.Fault(t.TitleLine, "scenario does not end in an assertion", detail)
			problem.Kind = model.NoAssertion
			problem.Advise("to list the steps that do", shell.Command{Verb: "steps"})
		}
	}
	return s.WithSteps(b.bound), b.Problems
}

// limits reads the Rule's Versions: lines. One that an Examples row leaves with only a name is no limit, and
// neither is one that only the Examples of another scenario fill.
func (b *binder) limits(row Values) (limits []model.Limit) {
	for _, line := range b.t.Rule.Versions {
		text := row.Words(line.Text)
		fills := func(t *Template) bool {
			return !strings.Contains(newValues(t.Columns, make([]string, len(t.Columns))).Words(line.Text), "<")
		}
		if text != line.Text && len(strings.Fields(text)) < 2 ||
			strings.Contains(text, "<") && slices.ContainsFunc(b.t.Rule.Templates, fills) {
			continue
		}
		if limit, err := versions.ParseLimit(text); err != nil {
			b.Fault(line.Line, fmt.Sprintf("%q is no range of versions", suggest.Clip(text, 80)), err.Error())
		} else {
			limits = append(limits, model.Limit{Limit: limit, Line: line.Line, Text: text})
		}
	}
	return limits
}

// add fills a step and appends it to the scenario or, if it is one of the repository's own, the steps
// that it stands for.
func (b *binder) add(written writtenStep, in scope) {
	known, step := len(b.Problems), b.fill(written, in)
	// Only godog can call a step that the user defined in Go, so a definition cannot have one.
	step.UserDefined = b.book.Open && in.call == nil && !b.knows(step.Text, b.own)
	var d *Definition
	if !step.UserDefined && b.checkPlaceholders(written, in) {
		d = b.identify(&step.Step)
	}
	expands := d != nil && b.mayEnter(d, step.Step, in)
	for i := known; i < len(b.Problems); i++ {
		step.Explain(&b.Problems[i])
	}
	if !expands {
		b.bound = append(b.bound, step.Step)
		return
	}
	inner := in.enter(d, written, &step)
	for _, written := range d.steps {
		b.add(written, inner)
	}
}

// knows reports whether a step is a built-in one, or has one of some definitions.
func (f *File) knows(text string, own *Own) bool {
	return len(f.book.matching(text)) > 0 || len(own.matching(text)) > 0
}

// identify gives the definition that a step matches, or binds the step to its phrase, or reports why there is neither.
func (b *binder) identify(step *model.Step) *Definition {
	own, firm := b.own.matching(step.Text), b.book.hasFirm(step.Text)
	var rivals []string
	switch {
	case len(own) == 1 && !firm:
		return own[0]
	case len(own) > 0:
		for _, d := range own {
			rivals = append(rivals, d.describe())
		}
		if firm {
			rivals = append(rivals, "a built-in step")
		}
	case b.book.Bind(step):
		b.checkArguments(*step)
		return nil
	default:
		for _, phrase := range b.book.matching(step.Text) {
			rivals = append(rivals, phrase.Pattern.String())
		}
	}
	if text := suggest.Clip(step.Text, 200); len(rivals) > 0 {
		b.Fault(step.Line, "ambiguous step: "+text, "matches "+strings.Join(rivals, "\nmatches "))
	} else {
		nearest := b.book.suggest(step.Text, b.own)
		problem := b.Fault(step.Line, "undefined step: "+text, suggest.WithOddity(step.Text, nearest))
		if problem.Kind = model.UndefinedStep; nearest == "" {
			problem.Advise("to list the vocabulary", shell.Command{Verb: "steps"})
		}
	}
	return nil
}

// checkArguments compares what stands below a built-in step with what its phrase takes.
func (b *binder) checkArguments(step model.Step) {
	argument := step.Phrase.Argument
	wantsTable := argument == model.Table || argument == model.TableAfterColon && strings.HasSuffix(step.Text, ":")
	advice := ""
	if argument == model.TableAfterColon {
		advice = "it takes one only in its form that ends in a colon"
	}
	b.checkArgument(step, GivenTable, wantsTable, step.Table != nil, advice)
	b.checkArgument(step, GivenDocString, argument == model.DocString, step.DocString != nil, "")
}

func (b *binder) checkArgument(step model.Step, kind string, wanted, given bool, advice string) {
	switch {
	case b.garbled:
	case wanted && !given:
		b.Fault(step.Line, fmt.Sprintf("step needs a %s: %s", kind, step.Text), "")
	case given && !wanted:
		b.Fault(step.Line, fmt.Sprintf("step takes no %s: %s", kind, step.Text), advice)
	}
}

// mayEnter reports whether a step can be replaced by those of its definition, and otherwise why not.
func (b *binder) mayEnter(d *Definition, step model.Step, in scope) bool {
	known := len(b.Problems)
	b.checkArgument(step, GivenTable, d.takesTable, step.Table != nil, "it is defined at "+d.place())
	b.checkArgument(step, GivenDocString, d.takesDocString, step.DocString != nil, "it is defined at "+d.place())
	switch {
	case slices.Contains(in.within, d):
		b.Fault(step.Line, circular, "")
	case len(d.steps) == 0:
		b.Fault(step.Line, "this step's definition has no steps", "it is defined at "+d.place())
	case len(b.bound)+len(d.steps) > MaxSteps:
		if !slices.ContainsFunc(b.Problems, func(p model.Problem) bool { return p.Kind == model.TooManySteps }) {
			reason := fmt.Sprintf("this step would give its scenario over %d steps", MaxSteps)
			b.Fault(step.Line, reason, "").Kind = model.TooManySteps
		}
		return false
	}
	return len(b.Problems) == known
}

var (
	// placeholder matches <name>, with the letter before it that marks a type such as array<int>.
	placeholder = regexp.MustCompile(`(\pL?)<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>`)
	// headerPlaceholder is placeholder for a Rule with a Table: line, since a header may hold anything.
	headerPlaceholder = regexp.MustCompile(`(\pL?)<([^<>\s](?:[^<>]*[^<>\s])?)>`)
)

// checkPlaceholders reports a step's unbound placeholders, and whether it is filled well enough to be identified.
func (b *binder) checkPlaceholders(step writtenStep, in scope) bool {
	if in.call != nil {
		unknown := b.unfilled(strings.Join(slices.Concat(step.Table...), "\n")+"\n"+step.Text, in.names)
		for _, name := range unknown {
			b.Fault(in.call.Line, "unbound placeholder <"+name+">", onlyParameters)
		}
		return len(unknown) == 0
	}
	for i, row := range step.Table {
		b.checkFilled(strings.Join(row, " | "), LineOf(step.node.DataTable.Rows[i].Location), in.names)
	}
	// A doc string is code, where <vector> is no placeholder. It is taken for one
	// only when it misspells a name that the scenario uses nowhere else.
	if doc := step.node.DocString; doc != nil && len(in.names) > 0 {
		last := min(len(b.Lines), b.t.Lines[len(b.t.Lines)-1].Last)
		scenario := strings.Join(b.Lines[b.t.TitleLine:last], "\n")
		for i, line := range strings.Split(doc.Content, "\n") {
			for _, match := range placeholder.FindAllStringSubmatch(line, -1) {
				if meant := suggest.Misspelt(match[2], in.names); meant != "" && !strings.Contains(scenario, "<"+meant+">") {
					b.reportUnfilled(match[2], LineOf(doc.Location)+1+i, in.names)
				}
			}
		}
	}
	return b.checkFilled(step.node.Text, step.Line, in.names)
}

// checkFilled reports the placeholders in a text that no column fills, and whether it is free of them.
func (b *binder) checkFilled(text string, line int, columns []string) bool {
	unknown := b.unfilled(text, columns)
	for _, name := range unknown {
		b.reportUnfilled(name, line, columns)
	}
	return len(unknown) == 0
}

// unfilled lists the placeholders in a text that are none of some names.
func (b *binder) unfilled(text string, names []string) (unknown []string) {
	if !strings.Contains(text, "<") {
		return nil
	}
	pattern := placeholder
	if b.t.Rule.Table != nil {
		pattern = headerPlaceholder
	}
	for _, name := range names {
		text = strings.ReplaceAll(text, "<"+name+">", " ")
	}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		name := match[2]
		if isType := match[1] != "" && suggest.Misspelt(name, names) == ""; !isType && !b.mayPrint("<"+name+">") {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// mayPrint reports whether text may be one of the page's own placeholders, which a scenario replaces.
func (b *binder) mayPrint(text string) bool {
	return b.t.Rule.Block != nil && (b.code == nil || strings.Contains(*b.code, text))
}

func (b *binder) reportUnfilled(name string, line int, columns []string) {
	advice := "no Examples table reaches this step"
	if len(columns) > 0 {
		advice = "the columns of Examples are: " + strings.Join(columns, ", ")
	}
	b.Fault(line, "unbound placeholder <"+name+">", suggest.WithOddity(name, advice))
}
