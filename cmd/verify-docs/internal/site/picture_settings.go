package site

import (
	"cmp"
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

// meets reads like "Java in a crash, on Kafka".
func (e evidence) meets(what string) string {
	return view.Join(", on ", e.client()+" in "+what, brokerNames[e.Broker.Name])
}

// valuesOf lists the values that a setting had, from one start to the next.
func (e evidence) valuesOf(name string) (values []string) {
	for _, start := range e.starts() {
		if value, given := start.Settings[name]; given {
			values = append(values, value)
		} else if start.Kind == model.EventStart {
			values = append(values, notSet)
		}
	}
	return slices.Compact(values)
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
	inEffect := func(values []string) []string {
		return slices.Compact(lists.Map(values, func(value string) string {
			if value == notSet {
				return model.Default
			}
			return value
		}))
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		own, others := e.valuesOf(name), other.valuesOf(name)
		differs := !slices.Equal(inEffect(own), inEffect(others))
		if differs || !slices.Equal(own, []string{notSet}) {
			all = append(all, pictureSetting{name, strings.Join(own, ", then "), strings.Join(others, ", then "), differs})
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
		return view.Join(" ", string(e.Kind), ranges(e.Written))
	}), ", "), "nothing")
}
