package upgrade

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// has reports whether the scenario runs with the value of a mark.
func (s *scenarioDraft) has(m *mark) bool {
	return slices.ContainsFunc(s.runs, func(x *run) bool { return x.has(m) })
}

func (t *markedText) marksIn(words page.Range) []*mark {
	return lists.Filter(t.marks, func(m *mark) bool { return tie.Overlaps(words, m.Range) })
}

// marksIn lists the marks in some words that the scenario has.
func (s *scenarioDraft) marksIn(words page.Range) []*mark {
	return lists.Filter(s.runs[0].text.marksIn(words), s.has)
}

// isContrast reports whether another scenario has all of this one's marks in some words, and more. Those words are
// then about the other.
func (s *scenarioDraft) isContrast(words page.Range) bool {
	own := s.marksIn(words)
	return slices.ContainsFunc(s.parent.scenarios, func(other *scenarioDraft) bool {
		return len(other.marksIn(words)) > len(own) && len(lists.Filter(own, other.has)) == len(own)
	})
}

// isSubjectOf reports whether some words have marks, and are about this scenario.
func (s *scenarioDraft) isSubjectOf(words page.Range) bool {
	return len(s.marksIn(words)) > 0 && !s.isContrast(words)
}

// list gives the words that list a name's marks, as in "Java, Sarama and franz-go". It is empty unless they stand so.
func (t *markedText) list(name string) page.Range {
	marks := t.marksNamed(name)
	for i := 1; i < len(marks); i++ {
		if end, start := marks[i-1].End, marks[i].Start; end > start || !isSeparator(t.Text[end:start]) {
			return page.Range{}
		}
	}
	return page.Range{Start: marks[0].Start, End: marks[len(marks)-1].End}
}

func isSeparator(text string) bool { return text != "" && listSeparator.FindString(text) == text }

// standsForList reports whether a title can have a name in the place of the list of its marks.
func (t *markedText) standsForList(name string) bool {
	marks := t.marksNamed(name)
	return len(marks) > 1 && t.list(name).End > 0 && !t.rule.refusedList && !slices.ContainsFunc(marks, (*mark).isTranslated)
}

// clients finds the names of clients in the text.
func (t *markedText) clients() (found []page.Range) {
	for _, v := range t.values() {
		if v.Kind == tie.Client {
			found = append(found, v.Range)
		}
	}
	return found
}

// titleWords gives the run's marked words that a title must spell out, as a key: runs with different keys cannot share
// an outline. It leaves out clients and the items of a list, since one title can cover all of those.
func (x *run) titleWords() (words string) {
	for _, m := range lists.Filter(x.text.marks, x.has) {
		if !x.text.standsForList(m.name) && !tie.Overlaps(m.Range, x.text.clients()...) {
			words += m.text + "\n"
		}
	}
	return words
}

var (
	// sentenceEnd also matches the boundary between the cells of a row.
	sentenceEnd = regexp.MustCompile(`[.!?。]+(?: |$)|(?:^| )\|(?: \|)*(?: |$)`)
	clauseEnd   = regexp.MustCompile(`[,;:] (?:(?:and|but|or|while|so) )?| (?:and|but|while) `)
	// looseEnds matches any text. Its group is that without the punctuation and conjunctions at its ends.
	looseEnds = regexp.MustCompile(`(?s)^(?:[ ,;|]|[.:] |(?:and|or) )*(.*?)(?:[ ,;|]| and| or)*$`)
)

// split cuts some of the text into sentences or clauses, and keeps code spans, marks and lists whole.
func (t *markedText) split(r page.Range, separator *regexp.Regexp) []page.Range {
	uncut := slices.Clone(t.Code)
	for _, m := range t.marks {
		uncut = append(uncut, m.Range, t.list(m.name))
	}
	return lists.Filter(t.cut(r, separator, uncut), func(part page.Range) bool { return part.Start < part.End })
}

// title gives a scenario's quoted title: the words that it proves, less the omitted ranges. It is empty if none are
// left.
func (t *markedText) title(s *scenarioDraft, omitted []page.Range) string {
	var others []page.Range
	for _, m := range t.marks {
		if len(s.marksIn(m.Range)) == 0 {
			others = append(others, m.Range)
		}
	}
	// In a title, the page's own <name> would be taken for one that Examples must fill.
	for _, at := range anyName.FindAllStringIndex(t.Text, -1) {
		omitted = append(omitted, t.withCode(page.Range{Start: at[0], End: at[1]}))
	}
	quoted := t.without(t.proved(s, others), slices.Concat(others, omitted))
	if quoted == nil {
		return ""
	}
	stretches := lists.Map(quoted, func(r page.Range) string { return t.withLists(r, s.columns) })
	return `"` + strings.Join(stretches, " … ") + `"`
}

// proved gives the sentences that have a scenario's marks, less the clauses that are about other marks. A sentence
// with no mark counts if the steps have one of its code spans, or if the Rule has no mark and no other scenario.
func (t *markedText) proved(s *scenarioDraft, others []page.Range) (kept []page.Range) {
	joins := false
	for _, sentence := range t.split(t.whole(), sentenceEnd) {
		named := !tie.Overlaps(sentence, others...) && slices.ContainsFunc(t.Code, func(code page.Range) bool {
			return tie.Overlaps(code, sentence) && s.runs[0].mentions(strings.TrimSuffix(t.words(code), "()"))
		})
		keep := named || s.isSubjectOf(sentence) || len(t.marks) == 0 && len(s.parent.scenarios) == 1
		for _, clause := range t.split(sentence, clauseEnd) {
			if len(t.marksIn(clause)) > 0 { // a clause with no mark is kept if the one before it is
				keep = s.isSubjectOf(clause)
			}
			switch {
			case keep && joins:
				kept[len(kept)-1].End = clause.End
			case keep:
				kept = append(kept, clause)
			default:
				kept = append(kept, t.spans(s.marksIn(clause))...)
			}
			joins = keep
		}
	}
	return kept
}

// mentions reports whether a step of the run has some words in its text, its doc string or a cell.
func (x *run) mentions(words string) bool {
	return slices.ContainsFunc(x.steps, func(step model.Step) bool {
		texts := append(slices.Concat(step.Table...), step.Text, *cmp.Or(step.DocString, new("")))
		return strings.Contains(strings.Join(texts, "\n"), words)
	})
}

// withCode widens a range so that it cuts no code span.
func (t *markedText) withCode(r page.Range) page.Range {
	for _, code := range t.Code {
		if tie.Overlaps(r, code) {
			r = page.Range{Start: min(r.Start, code.Start), End: max(r.End, code.End)}
		}
	}
	return r
}

// spans gives the words of some marks, with any code span that they are in. Neighbours and lists stay whole.
func (t *markedText) spans(marks []*mark) (spans []page.Range) {
	for _, m := range marks {
		r, last := t.withCode(m.Range), len(spans)-1
		if last >= 0 && (r.Start <= spans[last].End+1 || isSeparator(t.Text[spans[last].End:r.Start])) {
			spans[last].End = max(spans[last].End, r.End)
		} else {
			spans = append(spans, r)
		}
	}
	return spans
}

// without takes some words out of some ranges, and the separators of lists that this leaves. A code span stays whole.
func (t *markedText) without(ranges, words []page.Range) (left []page.Range) {
	add := func(start, end int) {
		if at := looseEnds.FindStringSubmatchIndex(t.Text[start:max(start, end)]); at[2] < at[3] {
			left = append(left, page.Range{Start: start + at[2], End: start + at[3]})
		}
	}
	slices.SortFunc(words, func(a, b page.Range) int { return a.Start - b.Start })
	for _, r := range ranges {
		for _, gone := range words {
			if tie.Overlaps(r, gone) && t.withCode(gone) == gone {
				add(r.Start, gone.Start)
				r.Start = gone.End
			}
		}
		add(r.Start, r.End)
	}
	return left
}

// withLists writes some of the text as Markdown, with the names of some columns in the place of their lists.
func (t *markedText) withLists(r page.Range, columns []string) string {
	for _, name := range columns {
		if list := t.list(name); t.standsForList(name) && r.Start <= list.Start && list.End <= r.End {
			return t.withLists(page.Range{Start: r.Start, End: list.Start}, columns) + "<" + name + ">" +
				t.withLists(page.Range{Start: list.End, End: r.End}, columns)
		}
	}
	return claims.Markdown(t.page.Quotes, t.Excerpt, r)
}
