package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// writtenAt finds a scenario's step on a line, as the feature has it.
func writtenAt(t *feature.Template, line int) (model.Step, bool) {
	for _, step := range t.Written() {
		if step.Line == line {
			return step, true
		}
	}
	return model.Step{}, false
}

// carryToSteps puts a new value or outcome in the place to which the old is tied. A client that the quote names
// nowhere else changes in every step that runs it.
func (k *carrier) carryToSteps(s *claims.Binding, p pair) error {
	at, tied := tieOf(s, p.old)
	lacks := func(u claims.Untied) bool { return u.Binding == s && u.Range == p.old.term.Range }
	isImplied := !touches(p.old, s.Quotation.Parts)
	switch {
	case p.old.kind != outcome && p.column == "" && len(p.old.values())+len(p.now.values()) > 2:
		return fmt.Errorf("%s, and the title at line %d has no column of Examples for that list; edit its steps%s, or "+
			"make it an outline with a name such as <client> for the list", p, k.titleLine(), stepNote(s, p.old))
	case !isImplied && !tied && !slices.ContainsFunc(k.claim.Untied, lacks):
		return fmt.Errorf("%s, and an Unbound: line excuses it, so no run would judge that; "+
			"edit that line and the title at line %d", p, k.titleLine())
	case !isImplied && (!tied || at.Part == tie.RuleBlock || at.Part == tie.StepBlock):
		return nil // the steps or the page's block may have the new one already, and the trial will tell
	case p.old.kind == client && !k.namesAgain(p):
		k.replaced[k.titleLine()] = append(k.replaced[k.titleLine()], p)
		for _, at := range k.placesOf(s, p.old) {
			if err := k.carryToStep(s, at, p); err != nil {
				return err
			}
		}
		return nil
	}
	if other, found := s.Elsewhere(p.old.term); p.old.kind != outcome && !k.old.isResult(p.old) && found {
		line := s.Steps[at.Step].Line
		where := fmt.Sprintf("at line %d and again at line %d", line, other.Line)
		if other.Line == line {
			where = fmt.Sprintf("twice in the step at line %d", line)
		}
		return fmt.Errorf("%s, and it stands %s; edit the steps that should change", p, where)
	}
	return k.carryToStep(s, at, p)
}

func (k *carrier) carryToStep(s *claims.Binding, at tie.Place, p pair) error {
	step := s.Steps[at.Step]
	said := p.String()
	if p.column != "" {
		if step.Line < k.titleLine() {
			return fmt.Errorf("%s, and Examples do not reach a Background; move the step at line %d into the scenario at line %d",
				p, step.Line, k.titleLine())
		}
		p.now.text = "<" + p.column + ">"
	}
	written, _ := writtenAt(s.Template, step.Line)
	lines := k.rewriteStep(s, at, written, p)
	if lines == nil {
		advice := "edit it"
		if p.now.kind == outcome {
			advice = "make it assert that, as in: " + tie.Assertion(*p.now.term.Outcome, k.now.Text)
		} else if step.Trail != nil {
			advice = "edit it, or its definition"
		}
		return fmt.Errorf("%s, and it is not clear what the step at line %d should say; %s", said, step.Line, advice)
	}
	k.askers[step.Line] = append(k.askers[step.Line], s.Template)
	for line, text := range lines {
		if err := k.setLine(line, text); err != nil {
			return err
		}
	}
	return nil
}

// rewriteStep gives the new text of some of a step's lines, or nil if it cannot tell. It never edits the definition of
// one of the repository's own steps, whose title would then mislead.
func (k *carrier) rewriteStep(s *claims.Binding, at tie.Place, written model.Step, p pair) map[int]string {
	step := s.Steps[at.Step]
	if p.old.kind == outcome {
		return k.withText(written, k.newAssertion(written.Text, p))
	}
	old := s.TextAt(at)
	now, ok := k.newValue(old, at, p)
	isRow := func(row []string) bool { return at.Part == tie.Cell && slices.Equal(row, step.Table[at.Row]) }
	switch row := slices.IndexFunc(written.Table, isRow); {
	case p.old.kind == client && at.Part == tie.StepText: // where Structured Streaming is written, each release runs
		return k.withText(written, k.newClient(written.Text, p))
	case !ok:
		return nil
	case row >= 0:
		cells := map[int]string{at.Column: splice(written.Table[row][at.Column], at.Range, now)}
		oldName, _, _ := model.CutSetting(p.old.text)
		if name, _, _ := model.CutSetting(p.now.text); name != oldName && old != p.old.text {
			cells[0] = strings.Replace(written.Table[row][0], oldName, name, 1)
		}
		return setCells(k.source, linesBelow(k.source, written.Line, "|", len(written.Table)), row, cells)
	case at.Part == tie.DocString && written.DocString != nil && *written.DocString == *step.DocString:
		return k.withDocString(written, at.Range, now)
	case at.Part == tie.StepText && written.Text == step.Text:
		return k.withText(written, splice(written.Text, at.Range, now))
	}
	if found := tie.Read(written.Text, nil, nil, k.clients).Occurrences(old); len(found) == 1 {
		return k.withText(written, splice(written.Text, found[0], now))
	}
	return nil
}

// withText gives a step's line with another text after its keyword, or nil for no text.
func (k *carrier) withText(step model.Step, text string) map[int]string {
	line := k.source[step.Line-1]
	_, rest, found := strings.Cut(line, step.Keyword)
	if text == "" || !found {
		return nil
	}
	start, end := len(line)-len(rest)+len(feature.Indent(rest)), len(strings.TrimRight(line, " \t"))
	return map[int]string{step.Line: splice(line, page.Range{Start: start, End: end}, text)}
}

func (k *carrier) withDocString(step model.Step, at page.Range, text string) map[int]string {
	before, old := (*step.DocString)[:at.Start], (*step.DocString)[at.Start:at.End]
	after, _, _ := strings.Cut((*step.DocString)[at.End:], "\n")
	line := linesBelow(k.source, step.Line, "", 1)[0] + 1 + strings.Count(before, "\n")
	start, found := strings.CutSuffix(k.source[line-1], old+after)
	if !found {
		return nil
	}
	return map[int]string{line: start + text + after}
}

var stepNumber = strings.NewReplacer("–", "-", "−", "-", ",", "", "_", "", "v", "")

// newValue gives what a place should have instead of its text, which is how the steps spell the old value.
func (k *carrier) newValue(text string, at tie.Place, p pair) (string, bool) {
	oldName, oldValue, wasSetting := model.CutSetting(p.old.text)
	name, given, isSetting := model.CutSetting(p.now.text)
	unquoted := func(text string) string { return strings.Trim(text, `"'`) }
	switch start := len(text) - len(unquoted(oldValue)); {
	case p.old.kind == number:
		return stepNumber.Replace(p.now.text), true
	case wasSetting != isSetting && at.Part == tie.Cell:
		return "", false
	case text == p.old.text:
		return p.now.text, true
	case wasSetting && at.Part == tie.Cell && unquoted(text) == unquoted(oldValue):
		return strings.Replace(text, unquoted(oldValue), unquoted(given), 1), true
	case wasSetting && name == oldName && start >= 0 && text[start:] == unquoted(oldValue): // as code sets it
		return text[:start] + unquoted(given), true
	}
	return "", false
}

// newClient gives a step's text with another client, or nothing unless it names the old just once. What is in double
// quotes is some other name, unless the step has the client nowhere else.
func (k *carrier) newClient(step string, p pair) string {
	old, _ := k.clients.Named(p.old.text)
	for _, text := range []string{withoutQuoted(step), step} {
		found := slices.DeleteFunc(tie.Read(text, nil, nil, k.clients).Terms, func(t tie.Term) bool {
			other, isClient := k.clients.Named(t.Text)
			return !isClient || !old.Covers(other)
		})
		if len(found) != 1 {
			continue
		}
		// A row for Spark would not run all that a step with Structured Streaming does.
		if written, _ := k.clients.Named(found[0].Text); p.column != "" && !slices.Equal(written.Runs, old.Runs) {
			return ""
		}
		now, _ := k.clients.Named(p.now.text)
		return splice(step, found[0].Range, cmp.Or(now.Name, p.now.text))
	}
	return ""
}

// isAboutRecords reports whether an outcome's step names the records that it happened to.
func isAboutRecords(o *tie.Outcome) bool {
	return !o.Negated && slices.Contains([]tie.Verb{tie.Reads, tie.Skips, tie.Loses, tie.Repeats}, o.Verb)
}

// stepObject is what follows the verb of an outcome in a step, and is not part of its token.
var stepObject = regexp.MustCompile(`^ with ".*"|^ at (?:record |offset )?\d+`)

// newAssertion gives the text of a step that asserts the new outcome instead of the old, or nothing if it cannot.
func (k *carrier) newAssertion(step string, p pair) string {
	old, now := p.old.term.Outcome, p.now.term.Outcome
	found := slices.DeleteFunc(wordingOf(quote.Map{Text: withoutQuoted(step)}, k.clients).tokens, func(t token) bool {
		return t.kind != outcome
	})
	if len(found) != 1 {
		return ""
	}
	said, hasObject := found[0].term.Outcome, now.Object.End > 0
	switch {
	case now.Negated && now.Verb.IsStart() && said.Verb.IsStart() && said.Verb != now.Verb:
		return step
	case isAboutRecords(now) && now.Verb == tie.Reads && isAboutRecords(old) &&
		(old.Verb == tie.Loses || old.Verb == tie.Repeats):
		return "" // it reads those same records, so the step would pass whatever the sentence means
	case now.Negated && old.Negated && now.Verb != old.Verb:
		return "" // much does not happen, so the step would pass without showing what the sentence now means
	case isAboutRecords(said) && isAboutRecords(now) && len(p.now.values()) == 0:
		return splice(step, said.Range, string(now.Verb))
	case !hasObject && (isAboutRecords(now) || now.Verb == tie.Fails && !now.Negated):
		return ""
	}
	at := found[0].Range
	at.End += len(stepObject.FindString(step[at.End:]))
	return splice(step, at, strings.TrimPrefix(tie.Assertion(*now, k.now.Text), "it "))
}

var inQuotes = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// withoutQuoted blanks what a step has in double quotes. That names a consumer or an error, in words of its own.
func withoutQuoted(step string) string {
	return inQuotes.ReplaceAllStringFunc(step, func(text string) string { return strings.Repeat("_", len(text)) })
}
