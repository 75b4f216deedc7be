package feature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

var (
	ruleTags = []string{"@" + string(model.Exempt), "@" + string(model.Todo), "@" + string(model.KnownWrong)}
	// KnownTags mean something to the tool. A feature may have any others.
	KnownTags = append([]string{"@real-kafka", "@live"}, ruleTags...)
)

// checkTags records tags, reports slips, and gives the status that a Rule's tags set.
func (r *reader) checkTags(tags []*messages.Tag, onRule bool) (status model.Status, mistyped bool) {
	for _, tag := range tags {
		r.Tags = append(r.Tags, tag.Name)
		line := lineOf(tag.Location)
		switch meant := suggest.Misspelt(tag.Name, KnownTags); {
		case meant != "":
			r.fault(line, "unknown tag "+tag.Name, suggest.WithOddity(tag.Name, suggest.DidYouMean(meant)))
			mistyped = true
		case !slices.Contains(ruleTags, tag.Name):
		case !onRule:
			r.fault(line, tag.Name+" belongs on a Rule", "")
		case status != "" && string(status) != tag.Name[1:]:
			r.fault(line, fmt.Sprintf("a Rule cannot be both @%s and %s", status, tag.Name), "")
		default:
			status = model.Status(tag.Name[1:])
		}
	}
	return status, mistyped
}

// readRule reads a Rule, which joins the file's only if it claims something.
func (r *reader) readRule(node *messages.Rule, shared *Label) {
	line := lineOf(node.Location)
	rule := &Rule{Name: node.Name, Line: line, Lines: Lines{firstLine(node.Tags, line), line}, reader: r}
	rule.Extent, r.FirstRuleLine = Lines{rule.Lines.First, len(r.lines)}, cmp.Or(r.FirstRuleLine, rule.Lines.First)
	if n := len(r.Rules); n > 0 {
		r.Rules[n-1].Extent.Last = min(r.Rules[n-1].Extent.Last, rule.Lines.First-1)
	}
	known := len(r.problems)
	var mistyped bool
	rule.Tag, mistyped = r.checkTags(node.Tags, true)
	strays := r.ruleDescription(rule, node)
	r.reportStrays(strays, "a Rule's description holds only lines that start with "+strings.Join(labels, " ")+"\n"+
		"explanations go in the Feature's description, or in a # comment")
	hasScenario := false
	for _, child := range node.Children {
		if child.Scenario != nil && hasTag(child.Scenario.Tags, StepTag) {
			rule.Definitions = append(rule.Definitions, r.readDefinition(child.Scenario)...)
			continue
		}
		r.readChild(child.Background, child.Scenario, rule)
		hasScenario = hasScenario || child.Scenario != nil
	}
	for _, d := range rule.Definitions {
		r.checkDefinition(d, rule.own())
	}
	// A slip that is already reported explains whatever else the Rule lacks.
	explained := mistyped || len(strays) > 0 || r.garbled

	if rule.WholeSection() && rule.Tag != model.Exempt {
		if !explained {
			r.fault(line, "Rule is not a claim: it has no > quote, and no Block: or Table: line", "")
		}
		r.checkUnclaimed(rule)
		return
	}
	rule.Link = cmp.Or(rule.Link, shared)
	if rule.Link == nil && len(strays) == 0 {
		r.fault(line, "claim has no Docs: line", "add Docs: PAGE#SECTION under the Feature or the Rule")
	}
	if !explained {
		r.checkRuleShape(rule, hasScenario)
	}
	rule.Unsound = r.garbled || len(r.problems) > known
	r.Rules = append(r.Rules, rule)
}

// WholeSection reports whether the Rule names no part of its section, as only an exempt one may.
func (r *Rule) WholeSection() bool {
	return len(r.Quote.Lines) == 0 && r.Block == nil && r.Table == nil
}

// Untested reports whether the Rule's tag says that it has no scenario.
func (r *Rule) Untested() bool { return r.Tag == model.Exempt || r.Tag == model.Todo }

func firstLine(tags []*messages.Tag, keywordLine int) int {
	if len(tags) > 0 {
		return lineOf(tags[0].Location)
	}
	return keywordLine
}

// ruleDescription fills a Rule from its description, and gives the lines that do not belong there.
func (r *reader) ruleDescription(rule *Rule, node *messages.Rule) (strays []descriptionLine) {
	for _, l := range r.description(node.Location, node.Description) {
		rule.Lines.Last = l.line
		switch l.label {
		case DocsLabel:
			rule.Link = r.addLink(l, rule.Link)
		case QuoteLabel:
			rule.Quote.Lines, rule.Quote.At = append(rule.Quote.Lines, l.text), append(rule.Quote.At, l.line)
		case ReasonLabel:
			rule.Reason = strings.TrimSpace(rule.Reason + " " + l.text)
		case BlockLabel:
			rule.Block = r.only(l, rule.Block, "a Rule is about one block")
		case TableLabel:
			rule.Table = r.only(l, rule.Table, "a Rule is about one table")
		case ObservedLabel:
			rule.Pins = append(rule.Pins, Label{l.line, l.text})
		case VersionsLabel:
			rule.Versions = append(rule.Versions, Label{l.line, l.text})
		case UnboundLabel:
			rule.Excuses = r.addExcuse(rule.Excuses, l)
		default:
			strays = append(strays, l)
		}
	}
	if rule.Table != nil && len(rule.Quote.Lines) > 0 {
		r.fault(rule.Quote.At[0], "a Rule with a Table: line takes no quote",
			"each row is its own claim; give the quote another Rule")
		rule.Quote = Quote{}
	}
	return strays
}

// only takes a line of which a description may have one.
func (r *reader) only(l descriptionLine, earlier *Label, advice string) *Label {
	if earlier != nil {
		r.fault(l.line, "second "+l.label+" line", advice)
		return earlier
	}
	return &Label{l.line, l.text}
}

func (r *reader) checkRuleShape(rule *Rule, hasScenario bool) {
	tag, line := rule.Tag, rule.Line
	if (tag == model.Exempt || tag == model.KnownWrong) && rule.Reason == "" {
		r.fault(line, fmt.Sprintf("@%s claim has no Reason: line", tag), "")
	}
	if len(rule.Pins) > 0 && tag != model.KnownWrong {
		r.fault(rule.Pins[0].Line, "Observed: line belongs to a @known-wrong claim", "")
	}
	untested := rule.Untested()
	switch {
	case untested && hasScenario:
		r.fault(line, fmt.Sprintf("@%s claim has a scenario", tag), "remove the tag, so that the scenario counts")
	case !untested && !hasScenario:
		r.fault(line, "claim has no scenario", "write one, or tag the Rule @todo, or @exempt with a Reason:")
	}
}

// own gives the steps of the repository's own that the Rule can use.
func (r *Rule) own() Definitions {
	if len(r.Definitions) == 0 {
		return r.reader.own
	}
	return slices.Concat(r.reader.own, r.Definitions)
}

// Outlines groups the Rule's templates by the scenario or outline that they come from.
func (r *Rule) Outlines() (outlines [][]*Template) {
	for i, t := range r.Templates {
		if i == 0 || t.TitleLine != r.Templates[i-1].TitleLine {
			outlines = append(outlines, nil)
		}
		outlines[len(outlines)-1] = append(outlines[len(outlines)-1], t)
	}
	return outlines
}
