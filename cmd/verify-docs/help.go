package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// helpWidth is the column at which the lists of --help wrap.
const helpWidth = 100

// notes are what a command's help says that cobra has no field for. docs/reference/commands.md says the same.
type notes struct {
	exits     exitCodes
	variables []variables
	// configured is true for a command that reads verify-docs.yaml.
	configured bool
}

// exitCodes says when a command exits with each code.
type exitCodes map[int]string

func (a *app) notesOf(cmd *cobra.Command) *notes {
	if a.notes == nil {
		a.notes = map[*cobra.Command]*notes{}
	}
	if a.notes[cmd] == nil {
		a.notes[cmd] = &notes{}
	}
	return a.notes[cmd]
}

// describe gives a command its exit codes, and the variables that it reads. Any command can be called wrongly.
func (a *app) describe(cmd *cobra.Command, exits exitCodes, read ...variables) {
	n := a.notesOf(cmd)
	n.exits, n.variables = exitCodes{model.ExitUsage: "the call is wrong"}, read
	maps.Copy(n.exits, exits)
}

// entry is a line of a list in the help.
type entry struct{ name, meaning string }

func (e exitCodes) entries() []entry {
	return lists.Map(slices.Sorted(maps.Keys(e)), func(code int) entry { return entry{strconv.Itoa(code), e[code]} })
}

// settableFlags says which of a command's flags verify-docs.yaml can set, or nothing if it can set none.
func (a *app) settableFlags(cmd *cobra.Command) string {
	if !a.notesOf(cmd).configured {
		return ""
	}
	which, inFile := "these flags", settable()
	others := lists.Filter(ownFlags(cmd), func(f *pflag.Flag) bool { return !slices.Contains(inFile, f.Name) })
	if len(others) > 0 {
		which += ", except " + strings.Join(lists.Map(others, func(f *pflag.Flag) string { return "--" + f.Name }), " and ")
	}
	return fmt.Sprintf("A %s in the working directory can set %s. The command line wins.", settings.Name, which)
}

// ownFlags leaves out --help and --version, which cobra adds.
func ownFlags(cmd *cobra.Command) (all []*pflag.Flag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[cobra.FlagSetByCobraAnnotation] == nil {
			all = append(all, flag)
		}
	})
	return all
}

// extendHelp wraps the flags of every command's help, and puts the command's notes after them.
func (a *app) extendHelp(root *cobra.Command) {
	cobra.AddTemplateFunc("notes", a.notesText)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "{{.LocalFlags.FlagUsages | trimTrailingWhitespaces}}",
		fmt.Sprintf("{{.LocalFlags.FlagUsagesWrapped %d | trimTrailingWhitespaces}}{{notes .}}", helpWidth), 1))
}

func (a *app) notesText(cmd *cobra.Command) (text string) {
	if sentence := a.settableFlags(cmd); sentence != "" {
		text = "\n\n" + wordwrap.WrapString(sentence, helpWidth)
	}
	n := a.notesOf(cmd)
	read := slices.Concat(lists.Map(n.variables, func(v variables) []entry { return v.all })...)
	return text + helpList("Environment", read) + helpList("Exit codes", n.exits.entries())
}

// helpList puts the meanings in a column. A name that is too long for that has its meaning on the next line.
func helpList(title string, entries []entry) string {
	const widest = 24
	if len(entries) == 0 {
		return ""
	}
	width := min(widest, slices.Max(lists.Map(entries, func(e entry) int { return len(e.name) })))
	text, indent := "\n\n"+title+":", "\n"+strings.Repeat(" ", width+5)
	for _, e := range entries {
		if len(e.name) > width {
			text += "\n  " + e.name + indent
		} else {
			text += fmt.Sprintf("\n  %-*s   ", width, e.name)
		}
		text += strings.ReplaceAll(wordwrap.WrapString(e.meaning, uint(helpWidth-len(indent))), "\n", indent)
	}
	return text
}
