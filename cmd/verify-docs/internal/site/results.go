package site

import (
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A verdict is how the whole run went.
type verdict struct {
	view.Outcomes
	Status   model.Status // Passed, Failed or NotRun
	Headline string
	// LeftOut completes "A scenario was", for those that the run did not select.
	LeftOut string
}

func newVerdict(run *model.Result) verdict {
	v := verdict{Outcomes: view.CountOutcomes(run), Status: model.NotRun, LeftOut: "not selected"}
	switch {
	case run.CheckOnly:
		v.LeftOut = "left out, since check runs nothing"
	case v.NotSelected == v.Total && run.Selection == nil && model.Faulty(run.Problems):
		v.LeftOut = "left out, since a problem stopped the run"
	}
	switch code := run.ExitCode(false); {
	case code == model.ExitFailed:
		v.Status, v.Headline = model.Failed, "This run failed"
	case code == model.ExitIncomplete:
		v.Headline = "This run is incomplete"
	case v.Passed+v.Failed == 0:
		v.Headline = "No scenario was run"
	case v.NotSelected > 0:
		v.Headline = "This run passed, but took on only part of the guide"
	default:
		v.Status, v.Headline = model.Passed, "This run passed"
	}
	return v
}

// remedy says how to close some gaps.
func remedy(gaps ...model.Gap) string {
	var runs []string
	for _, gap := range gaps {
		for _, shard := range gap.Missing {
			runs = append(runs, view.Join(" --with ", "--shard "+shard.String(), strings.ReplaceAll(gap.With, " ", ",")))
		}
	}
	if len(runs) == 0 {
		return "Run the scenarios again, all on one commit and with one set of filters, and report only those results."
	}
	return "Repeat the other shards' command with " + strings.Join(runs, ", then with ") + " in place of theirs, " +
		"and give report those results too."
}

// Advice says what to do about a scenario that could not run and has no Remedy.
func (e evidence) Advice() string {
	if e.Cause == model.InGap {
		return remedy(model.OpenGaps(e.Proof.chapter.site.Run.Gaps, e.With)...)
	}
	return "Remove that cause, and run again."
}

// CouldNotRun groups by reason the scenarios that could not run.
func (all proofs) CouldNotRun() [][]evidence { return all.byReason((*model.Scenario).CouldNotRun) }

// OtherReleases groups by reason the scenarios that are about other releases.
func (all proofs) OtherReleases() [][]evidence { return all.byReason(aboutOtherReleases) }

// byReason leaves out the scenarios of a drifted claim, since the drift is why they did not run.
func (all proofs) byReason(keep func(*model.Scenario) bool) [][]evidence {
	stopped := lists.Filter(all.evidence(keep), func(e evidence) bool { return e.Proof.Drift == nil })
	return lists.Groups(stopped, func(e evidence) [2]string { return [2]string{e.Reason, e.Remedy} })
}

// WithUnproven lists the pages that have text which nothing proves.
func (s *site) WithUnproven() []*chapter {
	return lists.Filter(s.Chapters, func(ch *chapter) bool { return len(ch.Unproven()) > 0 })
}

// Software lists the run's brokers, and its clients.
func (s *site) Software() (all struct{ Brokers, Clients []model.Software }) {
	all.Brokers, all.Clients = s.roster.software(s.Run.Scenarios())
	return all
}

// A matrix shows how some claims fared on each client, or on each set of versions.
type matrix struct {
	Title   string
	Open    bool
	Columns []column
	Rows    []row
}

// A column is one client at one version, or the name of a set of versions.
type column struct{ Name, Version string }

// A row has a status for each column in which the claim has a scenario.
type row struct {
	Proof *proof
	On    map[column]model.Status
}

// ByClient gives a matrix for each page that runs a client.
func (s *site) ByClient() (all []matrix) {
	columnsOf := clientColumns(s.Run.Scenarios())
	for _, ch := range s.Chapters {
		m := matrix{Title: ch.Title}
		var clients []model.Software
		for _, p := range ch.Proofs {
			scenarios := map[model.Software][]*model.Scenario{}
			for _, scenario := range p.Counted() {
				for _, client := range columnsOf(scenario) {
					scenarios[client] = append(scenarios[client], scenario)
				}
			}
			r := row{p, map[column]model.Status{}}
			for client, its := range scenarios {
				clients = append(clients, client)
				r.On[column{s.roster.title(client.Name), client.Version}] = p.judgeOn(its)
			}
			if len(r.On) > 0 {
				m.Rows = append(m.Rows, r)
			}
		}
		m.Columns = lists.Map(s.roster.sorted(clients), func(c model.Software) column { return column{c.Name, c.Version} })
		if len(m.Rows) > 0 {
			all = append(all, m)
		}
	}
	return all
}

// clientColumns gives a function that names the clients in whose columns a scenario counts. One that did not run may
// name its client without a version, and joins the column of the only version that did run.
func clientColumns(all []*model.Scenario) func(*model.Scenario) []model.Software {
	versions := map[string][]string{}
	for _, s := range all {
		for _, c := range s.Clients {
			if c.Version != "" && !slices.Contains(versions[c.Name], c.Version) {
				versions[c.Name] = append(versions[c.Name], c.Version)
			}
		}
	}
	return func(s *model.Scenario) (clients []model.Software) {
		for _, c := range s.Clients {
			if len(versions[c.Name]) == 1 {
				c.Version = versions[c.Name][0]
			}
			if c.Name != model.RegistryModel {
				clients = append(clients, model.Software{Name: c.Name, Version: c.Version})
			}
		}
		return clients
	}
}

// judgeOn gives the status that the claim has on some of its scenarios.
func (p *proof) judgeOn(scenarios []*model.Scenario) model.Status {
	status := (&model.Claim{Scenarios: scenarios}).Judge()
	if status == model.Failed && p.Status == model.KnownWrong {
		return model.KnownWrong
	}
	return status
}

// OnSets is how the claim fared on each set of versions that selected it, if the results have several.
func (p *proof) OnSets() []model.VersionStatus {
	all := p.Statuses(p.chapter.site.sets)
	for i := range all {
		if all[i].Status == model.OutOfRange {
			all[i].Status = view.OtherReleases
		}
	}
	return all
}

// ByVersion gives a matrix of the claims that fare differently on the run's sets of versions, and one of the rest.
func (s *site) ByVersion() []matrix {
	setColumn := func(with string) column { return column{Name: view.Set(with)} }
	differing := matrix{Title: "Claims that differ by version", Columns: lists.Map(s.sets, setColumn), Open: true}
	alike := matrix{Title: "Claims that fare alike", Columns: differing.Columns}
	for _, p := range s.Proofs() {
		r := row{p, map[column]model.Status{}}
		for _, on := range p.OnSets() {
			r.On[setColumn(on.With)] = on.Status
		}
		if p.Differs(s.sets) {
			differing.Rows = append(differing.Rows, r)
		} else if len(r.On) > 0 {
			alike.Rows = append(alike.Rows, r)
		}
	}
	return lists.Filter([]matrix{differing, alike}, func(m matrix) bool { return len(m.Rows) > 0 })
}
