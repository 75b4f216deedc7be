package site

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// A verdict is how the whole run went.
type verdict struct {
	Status   model.Status // Passed, Failed or NotRun
	Headline string
	// LeftOut completes "A scenario was", for those that the run did not take on.
	LeftOut                                                string
	Passed, Failed, Stopped, OutOfRange, Unselected, Total int // scenarios
	origins                                                []model.Origin
}

func judge(run *model.Result) verdict {
	scenarios := view.Scenarios(run.Claims...)
	v := verdict{Status: model.NotRun, LeftOut: "not selected", Total: len(scenarios), origins: origins(scenarios)}
	for _, s := range scenarios {
		v.Passed += merit(s.Status == model.Passed)
		v.Failed += merit(s.Status == model.Failed)
		v.Stopped += merit(couldNotRun(s))
		v.OutOfRange += merit(s.OutOfRange)
	}
	v.Unselected = v.Total - v.Passed - v.Failed - v.Stopped - v.OutOfRange
	switch {
	case run.CheckOnly:
		v.LeftOut = "left out, since check runs nothing"
	case v.Unselected == v.Total && run.Selection == nil && model.Faulty(run.Problems):
		v.LeftOut = "left out, since a problem stopped the run"
	}
	switch code := run.ExitCode(false); {
	case code == model.ExitFailed:
		v.Status, v.Headline = model.Failed, "This run failed"
	case code == model.ExitIncomplete:
		v.Headline = "This run is incomplete"
	case v.Passed+v.Failed == 0:
		v.Headline = "No scenario was run"
	case v.Unselected > 0:
		v.Headline = "This run passed, but took on only part of the guide"
	default:
		v.Status, v.Headline = model.Passed, "This run passed"
	}
	return v
}

var missingShard = regexp.MustCompile(`(?:with ([^,;]+), )?shard (\d+/\d+) is missing`)

// remedy says how to close the gap, or the gaps, with this reason. Results store none for a gap.
func remedy(reason string) string {
	var shards []string
	for _, match := range missingShard.FindAllStringSubmatch(reason, -1) {
		flags := "--shard " + match[2]
		if match[1] != "" {
			flags += " --with " + strings.ReplaceAll(match[1], " ", ",")
		}
		shards = append(shards, flags)
	}
	if len(shards) == 0 {
		return "Run the scenarios again, all on one commit and with one set of filters, and report only those results."
	}
	return fmt.Sprintf("Run verify-docs with %s, and give report those results too.", strings.Join(shards, ", then with "))
}

// A cause is one reason why scenarios could not run.
type cause struct {
	Reason string
	// Command would let them run. Advice stands in for it when the cause is a gap in a merge.
	Command, Advice string
	Scenarios       []stopped
}

type stopped struct {
	*model.Scenario
	Claim *claim
}

// causes groups the scenarios that were stopped in some way. Those of a drifted claim have that as their cause.
func causes(claims []*claim, gaps []model.Gap, wasStopped func(*model.Scenario) bool) (all []cause) {
	for _, c := range claims {
		for _, s := range c.Counted() {
			if !wasStopped(s) || c.Drift != nil {
				continue
			}
			i := slices.IndexFunc(all, func(known cause) bool { return known.Reason == s.Reason && known.Command == s.Remedy })
			if i < 0 {
				i, all = len(all), append(all, cause{Reason: s.Reason, Command: s.Remedy})
				if slices.ContainsFunc(gaps, func(g model.Gap) bool { return strings.Contains(s.Reason, g.Reason) }) {
					all[i].Advice = remedy(s.Reason)
				}
			}
			all[i].Scenarios = append(all[i].Scenarios, stopped{s, c})
		}
	}
	return all
}
