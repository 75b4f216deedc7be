// Package view has the counts and the wording that all outputs share, so that the terminal, CI and the site say the
// same thing. It tolerates results that hold only the format's required fields.
package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// Statuses lists the statuses of a claim in the order that outputs show them.
var Statuses = []model.Status{
	model.Verified, model.Modelled, model.Failed, model.NotRun, model.KnownWrong, model.Todo, model.Exempt,
}

// The site shows three statuses that results do not store. Each is also the name of a CSS class.
const (
	Drifted       model.Status = "drifted"        // of a claim whose quote is not on its page
	Unproven      model.Status = "unproven"       // of text that no claim has
	OtherReleases model.Status = "other-releases" // in place of model.OutOfRange
)

// Meanings explain each status in a sentence or two.
var Meanings = map[model.Status]string{
	model.Verified:   "Every scenario passed, on real software only.",
	model.Modelled:   modelledMeaning("a model in place of a real server"),
	model.Failed:     "A scenario failed, or a claim tagged as known-wrong now holds.",
	model.NotRun:     "A scenario could not run, or was not selected.",
	model.KnownWrong: "The page is known to be wrong here, and a scenario shows it.",
	model.Todo:       "No scenario has been written yet.",
	model.Exempt:     "It cannot be tested, for a stated reason.",
	Drifted:          "The page no longer says what its scenarios were written to prove.",
	Unproven:         "No scenario tests it.",
	OtherReleases:    "It is about other releases than those of one run.",
}

func modelledMeaning(models string) string {
	return "Every scenario passed, but at least one used " + models + ". " + ModelCaveat
}

// ModelCaveat says what a model cannot prove.
const ModelCaveat = "That shows what real clients do, not what the real server does."

// Meaning explains the status of some claims. For modelled ones, it names the models that they used.
func Meaning(status model.Status, claims ...*model.Claim) string {
	if names := modelNames(claims); status == model.Modelled && len(names) > 0 {
		if len(claims) > 1 {
			return modelledMeaning(Series(names, "or"))
		}
		return modelledMeaning(Series(names, "and"))
	}
	return Meanings[status]
}

// ModelTitles are what a sentence calls each model.
var ModelTitles = map[string]string{
	model.DekafModel: "the Dekaf model", model.EmbeddedBroker: "the embedded broker",
	model.RegistryModel: "the stand-in registry",
}

// modelNames lists, for readers, the models that the modelled ones among some claims used.
func modelNames(claims []*model.Claim) []string {
	var names []string
	for _, c := range claims {
		if c.Status == model.Modelled {
			names = append(names, c.Models()...)
		}
	}
	// A stored result may name any broker, and its words must not reach a job summary as markup.
	titles := lists.Map(names, func(name string) string { return cmp.Or(ModelTitles[name], "an unknown broker") })
	slices.Sort(titles)
	return slices.Compact(titles)
}

// Models reads like "the Dekaf model and the stand-in registry". It names what the modelled ones among some claims used.
func Models(claims ...*model.Claim) string {
	return cmp.Or(Series(modelNames(claims), "and"), "a model")
}

// Outcomes counts scenarios by how they ended.
type Outcomes struct{ Passed, Failed, CouldNotRun, OtherReleases, NotSelected, Total int }

// CountOutcomes counts those of a run.
func CountOutcomes(run *model.Result) (n Outcomes) {
	for _, s := range run.Scenarios() {
		n.Total++
		switch {
		case s.Status == model.Passed:
			n.Passed++
		case s.Status == model.Failed:
			n.Failed++
		case s.Cause == model.OtherReleases:
			n.OtherReleases++
		case s.Cause == model.NotSelected:
			n.NotSelected++
		default:
			n.CouldNotRun++
		}
	}
	return n
}

// Coverage reads like "83% (10/12)", or "-" when there is nothing to cover. It
// rounds down, so that it never seems to meet a minimum that it misses.
func Coverage(c model.Coverage) string {
	if c.Total == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%% (%d/%d)", math.Floor(c.Percent()), c.Covered, c.Total)
}

// Software lists the brokers and the clients of the scenarios that ran, each once.
func Software(scenarios []*model.Scenario) (brokers, clients []model.Software) {
	for _, s := range lists.Filter(scenarios, (*model.Scenario).Ran) {
		if s.Broker.Name != model.NoBroker {
			brokers = append(brokers, s.Broker)
		}
		clients = append(clients, s.Clients...)
	}
	distinct := func(all []model.Software) []model.Software {
		slices.SortFunc(all, func(a, b model.Software) int { return strings.Compare(a.String(), b.String()) })
		return lists.Filter(slices.Compact(all), func(s model.Software) bool { return s != model.Software{} })
	}
	return distinct(brokers), distinct(clients)
}

// List reads like "apache-kafka 4.4.0, java 4.4.0".
func List(software []model.Software) string {
	return Join(", ", lists.Map(software, model.Software.String)...)
}

// Set names a set of versions.
func Set(with string) string { return cmp.Or(with, "the pinned versions") }

// OnSet adds to a name the versions that a run chose, if it chose any.
func OnSet(name, with string) string {
	if with == "" {
		return name
	}
	return name + " [" + with + "]"
}

// HoldsOn names a set of versions on which a claim that is tagged as known-wrong passes, if there is one.
func HoldsOn(c *model.Claim) string {
	for _, s := range c.Scenarios {
		if c.On(s.With).NowHolds() {
			return Set(s.With)
		}
	}
	return ""
}

// Subject is what the claim is about: its quote, its code block or its whole section.
func Subject(c *model.Claim) string {
	switch {
	case c.Block != "":
		return "Code block " + c.Block
	case c.Quote != "":
		return OneLine(c.Quote)
	}
	return "Section #" + c.Section
}

// PagePath is the best known path of the claim's page.
func PagePath(c *model.Claim) string { return cmp.Or(c.Path, c.Page) }

// Written is where a claim's author would edit it: on its page, or in the file that the page was built from.
func Written(c *model.Claim) (path string, line int) {
	if c.Source.Path != "" {
		return c.Source.Path, c.Source.Line
	}
	return PagePath(c), c.Line
}

// OnPage places a problem on its page when it has one, and otherwise in its own file.
func OnPage(p model.Problem) (path string, line int) {
	if p.PagePath != "" {
		return p.PagePath, p.PageLine
	}
	return p.Path, p.Line
}
