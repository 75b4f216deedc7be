package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// carrier works out the edits that bring one scenario or outline into line with the new wording of its title.
type carrier struct {
	*rewording
	outline   []*feature.Template
	scenarios []*claims.Scenario
	source    []string // the feature's lines
	examples  *examples
	// lines has the new text of lines of the title and the steps.
	lines map[int]string
	// askers has, for the line of each step that changes, the rows that ask for that.
	askers map[int][]*feature.Template
}

// carry gives the edits to the titles, steps and Examples, or the doubts that keep it from making any.
func (r *rewording) carry() (changes []replacement, doubts []string) {
	for _, outline := range r.claim.Rule.Outlines() {
		k := &carrier{
			rewording: r, outline: outline, scenarios: scenariosOf(r.claim, outline), source: strings.Split(r.file.Source, "\n"),
			lines: map[int]string{}, askers: map[int][]*feature.Template{},
		}
		if k.scenarios[0].Title == nil {
			continue
		}
		k.examples = readExamples(k.source, outline)
		if err := k.carry(); err != nil {
			doubts = append(doubts, err.Error())
			continue
		}
		for _, line := range slices.Sorted(maps.Keys(k.lines)) {
			if k.lines[line] != k.source[line-1] {
				changes = append(changes, replacement{at: []int{line}, texts: []string{k.lines[line]}})
			}
		}
		changes = append(changes, k.examples.changes()...)
	}
	return changes, doubts
}

func (k *carrier) carry() error {
	if err := k.checkReferences(); err != nil {
		return err
	}
	lists := map[string][]pair{}
	for _, s := range k.scenarios {
		changes, err := k.changesIn(s)
		if err != nil {
			return err
		}
		if err := k.carryRow(s, changes, lists); err != nil {
			return err
		}
	}
	for column, changes := range lists { // there is at most one
		if err := k.relist(column, changes); err != nil {
			return err
		}
	}
	return k.checkShared()
}

// checkReferences refuses to leave a scenario on a value that has changed, if its title may refer to that by a word
// such as "it": one in the same sentence or a later one, which names no client of its own in the place of a client.
func (k *carrier) checkReferences() error {
	title := k.scenarios[0].Title.Span()
	namesClient := slices.ContainsFunc(k.old.tokens, func(t token) bool {
		return t.kind == client && touches(t, []page.Range{title})
	})
	hasAll := func(t token) bool {
		return !slices.ContainsFunc(t.values(), func(v token) bool {
			return !slices.ContainsFunc(k.scenarios, func(s *claims.Scenario) bool {
				_, has := s.Elsewhere(v.term)
				return has
			})
		})
	}
	for _, p := range k.pairs {
		if !p.isSwap() || !p.changesMeaning() || p.old.kind == outcome || p.old.kind == client && namesClient ||
			k.old.isResult(p.old) || !touches(p.old, titled(k.claim.Scenarios)) || touches(p.old, titled(k.scenarios)) {
			continue
		}
		isEarlier := title.End <= p.old.Start && strings.Contains(k.old.Text[title.End-1:p.old.Start], ". ")
		if !isEarlier && hasAll(p.old) && !hasAll(p.now) {
			return fmt.Errorf("%q became %q, and the scenario at line %d has the old, which its title may refer to; "+
				"edit its steps", p.old.text, p.now.text, k.titleLine())
		}
	}
	return nil
}

func (k *carrier) titleLine() int { return k.outline[0].TitleLine }

// changesIn lists what differs within a scenario's title. That may be inflections, and one value, list or outcome.
func (k *carrier) changesIn(s *claims.Scenario) ([]pair, error) {
	parts, where := s.Title.Parts, fmt.Sprintf("in the title at line %d", k.titleLine())
	var changes []pair
	meant := map[string]bool{}
	for _, run := range runs(k.pairs, func(p pair) bool { return p.differs() && touches(p.old, parts) }) {
		for _, p := range run {
			if !p.isSwap() || !slices.ContainsFunc(parts, func(part page.Range) bool { return within(p.old.Range, part) }) {
				old, now := sides(run)
				return nil, fmt.Errorf("%s; edit that title, and make its steps say the same",
					describe("the wording", where, textsOf(old), textsOf(now)))
			}
			if column := k.columnOf(s, p); column != "" && p.changesMeaning() {
				meant[column] = true
			} else if p.changesMeaning() {
				meant[fmt.Sprint(p.old.Start)] = true
			}
		}
		changes = append(changes, run...)
	}
	if len(meant) > 1 {
		var each []string
		for _, p := range slices.DeleteFunc(changes, func(p pair) bool { return !p.changesMeaning() }) {
			each = append(each, fmt.Sprintf("%q became %q%s", p.old.text, p.now.text, stepNote(s, p.old)))
		}
		return nil, fmt.Errorf("more than one thing changed %s, and one could make up for another: %s; "+
			"edit that title and its steps", where, strings.Join(each, ", "))
	}
	return changes, nil
}

// tieOf finds where a scenario has a single value, or the verb of an outcome.
func tieOf(s *claims.Scenario, t token) (tie.Place, bool) {
	i := slices.IndexFunc(s.Ties, func(other claims.Tie) bool { return other.Range == t.term.Range })
	if i < 0 {
		return tie.Place{}, false
	}
	return s.Ties[i].Places[0], true
}

func stepNote(s *claims.Scenario, t token) string {
	if at, tied := tieOf(s, t); tied && at.Step >= 0 {
		return fmt.Sprintf(" (line %d)", s.Steps[at.Step].Line)
	}
	return ""
}

// listOf finds the list of a title, written there as <name>, that a token is part of.
func listOf(s *claims.Scenario, t token) *tie.List {
	for _, list := range s.Title.Lists {
		if within(t.Range, page.Range{Start: list.Items[0].Start, End: list.Items[len(list.Items)-1].End}) {
			return &list
		}
	}
	return nil
}

// columnOf names the column of Examples that has the old values of a pair as a list. A title may spell clients out.
func (k *carrier) columnOf(s *claims.Scenario, p pair) string {
	if list := listOf(s, p.old); list != nil {
		return list.Name
	}
	for _, name := range s.Template.Columns {
		lacks := func(item token) bool { return len(k.rowsWith(name, item)) == 0 }
		isNamed := strings.Contains(s.Template.Title, "<"+name+">")
		if p.old.kind == client && !isNamed && s.Template.Uses(name) && !slices.ContainsFunc(p.old.values(), lacks) {
			return name
		}
	}
	return ""
}

// carryRow carries the changes into the title and steps of one scenario, and notes those of lists.
func (k *carrier) carryRow(s *claims.Scenario, changes []pair, lists map[string][]pair) error {
	title := newTitle(s)
	for _, p := range slices.Backward(changes) { // so that earlier words keep their numbers
		column := k.columnOf(s, p)
		if column != "" && s == k.scenarios[0] {
			lists[column] = slices.Insert(lists[column], 0, p)
		}
		if listOf(s, p.old) != nil {
			continue
		}
		inColumn, ok := title.replace(k.rewording, p)
		switch {
		case !ok:
			return fmt.Errorf("it is not clear where the title at line %d has %q; edit that title and its steps",
				k.titleLine(), p.old.text)
		case inColumn != "":
			k.examples.set(s.Template, inColumn, title.cells[inColumn])
		case column == "" && p.changesMeaning():
			if err := k.carryToStep(s, p); err != nil {
				return err
			}
		}
	}
	line := k.source[k.titleLine()-1]
	at := strings.LastIndex(line, s.Template.Title)
	if at < 0 {
		return fmt.Errorf("the title at line %d cannot be found; edit it and its steps", k.titleLine())
	}
	return k.setLine(k.titleLine(), line[:at]+title.written()+line[at+len(s.Template.Title):])
}

func (k *carrier) setLine(line int, text string) error {
	if known, set := k.lines[line]; set && known != text {
		return fmt.Errorf("the rows of its outline need different things of line %d; edit that outline", line)
	}
	k.lines[line] = text
	return nil
}

// checkShared refuses to change a step that also serves a scenario which does not ask for the change.
func (k *carrier) checkShared() error {
	for _, line := range slices.Sorted(maps.Keys(k.askers)) {
		for _, rule := range k.file.Rules {
			for _, t := range rule.Templates {
				if _, has := writtenAt(t, line); has && !slices.Contains(k.askers[line], t) {
					return fmt.Errorf("the step at line %d also serves the scenario at line %d; "+
						"edit that step, or give this scenario one of its own", line, t.Line)
				}
			}
		}
	}
	return nil
}
