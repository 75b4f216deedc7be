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

// stepEdits is the edits to the titles and steps of a Rule, whose scenarios may share a Background.
type stepEdits struct {
	source []string // the feature's lines
	// lines has the new text of some of them.
	lines map[int]string
	// askers has, for the line of each step that changes, the scenarios and rows that ask for that.
	askers map[int][]*feature.Template
}

// carrier works out the edits that bring one scenario or outline into line with the new wording of its title.
type carrier struct {
	*rewording
	*stepEdits
	outline   []*feature.Template
	scenarios []*claims.Binding
	examples  *examples
	// lists has the changes to each column that holds a list, which may be a column to add.
	lists map[string][]pair
}

// carry gives the edits to the titles, steps and Examples, or the doubts that keep it from making any.
func (r *rewording) carry() (changes []replacement, doubts []string) {
	edits := &stepEdits{strings.Split(r.file.Source, "\n"), map[int]string{}, map[int][]*feature.Template{}}
	for _, outline := range r.claim.Rule.Outlines() {
		k := &carrier{r, edits, outline, scenariosOf(r.claim, outline), readExamples(edits.source, outline), map[string][]pair{}}
		if k.scenarios[0].Quotation == nil {
			continue
		}
		if err := k.carry(); err != nil {
			doubts = append(doubts, err.Error())
		}
		changes = append(changes, k.examples.changes()...)
	}
	if len(doubts) > 0 {
		return nil, doubts
	}
	if err := edits.checkShared(r.file); err != nil {
		return nil, []string{err.Error()}
	}
	for _, line := range slices.Sorted(maps.Keys(edits.lines)) {
		changes = append(changes, replaceLines(edits.source, feature.Lines{First: line, Last: line},
			strings.Split(edits.lines[line], "\n"))...)
	}
	return changes, nil
}

func (k *carrier) carry() error {
	implied, err := k.impliedChanges()
	if err != nil {
		return err
	}
	for _, s := range k.scenarios {
		changes, err := k.changesIn(s)
		if err != nil {
			return err
		}
		if err := k.carryToTitle(s, changes); err != nil {
			return err
		}
		for _, p := range implied {
			if err := k.carryChange(s, p); err != nil {
				return err
			}
		}
	}
	if len(k.lists) > 1 {
		return fmt.Errorf("more than one list changed for the scenario at line %d; edit its Examples", k.titleLine())
	}
	for column, changes := range k.lists {
		if changes[0].column != "" {
			return k.addColumn(changes)
		}
		return k.relist(column, changes)
	}
	return nil
}

func (k *carrier) titleLine() int { return k.outline[0].TitleLine }

// changesIn lists what differs within a scenario's title. That may be inflections, and one value, list or outcome.
func (k *carrier) changesIn(s *claims.Binding) ([]pair, error) {
	parts, where := s.Quotation.Parts, fmt.Sprintf("in the title at line %d", k.titleLine())
	var changes []pair
	meant := map[string]bool{}
	for _, run := range runs(k.pairs, func(p pair) bool { return p.differs() && touches(p.old, parts) }) {
		for _, p := range run {
			if !p.isSwap() && !p.isAgreement() ||
				!slices.ContainsFunc(parts, func(part page.Range) bool { return within(p.old.Range, part) }) {
				old, now := sides(run)
				return nil, fmt.Errorf("%s; edit that title, and make its steps say the same",
					describe("the wording", where, textsOf(old), textsOf(now)))
			}
			switch column := k.columnOf(s, p); {
			case !p.changesMeaning():
			case column != "":
				meant[column] = true
			case p.old.kind == client: // a title may name one twice
				meant[p.old.text+"\n"+p.now.text] = true
			default:
				meant[fmt.Sprint(p.old.Start)] = true
			}
		}
		changes = append(changes, run...)
	}
	if len(meant) > 1 {
		var each []string
		for _, p := range slices.DeleteFunc(changes, func(p pair) bool { return !p.changesMeaning() }) {
			each = append(each, p.String()+stepNote(s, p.old))
		}
		return nil, fmt.Errorf("more than one thing changed %s, and one could make up for another: %s; "+
			"edit that title and its steps", where, strings.Join(each, ", "))
	}
	return changes, nil
}

// tieOf finds where a scenario has a single value, or the verb of an outcome.
func tieOf(s *claims.Binding, t token) (tie.Place, bool) {
	i := slices.IndexFunc(s.Matches, func(other tie.Match) bool { return other.Range == t.term.Range })
	if i < 0 {
		return tie.Place{}, false
	}
	return s.Matches[i].Place, true
}

func stepNote(s *claims.Binding, t token) string {
	if at, tied := tieOf(s, t); tied && at.Step >= 0 {
		return fmt.Sprintf(" (line %d)", s.Steps[at.Step].Line)
	}
	return ""
}

// carryToTitle carries the changes within a title into it, and into the steps of one of its scenarios.
func (k *carrier) carryToTitle(s *claims.Binding, changes []pair) error {
	title := newTitle(s)
	for _, p := range slices.Backward(changes) { // so that earlier words keep their numbers
		if listOf(s, p.old) == nil {
			inColumn, ok := title.replace(k.rewording, k.withColumn(s, p))
			if !ok {
				return fmt.Errorf("it is not clear where the title at line %d has %q; edit that title and its steps",
					k.titleLine(), p.old.text)
			}
			if inColumn != "" {
				k.examples.set(s.Template, inColumn, title.cells[inColumn])
				continue
			}
		}
		if err := k.carryChange(s, p); err != nil {
			return err
		}
	}
	line := k.source[k.titleLine()-1]
	at := strings.LastIndex(line, s.Template.Title)
	if at < 0 {
		return fmt.Errorf("the title at line %d cannot be found; edit it and its steps", k.titleLine())
	}
	return k.setLine(k.titleLine(), line[:at]+title.written()+line[at+len(s.Template.Title):])
}

// carryChange carries a change into the steps of one scenario, or notes it for the column that has its list.
func (k *carrier) carryChange(s *claims.Binding, p pair) error {
	if !p.changesMeaning() {
		return nil
	}
	if slices.ContainsFunc(s.Matches, func(t tie.Match) bool {
		return t.Place.Part == tie.VersionsLine && (p.old.kind == client || t.Range == p.old.term.Range)
	}) {
		return fmt.Errorf("%s, which decides the releases that run; edit the Versions: line and the scenario at line %d",
			p, k.titleLine())
	}
	if column := k.columnOf(s, p); column != "" {
		k.noteList(column, p)
		return nil
	}
	if p = k.withColumn(s, p); p.column != "" {
		k.noteList(p.column, p)
	}
	return k.carryToSteps(s, p)
}

func (k *carrier) setLine(line int, text string) error {
	if known, set := k.lines[line]; set && known != text {
		return fmt.Errorf("the changes need different things of line %d; edit that line", line)
	}
	k.lines[line] = text
	return nil
}

// checkShared refuses to change a step that also serves a scenario which does not ask for the change.
func (e *stepEdits) checkShared(f *claims.File) error {
	for _, line := range slices.Sorted(maps.Keys(e.askers)) {
		for _, rule := range f.Rules {
			for _, t := range rule.Templates {
				if _, has := writtenAt(t, line); has && !slices.Contains(e.askers[line], t) {
					return fmt.Errorf("the step at line %d also serves the scenario at line %d; "+
						"edit that step, or give this scenario one of its own", line, t.Line)
				}
			}
		}
	}
	return nil
}
