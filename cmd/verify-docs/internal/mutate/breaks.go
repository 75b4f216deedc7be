package mutate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"verifydocs/internal/model"
	"verifydocs/steps"
)

// Break is a deliberate change to a claim's scenarios, which at least one of them should catch.
type Break struct {
	// Line is where the change is first made, and Change says what it is.
	Line   int
	Change string
	// Equivalent is the feature's reason why nothing can catch it, if it gives one.
	Equivalent string
	// Scenarios are changed copies of those that it touches.
	Scenarios []*model.Scenario
}

// Breaks lists the changes for a claim: each expected value of each scenario, each setting dropped from
// the whole claim, and each kind of event dropped from the whole claim.
func Breaks(claim *model.Claim) (all []*Break) {
	byKey := map[string]*Break{}
	for _, scenario := range claim.Scenarios {
		done := map[string]bool{}
		add := func(key, change string, line int, equivalent string, changed []model.Step) {
			if byKey[key] == nil {
				byKey[key] = &Break{Line: line, Change: change}
				all = append(all, byKey[key])
			}
			b := byKey[key]
			b.Equivalent = cmp.Or(equivalent, b.Equivalent)
			if !done[key] {
				broken := scenario.WithSteps(changed)
				broken.Ties = nil // their steps and rows may have moved, or gone
				done[key], b.Scenarios = true, append(b.Scenarios, broken)
			}
		}
		for i, step := range scenario.Steps {
			switch {
			case step.Asserts:
				for row, wrong := range wrongCopies(step) {
					change := fmt.Sprintf("change what %q expects", step.Text)
					if row != "" {
						change += fmt.Sprintf(" for %q", row)
					}
					changed := slices.Replace(slices.Clone(scenario.Steps), i, i+1, wrong)
					add(fmt.Sprint(scenario.Line, i, " ", row), change+" in "+scenario.Name, step.Line, "", changed)
				}
			case step.Phrase.Event:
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
func wrongCopies(step model.Step) iter.Seq2[string, model.Step] {
	return func(yield func(string, model.Step) bool) {
		if step.Table == nil {
			yield("", wrongCopy(step))
		}
		for i, row := range step.Table {
			wrong, last := step, len(row)-1
			wrong.Table = slices.Clone(step.Table)
			wrong.Table[i] = append(slices.Clone(row[:last]), other(row[last]))
			if isHeader := i == 0 && row[0] == "field"; !isHeader && !yield(row[0], wrong) {
				return
			}
		}
	}
}

// opposites give other words for each that the argument "choice" can have.
var opposites = map[string]string{
	"no": "a", "a": "no", "below": "at", "at": "above", "above": "below", "beginning": "end", "end": "beginning",
	"waits": "does not wait", "does not wait": "waits",
	"holds no partition": "holds a partition", "holds a partition": "holds no partition",
	"resumes at its commit": "starts at the beginning", "succeeds": `fails with "exit status"`,
	"null": `"?"`, "nothing": `"?"`,
}

// wrongCopy changes the argument that says what an assertion expects.
func wrongCopy(step model.Step) model.Step {
	change := otherText(step)
	switch {
	case step.Block != nil:
		block := *step.Block
		block.Code, step.Block = change(strings.TrimSuffix(block.Code, "\n")), &block
		return step
	case step.DocString != nil:
		step.DocString = new(change(*step.DocString))
		return step
	case step.Argument("records") == "nothing":
		return respell(step, "records", "1")
	case step.Argument("shown") != "":
		return respell(step, "shown", "nothing")
	}
	for _, name := range []string{"records", "record", "offset", "text"} {
		if value := step.Argument(name); value != "" {
			return respell(step, name, change(value))
		}
	}
	if choice := step.Argument("choice"); choice != "" {
		return respell(step, "choice", opposites[choice])
	}
	// What is left is "does not fail". No step expects an error of a whole group.
	return rebind(step, cmp.Or(step.Argument("name"), step.Argument("nounName"), "it")+` fails with "no such error"`)
}

// otherText says how to change the text that a step expects. Where other lines of output may stand beside it, the next
// number could be one of them, so the text gets a question mark.
func otherText(step model.Step) func(string) string {
	switch {
	case step.Argument("test") == "matching":
		return func(text string) string {
			last := strings.LastIndex(text, "\n") + 1
			return text[:last] + "(?:" + strings.TrimSpace(text[last:]) + `)\?`
		}
	case step.Argument("test") != "" || step.Argument("how") == "among other lines":
		return func(text string) string { return text + "?" }
	}
	return other
}

// other is the nearest different value.
func other(value string) string {
	if at := finalDigits.FindStringSubmatchIndex(value); at != nil {
		n, _ := strconv.ParseInt(value[at[2]:at[3]], 10, 64)
		return fmt.Sprintf("%s%0*d%s", value[:at[2]], at[3]-at[2], n+1, value[at[4]:])
	}
	return cmp.Or(map[string]string{"yes": "no", "no": "yes"}[value], value+"?")
}

// respell gives the step with other text in place of an argument.
func respell(step model.Step, argument, text string) model.Step {
	at := step.Arguments[argument]
	return rebind(step, step.Text[:at.Start]+text+step.Text[at.End:])
}

var vocabulary = sync.OnceValue(steps.Vocabulary)

// rebind gives the step with another text, which may be that of another phrase.
func rebind(step model.Step, text string) model.Step {
	step.Text = text
	for i := range vocabulary().Phrases {
		step.Bind(&vocabulary().Phrases[i])
	}
	return step
}
