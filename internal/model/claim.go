package model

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
	// ByVersion is written with a merge of several sets of versions, and never read back: see Result.ByVersion.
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
