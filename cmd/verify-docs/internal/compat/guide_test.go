package compat_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit"
)

// sizes has the number of scenarios in each release, and at least how many need no JVM but the broker's.
var sizes = map[string]struct{ all, withoutJVM int }{testkit.FirstRelease: {339, 175}, testkit.Release: {913, 400}}

// corrected lists each release's scenarios that passed only because the product was wrong, as FILE:LINE and the
// reason. Each must fail an assertion.
var corrected = map[string]map[string]string{testkit.FirstRelease: {
	"features/fail-on-data-loss/wait-the-hand-off-out.feature:92":    noEarliest,
	"features/fail-on-data-loss/when-false-loses-records.feature:29": noEarliest,
	"features/fail-on-data-loss/when-false-loses-records.feature:30": noEarliest,
}, testkit.Release: {
	"features/start-offsets/offsets-that-are-out-of-range.feature:65": "it expects only a part of the error's name",
}}

const noEarliest = "with nothing flushed, a new broker has no earliest offset to give Spark, and the model gave 0"

// untagged lists the scenarios that need a real Kafka and do not say so. On the embedded broker they fail in their own
// release too.
var untagged = map[string][]string{testkit.Release: {
	"features/commits-and-crashes/a-slow-handler.feature:43",
	"features/commits-and-crashes/a-slow-handler.feature:61",
}}

func (p program) results(t *testing.T, name string) (run *model.Result) {
	require.NoError(t, json.Unmarshal(p.read(t, name), &run))
	return run
}

// scenarios reads the selected scenarios of a results file, by their file, line and name.
func (p program) scenarios(t *testing.T, name string) map[string]*model.Scenario {
	found := map[string]*model.Scenario{}
	for _, claim := range p.results(t, name).Claims {
		for _, s := range claim.Scenarios {
			if s.Selected() {
				found[fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Name)] = s
			}
		}
	}
	return found
}

// TestItsScenariosPass hides the JDK, and so leaves out the scenarios that need a client's JVM. Those that need a
// real Kafka then run on one. With VERIFY_DOCS_COMPAT=all, every scenario does. Features with marks are
// upgraded first.
func TestItsScenariosPass(t *testing.T) { forEachRelease(t, itsScenariosPass) }

func itsScenariosPass(t *testing.T, commit string) {
	_, current := programs(t, commit)
	var origins map[string]string
	if commit == testkit.Release {
		origins = current.upgrade(t)
	}
	// The lists above name a scenario by its place in the release.
	placeOf := func(key string, s *model.Scenario) string {
		return cmp.Or(origins[key], fmt.Sprintf("%s:%d", s.File, s.Line))
	}
	quick, kafka := current, "local"
	if os.Getenv("VERIFY_DOCS_COMPAT") != "all" {
		quick.env, kafka = []string{"JAVA_HOME=" + t.TempDir()}, "embedded"
	}
	quick.run(t, "--kafka", kafka, "--json", "most.json")
	scenarios := current.scenarios(t, "most.json")
	var onKafka []string
	for key, s := range scenarios {
		if s.Status == model.NotRun && strings.Contains(s.Reason, "needs a real Kafka") ||
			slices.Contains(untagged[commit], placeOf(key, s)) {
			onKafka = append(onKafka, fmt.Sprintf("%s:%d", s.File, s.Line))
		}
	}
	if len(onKafka) > 0 {
		current.run(t, append([]string{"--kafka", "local", "--json", "real.json"}, onKafka...)...)
		maps.Copy(scenarios, current.scenarios(t, "real.json"))
	}
	require.Equal(t, sizes[commit].all, len(scenarios))

	var judged int
	var lacking []string
	var places []string
	for key, s := range scenarios {
		place := placeOf(key, s)
		places = append(places, place)
		switch {
		case s.Status == model.NotRun && kafka == "embedded" && strings.Contains(s.Reason, "JDK"):
			continue
		case s.Status == model.NotRun && s.Remedy != "":
			lacking = append(lacking, place+": "+s.Reason+": "+s.Remedy)
		case corrected[commit][place] != "":
			assert.True(t, s.Failure != nil && s.Failure.Assertion, "%s is listed as corrected, but %s", place, s.Status)
		default:
			assert.Equal(t, model.Passed, s.Status, "%s: %s %+v", place, s.Reason, s.Failure)
		}
		judged++
	}
	assert.GreaterOrEqual(t, judged, sizes[commit].withoutJVM)
	for place := range corrected[commit] {
		assert.Contains(t, places, place)
	}
	if len(lacking) > 0 {
		testkit.Lacks(t, fmt.Sprintf("%d scenarios could not run, such as %s", len(lacking), lacking[0]))
	}
}
