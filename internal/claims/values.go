package claims

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/results"
	"verifydocs/internal/value"
)

// Values lists the values in a passage of a page, as ranges of its rendered text.
func (p *Page) Values(at quote.Passage, clients []string) []value.Value {
	text := p.Quotes.Map(at)
	return value.Find(text.Text, text.Code, text.Figures, clients)
}

// Values lists the values in the claim's Text, marked or not. The header of a Table: line has none.
func (c *Claim) Values() []value.Value {
	values := value.Find(c.Text, c.text.Code, c.text.Figures, c.file.clients)
	if c.isRow() {
		start := c.columns()[0].Start
		values = slices.DeleteFunc(values, func(v value.Value) bool { return v.Start < start })
	}
	return values
}

// isRow reports whether the claim is one row of a Table: line.
func (c *Claim) isRow() bool { return c.Rule.Table != nil && c.quoteUnits != nil }

func (c *Claim) excusesColumn(name string) bool {
	return slices.ContainsFunc(c.Rule.Excuses, func(e feature.Excuse) bool { return c.render(e.Text) == name })
}

// excused gives the ranges that an Unbound: line is about: a column's cell, or else each occurrence of its text.
func (c *Claim) excused(e feature.Excuse) (ranges []page.Range, isColumn bool) {
	text := c.render(e.Text)
	if c.isRow() {
		for _, column := range c.columns() {
			if column.name == text {
				used := slices.ContainsFunc(c.Marks, func(m Mark) bool { return m.Name == text })
				return []page.Range{column.Range}, !used
			}
		}
	}
	for done := 0; text != ""; {
		at := strings.Index(c.Text[done:], text)
		if at < 0 {
			break
		}
		ranges = append(ranges, page.Range{Start: done + at, End: done + at + len(text)})
		done += at + len(text)
	}
	return ranges, false
}

// unboundValue is a value, with those of its words that nothing binds.
type unboundValue struct {
	value.Value
	words []string
}

// findUnbound notes the claim's values that nothing binds or excuses, and the Unbound: lines that excuse some.
func (c *Claim) findUnbound(needed map[int]bool) {
	var marked []page.Range
	for _, m := range c.Marks {
		marked = append(marked, m.Range)
	}
	unmarked := slices.DeleteFunc(c.Values(), func(v value.Value) bool {
		return v.Kind == value.Figure || len(v.Outside(marked)) == 0
	})
	bound, excused := marked, map[value.Value]bool{}
	for _, e := range c.Rule.Excuses {
		ranges, isColumn := c.excused(e)
		needed[e.Line] = needed[e.Line] || isColumn
		for _, v := range unmarked {
			if whole := v.Excused(ranges, marked); whole != nil {
				needed[e.Line], bound = true, slices.Concat(bound, whole)
				excused[v] = len(v.Outside(bound)) == 0
			}
		}
	}
	if c.Rule.Untested() || len(unmarked) == 0 {
		return
	}
	usage := c.usage()
	for _, v := range unmarked {
		left := slices.DeleteFunc(v.Outside(bound), func(word string) bool {
			return v.Kind == value.Code && usage.Names(word) && !value.IsClient(word, c.file.clients)
		})
		named := v.Kind == value.Code && (usage.Message(v.Text) || len(left) == 0)
		if !named && !excused[v] {
			c.unbound = append(c.unbound, unboundValue{v, left})
		}
	}
}

// usage gathers the text of the claim's steps and blocks.
func (c *Claim) usage() value.Usage {
	var texts []string
	keys := map[string]bool{}
	if c.Block != nil {
		texts = append(texts, c.Block.Code)
	}
	for _, s := range c.Scenarios {
		for _, step := range s.Steps {
			texts = append(texts, step.Text)
			for _, row := range step.Table {
				if len(row) > 0 {
					texts, keys[row[0]] = append(texts, row...), true
				}
			}
			if step.DocString != nil {
				texts = append(texts, *step.DocString)
			}
			if step.Block != nil {
				texts = append(texts, step.Block.Code)
			}
		}
	}
	return value.Usage{Text: strings.Join(texts, "\n"), Keys: keys}
}

// checkValues finds the unbound values of a Rule's claims, and reports its stale Unbound: lines.
func (f *File) checkValues(claims []*Claim) {
	needed, rule := map[int]bool{}, claims[0].Rule
	for _, c := range claims {
		if c.quoteUnits == nil && (len(rule.Quote.Lines) > 0 || rule.Table != nil) {
			return // it has drifted, which is reported
		}
		c.findUnbound(needed)
	}
	for _, e := range rule.Excuses {
		if !needed[e.Line] {
			f.fault(e.Line, fmt.Sprintf("Unbound: line is stale: %q is no value without a mark", e.Text),
				"delete the line, or give it the whole of a number, range, code span, client's name or unused header")
		}
	}
}

// Unbound lists the unbound values of all claims.
func (g *Guide) Unbound() (problems []results.Problem) {
	for _, c := range g.Claims {
		problems = append(problems, c.Unbound()...)
	}
	return problems
}

// Unbound lists, as errors, the values that no mark binds and no Unbound: line excuses.
// They are not among the guide's Problems.
func (c *Claim) Unbound() (problems []results.Problem) {
	if c.inCell {
		reason := "no mark binds a quote from a cell; quote the whole row"
		return []results.Problem{{Path: c.Result.File, Line: c.Rule.Quote.At[0], Reason: reason}}
	}
	for _, v := range c.unbound {
		line, advice, rest := 0, "use its column in a step", v.Value
		partly := v.Kind == value.Code && len(v.words) > 0 && len(v.words) < len(v.Outside(nil))
		if partly {
			rest.Text = v.words[0]
		}
		if c.isRow() {
			line = c.Rule.Table.Line
		} else {
			line, advice = c.Rule.Quote.At[0], fmt.Sprintf("mark it, as in [%s](<name>)", rest.Text)
		}
		if partly {
			advice = fmt.Sprintf("all of it is bound but %s\n%s", strings.Join(v.words, ", "), advice)
		}
		at := c.text.Place(v.Range)
		problems = append(problems, results.Problem{
			Path: c.Result.File, Line: line, PagePath: c.Result.Path, PageLine: at.Line,
			Reason: fmt.Sprintf("no mark binds the value %q (%s:%d:%d)", v.Text, c.Result.Path, at.Line, at.Column),
			Detail: fmt.Sprintf("%s, or give the Rule this line: Unbound: %s: REASON", advice, excuseText(rest)),
		})
	}
	return problems
}

func excuseText(v value.Value) string {
	if v.Kind == value.Code {
		return "`" + v.Text + "`"
	}
	return v.Text
}
