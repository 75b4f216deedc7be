package upgrade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	runner "verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/steps"
)

// mostDrafts is more than a Rule needs to try each form, each kind of title, and its Unbound: lines.
const mostDrafts = 20

// review writes a draft of each file, has the checker read them, and amends the Rules that it finds fault with.
// It reports whether any needs another draft.
func (u *upgrade) review() (again bool) {
	drafts := fstest.MapFS{}
	for _, f := range u.files {
		if f.node != nil {
			f.draft = f.write()
			drafts[f.name] = &fstest.MapFile{Data: []byte(f.text())}
		}
	}
	for _, read := range runner.Read(u.docs, source.Tree{FS: drafts, Dir: u.features.Dir}).Files {
		f := u.files[slices.IndexFunc(u.files, func(f *file) bool { return f.name == read.Name })]
		found := map[*part][]*claims.Anchor{}
		for _, c := range read.Anchors {
			p := f.draft[c.Rule.Line-1].part
			found[p] = append(found[p], c)
		}
		for _, r := range f.rules {
			if r.parts == nil || f.faults != nil || !r.amend(read, found) {
				continue
			}
			if again, r.drafts = true, r.drafts+1; r.drafts > mostDrafts {
				f.refuse(lineOf(r.node.Location), "no Unbound: lines satisfy the check", byHand)
			}
		}
	}
	return again
}

const byHand = "rewrite this Rule by hand, or take it out until the rest of the file is upgraded"

// amend changes the plan of a Rule where the checker has read its draft otherwise than it was meant.
func (r *rule) amend(read *claims.File, found map[*part][]*claims.Anchor) (amended bool) {
	for _, p := range r.parts {
		switch lost := p.pair(found[p]); {
		case lost == nil:
			continue
		case r.form == asColumns:
			r.file.refuse(lineOf(lost.Location), "this scenario would not run as it did", r.file.cause(read, p)+byHand)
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
	for _, p := range r.parts {
		amended = p.movePins() || amended
		amended = p.excuse(found[p], read.StaleUnbound) || amended
	}
	return amended
}

// amendTitles tries plainer titles for those that the checker does not take, and reports whether there are any.
func (r *rule) amendTitles() (amended bool) {
	for _, x := range r.runs() {
		one, title := r.file.draft[x.now.Template.TitleLine-1].piece, x.now.Quotation
		refused := title == nil || title.Mismatches() > 0
		switch {
		case one.quoted == "":
		case refused && !r.refusedList:
			r.refusedList = true
			r.plan()
			return true
		case refused:
			one.quoted, amended = "", true
		case model.Faulty(steps.NewPlan(x.now.Scenario).Problems):
			// A title with a client must have that client's own names for settings, which the page may not.
			was := one.quoted
			one.quoted = x.claim.title(one, x.claim.clientsIn(x.claim.whole()))
			amended = amended || one.quoted != was
		}
	}
	return amended
}

// dropIdleLimits takes a table's Versions: line from the rows that do not run what it names, if some row does.
// There it has no effect, and in a Rule of their own it would be an error.
func (r *rule) dropIdleLimits() (dropped bool) {
	for _, l := range named(r.description, feature.VersionsLabel) {
		isLimit := func(other label) bool { return other.line == l.line }
		idle := slices.DeleteFunc(slices.Clone(r.parts), func(p *part) bool {
			return slices.ContainsFunc(p.runs(), func(x *run) bool {
				i, plan := slices.IndexFunc(x.limits, isLimit), steps.NewPlan(x.now.Scenario)
				return i >= 0 && (!plan.Whole || plan.Needs.Runs(x.now.Limits[i].Name))
			})
		})
		for _, p := range idle {
			if len(idle) < len(r.parts) && !p.stale[l.line] {
				p.stale[l.line], dropped = true, true
			}
		}
	}
	for _, p := range r.parts {
		for _, x := range p.runs() {
			x.limits = slices.DeleteFunc(x.limits, func(l label) bool { return p.stale[l.line] })
		}
	}
	return dropped
}

// cause gives the first fault that the checker has with a part, or with the file as a whole.
func (f *file) cause(read *claims.File, p *part) string {
	for _, problem := range read.Problems {
		if l := f.draft[min(max(problem.Line, 1), len(f.draft))-1]; !problem.Warning && (l.part == p || read.Outdated) {
			return fmt.Sprintf("line %d would have this fault: %s\n", l.from, problem.Reason)
		}
	}
	return ""
}

func (p *part) runs() (all []*run) {
	for _, c := range p.claims {
		all = append(all, c.runs...)
	}
	return all
}

// pair gives each run the scenario of the draft that does the same. If they do not pair up, it gives a run to blame.
func (p *part) pair(found []*claims.Anchor) (lost *run) {
	runs, unpaired, count := p.runs(), map[string][]*claims.Binding{}, 0
	for _, c := range found {
		for _, s := range c.Bindings {
			key := asRun(s).key(c.Text)
			unpaired[key], count = append(unpaired[key], s), count+1
		}
	}
	for _, x := range runs {
		key := x.key(x.claim.Text)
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

func asRun(s *claims.Binding) *run {
	x := &run{tags: s.Tags}
	for _, limit := range s.Limits {
		x.limits = append(x.limits, label{text: limit.Text})
	}
	for _, written := range s.Steps {
		next := step{text: written.Text}
		for _, cells := range written.Table {
			next.rows = append(next.rows, row{cells: cells})
		}
		if written.DocString != nil {
			next.doc = *written.DocString
		}
		x.steps = append(x.steps, next)
	}
	return x
}

// key is all that decides the run's verdict, with the text that it is about.
func (x *run) key(claim string) string {
	all := [][]string{{claim}, slices.Sorted(slices.Values(unique(x.tags)))}
	for _, l := range x.limits {
		all = append(all, []string{l.text})
	}
	for _, s := range x.steps {
		all = append(all, []string{strings.TrimSuffix(feature.SingleSpaced(s.text), withTable), s.doc})
		for _, r := range s.rows {
			all = append(all, r.cells)
		}
	}
	return fmt.Sprintf("%q", all)
}

// movePins gives the part the Rule's Observed: lines that are about its runs, with the names that those now have.
// It reports whether they have changed.
func (p *part) movePins() bool {
	r, was := p.rule, p.pins
	p.pins = nil
	for _, pin := range named(r.description, feature.ObservedLabel) {
		isNamed := func(x *run) bool { return x.pinName().MatchString(pin.text) }
		if !slices.ContainsFunc(r.runs(), isNamed) {
			r.file.refuse(pin.line, "Observed: line names no scenario of its Rule", "delete it")
		}
		for _, x := range p.runs() {
			if isNamed(x) && model.PinNames(pin.text, x.now.Name) {
				p.pins = append(p.pins, pin.text)
			} else if isNamed(x) {
				p.pins = append(p.pins, x.pinName().ReplaceAllLiteralString(pin.text, x.now.Name+": "))
			}
		}
	}
	if pins := named(r.description, feature.ObservedLabel); len(pins) > 0 && p.pins == nil && len(r.parts) > 1 {
		// A Rule with no such line excuses any failure.
		r.file.refuse(pins[0].line, "no Observed: line is about the row at "+p.claims[0].place(), byHand)
	}
	p.pins = unique(p.pins)
	return !slices.Equal(was, p.pins)
}

// pinName matches the run's name in an Observed: line. Where runs shared a title, the name ended in the words or the
// values that set them apart.
func (x *run) pinName() *regexp.Regexp {
	labels := []string{fmt.Sprint("line ", x.claim.page.Units[x.claim.row].Line)}
	for _, m := range x.marks() {
		labels = append(labels, regexp.QuoteMeta(m.text), regexp.QuoteMeta(x.values[m.name]))
	}
	name := strings.Join(strings.Fields(regexp.QuoteMeta(x.name)), `\s+`)
	return regexp.MustCompile(fmt.Sprintf(`^%s(?:\s*\((?:(?:%s)(?:, )?)+\))?:\s+`, name, strings.Join(labels, "|")))
}
