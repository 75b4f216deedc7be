package run

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// idleLimits reports each Versions: line that has no effect, because no scenario of its Rule runs what it names.
func (s *Suite) idleLimits() (problems []model.Problem) {
	type named struct {
		file, name string
		line       int
	}
	applies, others := map[named]bool{}, map[named][]string{}
	for _, sc := range s.Bindings() {
		plan := s.plans[sc.Scenario]
		for _, limit := range sc.Limits {
			key := named{sc.File, limit.Name, limit.Line}
			applies[key] = applies[key] || !plan.Whole || plan.Needs.Runs(limit.Name)
			others[key] = append(others[key], plan.Needs.ClientNames()...)
			if plan.Needs.Kafka {
				others[key] = append(others[key], "kafka")
			}
		}
	}
	maps.DeleteFunc(others, func(key named, _ []string) bool { return applies[key] })
	for key, names := range others {
		problem := model.Problem{
			Path: key.file, Line: key.line, Reason: fmt.Sprintf("no scenario of this Rule runs %q", key.name),
		}
		if slices.Sort(names); len(names) > 0 {
			problem.Detail = "they run: " + strings.Join(slices.Compact(names), ", ")
		}
		problems = append(problems, problem)
	}
	return problems
}

// unmeetableLimits reports each Versions: line with which a scenario could never run, and so never fail.
func (s *Suite) unmeetableLimits() (problems []model.Problem) {
	for _, sc := range s.Bindings() {
		if i, why := s.plans[sc.Scenario].Needs.Unmeetable(); i >= 0 {
			problems = append(problems, model.Problem{
				Path: sc.File, Line: sc.Limits[i].Line,
				Reason: fmt.Sprintf("the scenario on line %d can never run: %s", sc.Line, why),
				Detail: "a Rule's Versions: lines must all hold at once; correct them, or make the Rule @exempt",
			})
		}
	}
	return problems
}
