package claims

import (
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// placeholder matches <name>, with the letter before it that marks a type such as array<int>.
var placeholder = regexp.MustCompile(`(\pL?)<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>`)

// placeholders is what decides whether a <name> in a scenario is bound.
type placeholders struct {
	outline *messages.Scenario
	columns []string
	claim   *Claim
}

// checkPlaceholders reports a step's unbound placeholders, and whether its text is free of them.
func (r *reader) checkPlaceholders(step *messages.Step, p placeholders) bool {
	if step.DataTable != nil {
		for _, row := range step.DataTable.Rows {
			for _, cell := range row.Cells {
				r.unboundIn(cell.Value, lineOf(row.Location), p)
			}
		}
	}
	// A doc string is code, where <vector> is no placeholder. It is taken for one
	// only when it misspells a column that the outline uses nowhere else.
	if doc := step.DocString; doc != nil && len(p.columns) > 0 {
		for i, line := range strings.Split(doc.Content, "\n") {
			for _, match := range placeholder.FindAllStringSubmatch(line, -1) {
				if meant := misspelt(match[2], p.columns); meant != "" && !r.uses(p.outline, meant) {
					r.unbound(match[2], lineOf(doc.Location)+1+i, p)
				}
			}
		}
	}
	return !r.unboundIn(step.Text, lineOf(step.Location), p)
}

func (r *reader) unboundIn(text string, line int, p placeholders) (found bool) {
	if !strings.Contains(text, "<") {
		return false
	}
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		name := match[2]
		isType := match[1] != "" && misspelt(name, p.columns) == ""
		if !slices.Contains(p.columns, name) && !isType && !p.claim.mayPrint("<"+name+">") {
			r.unbound(name, line, p)
			found = true
		}
	}
	return found
}

// mayPrint reports whether text may be one of the page's own placeholders, which a scenario replaces.
func (c *Claim) mayPrint(text string) bool {
	return c.blockLine != 0 && (c.Block == nil || strings.Contains(c.Block.Code, text))
}

func (r *reader) unbound(name string, line int, p placeholders) {
	detail := "no Examples table reaches this step"
	if len(p.columns) > 0 {
		detail = "the columns of Examples are: " + strings.Join(p.columns, ", ")
	}
	r.fault(line, "unbound placeholder <"+name+">", detail)
}

func (r *reader) uses(outline *messages.Scenario, column string) bool {
	last := min(len(r.lines), linesOf(outline.Steps[len(outline.Steps)-1]).last)
	return slices.ContainsFunc(r.lines[lineOf(outline.Location):last], func(line string) bool {
		return strings.Contains(line, "<"+column+">")
	})
}
