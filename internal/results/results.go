// Package results is the stored form of a run, format version 1, and the rules
// that turn scenario outcomes into statuses and exit codes. It imports nothing
// else of this module, so every stage can speak it.
package results

import "fmt"

// Version is the format version that this release writes.
const Version = 1

// Run is everything that one run, or one merge of runs, found.
type Run struct {
	Version int     `json:"version"`
	Seconds float64 `json:"seconds"`
	// Digest identifies the linked pages and the features. Runs merge only when it is equal.
	Digest   string    `json:"digest,omitempty"`
	Shard    *Shard    `json:"shard,omitempty"`
	Claims   []Claim   `json:"claims"`
	Pages    []Page    `json:"pages,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	Startups []Startup `json:"startups,omitempty"`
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

// Page is a page that some feature links to.
type Page struct {
	Page     string   `json:"page"` // under the docs root
	Path     string   `json:"path"` // from the working directory
	Title    string   `json:"title"`
	Source   string   `json:"source"` // Markdown, for the site
	Coverage Coverage `json:"coverage"`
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
func (r *Run) Coverage() Coverage {
	var sum Coverage
	for _, p := range r.Pages {
		sum.Covered += p.Coverage.Covered
		sum.Total += p.Coverage.Total
		sum.Exempt += p.Coverage.Exempt
	}
	return sum
}

// Problem is a fault in a page or feature, found without running anything.
type Problem struct {
	Path   string `json:"path"`
	Line   int    `json:"line"` // 0 when no line is at fault
	Reason string `json:"reason"`
	// Detail is further lines, such as a word diff or a suggestion.
	Detail string `json:"detail,omitempty"`
	// PagePath and PageLine place the problem on the page when Path is a feature.
	PagePath string `json:"page_path,omitempty"`
	PageLine int    `json:"page_line,omitempty"`
	Warning  bool   `json:"warning,omitempty"`
}

// String gives the problem's first line, as path:line: reason.
func (p Problem) String() string {
	reason := p.Reason
	if p.Warning {
		reason = "warning: " + reason
	}
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.Path, reason)
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, reason)
}

// Claim is one Rule: a quote or code block, and the scenarios that test it.
type Claim struct {
	Page    string `json:"page"` // under the docs root
	Path    string `json:"path"` // the page, from the working directory
	Section string `json:"section"`
	Line    int    `json:"line"` // on the page
	Quote   string `json:"quote"`
	Block   string `json:"block,omitempty"` // the title or position on the Block: line
	// Units are the indexes, in the parsed page, of the sentences, rows and blocks claimed.
	Units    []int  `json:"units,omitempty"`
	Rule     string `json:"rule"`
	File     string `json:"file"`
	RuleLine int    `json:"rule_line"`
	// Tag is Exempt, Todo, KnownWrong or empty, and Reason is the Rule's Reason: line.
	Tag       Status     `json:"tag,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	Status    Status     `json:"status"`
	Scenarios []Scenario `json:"scenarios"`
}

// Scenario is one scenario, or one Examples row of an outline.
type Scenario struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Seconds leaves out StartupSeconds, the wait for brokers and client processes.
	Seconds        float64  `json:"seconds"`
	StartupSeconds float64  `json:"startup_seconds,omitempty"`
	Broker         string   `json:"broker"`  // name, then version
	Clients        []string `json:"clients"` // each a name, then a version
	// Reason says why it did not run, and Remedy is the command that would let it.
	Reason string `json:"reason,omitempty"`
	Remedy string `json:"remedy,omitempty"`
	// LeftOut marks a not-run scenario that a filter or shard did not select.
	LeftOut bool     `json:"left_out,omitempty"`
	Steps   []Step   `json:"steps,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
	// Records are the first records that its consumers delivered.
	Records []Record `json:"records,omitempty"`
	// Timeline has a Moment after each step of a scenario with a hand-off.
	Timeline []Moment `json:"timeline,omitempty"`
}

// Step is a step as it ran. Steps after a failure are NotRun.
type Step struct {
	Line      int        `json:"line"`
	Keyword   string     `json:"keyword"`
	Text      string     `json:"text"`
	Table     [][]string `json:"table,omitempty"`
	DocString string     `json:"doc_string,omitempty"`
	Status    Status     `json:"status"`
	Observed  string     `json:"observed,omitempty"`
}

// Failure says which step failed and how.
type Failure struct {
	Line int    `json:"line"` // of the step
	Step string `json:"step"` // keyword and text
	// Assertion is true when Expected and Observed differ. Otherwise set-up broke, as Message says.
	Assertion bool   `json:"assertion"`
	Expected  string `json:"expected,omitempty"`
	Observed  string `json:"observed,omitempty"`
	Message   string `json:"message,omitempty"` // may end with the tail of a process's log
	// PageLine is the line of the page at fault, when a compiler named one.
	PageLine int `json:"page_line,omitempty"`
	// Rerun is the command that runs just this scenario.
	Rerun string `json:"rerun"`
}

// Record is a delivered record: the number that it carries, and where it sat.
type Record struct {
	Value     int   `json:"value"`
	Partition int32 `json:"partition"`
	Offset    int64 `json:"offset"`
}

// Moment is partition 0 after one step. Position is -1 while no consumer has one.
type Moment struct {
	Step     string `json:"step"`
	Latest   int64  `json:"latest"`
	Position int64  `json:"position"`
}
