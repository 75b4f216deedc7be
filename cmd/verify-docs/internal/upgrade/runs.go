package upgrade

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
)

// maxRuns is how often one scenario could run for the marks of one quote or row.
const maxRuns = 100

// template is a scenario, or one row of its Examples, before the page has had its say.
type template struct {
	*scenario
	examples *messages.Examples // nil outside an outline
	row      *messages.TableRow
}

func (s *scenario) templates() (all []template) {
	for _, examples := range s.Examples {
		for _, row := range examples.TableBody {
			all = append(all, template{s, examples, row})
		}
	}
	if len(s.Examples) == 0 {
		return []template{{scenario: s}}
	}
	return all
}

func (t template) cells() []string {
	if t.row == nil {
		return nil
	}
	return cellsOf(t.row)
}

// interpolate puts the row's cells in a text, one column after another, as Cucumber does.
func (t template) interpolate(text string) string {
	for i, cell := range t.cells() {
		text = strings.ReplaceAll(text, "<"+t.examples.TableHeader.Cells[i].Value+">", cell)
	}
	return text
}

func (t template) steps() (steps []step) {
	for _, s := range stepsOf(t.Steps) {
		s = s.each(t.interpolate, t.interpolate)
		s.text = feature.SingleSpaced(s.text)
		steps = append(steps, s)
	}
	return steps
}

// run is a template with one value for each name that it uses. A contrast uses none.
type run struct {
	template
	claim  *claim
	values values
	name   string
	tags   []string
	// steps are those that ran, with the Backgrounds' first, and with each own step replaced by its definition's.
	steps      []step
	limits     []label
	expansions int
	// now is the scenario of the draft that does the same.
	now *claims.Binding
}

// marks are those whose values the run has.
func (x *run) marks() []mark {
	return slices.DeleteFunc(slices.Clone(x.claim.marks), func(m mark) bool {
		value, used := x.values[m.name]
		return !used || !slices.Contains(m.values, value)
	})
}

func (r *rule) backgroundSteps() []step {
	return stepsOf(slices.Concat(r.file.background.steps(), r.background.steps()))
}

// usedIn lists those of the claim's names that stand in a text.
func (c *claim) usedIn(text any) []string {
	all := fmt.Sprint(text)
	return slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return !strings.Contains(all, "<"+name+">") })
}

// bind gives a Rule's claims their runs. Of the rows of a table, only the first has the contrasts.
func (u *upgrade) bind(r *rule) {
	versions := named(r.description, feature.VersionsLabel)
	for i, c := range r.claims {
		for _, s := range r.scenarios {
			for _, t := range s.templates() {
				steps := slices.Concat(u.prelude(r), r.backgroundSteps(), t.steps())
				names := c.usedIn([]any{steps, versions})
				for _, v := range c.combinations(names, lineOf(s.Location)) {
					if i == 0 || len(names) > 0 {
						c.runs = append(c.runs, u.newRun(c, t, v, steps, versions))
					}
				}
			}
		}
	}
}

// prelude is the step that each scenario of a Rule with a block begins with, if the repository defines it.
func (u *upgrade) prelude(r *rule) []step {
	defined := slices.ContainsFunc(u.definitions, func(d *definition) bool { return d.title == feature.BeforeEveryExample })
	if !defined || len(named(r.description, feature.BlockLabel)) == 0 {
		return nil
	}
	return []step{{text: feature.BeforeEveryExample}}
}

func (u *upgrade) newRun(c *claim, t template, v values, steps []step, versions []label) *run {
	x := &run{template: t, claim: c, values: v, name: v.words(t.interpolate(t.Name))}
	tags := slices.Concat(c.rule.file.node.Tags, c.rule.node.Tags, t.Tags)
	if t.examples != nil {
		tags = append(tags, t.examples.Tags...)
	}
	x.tags = tagNames(tags)
	for _, s := range steps {
		x.steps = append(x.steps, u.expand(x, s, v, nil)...)
	}
	for _, l := range versions {
		if l.text = limitOf(l, v); l.text != "" {
			x.limits = append(x.limits, l)
		}
	}
	return x
}

func tagNames(tags []*messages.Tag) (names []string) {
	for _, tag := range tags {
		names = append(names, tag.Name)
	}
	return names
}

// limitOf fills a Versions: line. One that its marks leave empty, or with only a name, is no limit.
func limitOf(l label, v values) string {
	if text := v.words(l.text); text == l.text || len(strings.Fields(text)) > 1 {
		return text
	}
	return ""
}

// combinations picks one value for each of some names, in every way.
func (c *claim) combinations(names []string, line int) []values {
	all := []values{{}}
	for _, name := range names {
		var longer []values
		choices := c.choices(name)
		for _, picked := range all {
			for _, choice := range choices {
				longer = append(longer, maps.Clone(picked))
				longer[len(longer)-1][name] = choice
			}
		}
		if all = longer; len(all) > maxRuns {
			c.rule.file.refuse(line, fmt.Sprintf("the marks would run this scenario over %d times", maxRuns), "")
			return nil
		}
	}
	return all
}

func (c *claim) choices(name string) (choices []string) {
	for _, m := range c.marksNamed(name) {
		if m.values == nil {
			reason := fmt.Sprintf("%q has no meaning as <%s>", m.text, name)
			if c.cells != nil {
				reason += " (" + c.place() + ")"
			}
			c.rule.file.refuse(m.line, reason, fmt.Sprintf("give the Rule this line: Means: <%s> %s = VALUE", name, m.text))
		}
		choices = append(choices, m.values...)
	}
	return unique(choices)
}

func (c *claim) marksNamed(name string) []mark {
	return slices.DeleteFunc(slices.Clone(c.marks), func(m mark) bool { return m.name != name })
}

// unique keeps the first of each.
func unique[T comparable](items []T) (kept []T) {
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// groupBy gathers the items that have one key, in the order in which the keys first come.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, item := range items {
		if _, seen := index[key(item)]; !seen {
			index[key(item)], groups = len(groups), append(groups, nil)
		}
		groups[index[key(item)]] = append(groups[index[key(item)]], item)
	}
	return groups
}

func (r *rule) runs() (all []*run) {
	for _, c := range r.claims {
		all = append(all, c.runs...)
	}
	return all
}
