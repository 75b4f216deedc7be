package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/blame"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/secret"
	"verifydocs/internal/shell"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

// Given is the subcommand that the user called, and the words of each flag that another call must repeat.
type Given struct {
	Verb  string
	Flags map[string][]string
}

var (
	sourceFlags = []string{"docs", "features"}
	outputFlags = []string{"json", "junit", "site"}
	brokerFlags = []string{"kafka", "kafka-image", "trust-docs", "step-timeout"}
	// carried has, for each subcommand that we advise, the user's flags that it needs to mean the same.
	carried = map[string][]string{
		"":            slices.Concat(sourceFlags, brokerFlags, []string{"with", "live", "client", "isolate", "strict"}),
		"accept":      slices.Concat(sourceFlags, []string{"strict"}),
		"check":       slices.Concat(sourceFlags, []string{"strict"}),
		"conformance": brokerFlags,
		"draft":       sourceFlags,
		"steps":       sourceFlags,
		"upgrade":     sourceFlags,
	}
)

// own gives the user's call. It has the exact releases that --with chose, and no output that only this machine has.
func (c *Call) own() shell.Call {
	call := shell.Call{Verb: c.Given.Verb, Args: c.quote(lists.Map(c.Filter.Paths, relative)...)}
	for name, words := range c.Given.Flags {
		if !slices.Contains(outputFlags, name) || filepath.IsLocal(words[1]) {
			call = call.With(name, c.quote(words...))
		}
	}
	if len(c.Run.Env.With) > 0 {
		call = call.With("with", withFlags(c.Run.Env.With))
	}
	return call
}

// relative gives a path from the working directory, which results can hold, and which another checkout has too.
func relative(path string) string {
	here, err := os.Getwd()
	if name, under := source.Under(here, path); err == nil && under {
		return shell.Path(name)
	}
	// The way up is that of the real directories. The last name may end in a line or a section.
	here, errHere := source.RealPath(".")
	dir, errDir := source.RealPath(filepath.Dir(path))
	if way, err := filepath.Rel(here, dir); filepath.IsAbs(path) && errors.Join(errHere, errDir, err) == nil {
		path = filepath.Join(way, filepath.Base(path))
	}
	return shell.Path(path)
}

func withFlags(choices []testenv.Choice) string {
	return strings.Join(lists.Map(choices, func(c testenv.Choice) string { return shell.Flag("with", c.String()) }), " ")
}

// quote is shell.Quote, but names the variable in place of a value of pass-env, which must not be printed.
func (c *Call) quote(words ...string) string {
	return strings.Join(lists.Map(words, func(word string) string {
		for _, name := range c.Run.Env.PassEnv {
			value := os.Getenv(name)
			if before, after, found := strings.Cut(word, value); found && secret.Hide(value) != value {
				return c.quotePart(before) + `"$` + name + `"` + c.quotePart(after)
			}
		}
		return shell.Quote(word)
	}), " ")
}

func (c *Call) quotePart(part string) string {
	if part == "" {
		return ""
	}
	return c.quote(part)
}

// complete adds to a command what it needs of a call.
func (c *Call) complete(command shell.Command, call shell.Call) shell.Call {
	if !command.Again {
		call = call.Only(carried[command.Verb]...)
		call.Verb, call.Args = command.Verb, c.quotePart(shell.Path(command.Arg))
	}
	switch name, _, _ := strings.Cut(command.Value, "="); {
	case command.Flag == "with":
		others := lists.Filter(c.Run.Env.With, func(choice testenv.Choice) bool { return !slices.Contains(choice.Names, name) })
		call = call.Leading("with", strings.TrimSpace(shell.Flag("with", command.Value)+" "+withFlags(others)))
		if name == "kafka" { // Only a local broker can be of a chosen release.
			call = call.With("kafka", shell.Flag("kafka", "local"))
		}
	case command.Flag != "":
		call = call.Leading(command.Flag, shell.Flag(command.Flag, command.Value))
	}
	return call
}

// line gives a command as the user can paste it.
func (c *Call) line(command shell.Command) shell.Command {
	if command.Finished() {
		return command
	}
	return c.complete(command, c.own()).By(c.typedProgram())
}

// remedy gives that of something which could not run, as the user can paste it.
func (c *Call) remedy(why *blame.Unavailable) string {
	advice := why.Command.In(why.Remedy)
	advice.Command = c.line(advice.Command)
	return advice.String()
}

// rerun gives the command that runs one scenario again, on the same project, broker and versions.
func (c *Call) rerun(place string) string {
	call := c.complete(shell.Command{Arg: place}, c.own())
	for _, filter := range []string{"shard", "since", "tags"} {
		if c.settings.Flag(filter) != nil { // It might leave the scenario out.
			call = call.With(filter, "--"+filter+"=")
		}
	}
	return call.By(c.storedProgram()).String()
}

// checkOfRun gives the command that lists the problems of this run, and starts nothing.
func (c *Call) checkOfRun() shell.Command {
	flags := c.own().Only(slices.Concat(carried["check"], []string{"since", "cover-new"})...).Flags
	return shell.Call{Verb: "check", Flags: flags}.By(c.typedProgram())
}

// typedProgram names the binary as the user called it.
func (c *Call) typedProgram() string { return c.quote(cmp.Or(c.Program, shell.Program)) }

// storedProgram names the binary for results that others will read. It has a path only if that is in the repository.
func (c *Call) storedProgram() string {
	if filepath.IsLocal(c.Program) {
		return c.typedProgram()
	}
	return shell.Program
}

// storedCall gives what report needs of the user's call: all of a shard's, and otherwise only its directories.
func (c *Call) storedCall() *shell.Call {
	call := c.own().Without(outputFlags...)
	if c.shard == nil {
		call = shell.Call{Flags: call.Only(sourceFlags...).Flags}
	}
	if c.shard == nil && len(call.Flags) == 0 {
		return nil
	}
	return &call
}

// completeAll finishes the commands of a result, for the program that stored results name.
func (c *Call) completeAll(result *model.Result) {
	call := c.own()
	if c.Given.Verb == "report" { // It takes no --docs, so the results must say where the pages were.
		call = *cmp.Or(result.Call, &shell.Call{})
	} else {
		result.Call = c.storedCall()
	}
	result.ChangeCommands(func(command shell.Command) shell.Command {
		if command.Finished() {
			return command
		}
		return c.complete(command, call).By(c.storedProgram())
	})
}

// renamed gives the function that puts another name for the program into finished commands.
func renamed(from, to string) func(shell.Command) shell.Command {
	return func(command shell.Command) shell.Command {
		if rest, found := strings.CutPrefix(command.String()+" ", from+" "); found {
			return shell.Line(strings.TrimSuffix(to+" "+rest, " "))
		}
		return command
	}
}

// adopt makes the commands of stored results call this binary, which their run may have had under another name.
func (c *Call) adopt(command shell.Command) shell.Command {
	program, _, _ := strings.Cut(command.String(), " ")
	if filepath.Base(program) != shell.Program || !filepath.IsLocal(program) {
		return command
	}
	return renamed(program, c.storedProgram())(command)
}

// adviseShards gives each gap the commands that run its missing shards, and the last one that which merges them in.
func (c *Call) adviseShards(result *model.Result, files []string) {
	var last *model.Gap
	for i, gap := range result.Gaps {
		for _, shard := range gap.Missing {
			if gap.Call == nil {
				continue
			}
			set := strings.ReplaceAll(strings.TrimRight(" "+gap.With, " "), " ", "-")
			file := fmt.Sprintf("shard-%d-of-%d%s.json", shard.Index, shard.Of, set)
			for n := 2; slices.Contains(files, file); n++ { // Shards with other filters may lack the same number.
				file = fmt.Sprintf("shard-%d-of-%d%s-%d.json", shard.Index, shard.Of, set, n)
			}
			call := gap.Call.Leading("shard", shell.Flag("shard", shard.String())).With("json", shell.Flag("json", file))
			last, files = &result.Gaps[i], append(slices.Clip(files), file)
			last.Advice = append(last.Advice, call.By(c.storedProgram()).To("for shard "+shard.String()))
		}
	}
	if last == nil {
		return
	}
	then := shell.Advice{Before: "then give report those results too"}
	if !slices.ContainsFunc(files, func(file string) bool { return !filepath.IsLocal(file) }) {
		call := c.own()
		call.Args = c.quote(lists.Map(files, shell.Path)...)
		then = call.By(c.storedProgram()).To("then, to merge them")
	}
	last.Advice = append(last.Advice, then)
}

// pasteable gives problems whose commands are as the user can paste them.
func (c *Call) pasteable(problems []model.Problem) []model.Problem {
	result := model.Result{Problems: slices.Clone(problems)}
	result.ChangeCommands(c.line)
	return result.Problems
}

// printProblems is for the commands that have no result to finish.
func (c *Call) printProblems(w io.Writer, problems []model.Problem) {
	report.Problems(w, c.pasteable(problems))
}
