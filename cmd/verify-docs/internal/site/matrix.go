package site

import (
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// A matrix shows how some claims fared on each client, or on each set of versions.
type matrix struct {
	Title   string
	Open    bool
	Columns []column
	Rows    []row
}

// A column is one piece of software at one version, or a set of versions.
type column struct{ Name, Version string }

type row struct {
	Claim    *claim
	Outcomes []outcome
}

// An outcome is how a claim fared in one column. Status is empty where it has no scenario.
type outcome struct {
	column
	Status model.Status
}

// byClient gives a matrix for each page that runs a client.
func byClient(s *site) (all []matrix) {
	columnOf := columns(s.scenarios())
	ordered := slices.Compact(slices.SortedFunc(maps.Values(columnOf), func(a, b column) int {
		return s.roster.compare(a.Name+" "+a.Version, b.Name+" "+b.Version)
	}))
	for _, p := range s.Pages {
		m := newMatrix(p, ordered, func(scenario *model.Scenario, col column) bool {
			return slices.ContainsFunc(scenario.Clients, func(client string) bool { return columnOf[client] == col })
		})
		if len(m.Rows) > 0 {
			all = append(all, m)
		}
	}
	return all
}

// columns gives each client its column. A scenario that did not run may name
// its client without a version, and joins the column of the only version that did run.
func columns(scenarios []*model.Scenario) map[string]column {
	columnOf := map[string]column{}
	versioned := map[string][]column{}
	for _, s := range scenarios {
		for _, client := range s.Clients {
			if _, seen := columnOf[client]; seen || strings.HasPrefix(client, model.RegistryModel) {
				continue
			}
			name, version, _ := strings.Cut(client, " ")
			version, _, _ = strings.Cut(version, " (") // what follows is a setting, or a library
			columnOf[client] = column{name, version}
			if version != "" && !slices.Contains(versioned[name], columnOf[client]) {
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

// newMatrix judges each claim once for each column, on the scenarios that belong there. It has no empty row or column.
func newMatrix(p *page, candidates []column, belongs func(*model.Scenario, column) bool) matrix {
	in := func(c *claim, col column) []*model.Scenario {
		return slices.DeleteFunc(c.Counted(), func(s *model.Scenario) bool { return !belongs(s, col) })
	}
	m := matrix{Title: p.Title, Columns: slices.DeleteFunc(slices.Clone(candidates), func(col column) bool {
		return !slices.ContainsFunc(p.Claims, func(c *claim) bool { return len(in(c, col)) > 0 })
	})}
	for _, c := range p.Claims {
		r := row{Claim: c}
		for _, col := range m.Columns {
			r.Outcomes = append(r.Outcomes, outcome{col, c.judgeOn(in(c, col))})
		}
		if slices.ContainsFunc(r.Outcomes, func(o outcome) bool { return o.Status != "" }) {
			m.Rows = append(m.Rows, r)
		}
	}
	return m
}

// judgeOn gives the status that the claim has on some of its scenarios.
func (c *claim) judgeOn(scenarios []*model.Scenario) model.Status {
	switch status := (&model.Claim{Scenarios: scenarios}).Judge(); {
	case len(scenarios) == 0:
		return ""
	case status == model.Failed && c.Status == model.KnownWrong:
		return model.KnownWrong
	default:
		return status
	}
}
