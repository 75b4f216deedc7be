package command

import (
	"errors"
	"os"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/testenv"
)

// Configure makes the repository's own product known to a command, before it runs.
func (c *Call) Configure(file settings.File) (err error) {
	c.settings, c.Run.Env.PassEnv = file, settings.Texts(file.PassEnv)
	c.Run.Env.DriverTimeout = c.Run.StepTimeout
	c.Run.Env.Root, err = os.Getwd()
	for _, entry := range file.Clients {
		name := entry.Key
		own := testenv.OwnClient{Name: name.Text, Command: settings.Texts(entry.Values), File: settings.Name, Line: name.Line}
		if refusal := testenv.AddClient(own); refusal != nil {
			err = errors.Join(err, name.Errorf("%w", refusal))
		}
	}
	return err
}
