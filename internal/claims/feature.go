package claims

import (
	"bufio"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/markdown"
	"verifydocs/internal/results"
)

// maxLineLength is the longest line, in bytes, that the Gherkin scanner takes with any line ending.
const maxLineLength = bufio.MaxScanTokenSize - 2

// feature is one feature file, and all that was found in it.
type feature struct {
	name, path string
	regular    bool // as its directory lists it
	source     string
	titleLine  int
	claims     []*Claim
	links      []*docsLink
	tags       []string
	problems   []results.Problem
	fixes      []*fix
}

// reader holds what is needed only while a feature loads.
type reader struct {
	*feature
	lines   []string
	dialect *gherkin.Dialect
	phrases *phrasebook
	// garbled is set after a syntax error, when the shape of scenarios cannot be trusted.
	garbled bool
	// equivalents are the reasons in "# equivalent:" comments, by the line below.
	equivalents map[int]*equivalent
	steps       map[string]*messages.Step
	pickles     map[string][]*messages.Pickle // by scenario id
}

func (f *feature) fault(line int, reason, detail string) *results.Problem {
	f.problems = append(f.problems, results.Problem{Path: f.path, Line: line, Reason: reason, Detail: detail})
	return &f.problems[len(f.problems)-1]
}

func lineOf(location *messages.Location) int { return int(location.Line) }

func (f *feature) load(features Source, pages *library, phrases *phrasebook) {
	read := features.read
	if f.regular {
		read = features.readRegular
	}
	content, err := read(f.name)
	if err != nil {
		f.fault(1, "feature "+err.Error(), "")
		return
	}
	f.source = markdown.Decode(content)
	r := &reader{
		feature: f, lines: strings.Split(f.source, "\n"), phrases: phrases,
		dialect: gherkin.DialectsBuiltin().GetDialect(gherkin.DefaultDialect),
	}
	if document := r.parse(); document != nil {
		r.readFeature(document, pages)
	}
}

// parse gives as much of the document as could be read, or nil.
func (r *reader) parse() *messages.GherkinDocument {
	for i, line := range r.lines {
		if len(line) > maxLineLength {
			r.fault(i+1, fmt.Sprintf("line is %d bytes long, and Gherkin takes at most %d", len(line), maxLineLength), "")
		}
	}
	if len(r.problems) > 0 {
		return nil
	}
	document, err := gherkin.ParseGherkinDocument(strings.NewReader(r.source), (&messages.Incrementing{}).NewId)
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
		line = max(1, min(line, strings.Count(strings.TrimSuffix(r.source, "\n"), "\n")+1))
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
			r.fault(line, fmt.Sprintf("syntax error: unexpected %q", clip(text, 80)), hint)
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

// readFeature builds the claims, and resolves them before their scenarios, which may depend on a block.
func (r *reader) readFeature(document *messages.GherkinDocument, pages *library) {
	node := document.Feature
	r.titleLine = lineOf(node.Location)
	r.index(document)
	r.checkTags(node.Tags, false)
	shared := r.featureDescription(node)

	var rules []*messages.Rule
	var claims []*Claim
	for _, child := range node.Children {
		if child.Rule != nil {
			rules, claims = append(rules, child.Rule), append(claims, r.readRule(child.Rule, shared))
		}
		if child.Scenario != nil && !r.garbled {
			r.fault(lineOf(child.Scenario.Location), "scenario is outside a claim", "put it under a Rule that quotes the page")
		}
		r.readChild(child.Background, child.Scenario, &Claim{})
	}
	for _, link := range r.links {
		r.resolve(link, pages)
	}
	for i, rule := range rules {
		for _, child := range rule.Children {
			r.readChild(child.Background, child.Scenario, claims[i])
		}
		r.warnOfTodo(claims[i])
	}
	r.strayEquivalents()
	if len(r.claims) == 0 && !results.Faulty(r.problems) {
		r.fault(r.titleLine, "feature has no claim", "add a Rule that quotes the page; verify-docs draft prints some")
	}
}
