package claims

import (
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/results"
)

var (
	ruleTags = []string{"@" + string(results.Exempt), "@" + string(results.Todo), "@" + string(results.KnownWrong)}
	// knownTags mean something to the tool. A feature may have any others.
	knownTags = append([]string{"@real-kafka", "@live"}, ruleTags...)
)

// checkTags records tags, reports slips, and gives the status that a Rule's tags set.
func (r *reader) checkTags(tags []*messages.Tag, onRule bool) (status results.Status, mistyped bool) {
	for _, tag := range tags {
		r.tags = append(r.tags, tag.Name)
		line := lineOf(tag.Location)
		switch meant := misspelt(tag.Name, knownTags); {
		case meant != "":
			r.fault(line, "unknown tag "+tag.Name, didYouMean(meant))
			mistyped = true
		case !slices.Contains(ruleTags, tag.Name):
		case !onRule:
			r.fault(line, tag.Name+" belongs on a Rule", "")
		case status != "" && string(status) != tag.Name[1:]:
			r.fault(line, fmt.Sprintf("a Rule cannot be both @%s and %s", status, tag.Name), "")
		default:
			status = results.Status(tag.Name[1:])
		}
	}
	return status, mistyped
}

// readRule gives a Rule as a claim, which joins the feature's only if the Rule is one.
func (r *reader) readRule(rule *messages.Rule, shared *docsLink) *Claim {
	line := lineOf(rule.Location)
	c := &Claim{
		Result: results.Claim{Rule: rule.Name, File: r.path, RuleLine: line},
		lines:  lineRange{firstLine(rule.Tags, line), line},
	}
	var mistyped bool
	c.Result.Tag, mistyped = r.checkTags(rule.Tags, true)
	strays := r.ruleDescription(c, rule)
	r.reportStrays(strays, "a Rule's description holds only Docs:, Block:, Reason: and > lines; "+
		"explanations go in the Feature's description, or in a # comment")
	// A slip that is already reported explains whatever else the Rule lacks.
	explained := mistyped || len(strays) > 0 || r.garbled

	if len(c.quote.lines) == 0 && c.blockLine == 0 && c.Result.Tag != results.Exempt {
		if !explained {
			r.fault(line, "Rule is not a claim: it has no > quote and no Block: line", "")
		}
		return c
	}
	if c.link == nil {
		c.link = shared
	}
	if c.link != nil {
		c.link.claims = append(c.link.claims, c)
	} else if len(strays) == 0 {
		r.fault(line, "claim has no Docs: line", "add Docs: PAGE#SECTION under the Feature or the Rule")
	}
	if !explained {
		r.checkRuleShape(c, slices.ContainsFunc(rule.Children, func(child *messages.RuleChild) bool { return child.Scenario != nil }))
	}
	r.claims = append(r.claims, c)
	return c
}

func firstLine(tags []*messages.Tag, keywordLine int) int {
	if len(tags) > 0 {
		return lineOf(tags[0].Location)
	}
	return keywordLine
}

// ruleDescription fills a claim from its Rule's description, and gives the lines that do not belong there.
func (r *reader) ruleDescription(c *Claim, rule *messages.Rule) (strays []descriptionLine) {
	for _, l := range r.description(rule.Location, rule.Description) {
		c.lines.last = l.line
		switch l.label {
		case docsLabel:
			c.link = r.addLink(l, c.link)
		case quoteLabel:
			c.quote.lines, c.quote.at = append(c.quote.lines, l.text), append(c.quote.at, l.line)
		case reasonLabel:
			c.Result.Reason = strings.TrimSpace(c.Result.Reason + " " + l.text)
		case blockLabel:
			if c.blockLine != 0 {
				r.fault(l.line, "second Block: line", "a Rule is about one block")
				continue
			}
			c.Result.Block, c.blockLine = l.text, l.line
		default:
			strays = append(strays, l)
		}
	}
	c.Result.Quote = strings.TrimSpace(strings.Join(c.quote.lines, " "))
	return strays
}

func (r *reader) checkRuleShape(c *Claim, hasScenario bool) {
	tag, line := c.Result.Tag, c.Result.RuleLine
	if (tag == results.Exempt || tag == results.KnownWrong) && c.Result.Reason == "" {
		r.fault(line, fmt.Sprintf("@%s claim has no Reason: line", tag), "")
	}
	untested := tag == results.Exempt || tag == results.Todo
	switch {
	case untested && hasScenario:
		r.fault(line, fmt.Sprintf("@%s claim has a scenario", tag), "remove the tag, so that the scenario counts")
	case !untested && !hasScenario:
		r.fault(line, "claim has no scenario", "write one, or tag the Rule @todo, or @exempt with a Reason:")
	}
}

func (r *reader) warnOfTodo(c *Claim) {
	if c.Result.Tag == results.Todo && len(c.Scenarios) == 0 {
		problem := r.fault(c.Result.RuleLine, "@todo claim has no scenario yet", "")
		problem.Warning = true
		if c.Result.Line > 0 {
			problem.PagePath, problem.PageLine = c.Result.Path, c.Result.Line
		}
	}
}
