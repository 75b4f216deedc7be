package site

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
)

// inText lists the pictures that stand in the text of a run's pages.
func inText(run *model.Result) (all []*picture) {
	for _, p := range newSite(run).Chapters {
		for unit := range p.Parsed.Units {
			all = append(all, p.pictures[unit]...)
		}
	}
	return all
}

func TestPicturesStandInTheSectionsThatRecordedThem(t *testing.T) {
	files := render(t, sample(t))
	assert.Regexp(t, `(?s)<h2 id="offsets-are-bytes">.*on two brokers.*<h2 id="hand-offs">.*falls back.*keeps its position.*</article>`,
		files[offsetsPage])
	for name, want := range map[string]int{offsetsPage: 3, resetPage: 0} {
		assert.Equal(t, want, strings.Count(files[name], "<svg"), name)
		assert.Equal(t, want, strings.Count(files[name], "A model stood in"), name)
	}
}

func TestOffsetsAreDrawnAsRecorded(t *testing.T) {
	chart := inText(sample(t))[0].Offsets
	assert.Equal(t, "11 records across 11 offsets", chart.Kafka.Summary)
	assert.Equal(t, "11 records across 1,091 offsets", chart.Dekaf.Summary)
	assert.Equal(t, label{axisEnd, "record 20 at offset 1,198"}, chart.Dekaf.Dots[10])
	assert.InDelta(t, axisStart+(axisEnd-axisStart)*10.0/1198, chart.WedgeEnd, 0.1)
}

func TestOffsetsNeedTheSameValuesFromPassedScenariosOfOnePage(t *testing.T) {
	moveTo := func(rule string) func(*model.Result, *model.Scenario) {
		return func(run *model.Result, kafka *model.Scenario) {
			other := ruled(run, rule)
			other.Scenarios = append(other.Scenarios, new(*kafka))
			kafka.Records = nil
		}
	}
	for name, tc := range map[string]struct {
		change func(run *model.Result, kafka *model.Scenario)
		want   int
	}{
		"failed":        {func(_ *model.Result, kafka *model.Scenario) { kafka.Status = model.Failed }, 0},
		"other values":  {func(_ *model.Result, kafka *model.Scenario) { kafka.Records[0].Value++ }, 0},
		"another claim": {moveTo("A plain consumer waits"), 1},
		"another page":  {moveTo("A commit outranks the policy"), 0},
	} {
		run := sample(t)
		tc.change(run, ruled(run, "Offsets count bytes").Scenarios[0])
		assert.Len(t, inText(run), 2+tc.want, name)
	}
}

func TestTheEmbeddedBrokerIsNotCalledKafka(t *testing.T) {
	run := sample(t)
	ruled(run, "Offsets count bytes").Scenarios[0].Broker = model.Software{Name: "embedded", Version: "1"}
	assert.Equal(t, "Embedded broker", inText(run)[0].Offsets.Kafka.Name)
}

func TestAHandOffIsToldFromItsTimeline(t *testing.T) {
	at := func(kind model.StepKind, latest, position int64) model.Moment {
		return model.Moment{Kind: kind, Latest: latest, Position: position}
	}
	start := []model.Moment{
		at(model.StepPublishes, 500, -1), at(model.StepFlushes, 500, -1),
		at(model.StepPublishes, 1000, 1000), at("", 500, 1000),
	}
	for outcome, test := range map[string]struct {
		then          []model.Moment
		events, story string
	}{
		"falls back": {
			[]model.Moment{at("", 500, 500), at(model.StepRecovers, 1000, 500)},
			"recovery", "The consumer's position falls back to 500. With the recovery, the latest offset rises to 1,000.",
		},
		"keeps its position": {
			[]model.Moment{at("", 500, 1000), at(model.StepPublishes, 1100, 1000)},
			"new write", "The consumer's position never goes back. With the new write, the latest offset rises to 1,100.",
		},
		"stops with an error": {[]model.Moment{at(model.StepFails, 500, 1000)}, "error", ""},
	} {
		drawn := newTimeline(evidence{Scenario: &model.Scenario{Timeline: slices.Concat(start, test.then)}}).picture()
		var events []string
		for _, event := range drawn.HandOff.Events {
			events = append(events, event.Text)
		}
		assert.Equal(t, "A hand-off in which the consumer "+outcome, drawn.Title)
		assert.Equal(t, []string{"flush", "hand-off", test.events}, events)
		assert.Equal(t, "At the hand-off, the latest offset drops from 1,000 to 500, where it was at the last flush.", drawn.Story[0])
		assert.Equal(t, test.story, strings.Join(drawn.Story[1:], " "))
	}
}

func TestAPageThatOnlyMentionsAHandOffHasThePictureInItsProof(t *testing.T) {
	run := sample(t)
	for i := range run.Pages {
		run.Pages[i].Source = strings.Replace(run.Pages[i].Source, "## Hand-offs", "## Trouble", 1)
	}
	assert.Len(t, inText(run), 1)
	assert.Equal(t, 3, strings.Count(render(t, run)[offsetsPage], "<svg"))
}

func TestRangesKeepTheirOrder(t *testing.T) {
	assert.Equal(t, "1–3, 2–3, 3, 7", ranges([]int{1, 2, 3, 2, 3, 3, 7}))
}

func TestNothingObservedDrawsNothing(t *testing.T) {
	run := sample(t)
	for _, c := range run.Claims {
		for i := range c.Scenarios {
			c.Scenarios[i].Records, c.Scenarios[i].Timeline = nil, nil
		}
	}
	assert.NotRegexp(t, "<svg", render(t, run)[offsetsPage])
}

func TestAnyObservationsGiveFiniteCoordinates(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		run := sample(t)
		for _, s := range ruled(run, "Offsets count bytes").Scenarios {
			for i := range s.Records {
				s.Records[i].Offset = rapid.Int64().Draw(rt, "offset")/2 + int64(i)
			}
		}
		ruled(run, "A plain consumer waits").Scenarios[0].Timeline = rapid.SliceOf(rapid.Make[model.Moment]()).Draw(rt, "timeline")
		for _, drawn := range slices.Concat(inText(run), slices.Collect(maps.Values(newSite(run).Chapters[1].inProofs))) {
			require.NotRegexp(rt, `NaN|Inf`, fmt.Sprint(drawn.Offsets, drawn.HandOff))
		}
	})
}

func TestRecordsWithoutNumbersAreCounted(t *testing.T) {
	run := sample(t)
	for _, c := range run.Claims {
		for i := range c.Scenarios {
			c.Scenarios[i].Records = []model.Record{{Value: 1}, {Value: -1, Offset: 1}}
		}
	}
	drawn := inText(run)
	require.Len(t, drawn, 2, "nothing shows that two brokers held the same records")
	for _, p := range drawn {
		assert.Regexp(t, `The consumer gets 2 records in all\.$`, p.Caption())
	}

	once := model.Progress{Delivered: 1, Handled: 1}
	crash := crashPicture(evidence{Scenario: &model.Scenario{Crash: &model.Crash{Commit: 1, Records: []model.Fate{
		{Value: 7, Offset: 0, Before: once}, {Value: -1, Offset: 1, Before: once},
	}}}})
	assert.Equal(t, []string{
		"At the crash, the client has delivered records 1–2, the application has handled records 1–2, " +
			"and the group has committed record 1.",
		"Records are counted from 1, in the order of the topic.",
	}, crash.Story)
	assert.Equal(t, "2", crash.Crash.Numbers[1].Text)
}
