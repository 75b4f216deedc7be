package model

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
)

// Tie is words of a page that a scenario has too: a value or an outcome of its title, or a cell of its row.
type Tie struct {
	// Name is the column of Examples that has it, or else its text, with a number if the quote has had that before.
	Name string `json:"name"`
	Text string `json:"text"` // as rendered
	// Value is what the steps have. In the results of older releases, it may differ from the text.
	Value string `json:"value"`
	// The text's first and last character on the page, from 1. All are 0 for a quote that has drifted.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

// Fill is a place in a step that has the scenario's ties of one name.
type Fill struct {
	Name string `json:"name"`
	// Row is the first cell of a row of the step's table. It is empty for the step's text or doc string,
	// and for a row that its value left out.
	Row string `json:"row,omitempty"`
	// Asserts is true when the step is an assertion, so that the tie is expected, and no input.
	Asserts bool `json:"asserts,omitempty"`
}

// Particulars are the lists of a [Failure]. They stand behind a pointer, which may be nil, so that
// failures can be compared with ==.
type Particulars struct {
	Differing []Difference `json:"rows,omitempty"`
	Blamed    []Tie        `json:"marks,omitempty"`
}

// Rows is Differing.
func (f *Failure) Rows() []Difference {
	return append(slices.Clone(f.Differing), cmp.Or(f.Particulars, &Particulars{}).Differing...)
}

// Ties is Blamed.
func (f *Failure) Ties() []Tie {
	return append(slices.Clone(f.Blamed), cmp.Or(f.Particulars, &Particulars{}).Blamed...)
}

// Difference is a row of a step's table that was not as expected.
type Difference struct {
	Name     string `json:"name"`
	Expected string `json:"expected"`
	Observed string `json:"observed"`
}

// Identify gives each claim its ID, which is its address on its page of the site. An ID
// depends on what is claimed and not on its line, so that links outlive edits elsewhere.
// Claims of one text are numbered in order.
func Identify(claims []*Claim) {
	claims = slices.Clone(claims)
	slices.SortStableFunc(claims, func(a, b *Claim) int { return cmp.Compare(a.Line, b.Line) })
	seen := map[[2]string]int{}
	for _, c := range claims {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", c.Section, c.Block, c.Quote))
		c.ID = fmt.Sprintf("claim-%x", sum[:4])
		key := [2]string{c.Page, c.ID}
		if seen[key]++; seen[key] > 1 {
			c.ID += fmt.Sprintf("-%d", seen[key])
		}
	}
}
