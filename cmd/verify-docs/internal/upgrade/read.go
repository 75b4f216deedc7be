package upgrade

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
)

const meansLabel = "Means:"

// file is a feature in the old format, or in today's.
type file struct {
	upgrade            *upgrade
	name, path, source string
	// lines are as written, but that each table is one that Gherkin takes. tidied are as the parser saw them.
	lines, tidied []string
	node          *messages.Feature
	dialect       *gherkin.Dialect
	description   []label
	// head is all above the Feature's first child.
	head        feature.Lines
	background  background
	definitions []*definition
	rules       []*rule

	// wantsSamples is true if its definitions are to get Examples, without which Cucumber leaves their names unfilled.
	wantsSamples bool
	draft        []line
	// faults are why it cannot be upgraded.
	faults []model.Problem
}

// rule is a Rule, with what its page gives it and what it becomes.
type rule struct {
	file        *file
	node        *messages.Rule
	head        feature.Lines // all above its first child
	lines       feature.Lines
	description []label
	background  background
	scenarios   []*scenario

	claims []*claim
	// marked is true if the page fills its names, or if it has a Means: line.
	marked bool
	form   form
	// refusedList is true once the checker has refused one of its titles, which may be for a list in it.
	refusedList bool
	drafts      int
	// parts are the Rules that take its place. It has none if it stays as it is.
	parts []*part
}

// The lines of a Background, scenario or Rule go from the comments directly above it to the next one's.
type background struct {
	*messages.Background // nil if there is none
	lines                feature.Lines
}

type scenario struct {
	*messages.Scenario
	lines feature.Lines
}

func (b background) steps() []*messages.Step {
	if b.Background == nil {
		return nil
	}
	return b.Steps
}

// label is a line of a description. Prose has no name.
type label struct {
	line       int
	name, text string
}

func named(labels []label, name string) []label {
	return slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.name != name })
}

func lineOf(location *messages.Location) int { return int(location.Line) }

func (f *file) refuse(line int, reason, detail string) {
	problem := model.Problem{Path: f.path, Line: line, Reason: reason, Detail: detail}
	if !slices.Contains(f.faults, problem) {
		f.faults = append(f.faults, problem)
	}
}

// The parser's errors are not exported, so their text is all there is.
var syntaxError = regexp.MustCompile(`\((\d+):\d+\): (.*)`)

// parse reads the file's Gherkin, and reports whether it is sound.
func (f *file) parse() bool {
	f.lines = strings.Split(f.source, "\n")
	f.tidied = feature.Parse("", strings.Join(f.lines, "\n"), feature.NewBook(nil), nil).Lines
	f.padRows()
	text := strings.NewReader(strings.Join(f.tidied, "\n"))
	document, err := gherkin.ParseGherkinDocument(text, (&messages.Incrementing{}).NewId)
	if err == nil && document.Feature == nil {
		err = errors.New("the file has no Feature")
	}
	if err != nil {
		line, reason := 1, err.Error()
		if match := syntaxError.FindStringSubmatch(reason); match != nil {
			line, _ = strconv.Atoi(match[1])
			reason = match[2]
		}
		if _, got, ok := strings.Cut(reason, ", got "); ok {
			reason = fmt.Sprintf("unexpected %q", strings.Trim(got, "' \t"))
		}
		f.refuse(min(line, len(f.lines)), "syntax error: "+reason, "")
		return false
	}
	f.node, f.dialect = document.Feature, gherkin.DialectsBuiltin().GetDialect(document.Feature.Language)
	f.description = f.labels(f.node.Location, f.node.Description)
	f.divide()
	return true
}

// divide gives each line of the file to one of its parts.
func (f *file) divide() {
	last := len(f.lines)
	if f.lines[last-1] == "" {
		last--
	}
	take := func(tags []*messages.Tag, keyword *messages.Location) feature.Lines {
		lines := feature.Lines{First: lineOf(keyword), Last: last}
		if len(tags) > 0 {
			lines.First = lineOf(tags[0].Location)
		}
		for f.isComment(lines.First - 1) {
			lines.First--
		}
		last = lines.First - 1
		return lines
	}
	for _, child := range slices.Backward(f.node.Children) {
		switch {
		case child.Background != nil:
			f.background = background{child.Background, take(nil, child.Background.Location)}
		case child.Scenario != nil:
			lines := take(child.Scenario.Tags, child.Scenario.Location)
			f.definitions = slices.Insert(f.definitions, 0, newDefinition(scenario{child.Scenario, lines}))
		default:
			r := &rule{file: f, node: child.Rule, description: f.labels(child.Rule.Location, child.Rule.Description)}
			r.lines.Last = last
			for _, child := range slices.Backward(r.node.Children) {
				if s := child.Scenario; s != nil {
					r.scenarios = slices.Insert(r.scenarios, 0, &scenario{s, take(s.Tags, s.Location)})
				} else {
					r.background = background{child.Background, take(nil, child.Background.Location)}
				}
			}
			r.head = take(r.node.Tags, r.node.Location)
			r.lines.First, f.rules = r.head.First, slices.Insert(f.rules, 0, r)
		}
	}
	f.head = feature.Lines{First: 1, Last: last}
}

func (f *file) isComment(line int) bool {
	return line > 0 && strings.HasPrefix(strings.TrimSpace(f.tidied[line-1]), "#")
}

func (f *file) isBlank(line int) bool { return strings.TrimSpace(f.tidied[line-1]) == "" }

var labelled = regexp.MustCompile(`^(?:>|(?:Docs|Block|Table|Means|Unbound|Reason|Observed|Versions):)`)

// labels places the lines of the description under a keyword. Gherkin keeps only their text.
func (f *file) labels(keyword *messages.Location, description string) (labels []label) {
	line := lineOf(keyword)
	for text := range strings.Lines(description) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		for line++; f.isBlank(line) || f.isComment(line); {
			line++
		}
		name := labelled.FindString(text)
		labels = append(labels, label{line, name, strings.TrimSpace(text[len(name):])})
	}
	return labels
}

// meansLines are the Means: lines of a description. Under a Feature, prose may begin alike.
func meansLines(description []label) []label {
	return slices.DeleteFunc(named(description, meansLabel), func(l label) bool { return !strings.HasPrefix(l.text, "<") })
}

var onlyName = regexp.MustCompile(`^<[^<>|]+>$`)

// padRows gives a row that is one <name> an empty second cell if its table has rows of two, because Gherkin refuses
// a table whose rows differ in length.
func (f *file) padRows() {
	var whole []int
	var fence, above string
	pair := "" // a row of two cells
	for i, line := range append(slices.Clone(f.tidied), "end") {
		switch line = strings.TrimSpace(line); {
		case fence != "":
			if strings.HasPrefix(line, fence) {
				fence = ""
			}
		case line == "" || line[0] == '#':
		case line[0] == '|' && onlyName.MatchString(strings.Trim(line, "| \t")) && strings.Count(line, "|") == 2:
			whole = append(whole, i)
		case line[0] == '|':
			if strings.Count(line, "|")-strings.Count(line, `\|`) == 3 {
				pair = line
			}
		default:
			for _, row := range whole {
				if pair != "" && !strings.HasPrefix(above, "Examples") {
					f.tidied[row] = padded(f.tidied[row], pair)
					f.lines[row] = f.tidied[row]
				}
			}
			whole, pair, above = nil, "", line
			if strings.HasPrefix(line, `"""`) || strings.HasPrefix(line, "```") {
				fence = line[:3]
			}
		}
	}
}

// padded lines a row of one cell up with a row of two.
func padded(row, pair string) string {
	cells := strings.Split(pair, "|")
	return fmt.Sprintf("%s|%-*s|%*s|", feature.Indent(row), len(cells[1]), " "+strings.Trim(row, "| \t")+" ", len(cells[2]), "")
}
