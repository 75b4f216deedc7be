package site

import (
	"slices"

	"verifydocs/internal/model"
)

// An overview is what the page of results says about the whole run.
type overview struct {
	Statuses                              []model.Status
	Counts                                []count
	Failed, Drifted, KnownWrong, Reworded []*claim
	Causes, OtherReleases                 []cause
	Unproven                              []unprovenText
	Brokers, Clients                      []string
	ByClient, ByVersion                   []matrix
}

// An unprovenText is what nothing proves on one page.
type unprovenText struct {
	Page     *page
	Passages []passage
}

func newOverview(s *site) *overview {
	claims := s.claims()
	o := &overview{
		Statuses: statuses, Counts: tally(claims), ByClient: byClient(s), ByVersion: byVersion(s),
		Causes: causes(claims, s.Run.Gaps, couldNotRun), OtherReleases: causes(claims, nil, outOfRange),
		Failed: having(claims, model.Failed), Drifted: having(claims, drifted),
	}
	// A known-wrong claim that was not run is still known to be wrong.
	o.KnownWrong = slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool {
		return c.Status != model.KnownWrong && (c.Tag != model.KnownWrong || c.Status != model.NotRun)
	})
	o.Reworded = slices.DeleteFunc(claims, func(c *claim) bool { return c.Reworded == nil })
	o.Brokers, o.Clients = s.roster.software(s.scenarios())
	for _, p := range s.Pages {
		if passages := p.Unproven(); len(passages) > 0 {
			o.Unproven = append(o.Unproven, unprovenText{p, passages})
		}
	}
	return o
}
