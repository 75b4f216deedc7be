package tie

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"verifydocs/internal/page"
)

var inQuotes = regexp.MustCompile(`^["“„](.+)["”“]$`)

// Unquote gives the words of a title that stands in double quotes. A title such as `"a" waits for "b"` only begins
// and ends with a name, unless the quote has such words.
func (q Quote) Unquote(title string) (words string, quoted bool) {
	match := inQuotes.FindStringSubmatch(title)
	if match == nil || strings.ContainsAny(match[1], `"“”`) && !strings.ContainsAny(q.Text, `"“”`) {
		return "", false
	}
	return strings.TrimSpace(match[1]), true
}

// Title is where a quoted title stands in its quote.
type Title struct {
	// Parts are the stretches between the words that it leaves out.
	Parts []page.Range
	Lists []List
}

// Span reaches from the title's first word to its last.
func (t Title) Span() page.Range {
	return page.Range{Start: t.Parts[0].Start, End: t.Parts[len(t.Parts)-1].End}
}

// Column is a column of an outline's Examples, with its cells as rendered.
type Column struct {
	Name  string
	Cells []string
}

func (c Column) has(item Term) bool { return slices.ContainsFunc(c.Cells, item.is) }

// is reports whether a cell of Examples names the value.
func (t Term) is(cell string) bool {
	return t.Text == cell || t.Kind == Client && strings.EqualFold(t.Text, cell)
}

// List is values of a quote that a column's name stands for in a title.
type List struct {
	Column
	Items []Term
}

// Differences lists the items that the column lacks, and the cells that the list lacks.
func (l List) Differences() (items []Term, cells []string) {
	for _, item := range l.Items {
		if !l.has(item) {
			items = append(items, item)
		}
	}
	for _, cell := range l.Cells {
		if !slices.ContainsFunc(l.Items, func(item Term) bool { return item.is(cell) }) && !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	return items, cells
}

// Mismatches counts the differences between the title's lists and their columns.
func (t Title) Mismatches() (count int) {
	for _, list := range t.Lists {
		items, cells := list.Differences()
		count += len(items) + len(cells)
	}
	return count
}

// firstSign begins some private characters that stand for the names of columns while a title is rendered.
const firstSign = '\U000F0000'

var gap = regexp.MustCompile(`\s*(?:…|\.\.\.)\s*`)

// Locate lists the places where the words of a title may stand, the likeliest first. The words are Markdown for
// render, or are copied from the rendered page.
func (q Quote) Locate(words string, columns []Column, render func(string) string) (found []Title) {
	for i, column := range columns {
		words = strings.ReplaceAll(words, "<"+column.Name+">", string(firstSign+rune(i)))
	}
	for _, text := range []string{render(words), page.Literal(words)} {
		// The quote may have dots of its own.
		for _, parts := range [][]string{{text}, gap.Split(text, -1)} {
			parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
			if len(found) == 0 && len(parts) > 0 {
				found = matcher{q, columns}.all(parts)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Title) int {
		return cmp.Or(a.Mismatches()-b.Mismatches(), a.leftOut()-b.leftOut())
	})
	return found
}

// leftOut is the length of the text between the title's parts.
func (t Title) leftOut() (length int) {
	for i := 1; i < len(t.Parts); i++ {
		length += t.Parts[i].Start - t.Parts[i-1].End
	}
	return length
}

// matcher compares a quote with a rendered title, which has a sign for each column's name.
type matcher struct {
	Quote
	columns []Column
}

// mostPlaces bounds the search for words that a quote has again and again.
const mostPlaces = 100

// all gives a title for each place of the first part, with each further part at its next place.
func (m matcher) all(parts []string) (found []Title) {
	for from := 0; len(found) < mostPlaces; {
		var title Title
		at := from
		for _, part := range parts {
			place, lists, ok := m.next(part, at)
			if !ok {
				return found
			}
			title.Parts, title.Lists, at = append(title.Parts, place), append(title.Lists, lists...), place.End
		}
		found, from = append(found, title), title.Parts[0].Start+1
	}
	return found
}

// next finds the first place of a part, from an offset on.
func (m matcher) next(part string, from int) (page.Range, []List, bool) {
	opening := m.wordsOpening(part)
	for at := from; at < len(m.Text); at++ {
		skipped := strings.Index(m.Text[at:], opening)
		if skipped < 0 {
			break
		}
		at += skipped
		if end, lists, ok := m.match(part, at, true); ok && !m.cuts(at) {
			return page.Range{Start: at, End: end}, lists, true
		}
	}
	return page.Range{}, nil, false
}

// wordsOpening gives a part up to its first sign.
func (m matcher) wordsOpening(part string) string {
	isSign := func(r rune) bool { return firstSign <= r && int(r-firstSign) < len(m.columns) }
	if i := strings.IndexFunc(part, isSign); i >= 0 {
		return part[:i]
	}
	return part
}

// match reports whether the rest of a part stands at an offset. A list at either end of the part must be whole.
func (m matcher) match(rest string, at int, opensPart bool) (end int, lists []List, ok bool) {
	if rest == "" {
		return at, nil, !m.cuts(at)
	}
	if words := m.wordsOpening(rest); words != "" {
		if !strings.HasPrefix(m.Text[at:], words) {
			return 0, nil, false
		}
		return m.match(rest[len(words):], at+len(words), false)
	}
	sign, size := utf8.DecodeRuneInString(rest)
	column := m.columns[sign-firstSign]
	first, starts := slices.BinarySearchFunc(m.Terms, at, func(t Term, at int) int { return t.Start - at })
	if !starts || m.Terms[first].Outcome != nil ||
		opensPart && m.listed(first) && m.Terms[first-1].Kind == m.Terms[first].Kind {
		return 0, nil, false
	}
	last := first
	for m.listed(last+1) && (m.Terms[last+1].Kind == m.Terms[first].Kind || column.has(m.Terms[last+1])) {
		last++
	}
	for ; last >= first; last-- {
		if end, lists, ok := m.match(rest[size:], m.Terms[last].End, false); ok {
			return end, append([]List{{column, m.Terms[first : last+1]}}, lists...), true
		}
	}
	return 0, nil, false
}

// Separator is what stands between two items of a list.
var Separator = regexp.MustCompile(`,? (?:and|or|nor) |, `)

// IsSeparator reports whether all of a text is one Separator.
func IsSeparator(text string) bool { return text != "" && Separator.FindString(text) == text }

// listed reports whether a term and the one before it are values with just a separator between them.
func (q Quote) listed(i int) bool {
	return 0 < i && i < len(q.Terms) && q.Terms[i-1].Outcome == nil && q.Terms[i].Outcome == nil &&
		IsSeparator(q.Text[q.Terms[i-1].End:q.Terms[i].Start])
}

// TermsOf lists the terms that a scenario with the title must have. Of a list, that is only the item in its own row,
// which has a cell for each column's name.
func (q Quote) TermsOf(title Title, row map[string]string) []Term {
	return slices.DeleteFunc(slices.Clone(q.Terms), func(t Term) bool {
		return !Overlaps(t.Range, title.Parts...) || slices.ContainsFunc(title.Lists, func(l List) bool {
			return slices.Contains(l.Items, t) && !t.is(row[l.Name])
		})
	})
}
