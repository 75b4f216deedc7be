package main

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/source"
)

// configured makes commands read verify-docs.yaml before they run. It gives them back.
func (a *app) configured(commands ...*cobra.Command) []*cobra.Command {
	for _, cmd := range commands {
		a.notesOf(cmd).configured = true
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			file, err := readSettings(source.Tree{FS: os.DirFS("."), Dir: "."})
			if err == nil {
				err = a.configure(cmd.Flags(), file)
			}
			if err != nil {
				return err
			}
			a.Given = given(cmd, file)
			return placed(run(cmd, args), cmd.Flags(), file)
		}
	}
	return commands
}

func (a *app) configure(flags *pflag.FlagSet, file settings.File) error {
	if os.Getenv("VERIFY_DOCS_ACTION") != "" { // the GitHub action's own defaults, which the file may replace
		a.Docs, a.Features = cmp.Or(a.Docs, "docs"), cmp.Or(a.Features, "features")
		if !flags.Changed("kafka") {
			a.Run.Env.Kafka = "local"
		}
	}
	coverNewGiven := a.CoverNew
	if err := setFlags(flags, file); err != nil {
		return err
	}
	a.CoverNew = a.CoverNew && (coverNewGiven || a.Since != "") // the file's waits for a --since
	return a.Configure(file)
}

// placed adds, to an error that speaks of a flag which the user did not type, the line of the file that sets it.
func placed(err error, flags *pflag.FlagSet, file settings.File) error {
	for _, entry := range file.Flags {
		name := entry.Key.Text
		if err != nil && flags.Lookup(name) != nil && !flags.Changed(name) && strings.Contains(err.Error(), "--"+name) {
			err = errors.Join(err, entry.Key.Errorf("--%s is set here", name))
		}
	}
	return err
}

// settable lists the flags of the main command that verify-docs.yaml can set.
func settable() (names []string) {
	new(app).verifyCommand().Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "watch" && flag.Name != "list" {
			names = append(names, flag.Name)
		}
	})
	return names
}

func readSettings(dir source.Tree) (settings.File, error) {
	file, err := settings.Read(dir, settable())
	// Each value is tried here, so that every command refuses the same files.
	return file, errors.Join(err, setFlags(new(app).verifyCommand().Flags(), file))
}

// setFlags gives a command the file's value for each flag that it has, and that its command line left out.
func setFlags(flags *pflag.FlagSet, file settings.File) (err error) {
	for _, entry := range file.Flags {
		flag := flags.Lookup(entry.Key.Text)
		if flag == nil || flag.Changed {
			continue
		}
		if _, takesList := flag.Value.(pflag.SliceValue); !takesList && len(entry.Values) != 1 {
			err = errors.Join(err, entry.Key.Errorf("%s takes one value", flag.Name))
			continue
		}
		for _, value := range entry.Values {
			if flag.Value.Set(value.Text) != nil {
				err = errors.Join(err, value.Errorf("%s takes %s, not %q", flag.Name, kinds[flag.Value.Type()], value.Text))
			}
		}
	}
	return err
}

// kinds describes the values of each type of flag that can refuse one.
var kinds = map[string]string{
	"bool": "true or false", "int": "a whole number", "uint64": "a whole number", "float64": "a number",
	"duration": "a duration, such as 90s", "stringSlice": "names",
}
