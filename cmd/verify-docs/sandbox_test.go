package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
	"verifydocs/testenv"
)

// sandboxWalkThrough reads the manual's walk-through: its shell blocks as one
// script, and its text blocks as that script's output. Blocks with a title are
// saved in dir.
func sandboxWalkThrough(t *testing.T, dir string) (script, output string) {
	page, err := os.ReadFile("../../docs/sandbox.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "\n## Walk-through\n")
	section, _, _ = strings.Cut(section, "\n## ")

	fence := regexp.MustCompile("(?ms)^```(\\w+)(?: title=\"(.+?)\")?\n(.*?)^```$")
	for _, block := range fence.FindAllStringSubmatch(section, -1) {
		switch language, title, body := block[1], block[2], block[3]; {
		case title != "":
			require.NoError(t, os.WriteFile(filepath.Join(dir, title), []byte(body), 0o600))
		case language == "sh":
			script += body
		default:
			output += body
		}
	}
	require.NotEmpty(t, script)
	require.NotEmpty(t, output)
	return script, output
}

func TestSandboxWalkThrough(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("curl")
	testkit.Need(t, err)
	env := testenv.New(testenv.Options{})
	defer env.Close()
	python, err := env.Python(t.Context())
	testkit.Need(t, err)

	bin, dir := t.TempDir(), t.TempDir()
	require.NoError(t, os.Symlink(testkit.Binary(t), filepath.Join(bin, "verify-docs")))
	script, want := sandboxWalkThrough(t, dir)

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	// The trap stops the sandbox if a command fails, and Cancel if one hangs.
	shell := exec.CommandContext(ctx, "sh", "-ec", `trap '[ $? = 0 ] || kill $SANDBOX' EXIT`+"\n"+script)
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	shell.Dir = dir
	shell.Env = append(os.Environ(), "PATH="+bin+":"+filepath.Dir(python)+":"+os.Getenv("PATH"), "no_proxy=127.0.0.1")
	var stderr strings.Builder
	shell.Stderr = &stderr

	got, err := shell.Output()
	require.NoError(t, err, "%s%s", got, &stderr)
	assert.Equal(t, want, string(got))
}
