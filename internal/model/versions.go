package model

import "slices"

// OutOfRange is the status of a claim on a set of versions that its Versions: lines exclude.
const OutOfRange Status = "n/a"

// Counted gives the scenarios that decide the claim's status. In a merge of several sets of versions, a scenario that
// was not due on one set is ignored if it was due on another.
func (c *Claim) Counted() []*Scenario {
	return slices.DeleteFunc(slices.Clone(c.Scenarios), func(s *Scenario) bool {
		return !s.Due() && slices.ContainsFunc(c.Scenarios, func(t *Scenario) bool {
			return t.With != s.With && t.Due() && t.Same(s)
		})
	})
}

// On gives a copy of the claim that has only the scenarios of one set of versions, and is judged on those.
func (c *Claim) On(with string) *Claim {
	part := *c
	part.Scenarios = slices.DeleteFunc(slices.Clone(c.Scenarios), func(s *Scenario) bool { return s.With != with })
	part.Status = part.Judge()
	return &part
}

// Sets lists the sets of versions that the run has outcomes for, each as Scope.With has it. The pinned set is first.
func (r *Result) Sets() (sets []string) {
	for _, s := range r.Scenarios() {
		sets = append(sets, s.With)
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

// StatusOn is how the claim fared on one set of versions. It is empty if that run selected none of its scenarios.
func (c *Claim) StatusOn(with string) Status {
	part := c.On(with)
	outOfRange := slices.ContainsFunc(part.Scenarios, func(s *Scenario) bool { return s.Cause == OtherReleases })
	switch {
	case !part.Selected():
		return ""
	case part.Status == NotRun && outOfRange && !slices.ContainsFunc(part.Scenarios, (*Scenario).CouldNotRun):
		return OutOfRange
	}
	return part.Status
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
		if status := c.StatusOn(with); status != "" {
			all = append(all, VersionStatus{with, status})
		}
	}
	return all
}

// Differs reports whether the claim fared differently on some of the sets that selected it.
func (c *Claim) Differs(sets []string) bool {
	all := c.Statuses(sets)
	return slices.ContainsFunc(all, func(on VersionStatus) bool { return on.Status != all[0].Status })
}
