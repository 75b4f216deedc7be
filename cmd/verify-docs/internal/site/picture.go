package site

import (
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A picture is a chart of what some scenarios observed.
type picture struct {
	// Title is the outcome, and Subject says who met what.
	Title, Subject string
	// Caption explains what the chart cannot.
	Caption string
	Sources []evidence
	chart
	// circumstances are how things stood at the hand-off or crash, and sequel is what the scenario did after it.
	circumstances []circumstance
	sequel        string
	// Rival is a picture with another outcome, from which the reader must be able to tell this one.
	Rival *picture
}

// passed lists the scenarios of the page that may be drawn.
func (ch *chapter) passed() []evidence {
	return ch.Proofs.evidence(func(s *model.Scenario) bool { return s.Status == model.Passed })
}

// placePictures puts each picture in its scenario. If the page's title or a heading names their subject, the text also
// gets the one that best shows each sort of outcome.
func (ch *chapter) placePictures(subject string, all []*picture, sorts []func(*picture) bool, scores func(*picture) []int) {
	rule := func(pic *picture) string { return view.Place(pic.proof().File, pic.proof().RuleLine) }
	for _, ofRule := range lists.Groups(all, rule) {
		for _, pic := range ofRule {
			pic.among(ofRule).putInProofs()
		}
	}
	names := func(s page.Section) bool { return mentions(s.Title, subject) }
	if !mentions(ch.Title, subject) && !slices.ContainsFunc(ch.Parsed.Sections, names) {
		return
	}
	// In the text, another case would be taken for the proof of the words above it.
	left := lists.Filter(all, func(pic *picture) bool {
		return len(pic.proof().Units) > 0 && pic.proof().Proves(pic.Sources[0].Scenario)
	})
	var chosen []*picture
	for _, shows := range sorts {
		chosen = append(chosen, best(lists.Filter(left, shows), scores)...)
		left = slices.DeleteFunc(left, func(pic *picture) bool { return slices.Contains(chosen, pic) })
	}
	for _, pic := range chosen {
		pic.among(chosen).putInText()
	}
}

func mentions(text, word string) bool { return strings.Contains(strings.ToLower(text), word) }

// putInText puts the picture after the claim that recorded it, if that has a place in the text.
func (pic *picture) putInText() {
	if p := pic.proof(); len(p.Units) > 0 {
		last := slices.Max(p.Units)
		p.chapter.pictures[last] = append(p.chapter.pictures[last], pic)
	}
}

// putInProofs shows the picture with each of its scenarios that has none yet.
func (pic *picture) putInProofs() {
	for _, e := range pic.Sources {
		if e.Proof.PictureOf(e.Scenario) == nil {
			e.Proof.chapter.inProofs[e.Scenario] = pic
		}
	}
}

// PictureOf is the picture that the proof shows with one of its scenarios, or nil.
func (p *proof) PictureOf(s *model.Scenario) *picture { return p.chapter.inProofs[s] }

func (pic *picture) proof() *proof { return pic.Sources[0].Proof }

// IsContrast reports whether the picture is only of contrasts.
func (pic *picture) IsContrast() bool {
	return !slices.ContainsFunc(pic.Sources, func(e evidence) bool { return !e.Proof.IsContrast(e.Scenario) })
}

// A stepsLink leads to a scenario that was drawn.
type stepsLink struct{ ID, Text string }

// Links has one for each scenario. Where there are several, each names its broker.
func (pic *picture) Links() []stepsLink {
	return lists.Map(pic.Sources, func(e evidence) stepsLink {
		link := stepsLink{e.Proof.ScenarioID(e.Scenario), "See the steps"}
		if len(pic.Sources) > 1 {
			link.Text += " on " + e.brokerName()
		}
		return link
	})
}

// brokerName is what a sentence calls its broker. It is empty for one that is not known.
func (e evidence) brokerName() string {
	if e.Broker.Name == model.ApacheKafka || e.Broker.Name == model.ExternalBroker {
		return "Kafka"
	}
	return view.ModelTitles[e.Broker.Name]
}

// Software lists what the picture was recorded on.
func (pic *picture) Software() string {
	scenarios := lists.Map(pic.Sources, func(e evidence) *model.Scenario { return e.Scenario })
	brokers, clients := pic.proof().chapter.site.roster.software(scenarios)
	return view.List(append(clients, brokers...))
}

// StandIns has a sentence for each model that took part.
func (pic *picture) StandIns() (sentences []string) {
	for _, e := range pic.Sources {
		switch {
		case e.Broker.IsRealBroker():
		case e.brokerName() == "":
			sentences = append(sentences, "Its broker is not known to be a real one.")
		default:
			sentences = append(sentences, capital(e.brokerName())+" stood in for a real broker.")
		}
		if slices.ContainsFunc(e.Clients, func(client model.Software) bool { return client.Name == model.RegistryModel }) {
			sentences = append(sentences, capital(view.ModelTitles[model.RegistryModel])+" took the place of a real one.")
		}
	}
	return slices.Compact(sentences)
}

// capital makes the first letter of our own words a capital.
func capital(words string) string {
	if words == "" {
		return ""
	}
	return strings.ToUpper(words[:1]) + words[1:]
}

// best gives the first candidate with the highest scores, which are compared in order. It gives a list, which is empty
// if there is no candidate.
func best[T any](candidates []T, scores func(T) []int) []T {
	if len(candidates) == 0 {
		return nil
	}
	return []T{slices.MaxFunc(candidates, func(a, b T) int { return slices.Compare(scores(a), scores(b)) })}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
