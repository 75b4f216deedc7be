package steps

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// openWorld gives the world of a scenario on the embedded broker.
func openWorld(t *testing.T, scenario *model.Scenario) *world {
	env, plan := testenv.New(testenv.Options{Kafka: "embedded"}), NewPlan(scenario)
	t.Cleanup(env.Close)
	require.Empty(t, plan.Problems)
	session, err := env.Open(t.Context(), plan.Needs)
	require.NoError(t, err)
	return newWorld(session, plan, time.Minute)
}

func TestExpandFillsOnlyWhatTheScenarioHasMade(t *testing.T) {
	_, err := Expand(t.Context(), "{topic}")
	require.ErrorContains(t, err, "needs the context of a step")

	w := openWorld(t, scenarioOf(`our step; a Dekaf topic "a"; a Dekaf topic; our step`))
	for _, text := range []string{"{topic}", "{bootstrap}", "{topic:a}"} {
		_, err = Expand(w.at(t.Context(), 0), text)
		require.ErrorContains(t, err, "no step before", text)
	}
	for i := range w.calls {
		require.NoError(t, w.perform(t.Context(), i))
	}
	filled, err := Expand(w.at(t.Context(), 3), "{topic:a} {topic} {group:g} ${topic}")
	require.NoError(t, err)
	assert.Equal(t, w.topics[0].Name+" "+w.topics[1].Name+" "+w.session.Group("g")+" ${topic}", filled)
}

func TestAStepsErrorHasNoSecretAndKeepsItsType(t *testing.T) {
	scenario := scenarioOf("a Dekaf topic; the topic has:")
	scenario.Steps[1].Table = [][]string{{"partitions", "2"}}
	w := openWorld(t, scenario)
	require.NoError(t, w.perform(t.Context(), 0))
	password, err := Expand(w.at(t.Context(), 1), "{password}")
	require.NoError(t, err)
	scenario.Steps[1].Table[0][1] = password

	err = w.perform(t.Context(), 1)
	var failed *mismatch
	require.ErrorAs(t, err, &failed)
	assert.Contains(t, failed.expected, password)
	assert.NotContains(t, err.Error(), password)
	assert.Equal(t, model.Failed, scenario.Steps[1].Status)
}

// A Kafka topic has no password, so each of these would hold of any output.
func TestOutputThatAPlaceholderLeavesBlankProvesNothing(t *testing.T) {
	for step, want := range map[string]string{
		`it prints a line containing "{password}"`: "could not fail",
		`it prints "{password}" among other lines`: "could not fail",
		`it prints a line matching "{password}.*"`: "proves nothing",
	} {
		scenario := scenarioOf("a Kafka topic; a shell script runs:; " + step)
		scenario.Steps[1].DocString = new("echo ready")
		w := openWorld(t, scenario)
		require.NoError(t, w.perform(t.Context(), 0))
		require.NoError(t, w.perform(t.Context(), 1))
		assert.ErrorContains(t, w.perform(t.Context(), 2), want, step)
		assert.Equal(t, model.Failed, scenario.Steps[2].Status, step)
	}
}
