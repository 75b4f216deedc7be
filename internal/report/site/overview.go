package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// An overview is what the site's first page says about the whole run.
type overview struct {
	Statuses         []results.Status
	Counts           view.Counts
	Passed, Total    int // scenarios
	Brokers, Clients []string
	Failed           []*claim
	Columns          []column
	Groups           []group
}

// A column of the table of claims is one client at one version.
type column struct{ Name, Version string }

// A group is the rows of one page.
type group struct {
	Page *page
	Rows []row
}

type row struct {
	Claim    *claim
	Outcomes []outcome
}

// An outcome is how a claim fared on one client. Status is empty where no scenario uses that client.
type outcome struct {
	column
	Status results.Status
}

// clientOrder puts the guide's own clients first, light ones before JVM frameworks.
var clientOrder = []string{"franz-go", "librdkafka", "java", "kcat", "spark", "spark-dstream", "flink"}

func newOverview(s *site) *overview {
	o := &overview{Statuses: view.Statuses, Counts: view.Tally(s.Run.Claims)}
	o.Brokers, o.Clients = view.Software(s.Run.Claims...)
	scenarios := view.Scenarios(s.Run.Claims...)
	for _, scenario := range scenarios {
		o.Total++
		if scenario.Status == results.Passed {
			o.Passed++
		}
	}
	columnOf := columns(scenarios)
	o.Columns = slices.Compact(slices.SortedFunc(maps.Values(columnOf), compareColumns))
	for _, p := range s.Pages {
		g := group{Page: p}
		for _, c := range p.Claims {
			if c.Status == results.Failed {
				o.Failed = append(o.Failed, c)
			}
			if len(c.Scenarios) > 0 {
				g.Rows = append(g.Rows, row{c, outcomes(c, o.Columns, columnOf)})
			}
		}
		if len(g.Rows) > 0 {
			o.Groups = append(o.Groups, g)
		}
	}
	return o
}

// columns gives each client its column. A scenario that did not run may name
// its client without a version, and joins the column of the only version that did run.
func columns(scenarios []results.Scenario) map[string]column {
	columnOf := map[string]column{}
	versioned := map[string][]column{}
	for _, s := range scenarios {
		for _, client := range s.Clients {
			if _, seen := columnOf[client]; seen {
				continue
			}
			name, version, _ := strings.Cut(client, " ")
			columnOf[client] = column{name, version}
			if version != "" {
				versioned[name] = append(versioned[name], columnOf[client])
			}
		}
	}
	for name, candidates := range versioned {
		if len(candidates) == 1 {
			columnOf[name] = candidates[0]
		}
	}
	return columnOf
}

func compareColumns(a, b column) int {
	rank := func(c column) int {
		if i := slices.Index(clientOrder, c.Name); i >= 0 {
			return i
		}
		return len(clientOrder)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.Name, b.Name), strings.Compare(a.Version, b.Version))
}

// outcomes judges the claim once for each client, on the scenarios that use it.
func outcomes(c *claim, all []column, columnOf map[string]column) []outcome {
	cells := make([]outcome, len(all))
	for i, col := range all {
		cells[i].column = col
		var part results.Claim
		for _, s := range c.Scenarios {
			if slices.ContainsFunc(s.Clients, func(client string) bool { return columnOf[client] == col }) {
				part.Scenarios = append(part.Scenarios, s)
			}
		}
		switch status := part.Judge(); {
		case len(part.Scenarios) == 0:
		case status == results.Failed && c.Status == results.KnownWrong:
			cells[i].Status = results.KnownWrong
		default:
			cells[i].Status = status
		}
	}
	return cells
}
