package command

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// slowPanic holds up the report of a panic, which gives a caller that wrongly went on the time to exit with 0.
type slowPanic struct{}

func (slowPanic) Error() string {
	<-time.After(200 * time.Millisecond)
	return "the command broke"
}

func TestACommandThatPanicsNeverExitsWithZero(t *testing.T) {
	if os.Getenv("VERIFY_DOCS_TEST_PANIC") != "" {
		code, _ := (&Call{}).UntilInterrupted(t.Context(), func() (int, error) { panic(slowPanic{}) })
		os.Exit(code)
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	cmd.Env = append(os.Environ(), "VERIFY_DOCS_TEST_PANIC=1")
	printed, err := cmd.CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(printed), "the command broke")
}
