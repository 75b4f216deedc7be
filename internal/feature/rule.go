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

// Rule is a Rule that claims part of a page.
type Rule struct {
	Name  string
	Line  int
	Lines Lines // of its tags, title and description
	// Extent is all its lines, up to the next Rule.
	Extent Lines
	// Tag is Exempt, Todo, KnownWrong or empty.
	Tag    model.Status
	Reason string
	// Link is its own Docs: line or the Feature's. Like Block and Table, it is nil when there is none.
	Link, Block, Table *Label
	Quote              Quote
	Unbound            []Unbound
	// Pins are its Observed: lines, and Versions its Versions: lines.
	Pins, Versions []Label
	// Unsound is true when a fault in it is reported, so that some of its steps may be missing.
	Unsound bool
	// Templates are its scenarios, and Definitions the steps that it defines for them.
	Templates   []*Template
	Definitions Definitions

	file *File
}

// Unbound is an Unbound: line, which says why no step has some words of the page.
type Unbound struct {
	Line         int
	Text, Reason string
}

// Quote is the > lines of a Rule, without the >.
type Quote struct {
	Lines []string
	At    []int // the line of each in the feature
}

// Coded gives the quote's lines with each code span between two signs.
func (q Quote) Coded(open, close string) []string {
	var out strings.Builder
	text, done := strings.Join(q.Lines, "\n"), 0
	for _, code := range CodeSpans(text) {
		out.WriteString(text[done:code[0]] + open + text[code[0]:code[1]] + close)
		done = code[1]
	}
	return strings.Split(out.String()+text[done:], "\n")
}

var (
	ruleTags = []string{"@" + string(model.Exempt), "@" + string(model.Todo), "@" + string(model.KnownWrong)}
	// KnownTags mean something to the tool. A feature may have any others.
	KnownTags = append([]string{"@real-kafka", "@live"}, ruleTags...)
)

// checkTags records tags, reports slips, and gives the status that a Rule's tags set.
func (f *File) checkTags(tags []*messages.Tag, onRule bool) (status model.Status, mistyped bool) {
	for _, tag := range tags {
		f.Tags = append(f.Tags, tag.Name)
		line := LineOf(tag.Location)
		switch meant := suggest.Misspelt(tag.Name, KnownTags); {
		case meant != "":
			f.Fault(line, "unknown tag "+tag.Name, suggest.WithOddity(tag.Name, suggest.DidYouMean(meant)))
			mistyped = true
		case !slices.Contains(ruleTags, tag.Name):
		case !onRule:
			f.Fault(line, tag.Name+" belongs on a Rule", "")
		case status != "" && string(status) != tag.Name[1:]:
			f.Fault(line, fmt.Sprintf("a Rule cannot be both @%s and %s", status, tag.Name), "")
		default:
			status = model.Status(tag.Name[1:])
		}
	}
	return status, mistyped
}

// readRule reads a Rule, which joins the file's only if it claims something. The link is the Feature's Docs: line.
func (f *File) readRule(node *messages.Rule, link *Label) {
	line, known := LineOf(node.Location), len(f.Problems)
	first := FirstLine(node.Tags, line)
	rule := &Rule{Name: node.Name, Line: line, Lines: Lines{first, line}, Extent: Lines{first, len(f.Lines)}, file: f}
	f.FirstRuleLine = cmp.Or(f.FirstRuleLine, first)
	if n := len(f.Rules); n > 0 {
		f.Rules[n-1].Extent.Last = min(f.Rules[n-1].Extent.Last, first-1)
	}
	tag, mistyped := f.checkTags(node.Tags, true)
	strays := f.readRuleDescription(rule, node)
	rule.Tag, rule.Link = tag, cmp.Or(rule.Link, link)
	f.reportStrays(strays,
		"a Rule's description holds only lines that start with "+strings.Join(labels, " ")+"\n"+proseAdvice)
	hasScenario := false
	for _, child := range node.Children {
		switch {
		case child.Background != nil:
			f.readBackground(child.Background)
		case hasTag(child.Scenario.Tags, StepTag):
			rule.Definitions = append(rule.Definitions, f.readDefinition(child.Scenario)...)
		default:
			f.readScenario(child.Scenario, rule)
			hasScenario = true
		}
	}
	for _, d := range rule.Definitions {
		f.checkDefinition(d, rule.own())
	}
	// A slip that is already reported explains whatever else the Rule lacks.
	explained := mistyped || len(strays) > 0 || f.garbled

	if rule.WholeSection() && rule.Tag != model.Exempt {
		if !explained {
			f.Fault(line, "Rule is not a claim: it has no > quote, and no Block: or Table: line", "")
		}
		f.addUnclaimed(rule)
		return
	}
	if rule.Link == nil && len(strays) == 0 {
		f.Fault(line, "claim has no Docs: line", "add Docs: PAGE#SECTION under the Feature or the Rule")
	}
	if !explained {
		f.checkRuleShape(rule, hasScenario)
	}
	rule.Unsound = f.garbled || len(f.Problems) > known
	f.Rules = append(f.Rules, rule)
}

// WholeSection reports whether the Rule names no part of its section, as only an exempt one may.
func (r *Rule) WholeSection() bool {
	return len(r.Quote.Lines) == 0 && r.Block == nil && r.Table == nil
}

// Untested reports whether the Rule's tag says that it has no scenario.
func (r *Rule) Untested() bool { return r.Tag == model.Exempt || r.Tag == model.Todo }

// readRuleDescription fills a Rule from its description, and gives the lines that do not belong there.
func (f *File) readRuleDescription(rule *Rule, node *messages.Rule) (strays []Label) {
	for _, l := range f.Description(node.Location, node.Description) {
		rule.Lines.Last = l.Line
		switch l.Name {
		case DocsLabel:
			rule.Link = f.addLink(l, rule.Link)
		case QuoteLabel:
			rule.Quote.Lines, rule.Quote.At = append(rule.Quote.Lines, l.Text), append(rule.Quote.At, l.Line)
		case ReasonLabel:
			rule.Reason = strings.TrimSpace(rule.Reason + " " + l.Text)
		case BlockLabel:
			rule.Block = f.only(l, rule.Block, "a Rule is about one block")
		case TableLabel:
			rule.Table = f.only(l, rule.Table, "a Rule is about one table")
		case ObservedLabel:
			rule.Pins = append(rule.Pins, l)
		case VersionsLabel:
			rule.Versions = append(rule.Versions, l)
		case UnboundLabel:
			if text, reason := CutOutsideCode(oddSpace.ReplaceAllString(l.Text, " "), ": "); text != "" && reason != "" {
				rule.Unbound = append(rule.Unbound, Unbound{l.Line, text, reason})
			} else {
				f.Fault(l.Line, "Unbound: line needs a text and a reason",
					suggest.WithOddity(l.Text, "write it as Unbound: TEXT: REASON"))
			}
		default:
			strays = append(strays, l)
		}
	}
	if rule.Table != nil && len(rule.Quote.Lines) > 0 {
		f.Fault(rule.Quote.At[0], "a Rule with a Table: line takes no quote",
			"each row is its own claim; give the quote another Rule")
		rule.Quote = Quote{}
	}
	return strays
}

func (f *File) checkRuleShape(rule *Rule, hasScenario bool) {
	tag, line := rule.Tag, rule.Line
	if (tag == model.Exempt || tag == model.KnownWrong) && rule.Reason == "" {
		f.Fault(line, fmt.Sprintf("@%s claim has no Reason: line", tag), "")
	}
	if len(rule.Pins) > 0 && tag != model.KnownWrong {
		f.Fault(rule.Pins[0].Line, "Observed: line belongs to a @known-wrong claim", "")
	}
	switch untested := rule.Untested(); {
	case untested && hasScenario:
		f.Fault(line, fmt.Sprintf("@%s claim has a scenario", tag), "remove the tag, so that the scenario counts")
	case !untested && !hasScenario:
		f.Fault(line, "claim has no scenario", "write one, or tag the Rule @todo, or @exempt with a Reason:")
	}
}

// own gives the steps of the repository's own that the Rule can use.
func (r *Rule) own() *Own {
	if len(r.Definitions) == 0 {
		return r.file.own
	}
	return r.file.own.with(r.Definitions)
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
