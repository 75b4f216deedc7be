package steps

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"verifydocs/internal/model"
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

// spoiled is a step that expects something else. row tells apart the changes to one table.
type spoiled struct {
	step model.Step
	row  string
}

// Breaks lists the changes for a claim: each expected value of each scenario, each setting dropped from
// the whole claim, and each kind of event dropped from the whole claim.
func Breaks(claim *model.Claim) (all []*Break) {
	byKey := map[string]*Break{}
	for _, scenario := range claim.Scenarios {
		done := map[string]bool{}
		add := func(key, change string, step model.Step, equivalent string, edit func(*call) []model.Step) {
			if byKey[key] == nil {
				byKey[key] = &Break{Line: step.Line, Change: change}
				all = append(all, byKey[key])
			}
			b := byKey[key]
			if equivalent != "" {
				b.Equivalent = equivalent
			}
			if !done[key] {
				done[key], b.Scenarios = true, append(b.Scenarios, edited(scenario, edit))
			}
		}
		for i, step := range scenario.Steps {
			c := match(step)
			switch {
			case c.phrase.spoil != nil:
				for _, s := range c.phrase.spoil(c) {
					change := fmt.Sprintf("change what %q expects", step.Text)
					if s.row != "" {
						change += fmt.Sprintf(" for %q", s.row)
					}
					key := fmt.Sprint(scenario.Line, i, " ", s.row)
					add(key, change+" in "+scenario.Name, step, "", func(o *call) []model.Step {
						if o.index == i {
							return []model.Step{s.step}
						}
						return []model.Step{o.Step}
					})
				}
			case c.phrase.event:
				change := fmt.Sprintf("drop %q", c.phrase.usage)
				add(change, change, step, step.Equivalent, func(o *call) []model.Step {
					if o.phrase == c.phrase {
						return nil
					}
					return []model.Step{o.Step}
				})
			case c.phrase.settings:
				for _, row := range step.Table {
					if name := row[0]; c.options()[name] != "" {
						change := "drop the setting " + name
						add(change, change, step, step.EquivalentRows[name], func(o *call) []model.Step {
							return []model.Step{withoutSetting(o, name)}
						})
					}
				}
			}
		}
	}
	return all
}

func edited(scenario *model.Scenario, edit func(*call) []model.Step) *model.Scenario {
	var steps []model.Step
	for i, step := range scenario.Steps {
		c := match(step)
		c.index = i
		steps = append(steps, edit(c)...)
	}
	changed := scenario.WithSteps(steps)
	changed.Ties = nil // their steps and rows may have moved, or gone
	return changed
}

func withoutSetting(c *call, name string) model.Step {
	if c.phrase.settings {
		c.Table = slices.DeleteFunc(slices.Clone(c.Table), func(row []string) bool { return row[0] == name })
	}
	return c.Step
}

var lastNumber = regexp.MustCompile(`(\d{1,18})(\D*)$`)

// other is the nearest different value.
func other(value string) string {
	if at := lastNumber.FindStringSubmatchIndex(value); at != nil {
		n, _ := strconv.ParseInt(value[at[2]:at[3]], 10, 64)
		return fmt.Sprintf("%s%0*d%s", value[:at[2]], at[3]-at[2], n+1, value[at[4]:])
	}
	if opposite, has := map[string]string{"yes": "no", "no": "yes"}[value]; has {
		return opposite
	}
	return value + "?"
}

// respell gives the step with other text in place of a group of its pattern.
func (c *call) respell(group, text string) model.Step {
	from, to := c.span(group)
	step := c.Step
	step.Text = c.Text[:from] + text + c.Text[to:]
	return step
}

// spoilGroup changes the value that a group of the pattern holds.
func spoilGroup(group string) func(*call) []spoiled {
	return func(c *call) []spoiled {
		if c.arg(group) == "nothing" {
			return []spoiled{{step: c.respell(group, "1")}}
		}
		return []spoiled{{step: c.respell(group, other(c.arg(group)))}}
	}
}

// spoilWord changes the word that a group of the pattern holds to the next of these.
func spoilWord(group string, words ...string) func(*call) []spoiled {
	return func(c *call) []spoiled {
		next := (slices.Index(words, c.arg(group)) + 1) % len(words)
		return []spoiled{{step: c.respell(group, words[next])}}
	}
}

func spoilRows(c *call) (all []spoiled) {
	for i, row := range c.Table {
		changed := c.Step
		changed.Table = slices.Clone(c.Table)
		changed.Table[i] = append(slices.Clone(row[:len(row)-1]), other(row[len(row)-1]))
		all = append(all, spoiled{changed, row[0]})
	}
	return all
}

// spoilFields leaves the header row alone.
func spoilFields(c *call) []spoiled { return spoilRows(c)[1:] }
