// Package answer writes what diagnose found, as text and as JSON.
package answer

import (
	"encoding/json"
	"slices"

	"verifydocs/internal/diagnose"
)

// Answer is the outcome of one call. Each part is nil if the call did not ask for it.
type Answer struct {
	// Seen is also nil if there is a Failure, which is why the cluster could not be looked at.
	Seen    *diagnose.Seen
	Failure error
	Error   *Lookup
}

// HasProblem reports whether any finding is a problem.
func (a Answer) HasProblem() bool {
	return a.Seen != nil &&
		slices.ContainsFunc(a.Seen.Findings(), func(f diagnose.Finding) bool { return f.Level == diagnose.Problem })
}

type keyJSON struct {
	Matches  []diagnose.Match `json:"matches"`
	Total    int64            `json:"total"`
	Complete bool             `json:"complete"`
}

// partitionJSON has null for an offset that is missing or not known.
type partitionJSON struct {
	Partition int32  `json:"partition"`
	Earliest  *int64 `json:"earliest"`
	Commit    *int64 `json:"commit"`
	Stable    *int64 `json:"stable"`
	Latest    *int64 `json:"latest"`
	Epoch     int32  `json:"epoch"`
}

// JSON is the format of docs/diagnose.md.
func (a Answer) JSON() []byte {
	out := struct {
		Findings   []diagnose.Finding   `json:"findings"`
		Key        *keyJSON             `json:"key,omitempty"`
		NotChecked []diagnose.Unchecked `json:"not_checked"`
		Partitions []partitionJSON      `json:"partitions,omitempty"`
		Members    []diagnose.Member    `json:"members,omitempty"`
		Error      *Lookup              `json:"error,omitempty"`
	}{Findings: []diagnose.Finding{}, NotChecked: []diagnose.Unchecked{}, Error: a.Error}
	if a.Failure != nil {
		out.NotChecked = append(out.NotChecked, diagnose.Unchecked{What: "the cluster", Why: a.Failure.Error()})
	}
	if s := a.Seen; s != nil {
		out.Findings, out.NotChecked, out.Members = s.Findings(), append(out.NotChecked, s.Unchecked...), s.Last().Group.Members
		if s.Search != nil {
			out.Key = &keyJSON{s.Search.Matches, s.Search.Total, s.Complete()}
		}
		known := func(offset int64) *int64 {
			if offset < 0 {
				return nil
			}
			return &offset
		}
		for _, p := range s.Last().Partitions {
			out.Partitions = append(out.Partitions,
				partitionJSON{p.ID, known(p.Earliest), known(p.Commit), known(p.Stable), known(p.Latest), p.Epoch})
		}
	}
	data, _ := json.MarshalIndent(out, "", "  ") // none of these types can fail
	return append(data, '\n')
}
