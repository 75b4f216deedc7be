package upgrade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
	"verifydocs/steps"
)

// maxAmendments is more than a Rule needs to try each form, each kind of title, and its Unbound: lines.
const maxAmendments = 20

const byHand = "rewrite this Rule by hand, or take it out until the rest of the file is upgraded"

// review writes a draft of each file, has the checker read them, and amends the Rules that it finds fault with.
// It reports whether any needs another draft.
func (repo *repository) review() (again bool) {
	drafts, files := fstest.MapFS{}, map[string]*file{}
	for _, f := range repo.files {
		if f.extents != nil {
			f.write()
			drafts[f.name], files[f.name] = &fstest.MapFile{Data: []byte(rewrite.Join(f.draft))}, f
		}
	}
	features := source.Tree{FS: drafts, Dir: repo.guide.Features.Dir}
	for _, read := range claims.Load(repo.guide.Docs, features, steps.Vocabulary()).Files {
		f := files[read.Name]
		for _, r := range f.rules {
			if r.drafts == nil || f.refusals != nil || !r.amend(read) {
				continue
			}
			again = true
			if r.amendments++; r.amendments > maxAmendments {
				f.refuse(feature.LineOf(r.Location), "no Unbound: lines satisfy the check", byHand)
			}
		}
	}
	return again
}

// anchorsIn gives the claims that the checker has read in the new Rule.
func (d *ruleDraft) anchorsIn(read *claims.File) []*claims.Anchor {
	return lists.Filter(read.Anchors, func(c *claims.Anchor) bool { return d.lines.Holds(c.Rule.Line) })
}

// amend changes the plan of a Rule if the checker did not read its draft as it was meant. It reports whether it did.
func (r *rule) amend(read *claims.File) (amended bool) {
	for _, d := range r.drafts {
		switch lost := d.matchRuns(d.anchorsIn(read)); {
		case lost == nil:
			continue
		case r.form == asColumns:
			r.file.refuse(feature.LineOf(lost.Location), "this scenario would not run as it did", d.cause(read)+byHand)
			return false
		}
		r.form++
		r.plan()
		return true
	}
	if r.amendTitles() {
		return true
	}
	amended = r.dropIdleLimits()
	for _, d := range r.drafts {
		amended = d.movePins() || amended
		amended = d.dropStaleUnbound(read.StaleUnbound) || amended
		amended = d.addUnbound(d.anchorsIn(read)) || amended
	}
	return amended
}

// matchRuns finds, for each old run, the scenario of the draft that does the same. Unless they match one to one, it
// gives a run to name in the refusal.
func (d *ruleDraft) matchRuns(found []*claims.Anchor) (lost *run) {
	runs, unpaired, count := runsOf(d.texts), map[string][]*claims.Binding{}, 0
	for _, c := range found {
		for _, s := range c.Bindings {
			key := runKey(c.Text, s.Tags, rewrite.LimitTexts(s.Scenario), s.Steps)
			unpaired[key], count = append(unpaired[key], s), count+1
		}
	}
	for _, x := range runs {
		key := x.key()
		if len(unpaired[key]) == 0 {
			return x
		}
		x.now, unpaired[key] = unpaired[key][0], unpaired[key][1:]
	}
	if count > len(runs) && len(runs) > 0 {
		return runs[0]
	}
	return nil
}

func (x *run) key() string {
	r := x.text.rule
	tags := slices.Concat(r.file.Node.Tags, r.Tags, x.Tags)
	if x.examples != nil {
		tags = append(tags, x.examples.Tags...)
	}
	return runKey(x.text.Text, tagNames(tags), textsOf(x.limits), x.steps)
}

// runKey is all that decides a scenario's verdict, with the text that it is about.
func runKey(claim string, tags, limits []string, steps []model.Step) string {
	steps = slices.Clone(steps)
	for i, step := range steps {
		steps[i].Text = strings.TrimSuffix(feature.SingleSpaced(step.Text), withTable)
	}
	return fmt.Sprintf("%q %q %q %s", claim, slices.Sorted(slices.Values(unique(tags))), limits, rewrite.StepsKey(steps))
}

// cause gives the first fault that the checker has with the new Rule, or with the file as a whole.
func (d *ruleDraft) cause(read *claims.File) string {
	draft := d.rule.file.draft
	for _, p := range read.Problems {
		if line := min(max(p.Line, 1), len(draft)); !p.Warning && (d.lines.Holds(line) || read.Outdated) {
			return fmt.Sprintf("line %d would have this fault: %s\n", draft[line-1].From, p.Reason)
		}
	}
	return ""
}

// amendTitles tries plainer titles for those that the checker does not take, and reports whether there are any.
func (r *rule) amendTitles() (amended bool) {
	for _, d := range r.drafts {
		for _, x := range runsOf(d.texts) {
			s := lists.Filter(d.scenarios, func(s *scenarioDraft) bool { return s.lines.Holds(x.now.Line) })[0]
			switch refused := x.now.Quotation == nil || x.now.Quotation.Mismatches() > 0; {
			case s.quoted == "":
			case refused && !r.refusedList:
				r.refusedList = true
				r.plan()
				return true
			case refused:
				s.quoted, amended = "", true
			case model.Faulty(steps.NewPlan(x.now.Scenario).Problems):
				// A title with a client must have that client's own names for settings, which the page may not.
				title := x.text.title(s, x.text.clients())
				s.quoted, amended = title, amended || title != s.quoted
			}
		}
	}
	return amended
}

// dropIdleLimits removes a table's Versions: line from the Rules of those rows that do not run the software which it
// names, provided that some row does. The line had no effect on them, and in their own Rules it would be an error.
func (r *rule) dropIdleLimits() (dropped bool) {
	for _, l := range r.labels(feature.VersionsLabel) {
		idle := lists.Filter(r.drafts, func(d *ruleDraft) bool {
			return !slices.ContainsFunc(runsOf(d.texts), func(x *run) bool { return x.isLimitedBy(l.Line) })
		})
		for _, d := range idle {
			if len(idle) < len(r.drafts) && !d.stale[l.Line] {
				d.stale[l.Line], dropped = true, true
			}
		}
	}
	for _, d := range r.drafts {
		for _, x := range runsOf(d.texts) {
			x.limits = slices.DeleteFunc(x.limits, func(l feature.Label) bool { return d.stale[l.Line] })
		}
	}
	return dropped
}

// isLimitedBy reports whether the run has the limit on some old line, and may run what that names.
func (x *run) isLimitedBy(line int) bool {
	i := slices.IndexFunc(x.limits, func(l feature.Label) bool { return l.Line == line })
	plan := steps.NewPlan(x.now.Scenario)
	return i >= 0 && (!plan.Whole || plan.Needs.Runs(x.now.Limits[i].Name))
}

// movePins gives the new Rule the Observed: lines that are about its runs, with the names that those now have.
// It reports whether they have changed.
func (d *ruleDraft) movePins() bool {
	r, was, pins := d.rule, d.pins, d.rule.labels(feature.ObservedLabel)
	d.pins = nil
	for _, pin := range pins {
		isNamed := func(x *run) bool { return x.pinName().MatchString(pin.Text) }
		if !slices.ContainsFunc(runsOf(r.texts), isNamed) {
			r.file.refuse(pin.Line, "Observed: line names no scenario of its Rule", "delete it")
		}
		for _, x := range lists.Filter(runsOf(d.texts), isNamed) {
			text := pin.Text
			if !model.PinNames(text, x.now.Name) {
				text = x.pinName().ReplaceAllLiteralString(text, x.now.Name+": ")
			}
			d.pins = unique(append(d.pins, text))
		}
	}
	if len(pins) > 0 && d.pins == nil && len(r.drafts) > 1 { // a Rule with no such line allows any failure
		r.file.refuse(pins[0].Line, "no Observed: line is about the row at "+d.texts[0].place(), byHand)
	}
	return !slices.Equal(was, d.pins)
}

// pinName matches the run's name in an Observed: line. Where runs shared a title, the name ended in the words or the
// values that set them apart.
func (x *run) pinName() *regexp.Regexp {
	labels := []string{fmt.Sprint("line ", x.text.page.Units[x.text.row].Line)}
	for _, m := range lists.Filter(x.text.marks, x.has) {
		labels = append(labels, regexp.QuoteMeta(m.text), regexp.QuoteMeta(x.values[m.name]))
	}
	name := strings.Join(strings.Fields(regexp.QuoteMeta(x.values.Words(x.interpolate(x.Name)))), `\s+`)
	return regexp.MustCompile(fmt.Sprintf(`^%s(?:\s*\((?:(?:%s)(?:, )?)+\))?:\s+`, name, strings.Join(labels, "|")))
}

// dropStaleUnbound takes out the Unbound: lines, new or old, at some lines of the draft. It reports whether it had any.
func (d *ruleDraft) dropStaleUnbound(lines []int) bool {
	lines = lists.Filter(lines, d.lines.Holds)
	slices.Sort(lines)
	for _, line := range slices.Backward(lines) { // so that a deletion does not move the next
		if i := line - d.unboundLine; 0 <= i && i < len(d.unbound) {
			d.unbound = slices.Delete(d.unbound, i, i+1)
		} else {
			d.stale[d.rule.file.draft[line-1].From] = true
		}
	}
	return len(lines) > 0
}

// addUnbound adds an Unbound: line for each thing that the checker finds untied, and reports whether there was any.
func (d *ruleDraft) addUnbound(found []*claims.Anchor) bool {
	if len(d.scenarios) == 0 || len(found) != len(d.texts) {
		return false
	}
	var added []string
	add := func(words, reason string) {
		// One line may cover its words in several places. The next draft shows whether another is needed.
		if !slices.Contains(added, words) {
			added, d.unbound = append(added, words), append(d.unbound, strings.TrimRight(words+": "+reason, " "))
		}
	}
	for i, now := range found {
		t := d.texts[i]
		slices.SortStableFunc(now.Untied, func(a, b claims.Untied) int { return a.Start - b.Start })
		for _, u := range now.Untied {
			if column := t.columnAt(u.Range); d.rule.form == asTable && column != "" {
				add(column, "no step uses this column")
			} else {
				add(now.Markdown(u.Words()), t.whyUntied(u))
			}
		}
		if added == nil && now.Untitled() {
			words, _ := feature.CutOutsideCode(now.Markdown(t.firstClause())+": ", ": ")
			add(words, "no mark showed which scenario proves this")
		}
	}
	return added != nil
}

func (t *markedText) firstClause() page.Range {
	r := t.whole()
	for _, separator := range []*regexp.Regexp{sentenceEnd, clauseEnd} {
		r = append(t.split(r, separator), r)[0]
	}
	return r
}

// columnAt names the column that has some of a row's text. It is empty for a quote.
func (t *markedText) columnAt(r page.Range) string {
	for _, cell := range t.cells {
		if tie.Overlaps(r, cell.Range) {
			return cell.name
		}
	}
	return ""
}

// whyUntied gives the reason for an Unbound: line: how the steps have the words' mark, or else the reason in an old
// Unbound: line, or else a general one.
func (t *markedText) whyUntied(u claims.Untied) string {
	for _, m := range t.marksIn(u.Range) {
		for _, x := range t.runs {
			if x.has(m) && (u.Binding == nil || u.Binding == x.now) {
				return fmt.Sprintf("the scenario has it as '%s'", suggest.Clip(x.lastUse(m.name), 100))
			}
		}
	}
	for _, l := range t.rule.labels(feature.UnboundLabel) {
		text, reason := feature.CutOutsideCode(l.Text, ": ")
		if text = t.render(text); text != "" && (strings.Contains(u.Text, text) || t.columnAt(u.Range) == text) {
			return reason
		}
	}
	if u.Outcome != nil {
		return "no outcome step asserts it"
	}
	return "no mark tied it to a step"
}

// lastUse gives the last step, row or line of code that has a name, as the run fills it, or else the last limit.
func (x *run) lastUse(name string) string {
	last := ""
	for _, l := range x.text.rule.labels(feature.VersionsLabel) {
		last = l.Name + " " + l.Text
	}
	for _, s := range x.text.rule.stepsOf(x.template) {
		for _, line := range s.lines() {
			if strings.Contains(line, "<"+name+">") {
				last = line
			}
		}
	}
	return strings.Trim(strings.Join(strings.Fields(x.values.Words(last)), " "), " |")
}
