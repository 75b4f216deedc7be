package upgrade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
)

// excuse gives the part an Unbound: line for each thing that the checker finds untied in it, and takes out those that
// the checker finds stale, which are lines of the draft. It reports whether it has changed any.
func (p *part) excuse(found []*claims.Anchor, stale []int) (changed bool) {
	for _, at := range stale {
		if l := p.rule.file.draft[at-1]; l.part != p {
			continue
		} else if i := slices.Index(p.excuses, l.excuse); i >= 0 {
			p.excuses = slices.Delete(p.excuses, i, i+1)
		} else {
			p.stale[l.from] = true
		}
		changed = true
	}
	if len(p.pieces) == 0 || len(found) != len(p.claims) {
		return changed
	}
	var added []string
	add := func(text, reason string) {
		// A line excuses its words more than once. The next draft shows whether another is needed.
		if !slices.Contains(added, text) {
			added, p.excuses = append(added, text), append(p.excuses, feature.UnboundLabel+" "+text+": "+reason)
		}
	}
	for i, now := range found {
		c := p.claims[i]
		slices.SortStableFunc(now.Untied, func(a, b claims.Untied) int { return a.Start - b.Start })
		for _, u := range now.Untied {
			if in := c.cellAt(u.Range); p.rule.form == asTable && in != nil {
				add(in.name, "no step uses this column")
			} else {
				add(now.Markdown(u.Words()), c.reason(u))
			}
		}
		if added == nil && now.Untitled() {
			words, _ := feature.CutOutsideCode(now.Markdown(c.opening())+": ", ": ")
			add(words, "no mark showed which scenario proves this")
		}
	}
	return changed || added != nil
}

// opening is the first clause of the claim's text.
func (c *claim) opening() page.Range {
	r := c.whole()
	for _, separator := range []*regexp.Regexp{sentenceEnd, clauseEnd} {
		r = append(c.split(r, separator), r)[0]
	}
	return r
}

func (c *claim) cellAt(r page.Range) *cell {
	if i := slices.IndexFunc(c.cells, func(in cell) bool { return tie.Overlaps(r, in.Range) }); i >= 0 {
		return &c.cells[i]
	}
	return nil
}

// reason says why some words are untied: as an older Unbound: line did, or by the step that their mark filled.
func (c *claim) reason(u claims.Untied) string {
	for _, m := range c.marks {
		for _, x := range c.runs {
			if tie.Overlaps(u.Range, m.Range) && m.isIn(x.marks()) && (u.Binding == nil || u.Binding == x.now) {
				return fmt.Sprintf("the scenario has it as '%s'", suggest.Clip(x.filledBy(m.name), 100))
			}
		}
	}
	for _, l := range named(c.rule.description, feature.UnboundLabel) {
		text, reason := feature.CutOutsideCode(l.text, ": ")
		text, in := c.render(text), c.cellAt(u.Range)
		if text != "" && (strings.Contains(u.Text, text) || in != nil && in.name == text) {
			return reason
		}
	}
	if u.Outcome != nil {
		return "no outcome step asserts it"
	}
	return "no mark tied it to a step"
}

// filledBy gives the last step, row or line of code that has a name, as the run fills it.
func (x *run) filledBy(name string) string {
	var lines []string
	for _, l := range named(x.claim.rule.description, feature.VersionsLabel) {
		lines = append(lines, l.name+" "+x.values.words(l.text))
	}
	for _, s := range slices.Concat(x.claim.rule.backgroundSteps(), x.template.steps()) {
		written := []string{s.text}
		for line := range strings.Lines(s.doc) {
			written = append(written, strings.TrimSuffix(s.text, ":")+" … "+line)
		}
		for _, r := range s.rows {
			written = append(written, strings.Join(r.cells, " | "))
		}
		for _, line := range written {
			if strings.Contains(line, "<"+name+">") {
				lines = append(lines, x.values.words(line))
			}
		}
	}
	return strings.Trim(strings.Join(strings.Fields(strings.Join(lines[max(0, len(lines)-1):], "")), " "), " |")
}
