package steps_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/steps"
	"verifydocs/testenv"
)

const acmeDriver = `echo '{"event": "ready", "protocol": 1, "version": "1.0", "can": ["defaults"]}'
id=0
while read -r _; do
	id=$((id + 1))
	printf '{"event": "reply", "id": %s, "defaults": {"licence": "%s"}}\n' $id "${ACME_EDITION:+set}"
done
`

// An own client belongs to the whole process, so the test runs in a copy of its binary.
func TestAStockSuiteTakesAnOwnClient(t *testing.T) {
	t.Parallel()
	if os.Getenv("ACME_EDITION") == "" {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "ACME_EDITION=community")
		printed, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", printed)
		assert.Contains(t, string(printed), "--- PASS: "+t.Name())
		return
	}
	steps.Vocabulary() // an earlier suite may have built it
	for range 2 {
		require.NoError(t, testenv.AddClient(testenv.OwnClient{Name: "Acme", Command: []string{"sh", "driver.sh"}}))
	}
	const feature = "Feature: F\nScenario: S\nThen the Acme consumer has these defaults:\n| licence | set |\n"
	dir := writeFiles(t, map[string]string{
		"driver.sh": acmeDriver, "true.feature": feature, "false.feature": strings.Replace(feature, "set", "unset", 1),
	})
	env := testenv.New(testenv.Options{Kafka: "embedded", Root: dir, PassEnv: []string{"ACME_EDITION"}})
	defer env.Close()
	status, printed := runSuite(env, godog.Options{Paths: []string{filepath.Join(dir, "true.feature")}})
	assert.Zero(t, status, printed)
	status, printed = runSuite(env, godog.Options{Paths: []string{filepath.Join(dir, "false.feature")}})
	assert.NotZero(t, status)
	assert.Contains(t, printed, "expected licence: unset, observed licence: set")
}
