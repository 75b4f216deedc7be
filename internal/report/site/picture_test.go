package site

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/results"
)

func TestPicturesAppearOnTheOverviewAndInTheirClaims(t *testing.T) {
	files := render(t, sample(t))
	for name, want := range map[string]int{Index: 3, offsetsPage: 3, resetPage: 0} {
		assert.Equal(t, want, strings.Count(files[name], "<svg"), name)
		assert.Equal(t, want, strings.Count(files[name], "comes from the model"), name)
	}
}

func TestOffsetsAreDrawnAsRecorded(t *testing.T) {
	chart := newSite(sample(t)).Pictures[0].Offsets
	assert.Equal(t, "11 records across 11 offsets", chart.Kafka.Summary)
	assert.Equal(t, "11 records across 1,091 offsets", chart.Dekaf.Summary)
	assert.Equal(t, label{axisEnd, "record 20 at offset 1,198"}, chart.Dekaf.Dots[10])
	assert.InDelta(t, axisStart+(axisEnd-axisStart)*10.0/1198, chart.WedgeEnd, 0.1)
}

func TestOffsetsNeedTheSameValuesFromPassedScenariosOfOnePage(t *testing.T) {
	moveTo := func(rule string) func(*results.Run, *results.Scenario) {
		return func(run *results.Run, kafka *results.Scenario) {
			other := ruled(run, rule)
			other.Scenarios = append(other.Scenarios, *kafka)
			kafka.Records = nil
		}
	}
	for name, tc := range map[string]struct {
		change func(run *results.Run, kafka *results.Scenario)
		want   int
	}{
		"failed":        {func(_ *results.Run, kafka *results.Scenario) { kafka.Status = results.Failed }, 0},
		"other values":  {func(_ *results.Run, kafka *results.Scenario) { kafka.Records[0].Value++ }, 0},
		"another claim": {moveTo("A plain consumer waits"), 1},
		"another page":  {moveTo("A commit outranks the policy"), 0},
	} {
		run := sample(t)
		tc.change(run, &ruled(run, "Offsets count bytes").Scenarios[0])
		assert.Len(t, offsetPictures(newSite(run).Pages), tc.want, name)
	}
}

func TestTheEmbeddedBrokerIsNotCalledKafka(t *testing.T) {
	run := sample(t)
	ruled(run, "Offsets count bytes").Scenarios[0].Broker = "embedded 1"
	assert.Equal(t, "Embedded broker", newSite(run).Pictures[0].Offsets.Kafka.Name)
}

func TestAFallingPositionComesBeforeOneThatHolds(t *testing.T) {
	pictures := handOffPictures(newSite(sample(t)).Pages)
	require.Len(t, pictures, 2)
	falls, holds := pictures[0].HandOff, pictures[1].HandOff
	assert.Equal(t, momentRow{7, "the consumer polls", "1,090", "1,090", true}, falls.Rows[6])
	assert.Equal(t, momentRow{7, "the consumer polls", "1,090", "2,190", true}, holds.Rows[6])
	assert.Len(t, falls.Dots, 5, "no dot before the consumer has a position")
	assert.Len(t, falls.Regressions, 2)
}

func TestNothingObservedDrawsNothing(t *testing.T) {
	run := sample(t)
	for _, c := range run.Claims {
		for i := range c.Scenarios {
			c.Scenarios[i].Records, c.Scenarios[i].Timeline = nil, nil
		}
	}
	assert.NotRegexp(t, "<svg|What was observed", render(t, run)[Index])
}

func TestAnyObservationsGiveFiniteCoordinates(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		run := sample(t)
		for _, s := range ruled(run, "Offsets count bytes").Scenarios {
			for i := range s.Records {
				s.Records[i].Offset = rapid.Int64().Draw(rt, "offset")/2 + int64(i)
			}
		}
		ruled(run, "A plain consumer waits").Scenarios[0].Timeline = rapid.SliceOf(rapid.Make[results.Moment]()).Draw(rt, "timeline")
		require.NotRegexp(rt, `[" MHL][+-]?(NaN|Inf)`, render(t, run)[Index])
	})
}
