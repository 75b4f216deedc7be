package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/lists"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
)

const meansLabel = "Means:"

// file is a feature in the old format, or in today's. Its syntax tree is used, but not the Rules or the
// other faults that package feature finds, since that reads today's format.
type file struct {
	*feature.File
	repo         *repository
	name, source string
	// text is the source with its rows padded, so that Gherkin takes each table.
	text rewrite.Text
	// links are the Feature's Docs: lines, and means its Means: lines.
	links, means []feature.Label
	// extents has the lines of the Feature and of each Background, scenario and Rule, by the place of its keyword.
	// Each starts with the comments directly above it, and ends where the next starts. So the extent of a Rule or of
	// the Feature leaves out its children.
	extents     map[*messages.Location]*feature.Lines
	background  *messages.Background
	definitions []*definition
	rules       []*rule

	// wantsSamples is true if its definitions are to get sample Examples, so that Cucumber leaves no <name> unfilled.
	wantsSamples bool
	draft        []rewrite.Line
	refusals     []model.Problem
}

// rule is a Rule, with what its page gives it and what it becomes.
type rule struct {
	*messages.Rule
	file        *file
	description []feature.Label
	background  *messages.Background
	scenarios   []*messages.Scenario
	lastExtent  *feature.Lines // of its last child, or its own

	// texts is nil if it is in today's form, or if its page cannot be read.
	texts []*markedText
	// marked is true if the page fills its names, or if it has a Means: line.
	marked bool
	form   form
	// refusedList is true once the checker has refused one of its titles, which may be for a list in it.
	refusedList bool
	amendments  int
	// drafts are the Rules that take its place. It has none if it stays as it is.
	drafts []*ruleDraft
}

func (f *file) refuse(line int, reason, detail string) {
	problem := model.Problem{Path: f.Path, Line: line, Reason: reason, Detail: detail}
	if !slices.Contains(f.refusals, problem) {
		f.refusals = append(f.refusals, problem)
	}
}

func (repo *repository) readFile(read *claims.File) {
	f := &file{File: read.File, repo: repo, name: read.Name, source: read.Source, text: rewrite.Split(read.Source)}
	repo.files = append(repo.files, f)
	if f.Node != nil {
		f.padRows()
	}
	if f.source != "" { // parse again, since the guide replaces the faults of a marked file with advice to upgrade
		f.File = feature.Parse(f.Path, strings.Join(f.text, "\n")+"\n", feature.NewBook(nil), nil)
	}
	for _, p := range f.Problems {
		if p.Kind == model.SyntaxError || f.Node == nil {
			f.refuse(p.Line, p.Reason, "")
			return
		}
	}
	description := f.describe(f.Node.Location, f.Node.Description)
	f.links = named(description, feature.DocsLabel)
	// A Feature's description may have prose that begins with "Means:", but not with a <name> after it.
	isMeaning := func(l feature.Label) bool { return l.Name == meansLabel && strings.HasPrefix(l.Text, "<") }
	f.means = lists.Filter(description, isMeaning)
	f.readChildren()
	repo.definitions = append(repo.definitions, f.definitions...)
}

// readChildren lists the parts of the feature, and gives each line to one of them.
func (f *file) readChildren() {
	last := &feature.Lines{First: 1, Last: len(f.text)}
	f.extents = map[*messages.Location]*feature.Lines{f.Node.Location: last}
	open := func(keyword *messages.Location, tags []*messages.Tag) *feature.Lines {
		first := feature.FirstLine(tags, feature.LineOf(keyword))
		for f.IsComment(first - 1) {
			first--
		}
		last.Last = first - 1
		last = &feature.Lines{First: first, Last: len(f.text)}
		f.extents[keyword] = last
		return last
	}
	for _, child := range f.Node.Children {
		switch b, s := child.Background, child.Scenario; {
		case b != nil:
			f.background = b
			open(b.Location, nil)
		case s != nil:
			f.definitions = append(f.definitions, newDefinition(s))
			open(s.Location, s.Tags)
		default:
			r := &rule{Rule: child.Rule, file: f, description: f.describe(child.Rule.Location, child.Rule.Description)}
			f.rules, r.lastExtent = append(f.rules, r), open(r.Location, r.Tags)
			for _, child := range r.Children {
				if s := child.Scenario; s != nil {
					r.scenarios, r.lastExtent = append(r.scenarios, s), open(s.Location, s.Tags)
				} else {
					r.background, r.lastExtent = child.Background, open(child.Background.Location, nil)
				}
			}
		}
	}
}

// describe reads a description, in which Means: is a label too.
func (f *file) describe(keyword *messages.Location, description string) []feature.Label {
	labels := f.Description(keyword, description)
	for i, l := range labels {
		if text, isMeans := strings.CutPrefix(l.Text, meansLabel); isMeans && l.Name == "" {
			labels[i].Name, labels[i].Text = meansLabel, strings.TrimSpace(text)
		}
	}
	return labels
}

func named(labels []feature.Label, name string) []feature.Label {
	return lists.Filter(labels, func(l feature.Label) bool { return l.Name == name })
}

func (r *rule) labels(name string) []feature.Label { return named(r.description, name) }

// labelText gives the texts of the Rule's lines that have some label, one to a line.
func (r *rule) labelText(name string) string { return strings.Join(textsOf(r.labels(name)), "\n") }

func textsOf(labels []feature.Label) []string {
	return lists.Map(labels, func(l feature.Label) string { return l.Text })
}

// padRows gives a row that is one <name> an empty second cell if its table has rows of two, because Gherkin refuses
// a table whose rows differ in length.
func (f *file) padRows() {
	var steps []*messages.Step
	add := func(b *messages.Background, s *messages.Scenario) {
		if steps = append(steps, stepsOf(b)...); s != nil {
			steps = append(steps, s.Steps...)
		}
	}
	for _, child := range f.Node.Children {
		if add(child.Background, child.Scenario); child.Rule != nil {
			for _, child := range child.Rule.Children {
				add(child.Background, child.Scenario)
			}
		}
	}
	for _, step := range steps {
		pairs := lists.Filter(rowsOf(step), func(row *messages.TableRow) bool { return len(row.Cells) == 2 })
		for _, row := range rowsOf(step) {
			if len(pairs) > 0 && len(row.Cells) == 1 && feature.IsWholeRow(feature.CellsOf(row)) {
				line := feature.LineOf(row.Location)
				pair := strings.Split(f.Lines[feature.LineOf(pairs[len(pairs)-1].Location)-1], "|")
				f.text[line-1] = fmt.Sprintf("%s|%-*s|%*s|",
					feature.Indent(f.Lines[line-1]), len(pair[1]), " "+row.Cells[0].Value+" ", len(pair[2]), "")
			}
		}
	}
}

func stepsOf(b *messages.Background) []*messages.Step {
	if b == nil {
		return nil
	}
	return b.Steps
}

func rowsOf(step *messages.Step) []*messages.TableRow {
	if step.DataTable == nil {
		return nil
	}
	return step.DataTable.Rows
}

func tagNames(tags []*messages.Tag) []string {
	return lists.Map(tags, func(tag *messages.Tag) string { return tag.Name })
}
