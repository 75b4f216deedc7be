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
	Digest string `json:"digest,omitempty"`
	Scope
	// Gaps say why a merge is incomplete. Parts are then the scopes of what was merged, for a later merge to add to.
	Gaps  []Gap   `json:"gaps,omitempty"`
	Parts []Scope `json:"parts,omitempty"`

	Claims   []Claim   `json:"claims"`
	Pages    []Page    `json:"pages,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	Startups []Startup `json:"startups,omitempty"`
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

// Page is a page that some feature links to.
type Page struct {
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
	// Quoted is a quote that has drifted, and Found the page's nearest text, if it has any. Both are as rendered.
	Quoted string `json:"quoted,omitempty"`
	Found  string `json:"found,omitempty"`
	Source Source `json:"source,omitzero"`
}

// TodoReason is that of the warning which each @todo claim has.
const TodoReason = "@todo claim has no scenario yet"

// FaultReason begins the reason of a scenario that did not run, and fails the run, because its feature is wrong.
const FaultReason = "its feature is at fault: "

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
	Rule     string `json:"rule"`
	File     string `json:"file"`
	RuleLine int    `json:"rule_line"`
	// Tag is Exempt, Todo, KnownWrong or empty, and Reason is the Rule's Reason: line.
	Tag    Status `json:"tag,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Pins are the Observed: lines of a known-wrong claim.
	Pins      []string   `json:"pins,omitempty"`
	Status    Status     `json:"status"`
	Ties      []Tie      `json:"marks,omitempty"`
	Scenarios []Scenario `json:"scenarios"`
	// ByVersion is written with a merge of several sets of versions, and never read back: see Run.ByVersion.
	ByVersion []VersionStatus `json:"by_version,omitempty"`
	// Reworded is set under --since, when the claim's words changed and its scenarios did not.
	Reworded *Rewording `json:"reworded,omitempty"`
	// Source is that of a claim on a built page. check looks for it only if the claim was reworded.
	Source Source `json:"source,omitzero"`
}

// Rewording is a change to a claim that only a reader can judge.
type Rewording struct {
	Before string `json:"before"` // as rendered
	Diff   string `json:"diff"`   // by words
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
	// Presets are the settings that we chose for that software, and the scenario did not.
	Presets []Presets `json:"presets,omitempty"`
	// Reason says why it did not run, and Remedy is the command that would let it.
	Reason string `json:"reason,omitempty"`
	Remedy string `json:"remedy,omitempty"`
	// LeftOut marks a not-run scenario that a filter or shard did not select.
	LeftOut bool `json:"left_out,omitempty"`
	// OutOfRange marks a not-run scenario whose claim is about other releases than the run had.
	OutOfRange bool `json:"out_of_range,omitempty"`
	// With is that of its run. A merge has an outcome of the scenario for each.
	With string `json:"with,omitempty"`
	// Title is the words of the page that its title quotes, and Ties are those of its claim that its steps have.
	Title   *Tie     `json:"title,omitempty"`
	Ties    []Tie    `json:"marks,omitempty"`
	Origin  *Origin  `json:"origin,omitempty"`
	Steps   []Step   `json:"steps,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
	// Records are the first records that its consumers delivered.
	Records []Record `json:"records,omitempty"`
	// Timeline has a Moment after each step of a scenario with a hand-off.
	Timeline []Moment `json:"timeline,omitempty"`
	// Crash is the first crash of a consumer in a group.
	Crash *Crash `json:"crash,omitempty"`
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
	// Fills are the places in it that have the scenario's ties.
	Fills []Fill `json:"fills,omitempty"`
	// Trail is set on a step from the definition of one of the repository's own. It starts at the scenario's
	// own line, and ends at this step.
	Trail []StepAt `json:"trail,omitempty"`
}

// StepAt is a step, at the line where it is written.
type StepAt struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Step string `json:"step"` // keyword and text
}

func (o StepAt) String() string { return fmt.Sprintf("%s:%d: %s", o.File, o.Line, o.Step) }

// Failure says which step failed and how.
type Failure struct {
	Line int    `json:"line"` // of the step
	Step string `json:"step"` // keyword and text
	// Assertion is true when Expected and Observed differ. Otherwise set-up broke, as Message says.
	Assertion bool   `json:"assertion"`
	Expected  string `json:"expected,omitempty"`
	Observed  string `json:"observed,omitempty"`
	Message   string `json:"message,omitempty"` // may end with the tail of a process's log
	// Account is the observation as a clause, such as "librdkafka read 21-30".
	Account string `json:"account,omitempty"`
	// PageLine is the line of the page at fault: one that a compiler named, or a line of a block of output.
	PageLine int `json:"page_line,omitempty"`
	// Sentence words the failure as a fault of the page.
	Sentence string `json:"sentence,omitempty"`
	*Particulars
	// Source is that of the words or code at fault.
	Source Source `json:"source,omitzero"`
	// Rerun is the command that runs just this scenario.
	Rerun string `json:"rerun"`
}

// MaxRecords is how many records a scenario's result keeps.
const MaxRecords = 50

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
