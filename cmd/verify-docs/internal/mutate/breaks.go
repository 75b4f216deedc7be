package mutate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// breaksOf lists the breaks of a claim: each expected value of each scenario, each setting dropped from
// the whole claim, and each kind of event dropped from the whole claim.
func breaksOf(claim *claims.Anchor, book *feature.Book) (all []*Mutant) {
	byKey := map[string]*Mutant{}
	for _, scenario := range claim.Scenarios {
		done := map[string]bool{}
		// add joins the changes that have one key into one break, which has each scenario once.
		add := func(key, change string, line int, equivalent string, changed []model.Step) {
			if byKey[key] == nil {
				byKey[key] = &Mutant{claim: claim, line: line, change: change}
				all = append(all, byKey[key])
			}
			b := byKey[key]
			b.equivalent = cmp.Or(equivalent, b.equivalent)
			if !done[key] {
				broken := scenario.WithSteps(changed)
				broken.Ties = nil // their steps and rows may have moved, or gone
				done[key], b.Scenarios = true, append(b.Scenarios, broken)
			}
		}
		for i, step := range scenario.Steps {
			switch {
			case step.Asserts:
				for row, wrong := range wrongCopies(step, book) {
					change := fmt.Sprintf("change what %q expects", step.Text)
					if row != "" {
						change += fmt.Sprintf(" for %q", row)
					}
					changed := slices.Replace(slices.Clone(scenario.Steps), i, i+1, wrong)
					add(fmt.Sprint(scenario.Line, i, " ", row), change+" in "+scenario.Name, step.Line, "", changed)
				}
			case step.Phrase.Event && !flushesFirstWrite(scenario.Steps, i):
				change := fmt.Sprintf("drop %q", step.Phrase.Usage)
				alike := func(other model.Step) bool { return other.Phrase.Usage == step.Phrase.Usage }
				add(change, change, step.Line, step.Equivalent, slices.DeleteFunc(slices.Clone(scenario.Steps), alike))
			case step.Phrase.Settings:
				for _, row := range step.Table {
					if name := row[0]; len(row) == 2 && row[1] != "" && !model.Unset(row) {
						change := "drop the setting " + name
						add(change, change, step.Line, step.EquivalentRows[name], withoutSetting(scenario.Steps, name))
					}
				}
			}
		}
	}
	return all
}

// flushesFirstWrite reports whether a step is a flush between a scenario's first two writes. To drop it is no break,
// since a journal's second write flushes its first anyway.
func flushesFirstWrite(all []model.Step, i int) bool {
	writes := func(step model.Step) bool { return step.Kind == model.StepPublishes }
	return all[i].Kind == model.StepFlushes && len(lists.Filter(all[:i], writes)) == 1 &&
		slices.ContainsFunc(all[i:], writes)
}

func withoutSetting(all []model.Step, name string) []model.Step {
	all = slices.Clone(all)
	for i, step := range all {
		if step.Phrase.Settings {
			all[i].Table = slices.DeleteFunc(slices.Clone(step.Table), func(row []string) bool { return row[0] == name })
		}
	}
	return all
}

// wrongCopies gives copies of an assertion that each expect something else: one for each row of a table, by the row's
// name, or else just one.
func wrongCopies(step model.Step, book *feature.Book) iter.Seq2[string, model.Step] {
	return func(yield func(string, model.Step) bool) {
		if step.Table == nil {
			yield("", wrongCopy(step, book))
		}
		for i, row := range step.Table {
			wrong, last := step, len(row)-1
			wrong.Table = slices.Clone(step.Table)
			wrong.Table[i] = append(slices.Clone(row[:last]), nearestOther(row[last]))
			if isHeader := i == 0 && row[0] == "field"; !isHeader && !yield(row[0], wrong) {
				return
			}
		}
	}
}

// opposites has a contrary for each text that a pattern's group "choice" can match.
var opposites = map[string]string{
	"no": "a", "a": "no", "below": "at", "at": "above", "above": "below", "beginning": "end", "end": "beginning",
	"waits": "does not wait", "does not wait": "waits",
	"holds no partition": "holds a partition", "holds a partition": "holds no partition",
	"resumes at its commit": "starts at the beginning", "succeeds": `fails with "exit status"`,
	"null": `"?"`, "nothing": `"?"`,
	"problem": "note", "note": "problem", "does not find": "finds the note",
	"no problem": `the problem "stuck"`, "no other problem": "no problem",
}

// wrongCopy gives a copy of an assertion with no table that expects something else.
func wrongCopy(step model.Step, book *feature.Book) model.Step {
	switch {
	case step.Block != nil:
		block := *step.Block
		block.Code, step.Block = wrongValue(step, strings.TrimSuffix(block.Code, "\n")), &block
	case step.DocString != nil:
		step.DocString = new(wrongValue(step, *step.DocString))
	default:
		step.Text = wrongText(step)
		book.Bind(&step) // the new text may be that of another phrase
	}
	return step
}

// wrongText gives an assertion's text with a change to the argument that says what it expects.
func wrongText(step model.Step) string {
	switch {
	case step.Argument("records") == "nothing":
		return withArgument(step, "records", "1")
	case step.Argument("shown") != "":
		return withArgument(step, "shown", "nothing")
	}
	for _, name := range []string{"records", "record", "offset", "text"} {
		if value := step.Argument(name); value != "" {
			return withArgument(step, name, wrongValue(step, value))
		}
	}
	if choice := step.Argument("choice"); choice != "" {
		return withArgument(step, "choice", opposites[choice])
	}
	// Only "does not fail" is left. Its subject may be a group, which "fails with" does not take.
	return cmp.Or(step.Argument("name"), step.Argument("nounName"), "it") + ` fails with "no such error"`
}

// wrongValue changes a value that a step expects. Where other lines of output may stand beside it, the next number
// could be in one of them, so the value gets a question mark.
func wrongValue(step model.Step, value string) string {
	switch {
	case step.Argument("test") == "matching":
		last := strings.LastIndex(value, "\n") + 1
		return value[:last] + "(?:" + strings.TrimSpace(value[last:]) + `)\?`
	case step.Argument("test") != "" || step.Argument("how") == "among other lines":
		return value + "?"
	}
	return nearestOther(value)
}

// nearestOther gives the nearest different value: its last number plus one, yes for no, or the text with a question mark.
func nearestOther(value string) string {
	return cmp.Or(incremented(value), map[string]string{"yes": "no", "no": "yes"}[value], value+"?")
}

// withArgument gives a step's text with other words in place of a named argument.
func withArgument(step model.Step, name, text string) string {
	at := step.Arguments[name]
	return step.Text[:at.Start] + text + step.Text[at.End:]
}
