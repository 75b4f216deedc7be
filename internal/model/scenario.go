package model

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"

	"verifydocs/internal/shell"
	"verifydocs/internal/versions"
)

// Scenario is one scenario, or one Examples row of an outline.
type Scenario struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Seconds leaves out StartupSeconds, the wait for brokers and client processes.
	Seconds        float64    `json:"seconds"`
	StartupSeconds float64    `json:"startup_seconds,omitempty"`
	Broker         Software   `json:"broker"`
	Clients        []Software `json:"clients"`
	// Presets are the settings that we chose for that software, and the scenario did not.
	Presets []Presets `json:"presets,omitempty"`
	// Reason says why it did not run as asked, Cause classifies that, and Remedy is the command that would fix it.
	Cause  Cause  `json:"cause,omitempty"`
	Reason string `json:"reason,omitempty"`
	Remedy string `json:"remedy,omitempty"`
	// Command is the command that the Remedy is or ends with, if there is one.
	Command shell.Command `json:"command,omitzero"`
	// With is the set of versions that it ran on, as in [Scope]. A merge holds the scenario once for each set.
	With string `json:"with,omitempty"`
	// Title places its quoted title on the page. Ties are the ties of its claim that its steps contain.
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
	// Events are what happened in a scenario with a hand-off or a crash, to one consumer and its group, and Outcome is
	// what came of it. Outcome is nil where that is not known.
	Events  []Event  `json:"events,omitempty"`
	Outcome *Outcome `json:"outcome,omitempty"`

	Claim *Claim   `json:"-"`
	Tags  []string `json:"-"` // with their @, inherited ones included
	// TitleLine is the line of its Scenario keyword. For a row of Examples, Line is the row's.
	TitleLine int `json:"-"`
	// Limits are the Versions: lines of its Rule.
	Limits []Limit `json:"-"`
}

// Cause is the kind of reason that a scenario did not run, or did not run as asked.
type Cause string

// The causes. Stored results may give none, and the scenario then counts as one that could not run.
const (
	// NotSelected scenarios were left out by a filter or a shard.
	NotSelected Cause = "left-out"
	// OtherReleases scenarios have a claim about other releases than the run had.
	OtherReleases Cause = "out-of-range"
	// Unavailable scenarios need something that the run could not provide.
	Unavailable Cause = "unavailable"
	// FeatureFault scenarios are kept from running by a problem in their claim or their steps.
	FeatureFault Cause = "fault"
	// Interrupted scenarios were not started, or not finished.
	Interrupted Cause = "interrupted"
	// InGap scenarios were selected by no file of an incomplete merge.
	InGap Cause = "gap"
	// Fallback scenarios did run, but on an embedded broker that nobody asked for.
	Fallback Cause = "fallback"
)

// SetCause records why the scenario did not run as asked. Empty arguments clear that.
func (s *Scenario) SetCause(cause Cause, reason, remedy string) {
	s.Cause, s.Reason, s.Remedy, s.Command = cause, reason, remedy, shell.Command{}
}

// MarshalJSON adds the flags left_out and out_of_range, which the stored format promises and which follow from the
// Cause. It writes an empty list of clients as [], not null.
func (s Scenario) MarshalJSON() ([]byte, error) {
	type fields Scenario // without this method
	s.Clients = append([]Software{}, s.Clients...)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		fields
		LeftOut    bool `json:"left_out,omitempty"`
		OutOfRange bool `json:"out_of_range,omitempty"`
	}{fields(s), s.Cause == NotSelected, s.Cause == OtherReleases})
	return out.Bytes(), err
}

// Ran reports whether it has an outcome.
func (s *Scenario) Ran() bool { return s.Status == Passed || s.Status == Failed }

// Selected reports whether it passed the filters and the shard of its run.
func (s *Scenario) Selected() bool { return s.Cause != NotSelected }

// Due reports whether the run was meant to run it: it was selected, and is about the releases that the run had.
func (s *Scenario) Due() bool { return s.Selected() && s.Cause != OtherReleases }

// CouldNotRun reports whether it was due and has no outcome, which makes its run incomplete.
func (s *Scenario) CouldNotRun() bool { return s.Due() && !s.Ran() }

// RanOnEmbedded reports whether it may have used the embedded broker, which also keeps the Dekaf model's groups.
func (s *Scenario) RanOnEmbedded() bool {
	return s.Ran() && (s.Broker.Name == EmbeddedBroker || s.Broker.Name == DekafModel)
}

// FellBack reports whether it ran on an embedded broker that nobody asked for.
func (s *Scenario) FellBack() bool { return s.Cause == Fallback }

// OnModel reports whether it ran on anything but a real broker, or asked the model of a registry.
func (s *Scenario) OnModel() bool {
	isRegistry := func(client Software) bool { return client.Name == RegistryModel }
	return !s.Broker.IsRealBroker() || slices.ContainsFunc(s.Clients, isRegistry)
}

// Same reports whether two results are of the same scenario. They may differ in versions and in working directory.
func (s *Scenario) Same(other *Scenario) bool {
	return s.Line == other.Line && s.Name == other.Name && path.Base(s.File) == path.Base(other.File)
}

// Limit is a Versions: line, with any placeholders filled in from the scenario's row of Examples.
type Limit struct {
	versions.Limit
	Line int
	Text string
}

// WithSteps gives a copy of the scenario that has these steps, and has not run.
func (s *Scenario) WithSteps(steps []Step) *Scenario {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Status, steps[i].Observed = NotRun, ""
	}
	return &Scenario{
		Claim: s.Claim, File: s.File, Line: s.Line, Name: s.Name, Tags: s.Tags, Limits: s.Limits, Steps: steps,
		TitleLine: s.TitleLine, Title: s.Title, Ties: s.Ties, Status: NotRun,
	}
}

// TakeOutcome gives the scenario the outcome of another that has the same steps, and has run.
func (s *Scenario) TakeOutcome(ran *Scenario) {
	own := *s
	*s = *ran
	s.File, s.Line, s.TitleLine, s.Name, s.Title, s.Ties = own.File, own.Line, own.TitleLine, own.Name, own.Title, own.Ties
	s.Claim, s.Tags, s.Limits, s.Steps = own.Claim, own.Tags, own.Limits, own.Steps
	for i, step := range ran.Steps {
		s.Steps[i].Status, s.Steps[i].Observed, s.Steps[i].ObservedRows = step.Status, step.Observed, step.ObservedRows
	}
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
	// Account is the observation as a clause, such as "librdkafka read 21-30".
	Account string `json:"account,omitempty"`
	// PageLine is the line of the page at fault: one that a compiler named, or a line of a block of output.
	PageLine int `json:"page_line,omitempty"`
	// Sentence states the failure in the page's words, as in: the page says "skips", but …
	Sentence string `json:"sentence,omitempty"`
	// Differing are the rows of the step's table that were not as expected.
	Differing []Difference `json:"rows,omitempty"`
	// Blamed are the ties that the Sentence blames. The first is the likeliest.
	Blamed []Tie `json:"marks,omitempty"`
	// Source places the words or code at fault in the file that their page was built from.
	Source Source `json:"source,omitzero"`
	// Pinned says that an Observed: line of its claim described it, before a secret in it was hidden.
	Pinned bool `json:"pinned,omitempty"`
	// Rerun is the command that runs just this scenario.
	Rerun string `json:"rerun"`
}

// Difference is a row of a step's table that was not as expected.
type Difference struct {
	Name     string `json:"name"`
	Expected string `json:"expected"`
	Observed string `json:"observed"`
}
