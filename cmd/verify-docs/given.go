package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"verifydocs/cmd/verify-docs/internal/command"
	"verifydocs/cmd/verify-docs/internal/settings"
)

// given lists what another call, from the same directory, must repeat to mean the same. That is each flag whose value
// is neither the default nor that of verify-docs.yaml.
func given(cmd *cobra.Command, file settings.File) command.Given {
	g := command.Given{Flags: map[string][]string{}}
	if cmd.HasParent() {
		g.Verb = cmd.Name()
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		name, value := "--"+flag.Name, flag.Value.String()
		isDefault := value == flag.DefValue || value == flag.Name && (value == "docs" || value == "features")
		if inFile := file.Flag(flag.Name) != nil; inFile && !flag.Changed || !inFile && isDefault {
			return
		}
		switch list, isList := flag.Value.(pflag.SliceValue); {
		case isList:
			g.Flags[flag.Name] = []string{name, strings.Join(list.GetSlice(), ",")}
		case flag.NoOptDefVal == "":
			g.Flags[flag.Name] = []string{name, value}
		case flag.NoOptDefVal == value:
			g.Flags[flag.Name] = []string{name}
		default:
			g.Flags[flag.Name] = []string{name + "=" + value}
		}
	})
	return g
}
