package site

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

const notSet = "not set"

// starts lists the events at which the scenario gave a consumer its settings. Older results have none.
func (e evidence) starts() []model.Event {
	return lists.Filter(e.Events, func(event model.Event) bool { return event.Client != "" })
}

// client names the clients that were drawn.
func (e evidence) client() string {
	names := lists.Map(e.starts(), func(start model.Event) string { return start.Client })
	if names == nil {
		names = lists.Map(e.Proof.chapter.site.roster.sorted(e.Clients), func(s model.Software) string { return s.Name })
	}
	return cmp.Or(strings.Join(slices.Compact(names), " and "), "A consumer")
}

// meets reads like "Java “a” in a hand-off and 2 crashes, on Kafka". Results without events know only of one thing.
func (e evidence) meets(known string) string {
	var names []string
	for _, start := range e.starts() {
		if name := "“" + start.Consumer + "”"; start.Consumer != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	who := view.Join(" ", e.client(), view.Series(names, "and"))
	var met []string
	for _, same := range lists.Groups(upsetsIn(e.Events), func(e model.Event) model.EventKind { return e.Kind }) {
		if words := upsets[same[0].Kind]; len(same) == 1 {
			met = append(met, words[0])
		} else {
			met = append(met, fmt.Sprint(len(same), " ", words[1]))
		}
	}
	return view.Join(", on ", who+" in "+cmp.Or(view.Series(met, "and"), known), e.brokerName())
}

// upsets are the events that can do harm, with the words for one and for many.
var upsets = map[model.EventKind][2]string{
	model.EventHandOff: {"a hand-off", "hand-offs"}, model.EventCrash: {"a crash", "crashes"},
	model.EventExpiry: {"an expiry", "expiries"}, model.EventReset: {"a collection reset", "collection resets"},
	model.EventCommitSet: {"a move of its commit", "moves of its commit"},
}

// upsetsIn lists those after the first start.
func upsetsIn(events []model.Event) []model.Event {
	first := slices.IndexFunc(events, func(e model.Event) bool { return e.Kind == model.EventStart })
	return lists.Filter(events[first+1:], func(e model.Event) bool { _, is := upsets[e.Kind]; return is })
}

// valuesOf tells the values that a setting had, from one start to the next, with some words for where it had none.
func (e evidence) valuesOf(name, unset string) string {
	var values []string
	starts, last := e.starts(), ""
	several := len(lists.Filter(starts, func(start model.Event) bool { return start.Kind == model.EventStart })) > 1
	for i, start := range starts {
		value, given := start.Settings[name]
		if value = cmp.Or(value, "set"); !given { // an option may take no value
			value = unset
		}
		if value == last || !given && start.Kind != model.EventStart {
			continue
		}
		switch last = value; {
		case i > 0 && several && start.Consumer != "":
			value += " in “" + start.Consumer + "”"
		case i > 0 && start.Kind == model.EventStart:
			value += " in another member"
		}
		values = append(values, value)
	}
	return strings.Join(values, ", then ")
}

// A pictureSetting is a setting or a circumstance of the consumer that was drawn. Other is its value in the rival.
type pictureSetting struct {
	Name, Value, Other string
	Differs            bool
}

// settingsAgainst lists the settings that the scenario gives, and those in which the other differs from it.
func (e evidence) settingsAgainst(other evidence) (all []pictureSetting) {
	if e.client() != other.client() {
		all = append(all, pictureSetting{"client", e.client(), other.client(), true})
	}
	given := map[string]string{}
	for _, start := range slices.Concat(e.starts(), other.starts()) {
		maps.Copy(given, start.Settings)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		own, differs := e.valuesOf(name, notSet), e.valuesOf(name, model.Default) != other.valuesOf(name, model.Default)
		// This client may not have a setting that only another client was given.
		if own != notSet || differs && e.client() == other.client() {
			all = append(all, pictureSetting{name, own, other.valuesOf(name, notSet), differs})
		}
	}
	return all
}

// HasSettings reports whether the results say which settings the consumer had.
func (pic *picture) HasSettings() bool {
	return len(pic.Sources) == 1 && len(pic.Sources[0].starts()) > 0
}

// Settings lists those that differ from the rival's, or else those that do not.
func (pic *picture) Settings(differing bool) []pictureSetting {
	all := pic.Sources[0].settingsAgainst(cmp.Or(pic.Rival, pic).Sources[0])
	return lists.Filter(all, func(s pictureSetting) bool { return s.Differs == differing })
}

// among gives a copy of the picture whose rival is the most similar of those that have another outcome.
func (pic *picture) among(others []*picture) *picture {
	against := func(rival *picture) *picture {
		compared := *pic
		compared.Rival = rival
		return &compared
	}
	differs := func(other *picture) bool { return other.Title != pic.Title && pic.HasSettings() && other.HasSettings() }
	for _, rival := range best(lists.Filter(others, differs), func(other *picture) []int {
		sameClient := slices.Equal(other.Sources[0].Clients, pic.Sources[0].Clients)
		return []int{oneIf(other.proof() == pic.proof()), oneIf(sameClient), -len(against(other).Settings(true))}
	}) {
		return against(rival)
	}
	return pic
}

// A circumstance is something that may decide an outcome, and is no setting.
type circumstance struct{ name, value string }

// OtherEvents lists the circumstances that differ from the rival's. If nothing else does, it compares what followed.
func (pic *picture) OtherEvents() (differing []pictureSetting) {
	for i, own := range pic.circumstances {
		if other := pic.Rival.circumstances[i].value; other != own.value {
			differing = append(differing, pictureSetting{own.name, own.value, other, true})
		}
	}
	if differing == nil && len(pic.Settings(true)) == 0 && pic.sequel != pic.Rival.sequel {
		return []pictureSetting{{"afterwards", pic.sequel, pic.Rival.sequel, true}}
	}
	return differing
}

// sequelOf lists what a scenario did after one of its events. Errors are what came of that, and are left out.
func sequelOf(events []model.Event, after int) string {
	done := lists.Filter(events[after+1:], func(e model.Event) bool {
		return e.Kind != model.EventFailure && e.Kind != model.EventError
	})
	return cmp.Or(strings.Join(lists.Map(done, func(e model.Event) string {
		return view.Join(" ", strings.ToLower(labelOf(e)), detailsOf(e))
	}), ", "), "nothing")
}

var replicaWords = map[model.Replicas]string{
	model.ReplicasAtRandom: "with replicas that answer at random", model.ReplicasDisagree: "with replicas that disagree",
	model.ReplicaUnlisted: "to a broker that knows nothing yet",
}

// detailsOf gives the words that follow the kind of an event, as in "restart of “a” with acks = 1".
func detailsOf(e model.Event) string {
	whose := ""
	if e.Consumer != "" {
		whose = "of “" + e.Consumer + "”"
	}
	return view.Join(" ", whose, ranges(e.Written), replicaWords[e.Replicas], changesOf(e))
}

// changesOf reads like "with acks = 1". It is empty unless the event is a restart with other settings.
func changesOf(e model.Event) string {
	if e.Kind != model.EventRestart || len(e.Settings) == 0 {
		return ""
	}
	pair := func(name string) string { return view.Join(" = ", name, e.Settings[name]) }
	return "with " + view.Series(lists.Map(slices.Sorted(maps.Keys(e.Settings)), pair), "and")
}
