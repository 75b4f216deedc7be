package testenv

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/tools"
)

// Unmeetable finds the first of the scenario's Limits that leaves no release on which it could run, and says why.
// The index is -1 if there is none.
func (n Needs) Unmeetable() (index int, why string) {
	for i, limit := range n.Limits {
		alike := slices.DeleteFunc(slices.Clone(n.Limits[:i+1]), func(other versions.Limit) bool {
			return software(other.Name) != software(limit.Name) || !n.Runs(other.Name)
		})
		var texts []string
		for _, l := range alike {
			texts = append(texts, l.String())
		}
		asked := strings.Join(texts, " and ")
		meets := func(others ...versions.Limit) bool { return versions.Meetable(slices.Concat(alike, others)...) }
		if !meets() || !released(software(limit.Name), meets) {
			return i, "no release is " + asked
		}
		for _, c := range n.Clients {
			if software(c.Name) != software(limit.Name) {
				continue
			}
			if runs, can := n.drives(c, meets); !can {
				return i, fmt.Sprintf("it is about %s, and %s", asked, runs)
			}
		}
	}
	return -1, ""
}

// software gives one name to the clients that are released together.
func software(name string) string {
	name = strings.ToLower(name)
	if pins := tools.PinsNamed(name); len(pins) > 0 {
		return pins[0].Names[0]
	}
	return name
}

// endedLines has the last release of each major version that a later one has replaced.
var endedLines = map[string][]string{
	kafkaName:    {"0.11", "1.1", "2.8", "3.9"},
	"java":       {"0.11", "1.1", "2.8", "3.9"},
	"librdkafka": {"0.11", "1.9"},
	"flink":      {"0.10", "1.20"},
}

// released reports whether meets holds of some line of releases that there has been, or may yet be.
func released(name string, meets func(...versions.Limit) bool) bool {
	since := versions.Limit{Relation: versions.Since, Bound: "0"}
	for major, last := range endedLines[name] {
		if meets(since, versions.Limit{Relation: versions.Through, Bound: last}) {
			return true
		}
		since.Bound = fmt.Sprint(major + 1)
	}
	return meets(since)
}

// drives reports whether meets holds of some release that a step's client can be. If not, it says which those are.
func (n Needs) drives(c Client, meets func(...versions.Limit) bool) (runs string, can bool) {
	if own, err := versions.ParseLimit(c.Word); err == nil && !meets(own) {
		return "a step names " + c.Word, false
	}
	if onDekaf, _ := c.OnDekaf(); n.Dekaf && onDekaf.Word != c.Word {
		newest, err := versions.ParseLimit(onDekaf.Word)
		if newest.Relation = versions.Through; err == nil && !meets(newest) {
			return "on Dekaf " + onDekaf.Word + " stands in for any later release", false
		}
	}
	var ranges []string
	for _, p := range tools.PinsNamed(strings.ToLower(c.Name)) {
		if meets(p.Range) {
			return "", true
		}
		ranges = append(ranges, p.Range.String())
	}
	return fmt.Sprintf("steps can run only %s %s", c.Name, strings.Join(ranges, " or ")), ranges == nil
}
