package site

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A shownStep is a step as a proof shows it, with the words that it shares with the page set apart.
type shownStep struct {
	Status    model.Status
	Keyword   string
	Text      pieces
	Table     []stepRow
	DocString *folded
	// Observed is what an assertion saw. Used is what any other step says of its action, such as the offset that it chose.
	Observed, Used *folded
	Failure        *shownFailure
	// Parts are the steps that an own step stands for. They are Open if they have a result or tied words to show.
	Parts []shownStep
	Open  bool
}

// A stepRow is a row of a step's table.
type stepRow struct {
	Cells   []pieces
	Differs bool
}

// A shownFailure has its long texts folded.
type shownFailure struct {
	*model.Failure
	Expected, Observed, Error folded
}

func showFailure(f *model.Failure) *shownFailure {
	if f == nil {
		return nil
	}
	shown := &shownFailure{Failure: f, Error: foldText(f.Message)}
	shown.Expected, shown.Observed = foldBoth(f.Expected, f.Observed)
	return shown
}

// StrayFailure is a scenario's failure, if no step has it.
func (p *proof) StrayFailure(s *model.Scenario) *shownFailure {
	if slices.ContainsFunc(s.Steps, func(step model.Step) bool { return step.Status == model.Failed }) {
		return nil
	}
	return showFailure(s.Failure)
}

// Steps gives a scenario's steps as they are written. An own step holds those of its definition.
func (p *proof) Steps(s *model.Scenario) (all []shownStep) {
	var before model.StepAt
	for _, step := range s.Steps {
		shown := showStep(step, s)
		if len(step.Trail) < 2 {
			all, before = append(all, shown), model.StepAt{}
			continue
		}
		if step.Trail[0] != before {
			before = step.Trail[0]
			keyword, text, _ := strings.Cut(before.Step, " ")
			all = append(all, shownStep{Status: step.Status, Keyword: keyword, Text: plain(text)})
		}
		own := &all[len(all)-1]
		own.Parts = append(own.Parts, shown)
		own.Open = own.Open || shown.Observed != nil || step.Status == model.Failed
		for _, fill := range step.Fills {
			text, found := markWords(own.Text, wordsOf(fill, s), asTied)
			own.Text, own.Open = text, own.Open || !found
		}
	}
	return all
}

func showStep(step model.Step, s *model.Scenario) shownStep {
	shown := shownStep{Status: step.Status, Keyword: step.Keyword}
	failure := &model.Failure{}
	switch {
	case step.Status == model.Failed && s.Failure != nil:
		failure, shown.Failure = s.Failure, showFailure(s.Failure)
	case step.Observed == "":
	case step.Asserts:
		shown.Observed = new(foldObserved(step))
	default:
		shown.Used = new(foldText(step.Observed))
	}
	text, doc := plain(step.Text), plain(*cmp.Or(step.DocString, new("")))
	for _, cells := range lists.Filter(step.Table, func(cells []string) bool { return len(cells) > 0 }) {
		differs := slices.ContainsFunc(failure.Differing, func(d model.Difference) bool { return d.Name == cells[0] })
		shown.Table = append(shown.Table, stepRow{lists.Map(cells, plain), differs})
	}
	for _, fill := range step.Fills {
		words, change := wordsOf(fill, s), asTied
		if slices.ContainsFunc(failure.Blamed, func(t model.Tie) bool { return t.Name == fill.Name }) {
			change = asBlamed
		}
		if fill.Row == "" {
			text, doc = markInText(text, doc, words, change)
		}
		for _, row := range shown.Table {
			if fill.Row != "" && row.Cells[0].String() == fill.Row {
				markInRow(row.Cells, words, change)
			}
		}
	}
	shown.Text = text
	if step.DocString != nil {
		shown.DocString = new(fold(doc, doc.first(func(p piece) bool { return p.Tied })))
	}
	return shown
}

// foldObserved shows, of a long observation, the part that its step looked for.
func foldObserved(step model.Step) folded {
	const telling = 4 // bytes, below which a shared stretch is chance
	text := view.Visible(step.Observed)
	firstLine, _, _ := strings.Cut(*cmp.Or(step.DocString, new("")), "\n")
	sought := cmp.Or(step.Sought, firstLine)
	if short := foldText(text); short.Excerpt == nil {
		return short
	}
	at := overlap(text, sought)
	if at.End-at.Start < min(telling, len(sought)) {
		return foldText(text)
	}
	return fold(plain(text).styled(at, asMatched), at.Start)
}

// wordsOf gives the words of the page that a step has.
func wordsOf(fill model.Fill, s *model.Scenario) string {
	if at := slices.IndexFunc(s.Ties, func(t model.Tie) bool { return t.Name == fill.Name }); at >= 0 {
		return cmp.Or(s.Ties[at].Value, s.Ties[at].Text)
	}
	return ""
}

// markInText sets a tie apart in a step's text or doc string. If the step has it in another form, such as "skips" for
// "skipped", all of its text is set apart.
func markInText(text, doc pieces, words string, change func(*style)) (pieces, pieces) {
	if marked, found := markWords(text, words, change); found {
		return marked, doc
	}
	if marked, found := markWords(doc, words, change); found {
		return text, marked
	}
	return markAll(text, change), doc
}

// markInRow sets a tie apart in the last cell that has its words, or else in the whole row, as for NAME=VALUE.
func markInRow(cells []pieces, words string, change func(*style)) {
	for i := len(cells) - 1; i >= 0; i-- {
		if marked, found := markWords(cells[i], words, change); found {
			cells[i] = marked
			return
		}
	}
	for i := range cells {
		cells[i] = markAll(cells[i], change)
	}
}

func markAll(text pieces, change func(*style)) pieces {
	return text.styled(model.Span{End: len(text.String())}, change)
}

// markWords styles some words wherever they stand whole in a text.
func markWords(all pieces, words string, change func(*style)) (_ pieces, found bool) {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	text := all.String()
	for start := range text {
		if end := start + len(words); words != "" && strings.HasPrefix(text[start:], words) &&
			!inWord(utf8.DecodeLastRuneInString(text[:start])) && !inWord(utf8.DecodeRuneInString(text[end:])) {
			all, found = all.styled(model.Span{Start: start, End: end}, change), true
		}
	}
	return all, found
}
