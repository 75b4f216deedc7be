// Package results is the stored form of a run, format version 1, and the rules
// that turn scenario outcomes into statuses and exit codes. It imports nothing
// else of this module, so every stage can speak it.
package model

// Version is the format version that this release writes.
const Version = 1

// Result is everything that one run, or one merge of runs, found.
type Result struct {
	Version int     `json:"version"`
	Seconds float64 `json:"seconds"`
	// Digest identifies the linked pages and the features. Runs merge only when it is equal.
	Digest string `json:"digest,omitempty"`
	Scope
	// Gaps say why a merge is incomplete. Parts are then the scopes of what was merged, for a later merge to add to.
	Gaps  []Gap   `json:"gaps,omitempty"`
	Parts []Scope `json:"parts,omitempty"`

	Claims   []*Claim     `json:"claims"`
	Pages    []LinkedPage `json:"pages,omitempty"`
	Problems []Problem    `json:"problems,omitempty"`
	Startups []Startup    `json:"startups,omitempty"`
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
}

// Selection is the scenarios that passed a run's filters, before any shard took its part of them.
type Selection struct {
	Scenarios int `json:"scenarios"`
	// Digest identifies those scenarios. Shards are parts of one run only when it is equal.
	Digest string `json:"digest"`
}

// Gap is one reason that merged results are incomplete.
type Gap struct {
	Reason string `json:"reason"`
	// Lasting marks a gap that no later merge can close, such as a file that was left out.
	Lasting bool `json:"lasting,omitempty"`
	// Fallback marks the gap of a run on the embedded broker that nobody asked for.
	Fallback bool `json:"fallback,omitempty"`
	// Failures are the failed claims and faults of a file that was left out, each as path:line: reason.
	Failures []string `json:"failures,omitempty"`
	// With is the set of versions whose results lack something.
	With string `json:"with,omitempty"`
}

// Shard says that a run holds part Index, counted from 1, of Of.
type Shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

// Startup is the time that one broker or client process took to become ready.
type Startup struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

// Page is the old name of LinkedPage.
type Page = LinkedPage

// LinkedPage is a page that some feature links to, as results hold it.
type LinkedPage struct {
	Page     string   `json:"page"` // under the docs root
	Path     string   `json:"path"` // from the working directory
	Title    string   `json:"title"`
	Source   string   `json:"source"` // its file, for the site
	Coverage Coverage `json:"coverage"`
	// Images are by their address in Source.
	Images map[string]Image `json:"images,omitempty"`
}

// Source is where some text of a built page stands in the file that it was built from. It is zero if not known.
type Source struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
}

// Coverage counts sentences and code blocks. Exempt ones are outside Total.
type Coverage struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
	Exempt  int `json:"exempt"`
}

// Percent is the covered share. With nothing to cover it is 100.
func (c Coverage) Percent() float64 {
	if c.Total == 0 {
		return 100
	}
	return 100 * float64(c.Covered) / float64(c.Total)
}

// Coverage adds up the coverage of all pages.
func (r *Result) Coverage() Coverage {
	var sum Coverage
	for _, p := range r.Pages {
		sum.Covered += p.Coverage.Covered
		sum.Total += p.Coverage.Total
		sum.Exempt += p.Coverage.Exempt
	}
	return sum
}
