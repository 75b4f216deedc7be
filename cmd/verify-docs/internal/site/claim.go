package site

import (
	"cmp"
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
	"verifydocs/internal/quote"
)

// A claim is one claim of a page, with what its proof shows.
type claim struct {
	*model.Claim
	Drift    *drift
	Pictures []*picture
	// LeftOut says why the run left some scenarios out.
	LeftOut string
	page    *page
}

// Href opens the claim from the top of the site.
func (c *claim) Href() string { return c.page.Href() + "#" + c.ID }

// TextHref leads to the claim's text, or failing that to the claim.
func (c *claim) TextHref() string {
	if len(c.Units) == 0 {
		return c.Href()
	}
	return c.page.unitHref(c.Units[0])
}

// Subject is the claimed text, or a name for it.
func (c *claim) Subject() string { return view.Subject(c.Claim) }

// Title is the Rule's name when the results hold it. The rows of a table share one, so each adds its first cell.
func (c *claim) Title() string {
	if cells := c.Cells(); len(cells) > 0 && c.RuleName != "" && slices.ContainsFunc(c.page.Claims, c.sharesRule) {
		return c.RuleName + ": " + cells[0].Value
	}
	return cmp.Or(c.RuleName, c.Subject())
}

func (c *claim) sharesRule(other *claim) bool {
	return other != c && other.File == c.File && other.RuleLine == c.RuleLine
}

// Where is the claim's place on its page or, if that is known, in the file that the page was built from.
func (c *claim) Where() string {
	if c.Source.Path != "" {
		return view.Place(c.Source.Path, c.Source.Line)
	}
	return view.Place(view.PagePath(c.Claim), c.Line)
}

// covers reports whether the claim keeps its text off the list of what nothing proves.
func (c *claim) covers() bool {
	return c.Status != model.Todo && c.Status != drifted
}

// Mark is the link that opens the claim on its own page.
func (c *claim) Mark() mark {
	loud := slices.Contains([]model.Status{model.Failed, model.KnownWrong, model.Todo, drifted}, c.Status) ||
		c.Status == model.NotRun && slices.ContainsFunc(c.Scenarios, couldNotRun)
	return mark{ID: "at-" + c.ID, Href: "#" + c.ID, Title: c.Title(), Status: c.Status, Loud: loud}
}

func couldNotRun(s *model.Scenario) bool { return !view.Ran(s) && s.Due() }

// Verdict says in a sentence why the claim has its status.
func (c *claim) Verdict() string {
	switch {
	case view.NowHolds(c.Claim):
		return "It is tagged @known-wrong, but every scenario now passes. Drop the tag."
	case c.Status == model.Failed && view.HoldsOn(c.Claim) != "":
		return "It is tagged @known-wrong, but passes with " + view.HoldsOn(c.Claim) + ". Give its Rule a Versions: line."
	case c.Status == model.Failed && len(c.Mended()) > 0:
		return "A failure that @known-wrong pins is gone. Drop its Observed: line."
	case c.Status == model.Failed:
		return "A scenario failed."
	case c.Status == model.NotRun && slices.ContainsFunc(c.Scenarios, couldNotRun):
		return "A scenario could not run, so this is not proved."
	case c.Status == model.NotRun && slices.ContainsFunc(c.Counted(), outOfRange):
		return "This run does not prove it: a scenario is about other releases."
	case c.Status == model.NotRun:
		return "This run does not prove it: a scenario was " + c.LeftOut + "."
	}
	return meaning(c.Status)
}

// Fault sums up how the claim's scenarios failed, or else gives its Verdict.
func (c *claim) Fault() string {
	for _, s := range c.Evidence() {
		switch f := s.Failure; {
		case f == nil || c.Expects(s) && c.Status == model.Failed:
		case f.Sentence != "":
			return f.Sentence
		case f.Assertion:
			return view.Shorten(f.Step+": observed "+cmp.Or(f.Observed, "nothing"), longestPassage)
		default:
			return view.Shorten(f.Step+": "+f.Message, longestPassage)
		}
	}
	return c.Verdict()
}

// Rewording is how the claim's words changed since the run's base, if they did and its scenarios did not.
func (c *claim) Rewording() []quote.Change {
	if c.Reworded == nil {
		return nil
	}
	return quote.Changes(c.Reworded.Before, c.Quote)
}

// Software lists the brokers, then the clients, that its scenarios ran on.
func (c *claim) Software() []string {
	brokers, clients := c.page.site.roster.software(c.Scenarios)
	return append(brokers, clients...)
}

// Origins lists the runs that its outcomes come from.
func (c *claim) Origins() []model.Origin { return origins(c.Scenarios) }

func origins(scenarios []*model.Scenario) (all []model.Origin) {
	for _, s := range scenarios {
		if s.Origin != nil && view.Ran(s) {
			all = append(all, *s.Origin)
		}
	}
	// The shards of one run begin at different times. The earliest stands for its commit.
	slices.SortFunc(all, func(a, b model.Origin) int {
		return cmp.Or(cmp.Compare(a.Commit, b.Commit), merit(a.Modified)-merit(b.Modified), a.Time.Compare(b.Time))
	})
	return slices.CompactFunc(all, func(a, b model.Origin) bool { return a.Commit == b.Commit && a.Modified == b.Modified })
}

// Evidence lists the scenarios, first those that decide the claim's status.
func (c *claim) Evidence() []*model.Scenario { return c.ranked(c.Scenarios) }

func (c *claim) ranked(scenarios []*model.Scenario) []*model.Scenario {
	rank := func(s *model.Scenario) int {
		return slices.Index([]bool{
			s.Status == model.Failed && !c.Expects(s), s.Status == model.Failed, couldNotRun(s),
			view.Ran(s) && !c.IsContrast(s), view.Ran(s), true,
		}, true)
	}
	return slices.SortedStableFunc(slices.Values(scenarios), func(a, b *model.Scenario) int { return rank(a) - rank(b) })
}

// IsContrast reports whether a scenario takes no words from the page, where another of its claim does.
func (c *claim) IsContrast(s *model.Scenario) bool {
	isTied := func(s *model.Scenario) bool { return s.Title != nil || len(s.Ties) > 0 }
	return !isTied(s) && slices.ContainsFunc(c.Scenarios, isTied)
}
