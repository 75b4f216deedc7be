package feature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
	"verifydocs/internal/versions"
)

// The labels that a description's lines can have.
const (
	DocsLabel     = "Docs:"
	BlockLabel    = "Block:"
	ReasonLabel   = "Reason:"
	TableLabel    = "Table:"
	UnboundLabel  = "Unbound:"
	ObservedLabel = "Observed:"
	VersionsLabel = "Versions:"
	QuoteLabel    = ">"
)

var labels = []string{
	DocsLabel, BlockLabel, TableLabel, UnboundLabel, ReasonLabel, ObservedLabel, VersionsLabel, QuoteLabel,
}

// Label is a line of a description, such as "Block: 2".
type Label struct {
	Line int
	Name string // one of the labels, or empty for prose
	Text string // after the name
}

const proseAdvice = "explanations go in the Feature's description, or in a # comment"

// Description places the lines of the description under a keyword. Gherkin keeps only their text.
func (f *File) Description(keyword *messages.Location, description string) []Label {
	var lines []Label
	line := LineOf(keyword)
	for text := range strings.Lines(description) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		line = f.nextLine(line)
		next := Label{Line: line, Text: text}
		for _, label := range labels {
			if rest, ok := strings.CutPrefix(text, label); ok {
				next.Name, next.Text = label, strings.TrimSpace(rest)
			}
		}
		lines = append(lines, next)
	}
	return lines
}

// readFeatureDescription reads the Feature's Docs: line. The rest is prose, unless it is
// plainly a Rule, scenario or step that a mistyped keyword has swallowed.
func (f *File) readFeatureDescription() *Label {
	var link *Label
	var strays []Label
	lines := f.Description(f.Node.Location, f.Node.Description)
	for i, l := range lines {
		slip := ""
		if l.Name == "" {
			slip = f.titleSlip(l.Text)
		}
		switch {
		case l.Name == DocsLabel:
			link = f.addLink(l, link)
		case f.isRuleText(l),
			slip != "" && i+1 < len(lines) && f.isRuleText(lines[i+1]),
			slip == DocsLabel && strings.Contains(l.Text, ".md"):
			strays = append(strays, l)
		}
	}
	f.reportStrays(strays, "it belongs under a Rule")
	return link
}

// isRuleText reports whether a line can only be meant for a Rule or scenario.
func (f *File) isRuleText(l Label) bool {
	_, notPosition := strconv.Atoi(l.Text)
	return l.Name == QuoteLabel || l.Name == BlockLabel || l.Name == VersionsLabel && isLimit(l.Text) ||
		l.Name == TableLabel && notPosition == nil ||
		f.isStep(l.Text)
}

// refuseDescription reports the text under a keyword that takes none.
func (f *File) refuseDescription(keyword *messages.Location, description string) {
	f.reportStrays(f.Description(keyword, description), proseAdvice)
}

// reportStrays reports the first line that does not belong, and any later one with a
// mistyped keyword of its own. The others are most often swallowed by the first.
func (f *File) reportStrays(strays []Label, advice string) {
	for i, l := range strays {
		text := strings.TrimSpace(f.Lines[min(l.Line, len(f.Lines))-1])
		reason, hint, kind := "unexpected text", f.keywordHint(text), model.ProblemKind("")
		if hint != "" {
			reason = "mistyped keyword in"
		}
		if f.book.Open && f.changesRun(text) { // a user's own suite may have any other prose
			kind = model.SyntaxError
		}
		if i == 0 || hint != "" || kind != "" {
			reason = fmt.Sprintf("%s %q", reason, suggest.Clip(text, 80))
			f.Fault(l.Line, reason, suggest.WithOddity(text, cmp.Or(hint, advice))).Kind = kind
		}
	}
}

// changesRun reports whether a line that was taken for prose is plainly a step or a Versions: line.
func (f *File) changesRun(text string) bool {
	word, rest, _ := strings.Cut(text, " ")
	isVersions := word == VersionsLabel || f.titleSlip(text) == VersionsLabel
	return isVersions && isLimit(rest) || f.isStep(text) || f.keywordHint(text) != "" && f.knows(rest, f.own)
}

// isStep reports whether text is a step keyword and a phrase of the vocabulary.
func (f *File) isStep(text string) bool {
	return slices.ContainsFunc(f.Dialect.StepKeywords(), func(keyword string) bool {
		rest, ok := strings.CutPrefix(text, keyword)
		rest = strings.TrimSpace(rest)
		return ok && f.knows(rest, f.own)
	})
}

// titleSlip gives the keyword, with its colon, that a line seems meant to open with.
func (f *File) titleSlip(text string) string {
	d := f.Dialect
	keywords := slices.Concat(d.FeatureKeywords(), d.RuleKeywords(), d.BackgroundKeywords(), d.ScenarioKeywords(),
		d.ScenarioOutlineKeywords(), d.ExamplesKeywords(),
		[]string{"Docs", "Block", "Table", "Unbound", "Reason", "Observed", "Versions"})
	word, _, hasColon := strings.Cut(text, ":")
	if hasColon {
		if meant := suggest.Misspelt(word, keywords); meant != "" {
			return meant + ":"
		}
	}
	meant := ""
	for _, keyword := range keywords {
		if strings.HasPrefix(text, keyword+":") {
			return ""
		}
		if strings.HasPrefix(text+" ", keyword+" ") {
			meant = keyword + ":"
		}
	}
	return meant
}

// keywordHint suggests the keyword that a line has mistyped, if it has.
func (f *File) keywordHint(text string) string {
	if meant := f.titleSlip(text); meant != "" {
		return suggest.DidYouMean(meant)
	}
	var keywords []string
	for _, keyword := range f.Dialect.StepKeywords() {
		if keyword = strings.TrimSpace(keyword); keyword != "*" {
			keywords = append(keywords, keyword)
		}
	}
	word, rest, _ := strings.Cut(text, " ")
	// "The" is one letter from "Then", but prose all the same unless a step follows it.
	if word == "The" && len(f.book.matching(rest)) == 0 {
		return ""
	}
	return suggest.DidYouMean(suggest.Misspelt(word, keywords))
}

// addLink records a Docs: line, unless its description already has one.
func (f *File) addLink(l Label, earlier *Label) *Label {
	link := f.only(l, earlier, "give each Rule its own Docs: line")
	if earlier == nil {
		f.Links = append(f.Links, link)
	}
	return link
}

// only takes a line of which a description may have one.
func (f *File) only(l Label, earlier *Label, advice string) *Label {
	if earlier != nil {
		f.Fault(l.Line, "second "+l.Name+" line", advice)
		return earlier
	}
	return &l
}

// isLimit tells a Versions: line from prose that begins alike.
func isLimit(text string) bool {
	_, err := versions.ParseLimit(text)
	return err == nil || strings.Contains(text, "<")
}

// equivalent is a comment that says why changing the line below it cannot fail the scenario.
type equivalent struct {
	line   int
	reason string
	used   bool
}

var equivalentComment = regexp.MustCompile(`(?i)^\s*#\s*equivalent\s*:(.*)$`)

// readEquivalents notes each such comment, with the comment lines that continue it.
func (f *File) readEquivalents(comments []*messages.Comment) {
	f.equivalents = map[int]*equivalent{}
	for _, comment := range comments {
		line := LineOf(comment.Location)
		note, text := f.equivalents[line], strings.TrimLeft(comment.Text, " \t#")
		if match := equivalentComment.FindStringSubmatch(comment.Text); match != nil {
			if note == nil {
				note = &equivalent{line: line}
			}
			text = match[1]
		}
		if note != nil {
			note.reason = strings.TrimSpace(note.reason + " " + strings.TrimSpace(text))
			delete(f.equivalents, line)
			f.equivalents[line+1] = note
		}
	}
}

func (f *File) equivalentAt(at *messages.Location) string {
	if note := f.equivalents[LineOf(at)]; note != nil {
		return note.reason
	}
	return ""
}

func (f *File) checkEquivalents() {
	for _, note := range f.equivalents {
		if note.reason == "" {
			f.Fault(note.line, "# equivalent: comment gives no reason", "")
		} else if !note.used && !f.garbled {
			f.Fault(note.line, "# equivalent: comment is not directly above a step or a row of a step's table", "")
		}
	}
}
