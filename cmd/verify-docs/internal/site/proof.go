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
	title := p.Title()
	if p.Status == model.Modelled {
		title = "on " + p.ModelNames() + ": " + title
	}
	return mark{ID: "at-" + p.ID, Href: "#" + p.ID, Title: title, Status: p.Status, Loud: loud}
}

// ModelNames names the models that the claim used, if it is modelled.
func (p *proof) ModelNames() string { return view.Models(p.Claim) }

// Meaning explains the claim's status.
func (p *proof) Meaning() string { return view.Meaning(p.Status, p.Claim) }

// Brief is the start of what the claim is about. For a table's row, that leaves out the header.
func (p *proof) Brief() string {
	cells := strings.Join(lists.Map(p.Cells(), func(c cell) string { return c.Value }), " · ")
	return suggest.Clip(cmp.Or(cells, view.Subject(p.Claim)), longestPassage)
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
	case p.Status == model.Modelled:
		return "Not verified: it passed on " + p.ModelNames() + "."
	}
	return p.Meaning()
}

// Summary is what a proof says before its scenarios: how the claim failed, or else why it has its status.
func (p *proof) Summary() folded {
	text := p.Verdict()
	if p.Status == model.Failed {
		text = p.Fault()
	}
	if p.Reason != "" {
		text += " Reason: " + p.Reason
	}
	if len(p.Scenarios) == 0 {
		return folded{Whole: plain(view.Visible(text))}
	}
	return foldText(text)
}

// Fault sums up how the claim's scenarios failed, or else gives its Verdict.
func (p *proof) Fault() string {
	for _, s := range p.Ranked() {
		where := ""
		if p.IsContrast(s) {
			where = "In a contrast: "
		} else if !p.Proves(s) {
			where = "In another case: "
		}
		switch f := s.Failure; {
		case f == nil || p.Expects(s) && p.Status == model.Failed:
		case f.Sentence != "":
			return where + f.Sentence
		case f.Assertion:
			return suggest.Clip(where+f.Step+": observed "+cmp.Or(f.Observed, "nothing"), longestPassage)
		default:
			return suggest.Clip(where+f.Step+": "+f.Message, longestPassage)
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
