package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"verifydocs/internal/lists"
	"verifydocs/steps"
)

const referencedAction = ".github/actions/verify-docs/action.yml"

// With -update, as go generate runs it, this writes the references.
func TestTheReferencesAreCurrent(t *testing.T) {
	for _, reference := range []struct{ name, source, text string }{
		{"steps.md", "the definitions in the package steps", steps.Reference()},
		{"commands.md", "the commands in cmd/verify-docs, which also give `--help`", commandsReference()},
		{"action.md", referencedAction, actionReference(t)},
	} {
		title, body, _ := strings.Cut(strings.TrimSpace(reference.text), "\n")
		want := fmt.Sprintf("%s\n\n*Generated from %s. Edit the source, and run `make docs`.*\n%s\n",
			title, reference.source, body)
		path := "../../docs/reference/" + reference.name
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "docs/reference/%s is stale: run make docs", reference.name)
	}
}

func commandsReference() string {
	a := new(app)
	root := a.commands(io.Discard)
	commands := append([]*cobra.Command{root}, lists.Filter(root.Commands(), (*cobra.Command).IsAvailableCommand)...)
	text := "# Commands\n\n" + markdownTable("Command", lists.Map(commands, func(cmd *cobra.Command) entry {
		return entry{sectionLink(cmd.CommandPath()), cmd.Short}
	}))
	for _, cmd := range commands {
		text += a.commandReference(cmd)
	}
	text += "## Environment\n\n"
	for _, group := range a.notesOf(root).variables {
		text += "### " + group.title + "\n\n" + markdownTable("Variable", lists.Map(group.all, func(e entry) entry {
			return entry{"`" + e.name + "`", e.meaning}
		}))
	}
	return text
}

func (a *app) commandReference(cmd *cobra.Command) string {
	usage := strings.TrimSuffix(cmd.UseLine(), " [flags]")
	text := fmt.Sprintf("## %s\n\n```sh\n%s\n```\n\n", cmd.CommandPath(), strings.ReplaceAll(cmd.Example[2:], "\n  ", "\n"))
	if usage != cmd.CommandPath() {
		text += "Usage: `" + usage + "`\n\n"
	}
	for paragraph := range strings.SplitSeq(strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short+".")), "\n\n") {
		if strings.HasPrefix(paragraph, "  ") {
			text += "```text\n" + paragraph + "\n```\n\n"
		} else {
			text += markdownProse(strings.ReplaceAll(paragraph, "\n", " ")) + "\n\n"
		}
	}
	var own []entry
	var shared []string
	for _, flag := range ownFlags(cmd) {
		if main := cmd.Root().Flags().Lookup(flag.Name); cmd.HasParent() && main != nil && main.Usage == flag.Usage {
			shared = append(shared, "`--"+flag.Name+"`")
		} else {
			own = append(own, flagEntry(flag))
		}
	}
	text += markdownTable("Flag", own)
	if shared != nil {
		text += "It shares these flags with [the main command](#verify-docs): " + strings.Join(shared, ", ") + ".\n\n"
	}
	if sentence := a.settableFlags(cmd); sentence != "" {
		text += markdownProse(sentence) + "\n\n"
	}
	n := a.notesOf(cmd)
	if n.variables != nil {
		links := lists.Map(n.variables, func(v variables) string { return sectionLink(v.title) })
		text += "Variables: " + strings.Join(links, ", ") + ".\n\n"
	}
	return text + markdownTable("Exit code", n.exits.entries())
}

func flagEntry(flag *pflag.Flag) entry {
	value, meaning := pflag.UnquoteUsage(flag)
	name := strings.TrimSpace("--" + flag.Name + " " + value)
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	if !slices.Contains([]string{"", "false", "0", "0s", "[]"}, flag.DefValue) {
		meaning += " (default " + flag.DefValue + ")"
	}
	return entry{"`" + name + "`", meaning}
}

func actionReference(t *testing.T) string {
	data, err := os.ReadFile("../../" + referencedAction)
	require.NoError(t, err)
	var action struct {
		Description string
		Inputs      yaml.Node // a map would lose their order
	}
	require.NoError(t, yaml.Unmarshal(data, &action))
	var inputs []entry
	for pair := range slices.Chunk(action.Inputs.Content, 2) {
		var input struct{ Description, Default string }
		require.NoError(t, pair[1].Decode(&input))
		require.NotEmpty(t, input.Description, pair[0].Value)
		if input.Default != "" {
			input.Description += " The default is `" + input.Default + "`."
		}
		inputs = append(inputs, entry{"`" + pair[0].Value + "`", input.Description})
	}
	return "# Inputs of the GitHub action\n\n" + action.Description + " [The page on CI](../ci.md) has a workflow. " +
		"An input that is named after [a flag](commands.md#verify-docs) passes that flag, and so wins over " +
		"`verify-docs.yaml`.\n\n" + markdownTable("Input", inputs)
}

func sectionLink(heading string) string {
	return fmt.Sprintf("[%s](#%s)", heading, strings.ToLower(strings.ReplaceAll(heading, " ", "-")))
}

func markdownTable(header string, entries []entry) string {
	if entries == nil {
		return ""
	}
	text := "| " + header + " | Meaning |\n|---|---|\n"
	for _, e := range entries {
		text += "| " + e.name + " | " + strings.ReplaceAll(markdownProse(e.meaning), "|", `\|`) + " |\n"
	}
	return text + "\n"
}

var codeInHelp = regexp.MustCompile(`\B--kafka (?:auto|container|local)|\B--?[a-zA-Z][a-z-]*|[A-Z]+_\*|\bverify-docs\.yaml\b`)

// markdownProse sets the flags and patterns of a help text as code, since Markdown might take them for punctuation.
func markdownProse(help string) string { return codeInHelp.ReplaceAllString(help, "`$0`") }

func TestEachCommandHasItsNotesInItsHelp(t *testing.T) {
	a := new(app)
	root := a.commands(io.Discard)
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Name() == "help" || cmd.Name() == "completion" {
			continue
		}
		cmd.InitDefaultHelpFlag()
		help := cmd.UsageString()
		assert.Regexp(t, "\nExit codes:\n  0 ", help, cmd.Name())
		assert.Equal(t, a.notesOf(cmd).configured, strings.Contains(help, "verify-docs.yaml in the working"), cmd.Name())
		for _, group := range a.notesOf(cmd).variables {
			assert.Contains(t, a.notesOf(root).variables, group, "the reference lists the main command's variables")
			for _, variable := range group.all {
				assert.Contains(t, help, "\n  "+variable.name, cmd.Name())
			}
		}
	}
}

// variableInCode finds a name that is read from the environment, or that looks like one of our own variables.
var variableInCode = regexp.MustCompile(`(?:[gG]etenv|LookupEnv)\("(\w+)"\)|"((?:KAFKA|DEKAF|DOCKER|VERIFY_DOCS)_\w+)"`)

func TestTheHelpListsEachVariableThatTheCodeReads(t *testing.T) {
	// The system, GitHub or our own action sets these, or we set them for a child.
	notTheUsers := []string{
		"HOME", "NETRC", "GODEBUG", "GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "VERIFY_DOCS_ACTION",
		"KAFKA_LISTENERS",
	}
	read := []string{"TESTCONTAINERS_HUB_IMAGE_NAME_PREFIX"} // testcontainers reads it
	repository := os.DirFS("../..")
	for _, dir := range []string{"cmd", "internal", "steps", "testenv"} {
		require.NoError(t, fs.WalkDir(repository, dir, func(path string, file fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case file.IsDir() && slices.Contains([]string{"testdata", "testkit", "bench"}, file.Name()):
				return fs.SkipDir
			case filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || path == "cmd/verify-docs/variables.go":
				return nil
			}
			code, err := fs.ReadFile(repository, path)
			for _, found := range variableInCode.FindAllStringSubmatch(string(code), -1) {
				if name := found[1] + found[2]; !slices.Contains(notTheUsers, name) && !slices.Contains(read, name) {
					read = append(read, name)
				}
			}
			return err
		}))
	}
	a := new(app)
	var listed []string
	for _, group := range a.notesOf(a.commands(io.Discard)).variables {
		listed = append(listed, lists.Map(group.all, func(e entry) string { return e.name })...)
	}
	assert.ElementsMatch(t, read, listed, "variables.go must list each variable that a user may set, and no other")
}
