package model

import (
	"maps"
	"path"
	"slices"
)

// OutOfRange is how a claim fares, in a VersionTable, on releases that it says it is not about.
const OutOfRange Status = "n/a"

// Same reports whether two outcomes are of one scenario, on whatever versions and from whatever directory.
func (s *Scenario) Same(other *Scenario) bool {
	return s.Line == other.Line && s.Name == other.Name && path.Base(s.File) == path.Base(other.File)
}

// Due reports whether its run was meant to give it an outcome.
func (s *Scenario) Due() bool { return !s.LeftOut && !s.OutOfRange }

// Counted gives the outcomes that decide the claim. One that was not due
// gives way to an outcome of the same scenario on other versions.
func (c *Claim) Counted() []*Scenario {
	return slices.DeleteFunc(slices.Clone(c.Scenarios), func(s *Scenario) bool {
		return !s.Due() && slices.ContainsFunc(c.Scenarios, func(t *Scenario) bool {
			return t.With != s.With && t.Due() && t.Same(s)
		})
	})
}

// On is the claim with the outcomes of one set of versions, and their status.
func (c *Claim) On(with string) *Claim {
	part := *c
	part.Scenarios = slices.DeleteFunc(slices.Clone(c.Scenarios), func(s *Scenario) bool { return s.With != with })
	part.Status = part.Judge()
	return &part
}

// Sets lists the sets of versions that the run has outcomes for, each as Scope.With has it. The pinned set is first.
func (r *Result) Sets() []string {
	sets := map[string]bool{}
	for _, c := range r.Claims {
		for _, s := range c.Scenarios {
			sets[s.With] = true
		}
	}
	return slices.Sorted(maps.Keys(sets))
}

// VersionTable is how claims fared on each set of versions.
type VersionTable struct {
	// Sets are the columns, as Result.Sets gives them.
	Sets []string
	// Rows are the claims that some run selected, in the run's order.
	Rows []VersionRow
}

// VersionRow is one claim of a VersionTable.
type VersionRow struct {
	Claim *Claim
	// Statuses has one for each set: that of a claim, OutOfRange, or "" where no scenario of it was selected.
	Statuses []Status
}

// VersionStatus is how a claim fared on one set of versions.
type VersionStatus struct {
	With   string `json:"with"`
	Status Status `json:"status"`
}

// Statuses gives the claim's status on each of the sets that selected it, or nil unless there are several sets.
func (c *Claim) Statuses(sets []string) (all []VersionStatus) {
	if len(sets) < 2 {
		return nil
	}
	for _, with := range sets {
		if status := c.On(with).cell(); status != "" {
			all = append(all, VersionStatus{with, status})
		}
	}
	return all
}

// Differs reports whether the claim fared differently on some of the sets that selected it.
func (r VersionRow) Differs() bool {
	known := slices.DeleteFunc(slices.Clone(r.Statuses), func(s Status) bool { return s == "" })
	return len(slices.Compact(known)) > 1
}

// ByVersion gives the table of claims by version, or nil unless the run merges several sets of versions.
func (r *Result) ByVersion() *VersionTable {
	table := &VersionTable{Sets: r.Sets()}
	if len(table.Sets) < 2 {
		return nil
	}
	for _, c := range r.Claims {
		row := VersionRow{Claim: c}
		for _, with := range table.Sets {
			row.Statuses = append(row.Statuses, c.On(with).cell())
		}
		if slices.ContainsFunc(row.Statuses, func(s Status) bool { return s != "" }) {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// cell is the claim's status in a VersionTable.
func (c *Claim) cell() Status {
	some := func(is func(*Scenario) bool) bool { return slices.ContainsFunc(c.Scenarios, is) }
	switch {
	case !some(func(s *Scenario) bool { return !s.LeftOut }):
		return ""
	case c.Status == NotRun && some(func(s *Scenario) bool { return s.OutOfRange }) &&
		!some(func(s *Scenario) bool { return s.Status == NotRun && s.Due() }):
		return OutOfRange
	}
	return c.Status
}
