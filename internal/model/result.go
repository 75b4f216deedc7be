// Package model has the one Result, Claim, Scenario, Step and Problem, and the rules that turn the outcomes of
// scenarios into statuses and exit codes. The JSON tags are the stored format, which docs/results.md describes.
package model

import (
	"fmt"
	"time"

	"verifydocs/internal/shell"
)

// Version is the format version that this release writes.
const Version = 1

// Result is everything that one run, or one merge of runs, found.
type Result struct {
	Version int     `json:"version"`
	Seconds float64 `json:"seconds"`
	// Digest identifies the linked pages and the features. Runs merge only when it is equal.
	Digest string `json:"digest,omitempty"`
	Scope
	// Gaps say why the result is incomplete. An incomplete merge keeps the scope of each of its files in Parts, so that
	// a later merge can tell what is still missing.
	Gaps  []Gap   `json:"gaps,omitempty"`
	Parts []Scope `json:"parts,omitempty"`

	Claims   []*Claim     `json:"claims"`
	Pages    []LinkedPage `json:"pages,omitempty"`
	Problems []Problem    `json:"problems,omitempty"`
	Startups []Startup    `json:"startups,omitempty"`
	// Head has, by their paths, the files with findings that differ on the head commit of a pull request.
	Head map[string]HeadFile `json:"head,omitempty"`
}

// Scenarios lists the scenarios of all claims.
func (r *Result) Scenarios() (all []*Scenario) {
	for _, c := range r.Claims {
		all = append(all, c.Scenarios...)
	}
	return all
}

// Scope is what a run set out to do.
type Scope struct {
	// CheckOnly marks the results of check, which runs nothing.
	CheckOnly bool `json:"check_only,omitempty"`
	// Selection is nil when it is not known.
	Selection *Selection `json:"selection,omitempty"`
	Shard     *Shard     `json:"shard,omitempty"`
	// With is the set of versions that --with chose, as NAME=VERSION in order, with spaces between.
	With string `json:"with,omitempty"`
	// Call has the arguments that a command needs to be about the same pages or, for a shard, about the same run.
	Call *shell.Call `json:"call,omitempty"`
}

// Selection is the scenarios that passed a run's filters, before any shard took its part of them.
type Selection struct {
	Scenarios int `json:"scenarios"`
	// Digest identifies those scenarios. Shards are parts of one run only when it is equal.
	Digest string `json:"digest"`
}

// Shard is the value of --shard I/N. Index is counted from 1.
type Shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// Origin is the run that an outcome comes from. Each scenario has its own, since a merge mixes runs.
type Origin struct {
	Time time.Time `json:"time"` // when the run began
	// Commit is the git commit of the features, if they are in git. Modified says that they or the pages had
	// uncommitted changes.
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified,omitempty"`
}

// Seconds gives a duration as results store it, to the millisecond.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// Startup is the time that one broker or client process took to become ready.
type Startup struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}
