package feature

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/suggest"

	messages "github.com/cucumber/messages/go/v34"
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

// descriptionLine is a line of a description. Prose has no label.
type descriptionLine struct {
	line        int
	label, text string
}

// description places the lines of the description under a keyword. Gherkin keeps only their text.
func (r *reader) description(keyword *messages.Location, description string) []descriptionLine {
	var lines []descriptionLine
	line := lineOf(keyword)
	for text := range strings.Lines(description) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		line = r.nextLine(line)
		next := descriptionLine{line: line, text: text}
		for _, label := range labels {
			if rest, ok := strings.CutPrefix(text, label); ok {
				next.label, next.text = label, strings.TrimSpace(rest)
			}
		}
		lines = append(lines, next)
	}
	return lines
}

// featureDescription reads the Feature's Docs: line. The rest is prose, unless it is
// plainly a Rule, scenario or step that a mistyped keyword has swallowed.
func (r *reader) featureDescription(node *messages.Feature) *Label {
	var link *Label
	var strays []descriptionLine
	lines := r.description(node.Location, node.Description)
	for i, l := range lines {
		slip := ""
		if l.label == "" {
			slip = r.titleSlip(l.text)
		}
		switch {
		case l.label == DocsLabel:
			link = r.addLink(l, link)
		case r.isRuleText(l),
			slip != "" && i+1 < len(lines) && r.isRuleText(lines[i+1]),
			slip == DocsLabel && strings.Contains(l.text, ".md"):
			strays = append(strays, l)
		}
	}
	r.reportStrays(strays, "it belongs under a Rule")
	return link
}

// isRuleText reports whether a line can only be meant for a Rule or scenario.
func (r *reader) isRuleText(l descriptionLine) bool {
	_, notPosition := strconv.Atoi(l.text)
	return l.label == QuoteLabel || l.label == BlockLabel || l.label == VersionsLabel && isLimit(l.text) ||
		l.label == TableLabel && notPosition == nil ||
		r.isStep(l.text)
}

// refuseDescription reports the text under a keyword that takes none.
func (r *reader) refuseDescription(keyword *messages.Location, description string) {
	r.reportStrays(r.description(keyword, description), "explanations go in the Feature's description, or in a # comment")
}

// reportStrays reports the first line that does not belong, and any later one with a
// mistyped keyword of its own. The others are most often swallowed by the first.
func (r *reader) reportStrays(strays []descriptionLine, advice string) {
	for i, l := range strays {
		text := strings.TrimSpace(r.lines[min(l.line, len(r.lines))-1])
		if hint := r.keywordHint(text); hint != "" {
			r.fault(l.line, fmt.Sprintf("mistyped keyword in %q", suggest.Clip(text, 80)), suggest.WithOddity(text, hint))
		} else if i == 0 {
			r.fault(l.line, fmt.Sprintf("unexpected text %q", suggest.Clip(text, 80)), suggest.WithOddity(text, advice))
		}
	}
}

// isStep reports whether text is a step keyword and a phrase of the vocabulary.
func (r *reader) isStep(text string) bool {
	return slices.ContainsFunc(r.dialect.StepKeywords(), func(keyword string) bool {
		rest, ok := strings.CutPrefix(text, keyword)
		rest = strings.TrimSpace(rest)
		return ok && len(r.phrases.Matching(rest))+len(r.own.matching(rest)) > 0
	})
}

// titleSlip gives the keyword, with its colon, that a line seems meant to open with.
func (r *reader) titleSlip(text string) string {
	d := r.dialect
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
func (r *reader) keywordHint(text string) string {
	if meant := r.titleSlip(text); meant != "" {
		return suggest.DidYouMean(meant)
	}
	var keywords []string
	for _, keyword := range r.dialect.StepKeywords() {
		if keyword = strings.TrimSpace(keyword); keyword != "*" {
			keywords = append(keywords, keyword)
		}
	}
	word, rest, _ := strings.Cut(text, " ")
	// "The" is one letter from "Then", but prose all the same unless a step follows it.
	if word == "The" && len(r.phrases.Matching(rest)) == 0 {
		return ""
	}
	return suggest.DidYouMean(suggest.Misspelt(word, keywords))
}

// addLink records a Docs: line, unless its description already has one.
func (r *reader) addLink(l descriptionLine, earlier *Label) *Label {
	link := r.only(l, earlier, "give each Rule its own Docs: line")
	if earlier == nil {
		r.Links = append(r.Links, link)
	}
	return link
}
