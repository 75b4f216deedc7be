package proc

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFamilyIsOnlyWhatItsSupervisorStarted(t *testing.T) {
	const supervisor, guard = 10, 11
	var pids []int
	for _, m := range familyOf(supervisor, guard, []member{
		{pid: 1}, {pid: 5, parent: 1, session: 5}, {pid: 6, parent: 5, session: 5},
		{pid: supervisor, parent: 5, session: supervisor}, {pid: guard, parent: supervisor, session: supervisor},
		{pid: 20, parent: supervisor, session: 20}, {pid: 21, parent: 20, session: 21},
		// These three are orphans, as macOS has them.
		{pid: 22, parent: 1, session: supervisor}, {pid: 23, parent: 1, session: 23, marked: true},
		{pid: 30, parent: 1, session: 30},
	}) {
		pids = append(pids, m.pid)
	}
	assert.ElementsMatch(t, []int{20, 21, 22, 23}, pids)
}

func TestAPidThatIsUsedAgainIsNotSignalled(t *testing.T) {
	other := exec.Command("sleep", "120")
	require.NoError(t, other.Start())
	earlier, exists := inspect(other.Process.Pid)
	require.True(t, exists)
	earlier.started--
	signalEach([]member{earlier}, syscall.SIGKILL)
	require.NoError(t, other.Process.Signal(syscall.SIGTERM))
	assert.EqualError(t, other.Wait(), "signal: terminated")
}

func TestASupervisorTellsHowItsProgramEnded(t *testing.T) {
	for script, want := range map[string]string{"exit 3": "exit status 3", "kill -s KILL 0": "signal: killed"} {
		p, err := Supervise("it", exec.Command("sh", "-c", script), 0)
		require.NoError(t, err)
		require.NoError(t, p.Await(t.Context()))
		assert.Equal(t, want, p.State())
		assert.False(t, p.Signalled())
	}
	_, err := Supervise("it", exec.Command("/no/such"), 0)
	assert.EqualError(t, err, "start it: /no/such: no such file or directory")
}

// This stands for a package of a user's test binary that is initialised before ours, prints, and needs its settings.
var _ = func() bool {
	if slices.Contains(os.Args, supervisorName) {
		fmt.Println("connecting")
		fmt.Fprintln(os.Stderr, "connected")
		if _, err := os.Stat("family_test.go"); err != nil || os.Getenv("HOME") == "" {
			os.Exit(1)
		}
	}
	return true
}()

func TestTheInitOfATestBinaryDoesNotReachASupervisedProgram(t *testing.T) {
	t.Setenv("HOME", "/secret")
	cmd := exec.Command("sh", "-c", `pwd -P; echo "home=$HOME" >&2`)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	cmd.Dir = dir
	p, err := Supervise("it", cmd, 0)
	require.NoError(t, err)
	require.NoError(t, p.Await(t.Context()))
	assert.Equal(t, dir+"\nhome=\n", p.Log.String())
}
