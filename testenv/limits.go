package testenv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/tools"
)

// Unmeetable finds the first of the scenario's Limits that leaves no release on which it could run, and says why.
// The index is -1 if there is none.
func (n Needs) Unmeetable() (index int, why string) {
	for i, limit := range n.Limits {
		sameSoftware := slices.DeleteFunc(slices.Clone(n.Limits[:i+1]), func(other versions.Limit) bool {
			return pinName(other.Name) != pinName(limit.Name) || !n.Runs(other.Name)
		})
		var texts []string
		for _, l := range sameSoftware {
			texts = append(texts, l.String())
		}
		asked := strings.Join(texts, " and ")
		meets := func(others ...versions.Limit) bool { return versions.Meetable(slices.Concat(sameSoftware, others)...) }
		if !meets() || !released(pinName(limit.Name), meets) {
			return i, "no release is " + asked
		}
		for _, c := range n.Clients {
			if pinName(c.Name) != pinName(limit.Name) {
				continue
			}
			if runs, can := n.canDrive(c, meets); !can {
				return i, fmt.Sprintf("it is about %s, and %s", asked, runs)
			}
		}
	}
	return -1, ""
}

// pinName gives the same name to all clients that are released together, and so share a pin.
func pinName(name string) string {
	name = strings.ToLower(name)
	if pins := tools.PinsNamed(name); len(pins) > 0 {
		return pins[0].Names[0]
	}
	return name
}

// lastMinors has the last minor release of each finished major version, starting at 0. So there is no Kafka 2.9.
var lastMinors = map[string][]string{
	kafkaName:    {"0.11", "1.1", "2.8", "3.9"},
	"java":       {"0.11", "1.1", "2.8", "3.9"},
	"librdkafka": {"0.11", "1.9"},
	"flink":      {"0.10", "1.20"},
}

// released reports whether meets accepts some release that exists or may yet come. meets reports whether one release
// can be within both the scenario's limits and those that it is given.
func released(name string, meets func(...versions.Limit) bool) bool {
	since := versions.Limit{Relation: versions.Since, Bound: "0"}
	for major, last := range lastMinors[name] {
		if meets(since, versions.Limit{Relation: versions.Through, Bound: last}) {
			return true
		}
		since.Bound = fmt.Sprint(major + 1)
	}
	return meets(since)
}

// canDrive reports whether meets accepts some release of the client that steps can run. If not, runs says which
// releases they can.
func (n Needs) canDrive(c Client, meets func(...versions.Limit) bool) (runs string, can bool) {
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

// checkLimits returns an error unless the broker and these releases of clients are those that the scenario is about.
func (s *Session) checkLimits(releases []model.Software) error {
	var errs []error
	for _, limit := range s.needs.Limits {
		for _, version := range s.versionsFor(limit, releases) {
			errs = append(errs, s.env.checkLimit(limit, version))
		}
	}
	for _, c := range s.needs.Clients { // a word such as "Java 4.4" is a limit too
		if limit, err := versions.ParseLimit(c.Word); err == nil {
			errs = append(errs, s.env.checkLimit(limit, s.release(c).Version))
		}
	}
	// A scenario that is out of range does not fail the run, so any other error is reported first.
	for _, err := range errs {
		if _, harmless := errors.AsType[*blame.OutOfRange](err); err != nil && !harmless {
			return err
		}
	}
	return cmp.Or(errs...)
}

// versionsFor lists the versions that a limit must admit. An empty one is not known.
func (s *Session) versionsFor(limit versions.Limit, releases []model.Software) (found []string) {
	for _, r := range releases {
		if strings.EqualFold(r.Name, limit.Name) {
			found = append(found, r.Version)
		}
	}
	if limit.Name == kafkaName && s.needs.Kafka {
		found = append(found, s.kafkaVersion(limit))
	}
	if found == nil && s.needs.Runs(limit.Name) {
		return []string{""}
	}
	return found
}

// kafkaVersion is the broker's release. It is empty if that may lie on either side of the limit's bound.
func (s *Session) kafkaVersion(limit versions.Limit) string {
	switch {
	case s.kafka.Name == model.EmbeddedBroker: // It stands for the pinned Kafka.
		return s.env.host.Pinned(tools.PinsNamed(kafkaName)[0])
	case s.kafka.AtLeast && versions.Compare(s.kafka.Release(), limit.Bound) < 0:
		return ""
	}
	return s.kafka.Release()
}

// checkLimit returns nil if the limit admits the version. Otherwise its error is usually a *blame.OutOfRange, which
// does not fail the run. A limit that needs a release newer than the pinned one does fail it, unless the user chose the
// release. If it did not, any sentence could pass by naming a release that is yet to come.
func (e *Env) checkLimit(limit versions.Limit, version string) error {
	if !versions.Known(version) {
		reason := fmt.Sprintf("it is about %s, and the version of %s is not known", limit, limit.Name)
		if limit.Name == kafkaName {
			return broker.NeedsLocal(reason)
		}
		return &blame.Unavailable{Reason: reason}
	}
	if limit.Admits(version) {
		return nil
	}
	why := blame.Unavailable{Reason: fmt.Sprintf("it is about %s, and this run has %s %s", limit, limit.Name, version)}
	tooOld, pins := versions.Compare(version, limit.Bound) < 0, tools.PinsNamed(limit.Name)
	if len(pins) > 0 {
		if limit.Relation == versions.Before { // Only a registry knows which release that could be.
			why.Remedy = "choose a release of " + limit.Name + " before " + limit.Bound + ", with --with"
		} else {
			why = *blame.Needs(why.Reason, shell.Again("with", limit.Name+"="+limit.Bound))
		}
		tooOld = tooOld && !e.host.Chosen(limit.Name) && versions.Compare(e.host.Pinned(pins[0]), limit.Bound) < 0
	}
	if tooOld {
		return &why
	}
	return &blame.OutOfRange{Unavailable: why}
}
