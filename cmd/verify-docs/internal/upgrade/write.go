package upgrade

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/feature"
)

// line is a line of the new text.
type line struct {
	text string
	// from is the line of the old text that it stands for, or beside.
	from  int
	part  *part
	piece *piece
	// excuse is its text, if it is a new Unbound: line.
	excuse string
}

// text gives the draft as a file.
func (f *file) text() string {
	var out strings.Builder
	for _, l := range f.draft {
		out.WriteString(l.text + "\n")
	}
	if !strings.HasSuffix(f.source, "\n") {
		return strings.TrimSuffix(out.String(), "\n")
	}
	return out.String()
}

func (f *file) indent(line int) string { return feature.Indent(f.lines[line-1]) }

// copy gives lines of the old text, or what some changes have in their place.
func (f *file) copy(lines feature.Lines, changes map[int][]string) (out []line) {
	for at := lines.First; at <= lines.Last; at++ {
		texts, changed := changes[at]
		if !changed {
			texts = f.lines[at-1 : at]
		}
		// A paragraph that is gone leaves one gap.
		if above, gone := changes[at-1]; gone && len(above) == 0 && f.isBlank(at) && endsBlank(out) {
			continue
		}
		for _, text := range texts {
			out = append(out, line{text: text, from: at})
		}
	}
	return out
}

func endsBlank(lines []line) bool {
	return len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1].text) == ""
}

// trimmed gives lines without the blank ones at their end.
func (f *file) trimmed(lines feature.Lines) feature.Lines {
	for lines.Last > lines.First && f.isBlank(lines.Last) {
		lines.Last--
	}
	return lines
}

// paragraph appends lines, with a blank one before them.
func paragraph(out, lines []line) []line {
	if len(lines) > 0 && len(out) > 0 && !endsBlank(out) {
		out = append(out, line{from: lines[0].from})
	}
	return append(out, lines...)
}

// gap gives the blank lines at the end of some.
func (f *file) gap(lines feature.Lines) []line {
	return f.copy(feature.Lines{First: f.trimmed(lines).Last + 1, Last: lines.Last}, nil)
}

// write gives the new text.
func (f *file) write() []line {
	changes := map[int][]string{}
	for _, l := range meansLines(f.description) {
		changes[l.line] = nil
	}
	out := f.copy(f.head, changes)
	if f.background.Background != nil && !f.movesBackground() {
		out = append(out, f.copy(f.background.lines, nil)...)
	}
	for _, d := range f.definitions {
		out = append(out, f.writeDefinition(d)...)
	}
	for _, r := range f.rules {
		if r.parts == nil {
			out = append(out, f.copy(r.lines, nil)...)
			continue
		}
		var parts []line
		for _, p := range r.parts {
			parts = paragraph(parts, p.write())
		}
		out = slices.Concat(out, parts, f.gap(r.lines))
	}
	return out
}

// movesBackground reports whether marks fill the Feature's Background, whose steps each Rule must then have.
func (f *file) movesBackground() bool {
	return slices.ContainsFunc(f.rules, func(r *rule) bool {
		return len(r.claims) > 0 && len(r.claims[0].usedIn(stepsOf(f.background.steps()))) > 0
	})
}

func (f *file) writeDefinition(d *definition) []line {
	sample := d.sampleTable()
	if !f.wantsSamples || len(d.Examples) > 0 || len(d.Steps) == 0 || len(sample[0].cells) == 0 {
		return f.copy(d.lines, nil)
	}
	at := lineOf(d.Location)
	title := strings.Replace(f.lines[at-1], d.Keyword, f.dialect.ScenarioOutlineKeywords()[0], 1)
	out := f.copy(f.trimmed(d.lines), map[int][]string{at: {title}})
	return append(paragraph(out, f.writeExamples(&d.scenario, nil, sample)), f.gap(d.lines)...)
}

func (p *part) write() []line {
	r, f := p.rule, p.rule.file
	out := f.copy(f.trimmed(r.head), p.description())
	if len(p.pieces) == 0 && r.background.Background != nil {
		out = paragraph(out, f.copy(f.trimmed(r.background.lines), nil))
	} else if !p.inline && len(p.pieces) > 0 {
		out = paragraph(out, p.writeBackground())
	}
	for _, piece := range p.pieces {
		out = paragraph(out, piece.write())
	}
	for i := range out {
		if out[i].part = p; slices.Contains(p.excuses, strings.TrimPrefix(out[i].text, f.indent(out[i].from))) {
			out[i].excuse = strings.TrimPrefix(out[i].text, f.indent(out[i].from))
		}
	}
	return out
}

// description gives the changes to the lines of the Rule's title and description.
func (p *part) description() map[int][]string {
	r, f, c := p.rule, p.rule.file, p.claims[0]
	changes, last := map[int][]string{}, lineOf(r.node.Location)
	labelled := func(at int, name string, texts ...string) (lines []string) {
		for _, text := range texts {
			lines = append(lines, strings.TrimRight(f.indent(at)+name+" "+text, " "))
		}
		return lines
	}
	quote := named(r.description, feature.QuoteLabel)
	for _, l := range r.description {
		last = l.line
		switch {
		case p == r.parts[0] && !slices.ContainsFunc(r.parts, func(p *part) bool { return !p.stale[l.line] }):
			// No part has a use for the line, but its reason may still be worth reading.
			changes[l.line] = labelled(l.line, "#", l.name+" "+l.text)
		case l.name == meansLabel || p.stale[l.line]:
			changes[l.line] = nil
		case l.name == feature.QuoteLabel && strings.Join(c.quote, "\n") != r.quoteText():
			// The quote keeps its lines if it has as many, and otherwise stands at its first.
			if i := slices.Index(quote, l); len(quote) == len(c.quote) {
				changes[l.line] = labelled(l.line, l.name, c.quote[i])
			} else if changes[l.line] = nil; i == 0 {
				changes[l.line] = labelled(l.line, l.name, c.quote...)
			}
		case l.name == feature.TableLabel && c.cells != nil && r.form != asTable:
			changes[l.line] = labelled(l.line, feature.QuoteLabel, c.quote...)
			title := lineOf(r.node.Location)
			withCell := strings.TrimRight(f.lines[title-1], " \t") + " (" + c.cells[0].text + ")"
			changes[title] = []string{strings.TrimSuffix(withCell, " ()")}
		case l.name == feature.VersionsLabel && limitOf(l, p.fixed) == "":
			changes[l.line] = nil
		case l.name == feature.VersionsLabel && limitOf(l, p.fixed) != l.text:
			changes[l.line] = labelled(l.line, l.name, limitOf(l, p.fixed))
		case l.name == feature.ObservedLabel && p.pins != nil:
			if changes[l.line] = nil; l == named(r.description, l.name)[0] {
				changes[l.line] = labelled(l.line, l.name, p.pins...)
			}
		}
	}
	if _, changed := changes[last]; !changed {
		changes[last] = []string{f.lines[last-1]}
	}
	for _, excuse := range p.excuses {
		changes[last] = append(changes[last], f.indent(last)+excuse)
	}
	return changes
}

// backgrounds are those whose steps the part must hold.
func (p *part) backgrounds() (all []background) {
	if f := p.rule.file; f.movesBackground() {
		all = append(all, f.background)
	}
	if p.rule.background.Background != nil {
		all = append(all, p.rule.background)
	}
	return all
}

// writeBackground gives one Background with the steps of all.
func (p *part) writeBackground() []line {
	f, all, model := p.rule.file, p.backgrounds(), p.pieces[0]
	if len(all) == 0 {
		return nil
	}
	own := all[len(all)-1]
	head := feature.Lines{First: own.lines.First, Last: lineOf(own.Location)}
	out := shift(f.copy(head, nil), f.indent(head.Last), f.indent(lineOf(model.Location)))
	for _, b := range all {
		out = append(out, f.writeBackgroundSteps(b, p.fixed, f.stepIndent(model.scenario), b != own)...)
	}
	return out
}

// writeBackgroundSteps gives a Background's filled steps at some indent, and perhaps the comments above its title.
func (f *file) writeBackgroundSteps(b background, v values, indent string, comments bool) (out []line) {
	title := lineOf(b.Location)
	if comments {
		out = shift(f.copy(feature.Lines{First: b.lines.First, Last: title - 1}, nil), f.indent(title), indent)
	}
	if len(b.Steps) == 0 {
		return out
	}
	body := feature.Lines{First: title + 1, Last: f.trimmed(b.lines).Last}
	steps := f.copy(body, f.stepChanges(stepsOf(b.Steps), v))
	return append(out, shift(steps, f.indent(lineOf(b.Steps[0].Location)), indent)...)
}

func shift(lines []line, from, to string) []line {
	for i, l := range lines {
		if rest, ok := strings.CutPrefix(l.text, from); ok && l.text != "" {
			lines[i].text = to + rest
		}
	}
	return lines
}

func (f *file) stepIndent(s *scenario) string {
	if len(s.Steps) == 0 {
		return f.indent(lineOf(s.Location))
	}
	return f.indent(lineOf(s.Steps[0].Location))
}

func (p *piece) write() []line {
	f, title, body := p.part.rule.file, lineOf(p.Location), p.lines
	out := f.copy(feature.Lines{First: p.lines.First, Last: title}, map[int][]string{title: p.heading()})
	if p.part.inline {
		for _, b := range p.part.backgrounds() {
			out = append(out, f.writeBackgroundSteps(b, p.fixed, f.stepIndent(p.scenario), true)...)
		}
	}
	steps := stepsOf(p.Steps)
	if !p.outline {
		steps = p.steps()
	}
	if body.First = title + 1; p.row != nil && !p.whole {
		body.Last = examplesLine(p.Examples[0]) - 1
	}
	out = append(out, f.copy(f.trimmed(body), f.stepChanges(steps, p.fixed))...)
	if !p.whole && (p.outline || len(p.columns) > 0) {
		out = paragraph(out, f.writeExamples(p.scenario, p.examples, p.table()))
	}
	for i := range out {
		out[i].piece = p
	}
	return out
}

func examplesLine(e *messages.Examples) int {
	if len(e.Tags) > 0 {
		return lineOf(e.Tags[0].Location)
	}
	return lineOf(e.Location)
}

// heading gives the lines that take the place of the scenario's title. It gains what stood in Examples that are gone.
func (p *piece) heading() (lines []string) {
	f, title := p.part.rule.file, lineOf(p.Location)
	if p.row != nil && !p.whole {
		for _, at := range p.exampleComments() {
			lines = append(lines, strings.TrimSpace(f.lines[at-1]))
		}
		if !p.outline && len(p.columns) == 0 && p.examples.Name != "" {
			lines = append(lines, "# "+p.examples.Name)
		}
	}
	if p.quoted != "" && p.title != "" {
		lines = append(lines, "# "+p.title)
	}
	if p.row != nil && !p.whole && len(p.examples.Tags) > 0 {
		lines = append(lines, strings.Join(tagNames(p.examples.Tags), " "))
	}
	keyword, outlines, plain := p.Keyword, f.dialect.ScenarioOutlineKeywords(), f.dialect.ScenarioKeywords()
	switch isOutline := p.outline || len(p.columns) > 0; {
	case isOutline && p.row == nil:
		keyword = outlines[0]
	case !isOutline && slices.Contains(outlines, keyword):
		keyword = plain[len(plain)-1]
	}
	lines = append(lines, strings.TrimSpace(keyword+": "+cmp.Or(p.quoted, p.title)))
	for i := range lines {
		lines[i] = f.indent(title) + lines[i]
	}
	if keyword == p.Keyword && cmp.Or(p.quoted, p.title) == p.Name {
		lines[len(lines)-1] = f.lines[title-1]
	}
	return lines
}

// exampleComments lists the comments among the old Examples that belong to the piece's rows. Each belongs to the
// row below it, or else to the last.
func (p *piece) exampleComments() (lines []int) {
	f, all := p.part.rule.file, p.templates()
	for at := examplesLine(p.Examples[0]); at <= p.lines.Last; at++ {
		owner := all[len(all)-1]
		if i := slices.IndexFunc(all, func(t template) bool { return lineOf(t.row.Location) > at }); i >= 0 {
			owner = all[i]
		}
		if f.isComment(at) && slices.ContainsFunc(p.runs, func(x *run) bool { return x.row == owner.row }) {
			lines = append(lines, at)
		}
	}
	return lines
}

// writeExamples gives Examples for a scenario, under the title of its old ones if it had any.
func (f *file) writeExamples(s *scenario, old *messages.Examples, rows []row) []line {
	indent, at := f.stepIndent(s), lineOf(s.Location)
	out := []line{{text: indent + f.dialect.ExamplesKeywords()[0] + ":", from: at}}
	if old != nil {
		out[0].text = f.lines[lineOf(old.Location)-1]
	}
	for i, text := range tableLines(indent+strings.TrimPrefix(indent, f.indent(at)), rows) {
		out = append(out, line{text: text, from: cmp.Or(rows[i].line, at)})
	}
	return out
}

var cellEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`)

func tableLines(indent string, rows []row) (lines []string) {
	var widths []int
	for _, r := range rows {
		for j, cell := range r.cells {
			if j == len(widths) {
				widths = append(widths, 0)
			}
			widths[j] = max(widths[j], utf8.RuneCountInString(cellEscapes.Replace(cell)))
		}
	}
	for _, r := range rows {
		text := indent + "|"
		for j, width := range widths {
			cell := ""
			if j < len(r.cells) {
				cell = cellEscapes.Replace(r.cells[j])
			}
			text += " " + cell + strings.Repeat(" ", width-utf8.RuneCountInString(cell)) + " |"
		}
		lines = append(lines, text)
	}
	return lines
}

// withTable ends a step that takes a table. Without it, the step takes none.
const withTable = " with:"

var equivalentComment = regexp.MustCompile(`(?i)^\s*#\s*equivalent\s*:`)

// stepChanges fills some steps, and gives the lines that this changes.
func (f *file) stepChanges(steps []step, v values) map[int][]string {
	changes := map[int][]string{}
	for _, s := range steps {
		was, s := stepsOf([]*messages.Step{s.node})[0], s.filled(v)
		if len(s.rows) == 0 && len(was.rows) > 0 {
			s.text = strings.TrimSuffix(s.text, withTable)
		}
		if at := lineOf(s.node.Location); s.text != was.text {
			changes[at] = []string{f.indent(at) + s.node.Keyword + s.text}
		}
		if s.doc != was.doc {
			f.changeDocString(changes, s, was)
		}
		if !slices.EqualFunc(s.rows, was.rows, func(a, b row) bool { return slices.Equal(a.cells, b.cells) }) {
			f.changeTable(changes, s, was)
		}
	}
	return changes
}

func (f *file) changeDocString(changes map[int][]string, s, was step) {
	fence, at := s.node.DocString.Delimiter, lineOf(s.node.DocString.Location)
	for i := range strings.Count(was.doc, "\n") + 1 {
		changes[at+1+i] = nil
	}
	for text := range strings.SplitSeq(s.doc, "\n") {
		if strings.HasPrefix(strings.TrimSpace(text), fence) {
			text = strings.Replace(text, fence, strings.Repeat(`\`+fence[:1], len(fence)), 1)
		}
		if text != "" {
			text = f.indent(at) + text
		}
		changes[at+1] = append(changes[at+1], text)
	}
}

func (f *file) changeTable(changes map[int][]string, s, was step) {
	for i, text := range tableLines(f.indent(was.rows[0].line), s.rows) {
		changes[s.rows[i].line] = []string{text}
	}
	for _, r := range was.rows {
		if changes[r.line] != nil {
			continue
		}
		// The row is left out. A comment that says it is equivalent would be taken to be about the next line.
		changes[r.line] = nil
		for at := r.line - 1; f.isComment(at); at-- {
			for gone := at; gone < r.line && equivalentComment.MatchString(f.tidied[at-1]); gone++ {
				changes[gone] = nil
			}
		}
	}
}
