package model

import (
	"slices"
	"strings"
)

// A fallback is a run on the embedded broker that nobody asked for. Its scenarios keep their outcomes, and the run
// has a gap until a merge brings other outcomes for all of them.

// FallbackGap is the gap of a run that could start no real Kafka, for this reason. The remedy may be empty.
func FallbackGap(reason, remedy string) Gap {
	advice := "Pass --kafka embedded to accept the model"
	if remedy != "" {
		advice += ", or for a real Kafka: " + remedy
	}
	return Gap{Reason: "the embedded model stood in for a real Kafka, since " + reason + ". " + advice, Fallback: true}
}

// FellBack reports whether the scenario ran in a fallback. No other that ran has a Reason.
func (s *Scenario) FellBack() bool { return s.ranOnEmbedded() && s.Reason != "" }

// ranOnEmbedded reports whether the embedded broker can have held its topics, or its groups behind the Dekaf model.
func (s *Scenario) ranOnEmbedded() bool {
	name, _, _ := strings.Cut(s.Broker, " ")
	return (s.Status == Passed || s.Status == Failed) && (name == "embedded" || name == "dekaf-model")
}

// NoteFallback records, on the run and on each scenario that it affects, why no real Kafka could be started.
func (r *Result) NoteFallback(reason, remedy string) {
	for _, c := range r.Claims {
		for i, s := range c.Scenarios {
			if s.ranOnEmbedded() {
				c.Scenarios[i].Reason, c.Scenarios[i].Remedy = reason, remedy
			}
		}
	}
	r.Gaps = append(r.Gaps, r.FallbackGaps()...)
}

// FallbackGaps gives a gap for each reason that a scenario of the run fell back.
func (r *Result) FallbackGaps() (gaps []Gap) {
	for _, c := range r.Claims {
		for _, s := range c.Scenarios {
			if !s.FellBack() {
				continue
			}
			gap := FallbackGap(s.Reason, s.Remedy)
			gap.With = s.With
			if !slices.ContainsFunc(gaps, func(g Gap) bool { return g.Reason == gap.Reason && g.With == gap.With }) {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}
