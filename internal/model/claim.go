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
	// Units are the indexes, in the parsed page, of the sentences, rows and blocks claimed.
	Units    []int  `json:"units,omitempty"`
	RuleName string `json:"rule"`
	File     string `json:"file"`
	RuleLine int    `json:"rule_line"`
	// Tag is Exempt, Todo, KnownWrong or empty, and Reason is the Rule's Reason: line.
	Tag    Status `json:"tag,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Pins are the Observed: lines of a known-wrong claim.
	Pins      []string    `json:"pins,omitempty"`
	Status    Status      `json:"status"`
	Ties      []Tie       `json:"marks,omitempty"`
	Scenarios []*Scenario `json:"scenarios"`
	// ByVersion is written with a merge of several sets of versions, and never read back.
	ByVersion []VersionStatus `json:"by_version,omitempty"`
	// Reworded is set under --since, when the claim's words changed and its scenarios did not.
	Reworded *Rewording `json:"reworded,omitempty"`
	// Source is that of a claim on a built page. check looks for it only if the claim was reworded.
	Source Source `json:"source,omitzero"`

	// Code is the block that the Rule names, if it has a Block: line and the page has that block.
	Code *Block `json:"-"`
}

// Rewording is a change to a claim that only a reader can judge.
type Rewording struct {
	Before string `json:"before"` // as rendered
	Diff   string `json:"diff"`   // by words
}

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
