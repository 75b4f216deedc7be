package model

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
)

// Claim is a quote, a table's row or a code block, and the scenarios that test it.
type Claim struct {
	ID      string `json:"id,omitempty"` // unique on its page; see Identify
	Page    string `json:"page"`         // under the docs root
	Path    string `json:"path"`         // the page, from the working directory
	Section string `json:"section"`
	Line    int    `json:"line"` // on the page
	Quote   string `json:"quote"`
	Block   string `json:"block,omitempty"` // the title or position on the Block: line
	// Units are the sentences, rows and blocks that are claimed, as indexes into the parsed page.
	Units    []int  `json:"units,omitempty"`
	RuleName string `json:"rule"`
	File     string `json:"file"`
	RuleLine int    `json:"rule_line"`
	// Tag is Exempt, Todo, KnownWrong or empty, and Reason is the Rule's Reason: line.
	Tag    Status `json:"tag,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Pins are the Observed: lines of a known-wrong claim. Each describes a failure that is expected.
	Pins      []string    `json:"pins,omitempty"`
	Status    Status      `json:"status"`
	Ties      []Tie       `json:"marks,omitempty"`
	Scenarios []*Scenario `json:"scenarios"`
	// ByVersion is filled in only while the JSON is written. Go code calls [Claim.Statuses].
	ByVersion []VersionStatus `json:"by_version,omitempty"`
	// Reworded is set under --since, when the claim's words changed and its scenarios did not.
	Reworded *Rewording `json:"reworded,omitempty"`
	// Source places a claim of a built page in the file that the page was built from. Finding it is slow, so check does
	// that only for a reworded claim.
	Source Source `json:"source,omitzero"`

	// Code is the block that the Rule names, if it has a Block: line and the page has that block.
	Code *Block `json:"-"`
}

// Rewording is a change to a claim that only a reader can judge.
type Rewording struct {
	Before string `json:"before"` // as rendered
	Diff   string `json:"diff"`   // by words
}

// Tie is words of a page that a scenario's steps must have too: a value or an outcome in its quoted title, or a cell of
// its table row.
type Tie struct {
	// Name is the tie's column in the Examples, or else its text. Text that the quote repeats gets a number, as in
	// "skips (2)".
	Name string `json:"name"`
	Text string `json:"text"` // as rendered
	// Value is what the steps have. In the results of older releases, it may differ from the text.
	Value string `json:"value"`
	// These place the text's first and last character on the page, counted from 1. All are 0 if the quote has drifted.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

// Fill says that a step contains the tie of some name, and where.
type Fill struct {
	Name string `json:"name"`
	// Row is the first cell of the table row that contains the tie. It is empty if the tie is in the step's text or doc
	// string, or if the tie's value removed its row from the table.
	Row string `json:"row,omitempty"`
	// Asserts is true when the step is an assertion. The tie is then an expected result, and otherwise an input.
	Asserts bool `json:"asserts,omitempty"`
}

func byLine(a, b *Claim) int { return cmp.Compare(a.Line, b.Line) }

// Identify gives each claim its ID, which is its address on its page of the site. An ID
// depends on what is claimed and not on its line, so that links outlive edits elsewhere.
// Claims of one text are numbered in order.
func Identify(claims []*Claim) {
	seen := map[[2]string]int{}
	for _, c := range slices.SortedStableFunc(slices.Values(claims), byLine) {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", c.Section, c.Block, c.Quote))
		c.ID = fmt.Sprintf("claim-%x", sum[:4])
		key := [2]string{c.Page, c.ID}
		if seen[key]++; seen[key] > 1 {
			c.ID += fmt.Sprintf("-%d", seen[key])
		}
	}
}
