package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	messages "github.com/cucumber/messages/go/v34"
)

// letters is a text without its spaces, signs and link targets, so that it is the same in a page, a quote and a title.
type letters struct {
	text string
	// offsets are those of its bytes in the whole text.
	offsets []int
}

var (
	linkTarget = regexp.MustCompile(`\]\([^)]*\)`)
	quoteLines = regexp.MustCompile(`(?m)(?:^[ \t]*>.*\n)+`)
	tableLine  = regexp.MustCompile(`(?m)^\s*Table:`)
	// gap stands in a title for words of the quote.
	gap = regexp.MustCompile(`…|\.\.\.|<[^<>]+>`)
)

func lettersOf(text string) (l letters) {
	var kept strings.Builder
	for i, r := range linkTarget.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) }) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			kept.WriteRune(r)
			for b := range utf8.RuneLen(r) {
				l.offsets = append(l.offsets, i+b)
			}
		}
	}
	l.text = kept.String()
	return l
}

// edit replaces some bytes of a feature.
type edit struct {
	start, end int
	to         string
}

// typist writes a lie into one feature as a careless person would, and touches no step.
type typist struct {
	*lie
	document
	source string
	// lists is true if the person also changes the Examples of a list in a title.
	lists bool
	edits []edit
}

// typed gives the features with the lie in their quotes, their quoted titles and the Examples of a table.
func (f features) typed(l *lie, lists bool) features {
	changed := features{}
	for file, source := range f {
		t := &typist{lie: l, document: parse(source), source: source, lists: lists}
		for _, rule := range t.rules() {
			if tableLine.MatchString(rule.Description) {
				t.inTable(rule)
			} else {
				t.inQuote(rule)
			}
		}
		slices.SortFunc(t.edits, func(a, b edit) int { return cmp.Compare(b.start, a.start) })
		for _, e := range slices.Compact(t.edits) {
			source = source[:e.start] + e.to + source[e.end:]
		}
		changed[file] = source
	}
	return changed
}

func (t *typist) offset(at *messages.Location) int {
	above := len(strings.Join(t.lines[:at.Line-1], "\n")) + 1
	return above + len(string([]rune(t.lines[at.Line-1])[:at.Column-1]))
}

func (t *typist) inQuote(rule *messages.Rule) {
	from := t.offset(rule.Location)
	found := quoteLines.FindStringIndex(t.source[from:])
	if found == nil || lettersOf(t.old).text == "" {
		return
	}
	quote := lettersOf(t.source[from+found[0] : from+found[1]])
	at := strings.Index(quote.text, lettersOf(t.before+" "+t.old+" "+t.after).text)
	if at < 0 {
		return
	}
	at += len(lettersOf(t.before).text)
	t.overwrite(from+found[0], quote, at)
	// A title that stands twice in the quote is about the first place that no earlier title has taken.
	taken := map[string]int{}
	for _, child := range rule.Children {
		if s := child.Scenario; s != nil && strings.HasPrefix(s.Name, `"`) && strings.HasSuffix(s.Name, `"`) {
			t.inTitle(s, quote.text, at, taken)
		}
	}
}

// inTitle changes a title, if it has the letters of the quote at which the lie starts.
func (t *typist) inTitle(s *messages.Scenario, quote string, at int, taken map[string]int) {
	parts := gap.Split(s.Name, -1)
	places := place(parts, quote, taken[s.Name])
	if places == nil {
		places = place(parts, quote, 0)
	}
	if places == nil {
		return
	}
	from, gaps := t.offset(s.Location), append(gap.FindAllString(s.Name, -1), "")
	from += strings.Index(t.source[from:], s.Name)
	for i, part := range parts {
		own := lettersOf(part)
		end := places[i] + len(own.text)
		if places[i] <= at && at+len(lettersOf(t.old).text) <= end {
			t.overwrite(from, own, at-places[i])
		}
		if t.lists && end <= at && i+1 < len(parts) && (at < places[i+1] || lettersOf(parts[i+1]).text == "") {
			t.inList(s, strings.Trim(gaps[i], "<>"))
		}
		from += len(part) + len(gaps[i])
		taken[s.Name] = end
	}
}

// place finds the parts of a title in a quote, in order and as close together as they can be.
func place(parts []string, quote string, from int) (places []int) {
	for _, part := range parts {
		text := lettersOf(part).text
		at := strings.Index(quote[from:], text)
		if at < 0 {
			return nil
		}
		places = append(places, from+at)
		from += at + len(text)
	}
	for i := len(parts) - 2; i >= 0; i-- {
		if text := lettersOf(parts[i]).text; text != "" && lettersOf(parts[i+1]).text != "" {
			places[i] = strings.LastIndex(quote[:places[i+1]], text)
		}
	}
	return places
}

// overwrite puts the lie in place of its old words, which start at one of the letters of the text at an offset.
func (t *typist) overwrite(offset int, in letters, at int) {
	old := lettersOf(t.old)
	e := edit{offset + in.offsets[at], offset + in.offsets[at+len(old.text)-1] + 1, t.new}
	// A whole cell may begin and end with signs, and a title may have it without its backticks.
	opening, closing := t.old[:old.offsets[0]], t.old[old.offsets[len(old.text)-1]+1:]
	for _, markup := range []string{"", "`*[]"} {
		opening, closing := strings.Trim(opening, markup), strings.Trim(closing, markup)
		if strings.HasSuffix(t.source[:e.start], opening) && strings.HasPrefix(t.source[e.end:], closing) {
			e.start, e.end = e.start-len(opening), e.end+len(closing)
			break
		}
	}
	t.edits = append(t.edits, e)
}

func (t *typist) inList(s *messages.Scenario, name string) {
	for _, examples := range s.Examples {
		column := columnOf(examples, name)
		for _, row := range examples.TableBody {
			if column >= 0 && strings.Contains(row.Cells[column].Value, t.old) {
				t.setCell(row.Cells[column], strings.Replace(row.Cells[column].Value, t.old, t.new, 1))
			}
		}
	}
}

func (t *typist) inTable(rule *messages.Rule) {
	for _, child := range rule.Children {
		if child.Scenario == nil || t.cell == nil || hasTag(child.Scenario.Tags, "@step") {
			continue
		}
		above := 0
		for _, examples := range child.Scenario.Examples {
			position := t.cell.column + 1
			column := columnOf(examples, fmt.Sprint(t.cell.header, " ", position), fmt.Sprint("column ", position), t.cell.header)
			switch row := t.cell.row - above; {
			case column < 0:
			case t.cell.row < 0:
				t.setCell(examples.TableHeader.Cells[column], t.cell.source)
			case row >= 0 && row < len(examples.TableBody):
				t.setCell(examples.TableBody[row].Cells[column], t.cell.source)
			}
			above += len(examples.TableBody)
		}
	}
}

// columnOf finds the column with the first of some names that any has, or gives -1.
func columnOf(examples *messages.Examples, names ...string) int {
	for _, name := range names {
		if examples.TableHeader == nil {
			break
		}
		for i, header := range examples.TableHeader.Cells {
			if lettersOf(header.Value).text == lettersOf(name).text {
				return i
			}
		}
	}
	return -1
}

func (t *typist) setCell(cell *messages.TableCell, to string) {
	start := t.offset(cell.Location)
	old := strings.TrimRight(sourceCell.FindString("|" + t.source[start:])[1:], " ")
	t.edits = append(t.edits, edit{start, start + len(old), to})
}
