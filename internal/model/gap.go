package model

import (
	"slices"

	"verifydocs/internal/shell"
)

// Gap is one reason that a run, or a merge of runs, is incomplete.
type Gap struct {
	// Kind and Missing are not stored, because each merge works out again every gap that is not Lasting.
	Kind   GapKind `json:"-"`
	Reason string  `json:"reason"`
	// Lasting marks a gap that no later merge can close, such as a file that was left out.
	Lasting bool `json:"lasting,omitempty"`
	// Fallback is how the stored JSON marks a GapFallback. Go code reads Kind.
	Fallback bool `json:"fallback,omitempty"`
	// Failures are the failed claims and faults of a file that was left out, each as path:line: reason.
	Failures []string `json:"failures,omitempty"`
	// With is the set of versions whose results lack something.
	With string `json:"with,omitempty"`
	// Missing are the shards that the Reason names as missing.
	Missing []Shard `json:"-"`
	// Call is that of another shard of their run, if it is known. Advice has the commands that follow from it.
	Call   *shell.Call    `json:"-"`
	Advice []shell.Advice `json:"-"`
	// Command is the one that the Reason ends with, if it does.
	Command shell.Command `json:"-"`
}

// Details gives the lines that follow the Reason.
func (g Gap) Details() []string {
	lines := slices.Clone(g.Failures)
	for _, advice := range g.Advice {
		lines = append(lines, advice.String())
	}
	return lines
}

// GapKind is what incomplete results lack.
type GapKind string

// The kinds of gap.
const (
	GapMissingShard GapKind = "missing-shard"
	GapShardFilters GapKind = "shard-filters" // the shards are parts of different runs
	GapShardCounts  GapKind = "shard-counts"
	GapShardSplit   GapKind = "shard-split" // all shards are there, and lack some of the scenarios that they select
	GapCheckOnly    GapKind = "check-only"
	GapOtherDocs    GapKind = "other-docs"
	// GapFallback is a run on the embedded broker that nobody asked for. Its scenarios keep their outcomes, and the
	// gap stays until a merge brings other outcomes for all of them.
	GapFallback GapKind = "fallback"
)

// OpenGaps picks, for one set of versions, the gaps that would close if more scenarios were run and merged in.
func OpenGaps(gaps []Gap, with string) []Gap {
	return slices.DeleteFunc(slices.Clone(gaps), func(g Gap) bool {
		return g.Lasting || g.Kind == GapFallback || g.With != with
	})
}
