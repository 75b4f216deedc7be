package run

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/steps"
)

// jobOf makes a job of steps on a Kafka topic, with "; " between them.
func jobOf(t *testing.T, name, text string) *Job {
	scenario := &model.Scenario{Name: name, Claim: &model.Claim{}}
	for _, text := range strings.Split("a Kafka topic; "+text, "; ") {
		step := model.Step{Text: text}
		if strings.HasSuffix(text, ":") {
			step.DocString = new("echo ready")
		}
		scenario.Steps = append(scenario.Steps, step)
	}
	plan := steps.NewPlan(scenario)
	require.True(t, plan.Runnable(), "%s: %v", name, plan.Problems)
	return &Job{Scenario: scenario, Plan: plan}
}

func TestScenariosThatWaitLongestGoFirst(t *testing.T) {
	const starts = `a librdkafka consumer in group "g" starts`
	jobs := []*Job{
		jobOf(t, "reads", starts+"; it reads nothing"),
		jobOf(t, "watched", `a shell script starts:; it prints "ready"`),
		jobOf(t, "ends", `a shell script runs:; it prints "ready"`),
		jobOf(t, "commits", starts+"; the consumer has time to auto-commit"),
		jobOf(t, "crashes", starts+"; the consumer crashes"),
		jobOf(t, "Java", `a Java consumer in group "g" starts; the consumer crashes`),
		jobOf(t, "Flink", `a Flink job starts; a shell script starts:; it prints "ready"`),
	}
	queues := func(o Options) map[string][]string {
		names := map[string][]string{}
		for pace, queue := range NewRunner(o).queues(jobs) {
			for _, j := range queue {
				names[pace.Queue] = append(names[pace.Queue], j.Name)
			}
		}
		return names
	}
	assert.Equal(t, map[string][]string{
		"no JVM": {"crashes", "commits", "watched", "reads", "ends"}, "Java": {"Java"}, "Flink": {"Flink"},
	}, queues(Options{}))
	assert.Equal(t, []string{"reads", "watched", "ends", "commits", "crashes"}, queues(Options{Shuffle: 1})["no JVM"])
	assert.Equal(t, map[string][]string{"": {"reads", "watched", "ends", "commits", "crashes", "Java", "Flink"}},
		queues(Options{Jobs: 2}))
}
