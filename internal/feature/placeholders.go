package feature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/suggest"
)

var (
	// placeholder matches <name>, with the letter before it that marks a type such as array<int>.
	placeholder = regexp.MustCompile(`(\pL?)<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>`)
	// headerPlaceholder is placeholder for a Rule with a Table: line, since a header may hold anything.
	headerPlaceholder = regexp.MustCompile(`(\pL?)<([^<>\s](?:[^<>]*[^<>\s])?)>`)
)

// checkTemplate reports the placeholders that nothing fills, and tells which steps have a text that is free of them.
func (b *binder) checkTemplate(t *template) (checkable []bool) {
	columns := columnsOf(t.examples)
	for _, column := range columns {
		if slices.Contains(b.given.Names, column) {
			b.fault(lineOf(t.examples.TableHeader.Location),
				fmt.Sprintf("the Examples column %q hides the page's <%s>", column, column),
				fmt.Sprintf("rename the column; a cell of it may hold <%s>", column))
		}
	}
	if t.examples != nil {
		b.unboundIn(t.node.Name, lineOf(t.node.Location), columns)
	}
	sound := true
	if t.examples != nil && len(b.given.Names) > 0 {
		for _, row := range t.examples.TableBody {
			if lineOf(row.Location) == t.Line {
				sound = !b.unboundInRow(row, nil)
			}
		}
	}
	for i, step := range t.written {
		visible := columns
		if i < t.background { // Examples do not reach a Background
			visible = nil
		}
		checkable = append(checkable, b.checkPlaceholders(step, t.node, visible) && sound)
	}
	return checkable
}

// checkPlaceholders reports a step's unbound placeholders, and whether its text is free of them.
func (b *binder) checkPlaceholders(step *messages.Step, outline *messages.Scenario, columns []string) bool {
	if step.DataTable != nil {
		for _, row := range step.DataTable.Rows {
			b.unboundInRow(row, columns)
		}
	}
	// A doc string is code, where <vector> is no placeholder. It is taken for one
	// only when it misspells a name that the scenario uses nowhere else.
	if doc, names := step.DocString, slices.Concat(columns, b.given.Names); doc != nil && len(names) > 0 {
		for i, line := range strings.Split(doc.Content, "\n") {
			for _, match := range placeholder.FindAllStringSubmatch(line, -1) {
				if meant := suggest.Misspelt(match[2], names); meant != "" && !b.uses(outline, meant) {
					b.unbound(match[2], lineOf(doc.Location)+1+i, columns)
				}
			}
		}
	}
	return !b.unboundIn(step.Text, lineOf(step.Location), columns)
}

func (b *binder) unboundInRow(row *messages.TableRow, columns []string) (found bool) {
	for _, cell := range row.Cells {
		found = b.unboundIn(cell.Value, lineOf(row.Location), columns) || found
	}
	return found
}

func (b *binder) unboundIn(text string, line int, columns []string) bool {
	unknown := b.placeholdersIn(text, slices.Concat(columns, b.given.Names))
	for _, name := range unknown {
		b.unbound(name, line, columns)
	}
	return len(unknown) > 0
}

// placeholdersIn lists the placeholders in a text that are none of some names.
func (b *binder) placeholdersIn(text string, names []string) (unknown []string) {
	if !strings.Contains(text, "<") {
		return nil
	}
	pattern := placeholder
	if b.rule.Table != nil {
		pattern = headerPlaceholder
	}
	for _, name := range names {
		text = strings.ReplaceAll(text, "<"+name+">", " ")
	}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		name := match[2]
		if isType := match[1] != "" && suggest.Misspelt(name, names) == ""; !isType && !b.mayPrint("<"+name+">") {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// mayPrint reports whether text may be one of the page's own placeholders, which a scenario replaces.
func (b *binder) mayPrint(text string) bool {
	return b.rule.Block != nil && (b.given.Code == nil || strings.Contains(*b.given.Code, text))
}

func (b *binder) unbound(name string, line int, columns []string) {
	var details []string
	if len(columns) > 0 {
		details = append(details, "the columns of Examples are: "+strings.Join(columns, ", "))
	}
	names := "<" + strings.Join(b.given.Names, ">, <") + ">"
	switch {
	case b.rule.Table != nil:
		details = append(details, "the table's headers are: "+names)
	case len(b.given.Names) > 0:
		details = append(details, "the quote's marks are: "+names)
	case len(columns) == 0:
		details = append(details, "no Examples table reaches this step, and the quote has no [TEXT](<"+name+">)")
	}
	b.fault(line, "unbound placeholder <"+name+">", suggest.WithOddity(name, strings.Join(details, "\n")))
}

func (b *binder) uses(outline *messages.Scenario, name string) bool {
	last := min(len(b.lines), linesOf(outline.Steps[len(outline.Steps)-1]).Last)
	return slices.ContainsFunc(b.lines[lineOf(outline.Location):last], func(line string) bool {
		return strings.Contains(line, "<"+name+">")
	})
}
