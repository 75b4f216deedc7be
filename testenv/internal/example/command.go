package example

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"verifydocs/testenv/internal/proc"
)

// launch is an example in its scratch directory, where its code has been saved.
type launch struct {
	Example
	Session
	home  string
	notes notes
}

// command is what runs the example, with an environment that has none of the caller's secrets.
func (l launch) command(ctx context.Context) (*exec.Cmd, error) {
	if err := l.write(l.File(), l.Code); err != nil {
		return nil, err
	}
	cmd, err := l.language().command(ctx, l)
	if err != nil {
		return nil, err
	}
	env := proc.Environ("HOME="+l.home, "TMPDIR="+l.home, "TZ=UTC", "VERIFY_DOCS_NOTES="+l.notes.file())
	env = append(env, plainOutput...)
	if l.CAFile != "" {
		for _, name := range []string{"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"} {
			env = append(env, name+"="+l.CAFile)
		}
	}
	cmd.Args, cmd.Dir, cmd.Env = append(cmd.Args, l.Args...), l.home, append(env, cmd.Env...)
	return cmd, nil
}

func (l launch) write(name, text string) error {
	return os.WriteFile(filepath.Join(l.home, name), []byte(text), 0o600)
}
