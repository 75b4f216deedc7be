package site

import (
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A tally is the claims that have one status. The results page lists them at the address of that status.
type tally struct {
	Status model.Status
	Proofs proofs
}

// Tallies sorts claims by status.
func (all proofs) Tallies() []tally {
	return lists.Filter(lists.Map(statuses, func(s model.Status) tally { return tally{s, all.Having(s)} }),
		func(t tally) bool { return len(t.Proofs) > 0 })
}

// Listed gives the tallies that need a list of their own.
func (all proofs) Listed() []tally {
	return lists.Filter(all.Tallies(), func(t tally) bool { return !t.needsAttention() })
}

// needsAttention reports whether its claims are listed under that heading, with their faults.
func (t tally) needsAttention() bool {
	return slices.Contains([]model.Status{model.Failed, view.Drifted, model.KnownWrong}, t.Status)
}

// ByPage groups its claims in reading order.
func (t tally) ByPage() (pages []tally) {
	for _, onPage := range lists.Groups(t.Proofs, func(p *proof) *chapter { return p.chapter }) {
		pages = append(pages, tally{t.Status, onPage})
	}
	return pages
}

// Page is that of its first claim.
func (t tally) Page() *chapter { return t.Proofs[0].chapter }

// PageID is the address of that page's part of the list.
func (t tally) PageID() string {
	if t.needsAttention() {
		return string(t.Status)
	}
	return fmt.Sprint(t.Status, "-", t.Page().position+1)
}

// Meaning explains the status of its claims.
func (t tally) Meaning() string { return t.Proofs.Meaning(t.Status) }

// Meaning explains a status. For modelled claims, it names the models that these used.
func (all proofs) Meaning(status model.Status) string {
	return view.Meaning(status, all.Having(status).claims()...)
}

// Models names the models that the modelled ones used.
func (all proofs) Models() string { return view.Models(all.claims()...) }

func (all proofs) claims() []*model.Claim {
	return lists.Map(all, func(p *proof) *model.Claim { return p.Claim })
}
