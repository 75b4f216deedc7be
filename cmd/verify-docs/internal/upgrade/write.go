package upgrade

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/lists"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/feature"
)

// write makes a new draft of the file from the plans of its Rules.
func (f *file) write() {
	f.draft = nil
	changes := rewrite.Changes{}
	for _, l := range f.means {
		changes[l.Line] = nil
	}
	f.copy(*f.extents[f.Node.Location], changes)
	if f.background != nil && !f.movesBackground() {
		f.copy(*f.extents[f.background.Location], nil)
	}
	for _, d := range f.definitions {
		f.writeDefinition(d)
	}
	for _, r := range f.rules {
		lines := feature.Lines{First: f.extents[r.Location].First, Last: r.lastExtent.Last}
		for i, d := range r.drafts {
			if i > 0 {
				f.addGap(lines.First)
			}
			d.lines = f.linesOf(d.write)
		}
		if r.drafts != nil { // only the blank lines at its end are left to copy
			lines.First = f.trimmed(lines).Last + 1
		}
		f.copy(lines, nil)
	}
}

// linesOf gives the lines of the draft that a function adds.
func (f *file) linesOf(write func()) feature.Lines {
	first := len(f.draft) + 1
	write()
	return feature.Lines{First: first, Last: len(f.draft)}
}

func (f *file) add(from int, texts ...string) {
	for _, text := range texts {
		f.draft = append(f.draft, rewrite.Line{Text: text, From: from})
	}
}

// addGap ends the draft with a blank line, unless it has one.
func (f *file) addGap(from int) {
	if strings.TrimSpace(f.draft[len(f.draft)-1].Text) != "" {
		f.add(from, "")
	}
}

// copy adds lines of the old text to the draft, or what some changes have in their place.
func (f *file) copy(lines feature.Lines, changes rewrite.Changes) {
	for at := lines.First; at <= lines.Last; at++ {
		f.add(at, f.text.Current(at, changes)...)
	}
}

// copyIndented is copy for lines whose indentation changes from that of one old line to that of another.
func (f *file) copyIndented(lines feature.Lines, changes rewrite.Changes, from, to *messages.Location) {
	first := len(f.draft)
	f.copy(lines, changes)
	for i, l := range f.draft[first:] {
		if rest, ok := strings.CutPrefix(l.Text, f.indent(from)); ok && l.Text != "" {
			f.draft[first+i].Text = f.indent(to) + rest
		}
	}
}

func (f *file) indent(at *messages.Location) string { return f.text.Indent(feature.LineOf(at)) }

func (f *file) isBlank(line int) bool { return strings.TrimSpace(f.Lines[line-1]) == "" }

// trimmed gives lines without the blank ones at their end.
func (f *file) trimmed(lines feature.Lines) feature.Lines {
	for lines.Last > lines.First && f.isBlank(lines.Last) {
		lines.Last--
	}
	return lines
}

// firstStep gives the place of a scenario's first step, or else that of its title.
func firstStep(s *messages.Scenario) *messages.Location {
	if len(s.Steps) == 0 {
		return s.Location
	}
	return s.Steps[0].Location
}

// movesBackground reports whether marks fill the Feature's Background, whose steps each Rule must then have.
func (f *file) movesBackground() bool {
	steps := textOf(written(stepsOf(f.background), template{}))
	return slices.ContainsFunc(f.rules, func(r *rule) bool { return r.texts != nil && len(r.texts[0].namesIn(steps)) > 0 })
}

// writeDefinition copies a definition. One with parameters may get Examples, with the values of its first use.
func (f *file) writeDefinition(d *definition) {
	var names, samples []string
	for _, name := range append(slices.Clip(d.parameters), feature.GivenTable, feature.GivenDocString) {
		if strings.Contains(d.title+textOf(written(d.Steps, template{})), "<"+name+">") {
			sample := cmp.Or(d.sample[name], name)
			if name == feature.GivenDocString {
				sample, _, _ = strings.Cut(strings.TrimSpace(sample), "\n")
			}
			names, samples = append(names, name), append(samples, sample)
		}
	}
	lines, at := *f.extents[d.Location], feature.LineOf(d.Location)
	if f.wantsSamples && len(d.Examples) == 0 && len(d.Steps) > 0 && names != nil {
		title := strings.Replace(f.text[at-1], d.Keyword, f.Dialect.ScenarioOutlineKeywords()[0], 1)
		f.copy(f.trimmed(lines), rewrite.Changes{at: {title}})
		f.writeExamples(d.Scenario, nil, [][]string{names, samples})
		lines.First = f.trimmed(lines).Last + 1
	}
	f.copy(lines, nil)
}

// writeExamples adds Examples to a scenario, under the title of its old ones if it had any.
func (f *file) writeExamples(s *messages.Scenario, old *messages.Examples, rows [][]string) {
	lines := rewrite.Examples(f.File, f.indent(s.Location), f.indent(firstStep(s)), rows)
	if old != nil {
		lines[0] = f.text[feature.LineOf(old.Location)-1]
	}
	f.addGap(feature.LineOf(s.Location))
	f.add(feature.LineOf(s.Location), lines...)
}

func (d *ruleDraft) write() {
	r, f := d.rule, d.rule.file
	head, last := f.trimmed(*f.extents[r.Location]), feature.LineOf(r.Location)
	if n := len(r.description); n > 0 {
		last = r.description[n-1].Line
	}
	f.copy(feature.Lines{First: head.First, Last: last}, d.descriptionChanges())
	d.unboundLine = len(f.draft) + 1
	f.add(last, f.text.Labelled(last, feature.UnboundLabel, d.unbound...)...)
	f.copy(feature.Lines{First: last + 1, Last: head.Last}, nil)
	switch backgrounds := d.backgrounds(); {
	case len(d.scenarios) == 0 && r.background != nil:
		lines := f.trimmed(*f.extents[r.background.Location])
		f.addGap(lines.First)
		f.copy(lines, nil)
	case len(d.scenarios) > 0 && len(backgrounds) > 0 && !d.inline: // one Background has the steps of both
		own, first := backgrounds[len(backgrounds)-1], d.scenarios[0].Scenario
		head := feature.Lines{First: f.extents[own.Location].First, Last: feature.LineOf(own.Location)}
		f.addGap(head.First)
		f.copyIndented(head, nil, own.Location, first.Location)
		for _, b := range backgrounds {
			f.writeBackgroundSteps(b, d.fixed, firstStep(first), b != own)
		}
	}
	for _, s := range d.scenarios {
		f.addGap(f.extents[s.Location].First)
		s.lines = f.linesOf(s.write)
	}
}

// descriptionChanges gives the changes to the lines of the Rule's title and description.
func (d *ruleDraft) descriptionChanges() rewrite.Changes {
	r, f, t := d.rule, d.rule.file, d.texts[0]
	changes, title := rewrite.Changes{}, feature.LineOf(r.Location)
	for _, l := range r.description {
		set := func(label string, texts ...string) { changes[l.Line] = f.text.Labelled(l.Line, label, texts...) }
		// setAll puts some texts in the place of all the lines with this label.
		setAll := func(texts []string) {
			lines := lists.Map(r.labels(l.Name), func(l feature.Label) int { return l.Line })
			changes.Replace(lines, f.text.Labelled(lines[0], l.Name, texts...))
		}
		keepsIt := func(other *ruleDraft) bool { return !other.stale[l.Line] }
		switch {
		case d == r.drafts[0] && !slices.ContainsFunc(r.drafts, keepsIt):
			set("#", l.Name+" "+l.Text) // no Rule has a use for the line, but its reason may still be worth reading
		case l.Name == meansLabel, d.stale[l.Line], l.Name == feature.VersionsLabel && limitOf(l, d.fixed) == "":
			changes[l.Line] = nil
		case l.Name == feature.QuoteLabel && strings.Join(t.quote, "\n") != r.labelText(l.Name):
			setAll(t.quote)
		case l.Name == feature.TableLabel && t.cells != nil && r.form != asTable:
			set(feature.QuoteLabel, t.quote...)
			withCell := strings.TrimRight(f.text[title-1], " \t") + " (" + t.cells[0].text + ")"
			changes[title] = []string{strings.TrimSuffix(withCell, " ()")}
		case l.Name == feature.VersionsLabel && limitOf(l, d.fixed) != l.Text:
			set(l.Name, limitOf(l, d.fixed))
		case l.Name == feature.ObservedLabel && d.pins != nil:
			setAll(d.pins)
		}
	}
	return changes
}

// backgrounds are those whose steps the new Rule must hold.
func (d *ruleDraft) backgrounds() (all []*messages.Background) {
	if f := d.rule.file; f.movesBackground() {
		all = append(all, f.background)
	}
	if d.rule.background != nil {
		all = append(all, d.rule.background)
	}
	return all
}

// writeBackgroundSteps adds a Background's filled steps, and perhaps the comments above its title, indented like
// some other step.
func (f *file) writeBackgroundSteps(b *messages.Background, v feature.Values, like *messages.Location, comments bool) {
	lines, title := f.trimmed(*f.extents[b.Location]), feature.LineOf(b.Location)
	if comments {
		f.copyIndented(feature.Lines{First: lines.First, Last: title - 1}, nil, b.Location, like)
	}
	if lines.First = title + 1; len(b.Steps) > 0 {
		f.copyIndented(lines, f.stepChanges(written(b.Steps, template{}), v), b.Steps[0].Location, like)
	}
}

func (s *scenarioDraft) write() {
	f, title := s.parent.rule.file, feature.LineOf(s.Location)
	body := *f.extents[s.Location]
	f.copy(feature.Lines{First: body.First, Last: title}, rewrite.Changes{title: s.heading()})
	if s.parent.inline {
		for _, b := range s.parent.backgrounds() {
			f.writeBackgroundSteps(b, s.fixed, firstStep(s.Scenario), true)
		}
	}
	row := s.template
	if s.outline { // its Examples still fill its steps
		row = template{}
	}
	if body.First = title + 1; s.row != nil && !s.intact {
		body.Last = s.examplesLine() - 1
	}
	f.copy(f.trimmed(body), f.stepChanges(written(s.Steps, row), s.fixed))
	if s.intact || !s.outline && len(s.columns) == 0 {
		return
	}
	f.writeExamples(s.Scenario, s.examples, s.table())
	for i, x := range s.runs {
		if s.outline {
			f.draft[len(f.draft)-len(s.runs)+i].From = feature.LineOf(x.row.Location)
		}
	}
}

// examplesLine is where the old Examples begin.
func (s *scenarioDraft) examplesLine() int {
	return feature.FirstLine(s.Examples[0].Tags, feature.LineOf(s.Examples[0].Location))
}

// heading gives the lines that replace the scenario's title. If its Examples are dropped, their comments, name and tags
// move here.
func (s *scenarioDraft) heading() (lines []string) {
	f, isOutline, losesExamples := s.parent.rule.file, s.outline || len(s.columns) > 0, s.row != nil && !s.intact
	add := func(text string) { lines = append(lines, f.indent(s.Location)+strings.TrimSpace(text)) }
	if losesExamples {
		for _, at := range s.exampleComments() {
			add(f.text[at-1])
		}
		if !isOutline && s.examples.Name != "" {
			add("# " + s.examples.Name)
		}
	}
	if s.quoted != "" && s.title != "" {
		add("# " + s.title)
	}
	if losesExamples && len(s.examples.Tags) > 0 {
		add(strings.Join(tagNames(s.examples.Tags), " "))
	}
	keyword, outlines, plain := s.Keyword, f.Dialect.ScenarioOutlineKeywords(), f.Dialect.ScenarioKeywords()
	switch {
	case isOutline && s.row == nil:
		keyword = outlines[0]
	case !isOutline && slices.Contains(outlines, keyword):
		keyword = plain[len(plain)-1]
	}
	if keyword == s.Keyword && cmp.Or(s.quoted, s.title) == s.Name {
		return append(lines, f.text[feature.LineOf(s.Location)-1])
	}
	add(keyword + ": " + cmp.Or(s.quoted, s.title))
	return lines
}

// exampleComments lists the comments among the old Examples that belong to the scenario's rows. Each belongs to the
// row below it, or else to the last.
func (s *scenarioDraft) exampleComments() (lines []int) {
	r := s.parent.rule
	rows := lists.Filter(r.templates(), func(t template) bool { return t.Scenario == s.Scenario })
	for at := s.examplesLine(); at <= r.file.extents[s.Location].Last; at++ {
		if len(rows) > 1 && feature.LineOf(rows[0].row.Location) <= at {
			rows = rows[1:]
		}
		if r.file.IsComment(at) && slices.ContainsFunc(s.runs, func(x *run) bool { return x.row == rows[0].row }) {
			lines = append(lines, at)
		}
	}
	return lines
}

// withTable ends a step that takes a table. Without it, the step takes none.
const withTable = " with:"

// stepChanges fills some steps, and gives the lines that this changes.
func (f *file) stepChanges(steps []writtenStep, v feature.Values) rewrite.Changes {
	changes := rewrite.Changes{}
	for _, s := range steps {
		now := s.filled(v)
		if s.DataTable != nil && now.Table == nil {
			now.Text = strings.TrimSuffix(now.Text, withTable)
		}
		if now.Text != feature.SingleSpaced(s.Text) {
			changes[feature.LineOf(s.Location)] = []string{f.indent(s.Location) + s.Keyword + now.Text}
		}
		if s.DocString != nil && *now.DocString != s.DocString.Content {
			f.changeDocString(changes, s.DocString, *now.DocString)
		}
		isSame := func(cells []string, row *messages.TableRow) bool { return slices.Equal(cells, feature.CellsOf(row)) }
		if slices.EqualFunc(now.Table, rowsOf(s.Step), isSame) {
			continue
		}
		var kept []int
		for _, row := range s.DataTable.Rows {
			if s.filledRow(row, v) != nil {
				kept = append(kept, feature.LineOf(row.Location))
			} else {
				f.deleteRow(changes, feature.LineOf(row.Location))
			}
		}
		changes.Replace(kept, rewrite.Table(f.indent(s.DataTable.Location), now.Table))
	}
	return changes
}

func (f *file) changeDocString(changes rewrite.Changes, old *messages.DocString, content string) {
	fence, first := old.Delimiter, feature.LineOf(old.Location)+1
	for i := range strings.Count(old.Content, "\n") + 1 {
		changes[first+i] = nil
	}
	for text := range strings.SplitSeq(content, "\n") {
		if strings.HasPrefix(strings.TrimSpace(text), fence) {
			text = strings.Replace(text, fence, strings.Repeat(`\`+fence[:1], len(fence)), 1)
		}
		if text != "" {
			text = f.indent(old.Location) + text
		}
		changes[first] = append(changes[first], text)
	}
}

var equivalentComment = regexp.MustCompile(`(?i)^\s*#\s*equivalent\s*:`)

// deleteRow deletes a row with its "# equivalent:" comment, which would otherwise apply to the next row.
func (f *file) deleteRow(changes rewrite.Changes, line int) {
	first := line
	for at := line - 1; f.IsComment(at); at-- {
		if equivalentComment.MatchString(f.Lines[at-1]) {
			first = at
		}
	}
	for ; first <= line; first++ {
		changes[first] = nil
	}
}
