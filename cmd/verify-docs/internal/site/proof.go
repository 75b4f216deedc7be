package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
)

// A proof is what the site shows of one claim.
type proof struct {
	// Claim is a copy, which the site gives its own ID, units and status.
	*model.Claim
	// Drift is the problem that says that the page no longer has the claim's quote, if there is one.
	Drift   *model.Problem
	chapter *chapter
}

// evidence is one scenario, with the proof that shows it.
type evidence struct {
	*model.Scenario
	Proof *proof
}

type proofs []*proof

// Having picks those with a status.
func (all proofs) Having(status model.Status) proofs {
	return lists.Filter(all, func(p *proof) bool { return p.Status == status })
}

// KnownWrong picks those that are known to be wrong, even if they were not run.
func (all proofs) KnownWrong() proofs {
	return lists.Filter(all, func(p *proof) bool {
		return p.Status == model.KnownWrong || p.Tag == model.KnownWrong && p.Status == model.NotRun
	})
}

// Reworded picks those whose words changed while their scenarios did not.
func (all proofs) Reworded() proofs {
	return lists.Filter(all, func(p *proof) bool { return p.Reworded != nil })
}

// anyQuotes reports whether the quote of one of the claims contains the unit. It serves claims whose Units are unknown.
func (all proofs) anyQuotes(u page.Unit) bool {
	return slices.ContainsFunc(all, func(p *proof) bool { return p.covers() && strings.Contains(p.Quote, u.Text) })
}

// evidence lists the scenarios that decide the claims' statuses and that pass a filter.
func (all proofs) evidence(keep func(*model.Scenario) bool) (picked []evidence) {
	for _, p := range all {
		for _, s := range lists.Filter(p.Counted(), keep) {
			picked = append(picked, evidence{s, p})
		}
	}
	return picked
}

// Href opens the claim from the top of the site.
func (p *proof) Href() string { return p.chapter.Href() + "#" + p.ID }

// ScenarioID is the address of one of its scenarios. A link to it opens the proof there.
func (p *proof) ScenarioID(s *model.Scenario) string {
	return fmt.Sprint(p.ID, "-scenario-", slices.Index(p.Scenarios, s)+1)
}

// TextHref leads to the claim's text, or failing that to the claim.
func (p *proof) TextHref() string {
	if len(p.Units) == 0 {
		return p.Href()
	}
	return p.chapter.unitHref(p.Units[0])
}

// Title is the Rule's name when the results hold it. The rows of a table share one, so each adds its first cell.
func (p *proof) Title() string {
	sharesRule := func(other *proof) bool { return other != p && other.File == p.File && other.RuleLine == p.RuleLine }
	if cells := p.Cells(); len(cells) > 0 && p.RuleName != "" && slices.ContainsFunc(p.chapter.Proofs, sharesRule) {
		return p.RuleName + ": " + cells[0].Value
	}
	return cmp.Or(p.RuleName, view.Subject(p.Claim))
}

// Where is the place at which its author would edit the claim.
func (p *proof) Where() string { return view.Place(view.Written(p.Claim)) }

// LeftOut says why the run left some scenarios out.
func (p *proof) LeftOut() string { return p.chapter.site.Verdict.LeftOut }

// covers reports whether the claim keeps its text off the list of what nothing proves.
func (p *proof) covers() bool { return p.Status != model.Todo && p.Status != view.Drifted }

// incomplete reports whether the claim is not proved because a scenario could not run.
func (p *proof) incomplete() bool {
	return p.Status == model.NotRun && slices.ContainsFunc(p.Scenarios, (*model.Scenario).CouldNotRun)
}

// Mark is the link that opens the claim on its own page.
func (p *proof) Mark() mark {
	loud := p.Status == model.Failed || p.Status == model.KnownWrong || !p.covers() || p.incomplete()
	return mark{ID: "at-" + p.ID, Href: "#" + p.ID, Title: p.Title(), Status: p.Status, Loud: loud}
}

func aboutOtherReleases(s *model.Scenario) bool { return s.Cause == model.OtherReleases }

// Verdict says in a sentence why the claim has its status.
func (p *proof) Verdict() string {
	switch {
	case p.NowHolds():
		return "It is tagged @known-wrong, but every scenario now passes. Drop the tag."
	case p.Status == model.Failed && view.HoldsOn(p.Claim) != "":
		return "It is tagged @known-wrong, but passes with " + view.HoldsOn(p.Claim) + ". Give its Rule a Versions: line."
	case p.Status == model.Failed && len(p.Mended()) > 0:
		return "A failure that @known-wrong pins is gone. Drop its Observed: line."
	case p.Status == model.Failed:
		return "A scenario failed."
	case p.incomplete():
		return "A scenario could not run, so this is not proved."
	case p.Status == model.NotRun && slices.ContainsFunc(p.Counted(), aboutOtherReleases):
		return "This run does not prove it: a scenario is about other releases."
	case p.Status == model.NotRun:
		return "This run does not prove it: a scenario was " + p.LeftOut() + "."
	}
	return view.Meanings[p.Status]
}

// Fault sums up how the claim's scenarios failed, or else gives its Verdict.
func (p *proof) Fault() string {
	for _, s := range p.Ranked() {
		switch f := s.Failure; {
		case f == nil || p.Expects(s) && p.Status == model.Failed:
		case f.Sentence != "":
			return f.Sentence
		case f.Assertion:
			return suggest.Clip(f.Step+": observed "+cmp.Or(f.Observed, "nothing"), longestPassage)
		default:
			return suggest.Clip(f.Step+": "+f.Message, longestPassage)
		}
	}
	return p.Verdict()
}

// Software lists the brokers, then the clients, that its scenarios ran on.
func (p *proof) Software() []model.Software {
	return slices.Concat(p.chapter.site.roster.software(p.Scenarios))
}

// origins lists the runs that the outcomes of some scenarios come from.
func origins(scenarios []*model.Scenario) (all []model.Origin) {
	for _, s := range scenarios {
		if s.Origin != nil && s.Ran() {
			all = append(all, *s.Origin)
		}
	}
	// The shards of one run begin at different times. The earliest stands for its commit.
	slices.SortFunc(all, func(a, b model.Origin) int {
		return cmp.Or(cmp.Compare(a.Commit, b.Commit), oneIf(a.Modified)-oneIf(b.Modified), a.Time.Compare(b.Time))
	})
	return slices.CompactFunc(all, func(a, b model.Origin) bool { return a.Commit == b.Commit && a.Modified == b.Modified })
}

// Ranked lists the scenarios, first those that decide the claim's status.
func (p *proof) Ranked() []*model.Scenario { return p.rank(p.Scenarios) }

func (p *proof) rank(scenarios []*model.Scenario) []*model.Scenario {
	rank := func(s *model.Scenario) int {
		return slices.Index([]bool{
			s.Status == model.Failed && !p.Expects(s), s.Status == model.Failed, s.CouldNotRun(),
			s.Ran() && !p.IsContrast(s), s.Ran(), true,
		}, true)
	}
	return slices.SortedStableFunc(slices.Values(scenarios), func(a, b *model.Scenario) int { return rank(a) - rank(b) })
}

// IsContrast reports whether a scenario takes no words from the page, where another of its claim does.
func (p *proof) IsContrast(s *model.Scenario) bool {
	isTied := func(s *model.Scenario) bool { return s.Title != nil || len(s.Ties) > 0 }
	return !isTied(s) && slices.ContainsFunc(p.Scenarios, isTied)
}
