//go:build container

package main

// The scripts in testdata/container have these commands too:
//
//	image [SCRIPT]
//		Gives $VERIFY_DOCS_TEST_IMAGE a name that nothing else uses, $IMAGE, which tells the script's containers
//		from all others. A shell script first changes a copy of the image, as root.
//	container
//		Waits until there is a container of that image, requires that there is just one, and sets $CONTAINER.
//	no-container
//		Requires that there is none, running or stopped.
//	container-goes
//		Waits until there is none.

import (
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
)

func init() {
	commands["image"] = verb{run: cmdImage}
	commands["container"] = verb{run: cmdContainer}
	commands["no-container"] = verb{run: cmdNoContainer}
	commands["container-goes"] = verb{run: cmdContainerGoes}
}

func TestContainer(t *testing.T) {
	if os.Getenv("VERIFY_DOCS_TEST_IMAGE") == "" {
		testkit.Lacks(t, "VERIFY_DOCS_TEST_IMAGE is not set: make test-container")
	}
	files, err := filepath.Glob("testdata/container/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	runScripts(t, files)
}

func docker(t *testing.T, args ...string) string {
	// Not t.Context, which has ended by the time of a clean-up.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "docker", args...).CombinedOutput()
	require.NoError(t, err, "docker %s: %s", strings.Join(args, " "), out)
	return string(out)
}

func containers(ts *testscript.TestScript) (ids []string) {
	for line := range strings.Lines(docker(state(ts).t, "ps", "--all", "--format", "{{.ID}} {{.Image}}")) {
		if id, image, _ := strings.Cut(strings.TrimSpace(line), " "); image == ts.Getenv("IMAGE") {
			ids = append(ids, id)
		}
	}
	return ids
}

func cmdImage(ts *testscript.TestScript, script []string) {
	t, tag, base := state(ts).t, rand.Text(), os.Getenv("VERIFY_DOCS_TEST_IMAGE")
	image := "verify-docs-test/kafka:" + tag
	if len(script) == 0 {
		docker(t, "tag", base, image)
	} else {
		defer docker(t, "rm", "--force", "--volumes", tag)
		docker(t, "run", "--name", tag, "--network", "none", "--user", "0", "--entrypoint", "sh", base, "-c", script[0])
		docker(t, "commit", tag, image)
	}
	ts.Setenv("IMAGE", image)
	t.Cleanup(func() {
		for _, id := range containers(ts) {
			docker(t, "rm", "--force", "--volumes", id)
		}
		docker(t, "rmi", image)
	})
}

func cmdContainer(ts *testscript.TestScript, _ []string) {
	var ids []string
	await(ts, "a container", func() bool {
		ids = containers(ts)
		return len(ids) > 0
	})
	if len(ids) > 1 {
		ts.Fatalf("there are %d containers", len(ids))
	}
	ts.Setenv("CONTAINER", ids[0])
}

func cmdNoContainer(ts *testscript.TestScript, _ []string) {
	if ids := containers(ts); len(ids) > 0 {
		ts.Fatalf("containers are left: %v", ids)
	}
}

func cmdContainerGoes(ts *testscript.TestScript, _ []string) {
	for deadline := time.Now().Add(promptly); len(containers(ts)) > 0 && time.Now().Before(deadline); {
		time.Sleep(poll)
	}
	cmdNoContainer(ts, nil)
}
