// Package view derives from results the groupings and wording that every
// output shares, so that the terminal, CI and the site say the same thing.
// It tolerates results that hold only the format's required fields.
package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// Statuses lists the statuses of a claim in the order that outputs show them.
var Statuses = []model.Status{
	model.Verified, model.Modelled, model.Failed, model.NotRun,
	model.KnownWrong, model.Todo, model.Exempt,
}

// Meaning explains the status of a claim in a sentence or two.
func Meaning(status model.Status) string {
	return meanings[status]
}

var meanings = map[model.Status]string{
	model.Verified: "Every scenario passed, on real software only.",
	model.Modelled: "Every scenario passed, but at least one used a model: of Dekaf, of Kafka or of a schema registry. " +
		"That shows what real clients do, not what the real server does.",
	model.Failed:     "A scenario failed, or a claim tagged as known-wrong now holds.",
	model.NotRun:     "A scenario could not run, or was not selected.",
	model.KnownWrong: "The page is known to be wrong here, and a scenario shows it.",
	model.Todo:       "No scenario has been written yet.",
	model.Exempt:     "It cannot be tested, for a stated reason.",
}

// Counts is the number of claims in each status.
type Counts map[model.Status]int

// Tally counts claims by status.
func Tally(claims []*model.Claim) Counts {
	counts := Counts{}
	for _, c := range claims {
		counts[c.Status]++
	}
	return counts
}

// Present lists the statuses that some claim has.
func (c Counts) Present() []model.Status {
	return slices.DeleteFunc(slices.Clone(Statuses), func(s model.Status) bool { return c[s] == 0 })
}

// String reads like "3 verified, 1 failed".
func (c Counts) String() string {
	var parts []string
	for _, status := range c.Present() {
		parts = append(parts, fmt.Sprintf("%d %s", c[status], status))
	}
	return strings.Join(parts, ", ")
}

// Page is a page with its claims.
type Page struct {
	model.Page
	Claims []*model.Claim // in the order of the page
}

// Pages groups claims by page. A page that only claims name has no source or coverage.
func Pages(run *model.Result) []Page {
	var pages []Page
	index := map[string]int{}
	add := func(p model.Page) int {
		if _, seen := index[p.Page]; !seen {
			index[p.Page] = len(pages)
			pages = append(pages, Page{Page: p})
		}
		return index[p.Page]
	}
	for _, p := range run.Pages {
		add(p)
	}
	for _, c := range run.Claims {
		i := add(model.Page{Page: c.Page, Path: c.Path})
		pages[i].Claims = append(pages[i].Claims, c)
	}
	for _, p := range pages {
		slices.SortStableFunc(p.Claims, func(a, b *model.Claim) int { return cmp.Compare(a.Line, b.Line) })
	}
	return pages
}

// Coverage reads like "83% (10/12)", or "-" when there is nothing to cover. It
// rounds down, so that it never seems to meet a minimum that it misses.
func Coverage(c model.Coverage) string {
	if c.Total == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%% (%d/%d)", math.Floor(c.Percent()), c.Covered, c.Total)
}

// Scenarios lists the scenarios of the claims.
func Scenarios(claims ...*model.Claim) []*model.Scenario {
	var all []*model.Scenario
	for _, c := range claims {
		all = append(all, c.Scenarios...)
	}
	return all
}

// Software lists the brokers and clients, with their versions, of the scenarios that ran.
func Software(claims ...*model.Claim) (brokers, clients []string) {
	for _, s := range Scenarios(claims...) {
		if Ran(s) {
			brokers = append(brokers, s.Broker)
			clients = append(clients, s.Clients...)
		}
	}
	brokers = slices.DeleteFunc(brokers, func(name string) bool { return name == model.NoBroker })
	return distinct(brokers), distinct(clients)
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Name drops the version from a broker or client.
func Name(software string) string {
	name, _, _ := strings.Cut(software, " ")
	return name
}

// Ran reports whether the scenario has an outcome.
func Ran(s *model.Scenario) bool {
	return s.Status == model.Passed || s.Status == model.Failed
}

// NowHolds reports whether a claim tagged as known-wrong passed all of its scenarios.
func NowHolds(c *model.Claim) bool {
	return c.Tag == model.KnownWrong && c.Status == model.Failed &&
		!slices.ContainsFunc(c.Scenarios, func(s *model.Scenario) bool { return s.Status != model.Passed })
}

// HoldsOn names a set of versions on which a claim that is tagged as known-wrong passes, if there is one.
func HoldsOn(c *model.Claim) string {
	for _, s := range c.Scenarios {
		if NowHolds(c.On(s.With)) {
			return Set(s.With)
		}
	}
	return ""
}

// Subject is what the claim is about: its quote, its code block or its whole section.
func Subject(c *model.Claim) string {
	switch {
	case c.Block != "":
		return "Code block " + c.Block
	case c.Quote != "":
		return strings.Join(strings.Fields(c.Quote), " ")
	}
	return "Section #" + c.Section
}

// PagePath is the best known path of the claim's page.
func PagePath(c *model.Claim) string {
	return cmp.Or(c.Path, c.Page)
}

// OnPage places a problem on its page when it has one, and otherwise in its own file.
func OnPage(p model.Problem) (path string, line int) {
	if p.PagePath != "" {
		return p.PagePath, p.PageLine
	}
	return p.Path, p.Line
}

// Place is path:line, or the path alone when no line is known.
func Place(path string, line int) string {
	if line <= 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

// Count reads like "1 claim" or "2 claims".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Seconds formats a duration with as many decimals as are worth reading.
func Seconds(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.2f s", seconds)
	}
	return fmt.Sprintf("%.1f s", seconds)
}
