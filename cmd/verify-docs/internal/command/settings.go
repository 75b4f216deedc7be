package command

import (
	"os"

	"verifydocs/cmd/verify-docs/internal/settings"
)

// Configure makes the repository's own product known to a command, before it runs.
func (c *Call) Configure(file settings.File) (err error) {
	c.settings, c.Run.Env.PassEnv = file, settings.Texts(file.PassEnv)
	c.Run.Env.Root, err = os.Getwd()
	return err
}
