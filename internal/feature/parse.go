package feature

import (
	"bufio"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/suggest"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
)

// MaxLineLength is the longest line, in bytes, that the Gherkin scanner takes with any line ending.
const MaxLineLength = bufio.MaxScanTokenSize - 2

// reader is the state of reading one file.
type reader struct {
	*File
	faults
	lines   []string
	dialect *gherkin.Dialect
	phrases *Book
	own     Definitions
	// garbled is set after a syntax error, when the shape of scenarios cannot be trusted.
	garbled bool
	// equivalents are the reasons in "# equivalent:" comments, by the line below.
	equivalents map[int]*equivalent
	steps       map[string]*messages.Step
	pickles     map[string][]*messages.Pickle // by scenario id
}

func lineOf(location *messages.Location) int { return int(location.Line) }

// Parse reads a feature's decoded text. The path is only for its problems.
func Parse(path, source string, phrases *Book, own Definitions) *File {
	r := &reader{
		File: &File{Path: path, Source: source}, faults: faults{path: path},
		lines: Tidy(strings.Split(source, "\n")), phrases: phrases, own: own,
		dialect: gherkin.DialectsBuiltin().GetDialect(gherkin.DefaultDialect),
	}
	if document := r.parse(); document != nil {
		r.readFeature(document)
	}
	r.Problems = r.problems
	return r.File
}

// parse gives as much of the document as could be read, or nil.
func (r *reader) parse() *messages.GherkinDocument {
	for i, line := range r.lines {
		if len(line) > MaxLineLength {
			r.fault(i+1, fmt.Sprintf("line is %d bytes long, and Gherkin takes at most %d", len(line), MaxLineLength), "")
		}
	}
	if len(r.problems) > 0 {
		return nil
	}
	text := strings.Join(r.lines, "\n")
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(text), (&messages.Incrementing{}).NewId)
	readable := document != nil && document.Feature != nil
	if readable {
		r.dialect = gherkin.DialectsBuiltin().GetDialect(document.Feature.Language)
	}
	if err != nil {
		r.garbled = true
		r.syntaxErrors(err, readable)
	} else if !readable {
		r.fault(1, "file has no Feature", "write one, or delete the file")
	}
	if !readable {
		return nil
	}
	return document
}

// The parser's errors are not exported, so their text is all there is.
var syntaxError = regexp.MustCompile(`(?m)^\((\d+):\d+\): (.*)$`)

// syntaxErrors reports the parser's errors, without those that only follow from the one before.
func (r *reader) syntaxErrors(err error, readable bool) {
	previous := 0
	for _, match := range syntaxError.FindAllStringSubmatch(err.Error(), -1) {
		line, _ := strconv.Atoi(match[1])
		line = max(1, min(line, strings.Count(strings.TrimSuffix(r.Source, "\n"), "\n")+1))
		text, message := strings.TrimSpace(r.lines[line-1]), match[2]
		switch {
		case strings.HasPrefix(message, "unexpected end of file") && strings.Contains(message, "#DocStringSeparator, #Other"):
			r.fault(line, "syntax error: a doc string is never closed", "")
		case strings.HasPrefix(message, "unexpected end of file"):
			r.fault(line, "syntax error: unexpected end of file", "")
		case !strings.HasPrefix(message, "expected: "):
			r.fault(line, "syntax error: "+strings.ToLower(message[:1])+message[1:], "")
		case r.keywordHint(text) != "" || previous == 0 || readable && line > r.nextLine(previous):
			hint := r.keywordHint(text)
			if hint == "" {
				hint = expectedTokens(message)
			}
			r.fault(line, fmt.Sprintf("syntax error: unexpected %q", suggest.Clip(text, 80)), suggest.WithOddity(text, hint))
		}
		previous = line
	}
	if previous == 0 {
		r.fault(1, "syntax error: "+err.Error(), "")
	}
}

var tokenNames = strings.NewReplacer(
	"#EOF, ", "", "#Language, ", "", ", #Comment", "", ", #Empty", "",
	"#TableRow", "a table row", "#DocStringSeparator", "a doc string", "#StepLine", "a step", "#TagLine", "a tag",
	"#FeatureLine", "Feature:", "#RuleLine", "Rule:", "#ScenarioLine", "Scenario:", "#ExamplesLine", "Examples:",
	"#BackgroundLine", "Background:",
)

func expectedTokens(message string) string {
	expected, _, _ := strings.Cut(message, ", got '")
	return tokenNames.Replace(expected)
}

// nextLine gives the first line after another that is neither blank nor a comment.
func (r *reader) nextLine(line int) int {
	for line++; line <= len(r.lines); line++ {
		if strings.TrimSpace(r.lines[line-1]) != "" && !r.isComment(line) {
			break
		}
	}
	return line
}

func (r *reader) isComment(line int) bool {
	return strings.HasPrefix(strings.TrimLeft(r.lines[line-1], " \t"), "#")
}

func (r *reader) readFeature(document *messages.GherkinDocument) {
	node := document.Feature
	r.TitleLine = lineOf(node.Location)
	r.index(document)
	r.checkTags(node.Tags, false)
	shared := r.featureDescription(node)
	for _, child := range node.Children {
		if child.Rule != nil {
			r.readRule(child.Rule, shared)
			continue
		}
		if child.Scenario != nil && hasTag(node.Tags, StepsTag) {
			for _, d := range r.readDefinition(child.Scenario) {
				r.Definitions = append(r.Definitions, d)
				r.checkDefinition(d, r.own)
			}
			continue
		}
		if child.Background != nil && hasTag(node.Tags, StepsTag) && !hasRule(node) {
			r.fault(lineOf(child.Background.Location), "a Background is no part of a step's definition",
				"define its steps as a step, and use that in the others")
		}
		if child.Scenario != nil && !r.garbled {
			r.fault(lineOf(child.Scenario.Location), "scenario is outside a claim",
				"put it under a Rule that quotes the page or, if it defines a step, tag the Feature "+StepsTag)
		}
		stray := &Rule{reader: r}
		r.readChild(child.Background, child.Scenario, stray)
		r.checkUnclaimed(stray)
	}
	r.strayEquivalents()
	if len(r.Rules)+len(r.Definitions) == 0 && len(r.problems) == 0 {
		r.fault(r.TitleLine, "feature has no claim", "add a Rule that quotes the page; verify-docs draft prints some")
	}
}

func hasRule(node *messages.Feature) bool {
	return slices.ContainsFunc(node.Children, func(child *messages.FeatureChild) bool { return child.Rule != nil })
}

// checkUnclaimed checks the steps of scenarios that belong to no claim, and so are never bound.
func (r *reader) checkUnclaimed(rule *Rule) {
	for _, t := range rule.Templates {
		_, problems := t.Bind(t.Cells, nil)
		r.problems = append(r.problems, problems...)
	}
}
