package site

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html/template"
	"slices"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// A claim is one claim of a page, with what its panel shows.
type claim struct {
	results.Claim
	ID       string // the fragment that opens it
	Pictures []*picture
	// Sentences and Cells are the claimed text as the page draws it.
	Sentences []template.HTML
	Cells     []cell
	page      *page
	marked    bool // its mark stands in the page's text
}

// A cell is one value of a claimed table row.
type cell struct{ Header, Value string }

// claimID depends on what is claimed and not on its line, so links outlive edits elsewhere.
func claimID(c results.Claim) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", c.Section, c.Block, c.Quote))
	return fmt.Sprintf("claim-%x", sum[:4])
}

// Href opens the claim from the top of the site.
func (c *claim) Href() string { return c.page.Href() + "#" + c.ID }

// Subject is the claimed text, or a name for it.
func (c *claim) Subject() string { return view.Subject(c.Claim) }

// Title is the Rule's name when the results hold it.
func (c *claim) Title() string { return cmp.Or(c.Rule, c.Subject()) }

// Where is the claim's place on its page.
func (c *claim) Where() string { return view.Place(view.PagePath(c.Claim), c.Line) }

// NowHolds reports whether the claim should lose its known-wrong tag.
func (c *claim) NowHolds() bool { return view.NowHolds(c.Claim) }

// Quiet reports whether the mark needs no word beside it, there being nothing to act on.
func (c *claim) Quiet() bool {
	return c.Status == results.Verified || c.Status == results.Modelled || c.Status == results.Exempt
}

// Software lists the brokers, then the clients, that its scenarios ran on.
func (c *claim) Software() []string {
	brokers, clients := view.Software(c.Claim)
	return append(brokers, clients...)
}

// Evidence lists the scenarios with failures first.
func (c *claim) Evidence() []results.Scenario {
	rank := func(s results.Scenario) int {
		return slices.Index([]results.Status{results.Failed, results.Passed, results.NotRun}, s.Status)
	}
	return slices.SortedStableFunc(slices.Values(c.Scenarios), func(a, b results.Scenario) int { return cmp.Compare(rank(a), rank(b)) })
}

// severity orders statuses for text that several claims share.
func severity(a, b *claim) int {
	order := []results.Status{
		results.Exempt, results.Todo, results.Verified, results.Modelled, results.NotRun, results.KnownWrong, results.Failed,
	}
	return cmp.Compare(slices.Index(order, a.Status), slices.Index(order, b.Status))
}
