package claims

import (
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// The labels that a description's lines can have.
const (
	docsLabel   = "Docs:"
	blockLabel  = "Block:"
	reasonLabel = "Reason:"
	quoteLabel  = ">"
)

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
		for _, label := range []string{docsLabel, blockLabel, reasonLabel, quoteLabel} {
			if rest, ok := strings.CutPrefix(text, label); ok {
				next.label, next.text = label, strings.TrimSpace(rest)
			}
		}
		lines = append(lines, next)
	}
	return lines
}

// featureDescription finds the Feature's Docs: line. The rest is prose, unless it is
// plainly a Rule, scenario or step that a mistyped keyword has swallowed.
func (r *reader) featureDescription(node *messages.Feature) *docsLink {
	var link *docsLink
	var strays []descriptionLine
	lines := r.description(node.Location, node.Description)
	for i, l := range lines {
		beforeRuleText := i+1 < len(lines) && (lines[i+1].label == quoteLabel || lines[i+1].label == blockLabel)
		switch {
		case l.label == docsLabel:
			link = r.addLink(l, link)
		case l.label == quoteLabel || l.label == blockLabel || r.isStep(l.text):
			strays = append(strays, l)
		case l.label == "" && r.titleSlip(l.text) != "" && (beforeRuleText || i+1 < len(lines) && r.isStep(lines[i+1].text)):
			strays = append(strays, l)
		case l.label == "" && r.titleSlip(l.text) == docsLabel && strings.Contains(l.text, ".md"):
			strays = append(strays, l)
		}
	}
	r.reportStrays(strays, "it belongs under a Rule")
	return link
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
			r.fault(l.line, fmt.Sprintf("mistyped keyword in %q", clip(text, 80)), hint)
		} else if i == 0 {
			r.fault(l.line, fmt.Sprintf("unexpected text %q", clip(text, 80)), advice)
		}
	}
}

// isStep reports whether text is a step keyword and a phrase of the vocabulary.
func (r *reader) isStep(text string) bool {
	return slices.ContainsFunc(r.dialect.StepKeywords(), func(keyword string) bool {
		rest, ok := strings.CutPrefix(text, keyword)
		return ok && len(r.phrases.matching(strings.TrimSpace(rest))) > 0
	})
}

// titleSlip gives the keyword, with its colon, that a line seems meant to open with.
func (r *reader) titleSlip(text string) string {
	d := r.dialect
	keywords := slices.Concat(d.FeatureKeywords(), d.RuleKeywords(), d.BackgroundKeywords(), d.ScenarioKeywords(),
		d.ScenarioOutlineKeywords(), d.ExamplesKeywords(), []string{"Docs", "Block", "Reason"})
	word, _, hasColon := strings.Cut(text, ":")
	if hasColon {
		if meant := misspelt(word, keywords); meant != "" {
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
		return didYouMean(meant)
	}
	var keywords []string
	for _, keyword := range r.dialect.StepKeywords() {
		if keyword = strings.TrimSpace(keyword); keyword != "*" {
			keywords = append(keywords, keyword)
		}
	}
	word, rest, _ := strings.Cut(text, " ")
	// "The" is one letter from "Then", but prose all the same unless a step follows it.
	if word == "The" && len(r.phrases.matching(rest)) == 0 {
		return ""
	}
	return didYouMean(misspelt(word, keywords))
}
