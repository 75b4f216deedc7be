package claims

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
)

// bindQuote gives a claim that is no row of a table its scenarios, and ties each quoted title to its steps.
func (c *Anchor) bindQuote() {
	for _, outline := range c.Rule.Outlines() {
		titles, known := c.locateTitles(outline), len(c.Bindings)
		for i, t := range outline {
			scenarios := c.add(t, t.Cells)
			if titles == nil {
				continue
			}
			c.tied = append(c.tied, titles[i].Parts...)
			for _, s := range scenarios {
				s.Quotation = &titles[i]
				s.tieTitle()
			}
		}
		c.allowOtherClients(c.Bindings[known:])
	}
}

// allowOtherClients lets the rows of an outline run more clients than its title names, if some row runs each of those.
func (c *Anchor) allowOtherClients(rows []*Binding) {
	c.Untied = slices.DeleteFunc(c.Untied, func(u Untied) bool {
		_, isClient := c.file.guide.Clients.Named(u.Text)
		return isClient && slices.Contains(rows, u.Binding) && slices.ContainsFunc(rows, func(s *Binding) bool {
			return slices.ContainsFunc(s.Matches, func(t tie.Match) bool { return t.Term == u.Term })
		})
	})
}

const longestTitle = 2000

// locateTitles finds an outline's quoted title in the quote, for each of its rows. It gives nil for a free title.
func (c *Anchor) locateTitles(outline []*feature.Template) []tie.Title {
	f, first := c.file, outline[0]
	words, quoted := c.Unquote(first.Title)
	if !quoted {
		return nil
	}
	c.titled = true
	if len(words) > longestTitle {
		f.Fault(first.TitleLine, fmt.Sprintf("the quoted title is over %d bytes long", longestTitle),
			"quote only the words that this scenario proves")
		f.unclear[c.Rule] = true
		return nil
	}
	found := c.Locate(words, c.columnsOf(outline), c.finder().Text)
	isList := len(found) > 0 && slices.ContainsFunc(found[0].Lists, func(l tie.List) bool { return len(l.Items) > 1 })
	if len(found) == 0 || found[0].Mismatches() > 0 && !isList {
		if titles := c.locateRows(outline); titles != nil {
			return titles
		}
	}
	switch {
	case !c.hasQuote():
		f.Fault(first.TitleLine, "the title is in double quotes, and its Rule has no quote",
			"quote the sentence on a > line, or take the double quotes off")
	case len(found) == 0:
		f.Fault(first.TitleLine, "the quoted title is not in its Rule's quote", c.titleAdvice(words))
	default:
		title := c.firstFree(found)
		f.checkLists(c, title, first)
		return slices.Repeat([]tie.Title{title}, len(outline))
	}
	f.unclear[c.Rule] = true
	return nil
}

// locateRows finds the title that each row makes of an outline's, or gives nil unless all are in the quote.
func (c *Anchor) locateRows(outline []*feature.Template) (titles []tie.Title) {
	for _, t := range outline {
		words, _ := c.Unquote(t.Name())
		found := c.Locate(words, nil, c.finder().Text)
		if len(found) == 0 {
			return nil
		}
		titles = append(titles, c.firstFree(found))
	}
	return titles
}

// firstFree prefers a place that no earlier title has, for words that the quote has twice.
func (c *Anchor) firstFree(found []tie.Title) tie.Title {
	return found[max(0, slices.IndexFunc(found, func(t tie.Title) bool {
		return t.Mismatches() == found[0].Mismatches() && !tie.Overlaps(t.Parts[0], c.tied...)
	}))]
}

func (c *Anchor) columnsOf(outline []*feature.Template) (columns []tie.Column) {
	for _, name := range outline[0].Columns {
		column := tie.Column{Name: name}
		for _, t := range outline {
			column.Cells = append(column.Cells, c.Render(t.Cell(name)))
		}
		columns = append(columns, column)
	}
	return columns
}

func (c *Anchor) titleAdvice(words string) string {
	title := page.Literal(strings.ReplaceAll(words, "`", ""))
	changes := quote.Changes(title, c.Text)
	// The words of the quote before and after the title are no difference.
	if first := &changes[0]; first.Removed == "" {
		first.Added = ""
	}
	if last := &changes[len(changes)-1]; last.Removed == "" {
		last.Added = ""
	}
	return fmt.Sprintf("quote: %s\ndiff:  %s\ncopy the title from the quote, and make the steps say what it now says",
		suggest.Clip(c.Text, 500), suggest.Clip(quote.Show(changes), 500))
}

// checkLists reports where a column of Examples differs from the list that it stands for.
func (f *File) checkLists(c *Anchor, title tie.Title, t *feature.Template) {
	for _, list := range title.Lists {
		for i, item := range list.Items {
			if slices.ContainsFunc(list.Items[:i], func(earlier tie.Term) bool { return earlier.Text == item.Text }) {
				f.Problems = append(f.Problems, c.listedTwice(t.TitleLine, item.Range))
			}
		}
		items, cells := list.Differences()
		for _, item := range items {
			f.Problems = append(f.Problems, c.problemAt(t.HeaderLine, item.Range,
				fmt.Sprintf("the quote lists %q, and the column %q does not", item.Text, list.Name),
				"add a row for it to the Examples"))
		}
		for _, cell := range cells {
			f.Fault(t.HeaderLine, fmt.Sprintf("the column %q has %q, and the quote's list does not", list.Name, cell),
				"delete its row, or give it a scenario of its own with a free title")
		}
	}
}

// Elsewhere finds a step that has a value of the title in some place other than those that are tied to it.
func (s *Binding) Elsewhere(value tie.Term) (model.Step, bool) {
	steps := slices.Clone(s.Steps)
	for _, t := range s.Matches {
		if p := t.Place; t.Text == value.Text && s.TextAt(p) != "" {
			tie.Replace(&steps[p.Step], p, strings.Repeat("_", p.End-p.Start))
		}
	}
	found := tie.Check([]tie.Term{value}, &model.Scenario{Steps: steps}, s.Anchor.file.guide.Clients)[0]
	if found.Lack == tie.Absent {
		return model.Step{}, false
	}
	return s.Steps[found.Place.Step], true
}

// listedTwice is the fault of a list that repeats an item. It would run as a shorter list, and hide the slip.
func (c *Anchor) listedTwice(line int, item page.Range) model.Problem {
	return c.problemAt(line, item, fmt.Sprintf("the page lists %q twice", c.words(item)), "correct the list")
}

// TitleTerms lists the terms of the scenario's quoted title, which its steps must have.
func (s *Binding) TitleTerms() []tie.Term {
	row := map[string]string{}
	for _, name := range s.Template.Columns {
		row[name] = s.Anchor.Render(s.Template.Cell(name))
	}
	return s.Anchor.TermsOf(*s.Quotation, row)
}

// tieTitle finds the terms of the scenario's title in its steps, and notes those that it lacks.
func (s *Binding) tieTitle() {
	for _, m := range tie.Check(s.TitleTerms(), s.Scenario, s.Anchor.file.guide.Clients) {
		if m.Lack != 0 {
			s.Anchor.Untied = append(s.Anchor.Untied, Untied{m, s})
			continue
		}
		for _, list := range s.Quotation.Lists {
			if slices.Contains(list.Items, m.Term) {
				m.Column = list.Name
			}
		}
		s.Matches = append(s.Matches, m)
	}
}
