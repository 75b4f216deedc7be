// Package feature reads Gherkin into Rules, with their quotes and scenarios. It knows
// nothing of pages: what a scenario needs from one is passed to [Template.Bind].
//
// Reading never stops at a fault. Each is a problem at its line, and the rest is still read.
package feature

import (
	"bufio"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

// MaxLineLength is the longest line, in bytes, that the Gherkin scanner takes with any line ending.
const MaxLineLength = bufio.MaxScanTokenSize - 2

// File is one feature file.
type File struct {
	Path   string // from the working directory
	Source string
	// Lines are those of Source, without the odd spaces that would confuse Gherkin. They are what godog gets.
	Lines   []string
	Node    *messages.Feature // nil if nothing could be read
	Dialect *gherkin.Dialect
	// FirstRuleLine is where its first Rule begins, with its tags. It is 0 if there is none.
	FirstRuleLine int
	Rules         []*Rule     // those that claim something or, with an open Book, all
	Links         []*Label    // its Docs: lines
	Definitions   Definitions // the steps that it defines for every feature
	Tags          []string
	Problems      []model.Problem

	book *Book
	own  *Own // those that its scenarios can use
	// garbled is set after a syntax error, when the shape of scenarios cannot be trusted.
	garbled bool
	// equivalents are the "# equivalent:" comments, by the line below.
	equivalents map[int]*equivalent
	steps       map[string]*messages.Step     // by id
	pickles     map[string][]*messages.Pickle // by their scenario's id
}

// Lines is lines of a feature file, both ends included.
type Lines struct{ First, Last int }

// Holds reports whether a line is among them.
func (l Lines) Holds(line int) bool { return l.First <= line && line <= l.Last }

// Parse reads a feature's decoded text, given the steps that all features define. The path is only for its problems.
func Parse(path, source string, book *Book, own *Own) *File {
	f := &File{
		Path: path, Source: source, Lines: normalize(strings.Split(source, "\n")), book: book, own: own,
		Dialect: gherkin.DialectsBuiltin().GetDialect(gherkin.DefaultDialect),
	}
	if document := f.parse(); f.Node != nil {
		f.compile(document)
		f.readEquivalents(document.Comments)
		f.readFeature()
	}
	return f
}

// Fault adds a problem at a line of the file. The result points into Problems until the next is added.
func (f *File) Fault(line int, reason, detail string) *model.Problem {
	f.Problems = append(f.Problems, model.Problem{Path: f.Path, Line: line, Reason: reason, Detail: detail})
	return &f.Problems[len(f.Problems)-1]
}

// parse gives as much of the document as could be read.
func (f *File) parse() (document *messages.GherkinDocument) {
	for i, line := range f.Lines {
		if len(line) > MaxLineLength {
			f.Fault(i+1, fmt.Sprintf("line is %d bytes long, and Gherkin takes at most %d", len(line), MaxLineLength), "")
		}
	}
	if len(f.Problems) == 0 {
		var err error
		text := strings.NewReader(strings.Join(f.Lines, "\n"))
		document, err = gherkin.ParseGherkinDocument(text, (&messages.Incrementing{}).NewId)
		if document != nil && document.Feature != nil {
			f.Node, f.Dialect = document.Feature, gherkin.DialectsBuiltin().GetDialect(document.Feature.Language)
		}
		if f.garbled = err != nil; f.garbled {
			f.reportSyntax(err)
		} else if f.Node == nil {
			f.Fault(1, "file has no Feature", "write one, or delete the file")
		}
	}
	for i := range f.Problems {
		f.Problems[i].Kind = model.SyntaxError
	}
	return document
}

// The parser's errors are not exported, so their text is all there is.
var syntaxError = regexp.MustCompile(`(?m)^\((\d+):\d+\): (.*)$`)

// reportSyntax reports the parser's errors, without those that only follow from the one before.
func (f *File) reportSyntax(err error) {
	previous := 0
	for _, match := range syntaxError.FindAllStringSubmatch(err.Error(), -1) {
		line, _ := strconv.Atoi(match[1])
		line = max(1, min(line, strings.Count(strings.TrimSuffix(f.Source, "\n"), "\n")+1))
		text, message := strings.TrimSpace(f.Lines[line-1]), match[2]
		switch {
		case strings.HasPrefix(message, "unexpected end of file") && strings.Contains(message, "#DocStringSeparator, #Other"):
			f.Fault(line, "syntax error: a doc string is never closed", "")
		case strings.HasPrefix(message, "unexpected end of file"):
			f.Fault(line, "syntax error: unexpected end of file", "")
		case !strings.HasPrefix(message, "expected: "):
			f.Fault(line, "syntax error: "+strings.ToLower(message[:1])+message[1:], "")
		case f.keywordHint(text) != "" || previous == 0 || f.Node != nil && line > f.nextLine(previous):
			expected, _, _ := strings.Cut(message, ", got '")
			hint := cmp.Or(f.keywordHint(text), tokenNames.Replace(expected))
			f.Fault(line, fmt.Sprintf("syntax error: unexpected %q", suggest.Clip(text, 80)), suggest.WithOddity(text, hint))
		}
		previous = line
	}
	if previous == 0 {
		f.Fault(1, "syntax error: "+err.Error(), "")
	}
}

var tokenNames = strings.NewReplacer(
	"#EOF, ", "", "#Language, ", "", ", #Comment", "", ", #Empty", "",
	"#TableRow", "a table row", "#DocStringSeparator", "a doc string", "#StepLine", "a step", "#TagLine", "a tag",
	"#FeatureLine", "Feature:", "#RuleLine", "Rule:", "#ScenarioLine", "Scenario:", "#ExamplesLine", "Examples:",
	"#BackgroundLine", "Background:",
)

// nextLine gives the first line after another that is neither blank nor a comment.
func (f *File) nextLine(line int) int {
	line++
	for line <= len(f.Lines) && (strings.TrimSpace(f.Lines[line-1]) == "" || f.IsComment(line)) {
		line++
	}
	return line
}

// IsComment reports whether a line is a comment.
func (f *File) IsComment(line int) bool {
	return strings.HasPrefix(strings.TrimLeft(f.Lines[line-1], " \t"), "#")
}

// compile expands the outlines as godog would.
func (f *File) compile(document *messages.GherkinDocument) {
	f.steps, f.pickles = map[string]*messages.Step{}, map[string][]*messages.Pickle{}
	for _, child := range f.Node.Children {
		dropRaggedRows(child.Scenario)
		if child.Rule != nil {
			for _, child := range child.Rule.Children {
				dropRaggedRows(child.Scenario)
			}
		}
	}
	for _, pickle := range gherkin.Pickles(*document, f.Path, func() string { return "" }) {
		f.pickles[pickle.AstNodeIds[0]] = append(f.pickles[pickle.AstNodeIds[0]], pickle)
	}
}

// dropRaggedRows removes Examples rows that the parser has reported, and on which Pickles would panic.
func dropRaggedRows(scenario *messages.Scenario) {
	if scenario == nil {
		return
	}
	for _, examples := range scenario.Examples {
		examples.TableBody = slices.DeleteFunc(examples.TableBody, func(row *messages.TableRow) bool {
			return len(row.Cells) != len(examples.TableHeader.Cells)
		})
	}
}

func (f *File) readFeature() {
	f.checkTags(f.Node.Tags, false)
	link, defines := f.readFeatureDescription(), hasTag(f.Node.Tags, StepsTag)
	hasRule := slices.ContainsFunc(f.Node.Children, func(child *messages.FeatureChild) bool { return child.Rule != nil })
	for _, child := range f.Node.Children {
		switch {
		case child.Rule != nil:
			f.readRule(child.Rule, link)
		case child.Background != nil:
			if defines && !hasRule {
				f.Fault(LineOf(child.Background.Location), "a Background is no part of a step's definition",
					"define its steps as a step, and use that in the others")
			}
			f.readBackground(child.Background)
		case defines:
			for _, d := range f.readDefinition(child.Scenario) {
				f.Definitions = append(f.Definitions, d)
				f.checkDefinition(d, f.own)
			}
		default:
			if !f.garbled {
				f.Fault(LineOf(child.Scenario.Location), "scenario is outside a claim",
					"put it under a Rule that quotes the page or, if it defines a step, tag the Feature "+StepsTag)
			}
			rule := &Rule{Link: link, file: f}
			f.readScenario(child.Scenario, rule)
			f.addUnclaimed(rule)
		}
	}
	f.checkEquivalents()
	if len(f.Rules)+len(f.Definitions)+len(f.Problems) == 0 {
		f.Fault(LineOf(f.Node.Location), "feature has no claim", "add a Rule that quotes the page")
	}
}

// addUnclaimed takes scenarios that belong to no claim. A user's own suite runs them. The command never binds them,
// so their steps are checked here.
func (f *File) addUnclaimed(rule *Rule) {
	if f.book.Open {
		f.Rules = append(f.Rules, rule)
		return
	}
	for _, t := range rule.Templates {
		_, problems := t.Bind(t.Cells, nil)
		f.Problems = append(f.Problems, problems...)
	}
}

// LineOf gives the line of a place in Gherkin.
func LineOf(location *messages.Location) int { return int(location.Line) }

// FirstLine gives the line of the first of a keyword's tags, or else the keyword's own.
func FirstLine(tags []*messages.Tag, keywordLine int) int {
	if len(tags) > 0 {
		return LineOf(tags[0].Location)
	}
	return keywordLine
}

// CellsOf gives the texts of a row's cells. A row that is not there has none.
func CellsOf(row *messages.TableRow) (cells []string) {
	if row == nil {
		return nil
	}
	cells = make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		cells[i] = cell.Value
	}
	return cells
}

func hasTag(tags []*messages.Tag, name string) bool {
	return slices.ContainsFunc(tags, func(tag *messages.Tag) bool { return tag.Name == name })
}

// linesOf gives the lines of a step with its table or doc string.
func linesOf(step *messages.Step) Lines {
	lines := Lines{LineOf(step.Location), LineOf(step.Location)}
	if table := step.DataTable; table != nil {
		lines.Last = LineOf(table.Rows[len(table.Rows)-1].Location)
	}
	if doc := step.DocString; doc != nil {
		lines.Last = max(lines.Last, LineOf(doc.Location)+strings.Count(doc.Content, "\n")+1+min(1, len(doc.Content)))
	}
	return lines
}
