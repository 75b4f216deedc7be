package feature

import (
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

// checkPlaceholders reports a step's unbound placeholders, and whether its text is free of them.
func (b *binder) checkPlaceholders(step *messages.Step, outline *messages.Scenario, columns []string) bool {
	if step.DataTable != nil {
		for _, row := range step.DataTable.Rows {
			b.unboundIn(strings.Join(cellsOf(row), " | "), lineOf(row.Location), columns)
		}
	}
	// A doc string is code, where <vector> is no placeholder. It is taken for one
	// only when it misspells a name that the scenario uses nowhere else.
	if doc := step.DocString; doc != nil && len(columns) > 0 {
		for i, line := range strings.Split(doc.Content, "\n") {
			for _, match := range placeholder.FindAllStringSubmatch(line, -1) {
				if meant := suggest.Misspelt(match[2], columns); meant != "" && !b.uses(outline, meant) {
					b.unbound(match[2], lineOf(doc.Location)+1+i, columns)
				}
			}
		}
	}
	return !b.unboundIn(step.Text, lineOf(step.Location), columns)
}

func (b *binder) unboundIn(text string, line int, columns []string) bool {
	unknown := b.placeholdersIn(text, columns)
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
	return b.rule.Block != nil && (b.code == nil || strings.Contains(*b.code, text))
}

func (b *binder) unbound(name string, line int, columns []string) {
	advice := "no Examples table reaches this step"
	if len(columns) > 0 {
		advice = "the columns of Examples are: " + strings.Join(columns, ", ")
	}
	b.fault(line, "unbound placeholder <"+name+">", suggest.WithOddity(name, advice))
}

func (b *binder) uses(outline *messages.Scenario, name string) bool {
	last := min(len(b.lines), linesOf(outline.Steps[len(outline.Steps)-1]).Last)
	return slices.ContainsFunc(b.lines[lineOf(outline.Location):last], func(line string) bool {
		return strings.Contains(line, "<"+name+">")
	})
}
