package since

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// unitAt is a sentence, row or block of a page.
type unitAt struct {
	page  *claims.Doc
	index int
}

func (u unitAt) text() text { return textOf(u.page.Units[u.index]) }

// placedText is some text, and the page and section that it stands in.
type placedText struct {
	page, section string
	text
}

func (u unitAt) placed() placedText {
	return placedText{u.page.Name, u.page.Sections[u.page.Units[u.index].Section].ID, u.text()}
}

func unitsOf(pages []*claims.Doc) (all []unitAt) {
	for _, p := range pages {
		for i := range p.Units {
			all = append(all, unitAt{p, i})
		}
	}
	return all
}

func isTested(c *claims.Anchor) bool { return len(c.Bindings) > 0 && !c.Rule.Untested() }

// provers gives, for each unit that has a scenario, a claim that has it.
func provers(guide *claims.Guide) map[unitAt]*claims.Anchor {
	all := map[unitAt]*claims.Anchor{}
	for _, c := range lists.Filter(guide.Anchors, isTested) {
		for _, unit := range c.Units {
			all[unitAt{c.Link.Page, unit}] = c
		}
	}
	return all
}

// underRepair gives the units that a claim at fault has, or would have once it followed its page. Its fault is all that
// needs to be said about them.
func underRepair(guide *claims.Guide, atFault map[*claims.Anchor]bool) map[unitAt]bool {
	all := map[unitAt]bool{}
	for c := range atFault {
		for _, unit := range c.Units {
			all[unitAt{c.Link.Page, unit}] = true
		}
	}
	for _, f := range guide.Files {
		for _, x := range lists.Filter(f.Fixes, func(x *claims.Fix) bool { return x.Claim != nil }) {
			for _, unit := range x.Units() {
				all[unitAt{x.Page, unit}] = true
			}
		}
	}
	return all
}

// noteUnproved gives a notice for each Rule of the base whose text is still on a page, and has no scenario any more.
func (c *comparison) noteUnproved() {
	faulty := map[string]bool{}
	for _, p := range c.now.Problems {
		faulty[p.Path] = faulty[p.Path] || !p.Warning
	}
	now, then := provers(c.now.Guide), provers(c.then.Guide)
	lost, neverProved, prover := counts[text]{}, counts[placedText]{}, map[text]*claims.Anchor{}
	for _, u := range unitsOf(c.then.Pages) {
		if claim := then[u]; claim == nil {
			neverProved[u.placed()]++
		} else if !faulty[claim.File] {
			lost[u.text()]++
			prover[u.text()] = claim
		}
	}
	for u := range provers(c.touched.Guide) {
		lost.take(u.text())
	}
	unproved := lists.Filter(unitsOf(c.pages), func(u unitAt) bool {
		return now[u] == nil && !c.underRepair[u] && !neverProved.take(u.placed()) && lost.take(u.text())
	})
	for _, group := range lists.Groups(unproved, func(u unitAt) any { return prover[u.text()].Rule }) {
		first, claim := group[0].page.Units[group[0].index], prover[group[0].text()]
		texts := lists.Map(group, func(u unitAt) string { return claims.Describe(u.page.Units[u.index]) })
		c.Problems = append(c.Problems, model.Problem{
			Kind: model.Unproved, Warning: true, Path: group[0].page.Path, Line: first.Line, PageText: first.Text,
			Reason: "no longer proved: " + strings.Join(texts, " "),
			Detail: fmt.Sprintf("it was proved by the Rule %q of %s", claim.RuleName, claim.File),
		})
	}
	c.noteLostScenarios(faulty)
}

// noteLostScenarios gives a notice for each claim that says what it said, and has fewer scenarios to prove it.
func (c *comparison) noteLostScenarios(faulty map[string]bool) {
	type said struct{ page, section, quote, block string }
	byWords := func(guide *claims.Guide) (map[said][]*claims.Binding, []said) {
		all, order := map[said][]*claims.Binding{}, []said(nil)
		for _, claim := range lists.Filter(guide.Anchors, isTested) {
			key := said{claim.Page, claim.Section, claim.Text, claim.Block}
			if all[key] == nil {
				order = append(order, key)
			}
			all[key] = append(all[key], claim.Bindings...)
		}
		return all, order
	}
	then, _ := byWords(c.then.Guide)
	now, order := byWords(c.touched.Guide)
	for _, key := range order {
		lost := len(then[key]) - len(now[key])
		if lost <= 0 || slices.ContainsFunc(then[key], func(s *claims.Binding) bool { return faulty[s.File] }) {
			continue
		}
		name := func(s *claims.Binding) string { return s.Name }
		claim := now[key][0].Claim
		c.Problems = append(c.Problems, model.Problem{
			Kind: model.Unproved, Warning: true, Path: claim.Path, Line: claim.Line,
			Reason: fmt.Sprintf("proved by %s less: %s", view.Count(lost, "scenario"), view.Subject(claim)),
			Detail: "gone: " + strings.Join(lists.Map(unmatched(then[key], name, now[key], name), name), "\ngone: "),
		})
	}
}
