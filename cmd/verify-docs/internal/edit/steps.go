package edit

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// updateSteps puts a new value or outcome in the place to which the old is tied. A client that the quote names
// nowhere else changes in every step that runs it.
func (o *outline) updateSteps(s *claims.Binding, p pair) error {
	at, inTitle := tiedPlace(s, p.old), p.old.touches(s.Quotation.Parts)
	isLacking := func(u claims.Untied) bool { return u.Binding == s && u.Range == p.old.term.Range }
	switch {
	case p.old.kind != outcome && p.column == "" && len(valuesOf(p.old, p.now)) > 2:
		return fmt.Errorf("%s, and the title at line %d has no column of Examples for that list; edit its steps%s, or "+
			"make it an outline with a name such as <client> for the list", p, o.titleLine, lineNote(s, p.old))
	case inTitle && at == nil && !slices.ContainsFunc(o.claim.Untied, isLacking):
		return fmt.Errorf("%s, and an Unbound: line excuses it, so no run would judge that; "+
			"edit that line and the title at line %d", p, o.titleLine)
	case inTitle && (at == nil || at.Part == tie.RuleBlock || at.Part == tie.StepBlock):
		return nil // there is no step to edit, and validate reports it if the new value is then missing
	case p.old.kind == client && !o.namesAgain(p):
		o.replaced[o.titleLine] = append(o.replaced[o.titleLine], p)
		for _, at := range o.placesOf(s, p.old) {
			if err := o.updateStep(s, at, p); err != nil {
				return err
			}
		}
		return nil
	}
	at = cmp.Or(at, &tie.Place{})
	if other, found := s.Elsewhere(p.old.term); p.old.kind != outcome && !o.old.isResult(p.old) && found {
		line := s.Steps[at.Step].Line
		where := fmt.Sprintf("at line %d and again at line %d", line, other.Line)
		if other.Line == line {
			where = fmt.Sprintf("twice in the step at line %d", line)
		}
		return fmt.Errorf("%s, and it stands %s; edit the steps that should change", p, where)
	}
	return o.updateStep(s, *at, p)
}

func (o *outline) updateStep(s *claims.Binding, at tie.Place, p pair) error {
	step, change := s.Steps[at.Step], p.String()
	if p.column != "" {
		if step.Line < o.titleLine {
			return fmt.Errorf("%s, and Examples do not reach a Background; "+
				"move the step at line %d into the scenario at line %d", p, step.Line, o.titleLine)
		}
		p.now.text = "<" + p.column + ">"
	}
	lines := o.rewriteStep(s, at, p)
	if lines == nil {
		advice := "edit it"
		if p.now.kind == outcome {
			advice = "make it assert that, as in: " + tie.Assertion(*p.now.term.Outcome, o.now.Text)
		} else if step.Trail != nil {
			advice = "edit it, or its definition"
		}
		return fmt.Errorf("%s, and it is not clear what the step at line %d should say; %s", change, step.Line, advice)
	}
	o.neededBy[step.Line] = append(o.neededBy[step.Line], s.Template)
	for _, line := range slices.Sorted(maps.Keys(lines)) {
		if err := o.setLine(line, lines[line][0]); err != nil {
			return err
		}
	}
	return nil
}

// rewriteStep gives the new text of some of a step's lines, or nil if it cannot tell. It never edits the definition of
// one of the repository's own steps, whose title would then mislead.
func (o *outline) rewriteStep(s *claims.Binding, at tie.Place, p pair) rewrite.Changes {
	step := s.Steps[at.Step]
	n := stepNumber(s.Template, step.Line)
	if n < 0 { // the step is from "before every example", so the scenario does not have it
		return nil
	}
	written := s.Template.Written()[n]
	if p.old.kind == outcome {
		return o.withText(written, o.newAssertion(written.Text, p))
	}
	old := s.TextAt(at)
	now, ok := newValue(old, at, p)
	isRow := func(row []string) bool { return at.Part == tie.Cell && slices.Equal(row, step.Table[at.Row]) }
	switch row := slices.IndexFunc(written.Table, isRow); {
	case p.old.kind == client && at.Part == tie.StepText: // the bound step may name one release of the written client
		return o.withText(written, o.newClient(written.Text, p))
	case !ok:
		return nil
	case row >= 0:
		cells := map[int]string{at.Column: splice(written.Table[row][at.Column], at.Range, now)}
		oldName, _, _ := model.CutSetting(p.old.text)
		if name, _, _ := model.CutSetting(p.now.text); name != oldName && old != p.old.text {
			cells[0] = strings.Replace(written.Table[row][0], oldName, name, 1)
		}
		return o.withCells(written, row, cells)
	case at.Part == tie.DocString && written.DocString != nil && *written.DocString == *step.DocString:
		return o.withDocString(written, at.Range, now)
	case at.Part == tie.StepText && written.Text == step.Text:
		return o.withText(written, splice(written.Text, at.Range, now))
	}
	if found := tie.Read(written.Text, nil, nil, o.clients).Occurrences(old); len(found) == 1 {
		return o.withText(written, splice(written.Text, found[0], now))
	}
	return nil
}

// withText gives a step's line with another text after its keyword, or nil for no text.
func (o *outline) withText(step model.Step, text string) rewrite.Changes {
	line := o.source[step.Line-1]
	_, rest, found := strings.Cut(line, step.Keyword)
	if text == "" || !found {
		return nil
	}
	start, end := len(line)-len(rest)+len(feature.Indent(rest)), len(strings.TrimRight(line, " \t"))
	return rewrite.Changes{step.Line: {splice(line, page.Range{Start: start, End: end}, text)}}
}

// linesBelow gives the numbers of the first count lines after a step that begin with one of some characters. It passes
// over blank lines, comments and syntax errors.
func (o *outline) linesBelow(step model.Step, signs string, count int) (lines []int) {
	for line := step.Line + 1; line <= len(o.source) && len(lines) < count; line++ {
		if strings.IndexAny(rewrite.Unindented(o.source[line-1]), signs) == 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

// withCells gives the lines of a step's table with new cells in one row. A table that was aligned stays so.
func (o *outline) withCells(step model.Step, row int, cells map[int]string) rewrite.Changes {
	lines, changes := o.linesBelow(step, "|", len(step.Table)), rewrite.Changes{}
	rows := lists.Map(o.source.At(lines), rewrite.ReadRow)
	wasAligned := slices.Equal(rewrite.Align(rows), o.source.At(lines))
	for column, cell := range cells {
		rows[row].Cells[column] = rewrite.Escape(cell)
	}
	if !wasAligned {
		lines, rows = lines[row:row+1], rows[row:row+1]
	}
	changes.Replace(lines, rewrite.Align(rows))
	return changes
}

func (o *outline) withDocString(step model.Step, at page.Range, text string) rewrite.Changes {
	before, old := (*step.DocString)[:at.Start], (*step.DocString)[at.Start:at.End]
	after, _, _ := strings.Cut((*step.DocString)[at.End:], "\n")
	line := o.linesBelow(step, "\"`", 1)[0] + 1 + strings.Count(before, "\n")
	start, found := strings.CutSuffix(o.source[line-1], old+after)
	if !found {
		return nil
	}
	return rewrite.Changes{line: {start + text + after}}
}

// plainNumber writes a number of a page as a step has it.
var plainNumber = strings.NewReplacer("–", "-", "−", "-", ",", "", "_", "", "v", "").Replace

// newValue gives the new text for a place in a step. It takes the place's old text, since a step may spell a value
// differently from the page. It reports false if it cannot tell.
func newValue(text string, at tie.Place, p pair) (string, bool) {
	oldName, oldValue, wasSetting := model.CutSetting(p.old.text)
	name, given, isSetting := model.CutSetting(p.now.text)
	oldValue, given = strings.Trim(oldValue, `"'`), strings.Trim(given, `"'`)
	switch {
	case p.old.kind == number:
		return plainNumber(p.now.text), true
	case wasSetting != isSetting && at.Part == tie.Cell:
		return "", false
	case text == p.old.text:
		return p.now.text, true
	case wasSetting && at.Part == tie.Cell && strings.Trim(text, `"'`) == oldValue:
		return strings.Replace(text, oldValue, given, 1), true
	case wasSetting && name == oldName && strings.HasSuffix(text, oldValue): // as in a line of code
		return strings.TrimSuffix(text, oldValue) + given, true
	}
	return "", false
}

// newClient gives a step's text with the new client, or "" unless the step names the old one exactly once. Text in
// double quotes is searched last, since it is most often the name of a consumer or a group.
func (o *outline) newClient(step string, p pair) string {
	old, _ := o.clients.Named(p.old.text)
	for _, text := range []string{tie.OwnWords(step), step} {
		found := lists.Filter(tie.Read(text, nil, nil, o.clients).Terms, func(t tie.Term) bool {
			other, isClient := o.clients.Named(t.Text)
			return isClient && old.Covers(other)
		})
		if len(found) != 1 {
			continue
		}
		// A row for Spark would not run all that a step with Structured Streaming does.
		if written, _ := o.clients.Named(found[0].Text); p.column != "" && !slices.Equal(written.Runs, old.Runs) {
			return ""
		}
		now, _ := o.clients.Named(p.now.text)
		return splice(step, found[0].Range, cmp.Or(now.Name, p.now.text))
	}
	return ""
}

// isAboutRecords reports whether an outcome's step names the records that it happened to.
func isAboutRecords(o *tie.Outcome) bool { return !o.Negated && o.Verb.TakesRecords() }

// stepObject is what follows the verb of an outcome in a step, and is not part of its token.
var stepObject = regexp.MustCompile(`^ with ".*"|^ at (?:record |offset )?\d+`)

// newAssertion gives the text of a step that asserts the new outcome instead of the old, or nothing if it cannot.
// The step may be one of the repository's own, so its verb is found as that of a sentence is.
func (o *outline) newAssertion(step string, p pair) string {
	old, now := p.old.term.Outcome, p.now.term.Outcome
	words := wordingOf(page.Excerpt{Text: tie.OwnWords(step)}, o.clients)
	found := lists.Filter(words.tokens, func(t token) bool { return t.kind == outcome })
	if len(found) != 1 {
		return ""
	}
	asserted, at := found[0].term.Outcome, found[0].Range
	switch {
	case now.Negated && now.Verb.IsStart() && asserted.Verb.IsStart() && asserted.Verb != now.Verb:
		return step // a start at one end already shows that it does not start at the other
	case !now.Negated && now.Verb == tie.Reads && !old.Negated && (old.Verb == tie.Loses || old.Verb == tie.Repeats):
		return "" // it reads those same records, so the step would pass whatever the sentence means
	case now.Negated && old.Negated && now.Verb != old.Verb:
		return "" // most negated outcomes are true of most scenarios, so a pass would show nothing
	case isAboutRecords(asserted) && isAboutRecords(now) && len(valuesOf(p.now)) == 0:
		return splice(step, asserted.Range, string(now.Verb))
	case now.Object.End == 0 && (isAboutRecords(now) || now.Verb == tie.Fails && !now.Negated):
		return ""
	}
	at.End += len(stepObject.FindString(step[at.End:]))
	return splice(step, at, tie.Predicate(*now, o.now.Text))
}
