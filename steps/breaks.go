package steps

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
)

// Break is a deliberate change to a claim's scenarios, which at least one of them should catch.
type Break struct {
	// Line is where the change is first made, and Change says what it is.
	Line   int
	Change string
	// Equivalent is the feature's reason why nothing can catch it, if it gives one.
	Equivalent string
	// Scenarios are changed copies of those that it touches.
	Scenarios []*claims.Scenario
}

// spoiled is a step that expects something else. row tells apart the changes to one table.
type spoiled struct {
	step claims.Step
	row  string
}

// Breaks lists the changes for a claim: each expected value of each scenario, each setting dropped from
// the whole claim, and each kind of event dropped from the whole claim.
func Breaks(claim *claims.Claim) (all []*Break) {
	byKey := map[string]*Break{}
	for _, scenario := range claim.Scenarios {
		done := map[string]bool{}
		add := func(key, change string, step claims.Step, equivalent string, edit func(call) []claims.Step) {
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
		for _, step := range scenario.Steps {
			c, _ := match(step)
			switch {
			case c.phrase.spoil != nil:
				for _, s := range c.phrase.spoil(step) {
					change := fmt.Sprintf("change what %q expects", step.Text)
					if s.row != "" {
						change += fmt.Sprintf(" for %q", s.row)
					}
					add(fmt.Sprint(scenario.Line, step.Line, " ", s.row), change+" in "+scenario.Name, step, "", func(o call) []claims.Step {
						if o.Line == step.Line {
							return []claims.Step{s.step}
						}
						return []claims.Step{o.Step}
					})
				}
			case c.phrase.event:
				add(c.phrase.usage, fmt.Sprintf("drop %q", c.phrase.usage), step, step.Equivalent, func(o call) []claims.Step {
					if o.phrase == c.phrase {
						return nil
					}
					return []claims.Step{o.Step}
				})
			case c.phrase.settings:
				for _, row := range step.Table {
					if name := row[0]; c.options()[name] != "" {
						add("setting "+name, "drop the setting "+name, step, step.EquivalentRows[name], func(o call) []claims.Step {
							return []claims.Step{withoutSetting(o, name)}
						})
					}
				}
			}
		}
	}
	return all
}

func edited(scenario *claims.Scenario, edit func(call) []claims.Step) *claims.Scenario {
	changed := *scenario
	changed.Steps = nil
	for _, step := range scenario.Steps {
		c, _ := match(step)
		changed.Steps = append(changed.Steps, edit(c)...)
	}
	return &changed
}

func withoutSetting(c call, name string) claims.Step {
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

func retext(step claims.Step, text string) []spoiled {
	step.Text = text
	return []spoiled{{step: step}}
}

func spoilText(step claims.Step) []spoiled {
	if before, empty := strings.CutSuffix(step.Text, "nothing"); empty {
		return retext(step, before+"1")
	}
	return retext(step, other(step.Text))
}

func spoilQuoted(step claims.Step) []spoiled {
	before, quoted, found := strings.Cut(strings.TrimSuffix(step.Text, `"`), `"`)
	if !found {
		return retext(step, strings.TrimSuffix(before, "nothing")+`"?"`)
	}
	return retext(step, before+`"`+other(quoted)+`"`)
}

func spoilDocString(step claims.Step) []spoiled {
	step.DocString = new(other(*step.DocString))
	return []spoiled{{step: step}}
}

func spoilRows(step claims.Step) (all []spoiled) {
	for i, row := range step.Table {
		changed := step
		changed.Table = slices.Clone(step.Table)
		changed.Table[i] = append(slices.Clone(row[:len(row)-1]), other(row[len(row)-1]))
		all = append(all, spoiled{changed, row[0]})
	}
	return all
}

// spoilFields leaves the header row alone.
func spoilFields(step claims.Step) []spoiled { return spoilRows(step)[1:] }
