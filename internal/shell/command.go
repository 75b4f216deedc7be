// Package shell builds the commands that messages advise, so that each works when it is pasted.
//
// The code that finds a fault knows only what to run, and says so with a [Command]. The code that prints it knows how
// the user called verify-docs, and completes the command with that [Call]. A command always ends its line.
package shell

import (
	"maps"
	"slices"
	"strings"
)

// Program is the name of our command, where it is installed.
const Program = "verify-docs"

// Command is a call of verify-docs that still lacks the user's flags, or else a finished line.
type Command struct {
	// Verb is the subcommand. Again stands for the user's own, with all its arguments.
	Verb  string
	Again bool
	// Flag is the name of a flag to set. Value is empty if it takes none.
	Flag, Value string
	Arg         string

	line string
}

// Again is the user's own command, with one flag set.
func Again(flag, value string) Command { return Command{Again: true, Flag: flag, Value: value} }

// Words is a finished command, most often of another program.
func Words(words ...string) Command { return Line(Quote(words...)) }

// Line is a finished command whose words are already quoted.
func Line(line string) Command { return Command{line: line} }

// IsZero reports whether there is no command.
func (c Command) IsZero() bool { return c == Command{} }

// Finished reports whether there is nothing to add to the command.
func (c Command) Finished() bool { return c.line != "" || c.IsZero() }

// String gives the line. Until it is finished, that is the line for a user who passes no flags.
func (c Command) String() string {
	if c.Finished() {
		return c.line
	}
	call := Call{Verb: c.Verb}
	if c.Flag != "" {
		call = call.With(c.Flag, Flag(c.Flag, c.Value))
	}
	if c.Arg != "" {
		call.Args = Quote(Path(c.Arg))
	}
	return call.By(Program).line
}

// MarshalText stores the command as its line.
func (c Command) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a finished command.
func (c *Command) UnmarshalText(line []byte) error {
	*c = Line(string(line))
	return nil
}

// To gives the sentence that advises the command for a purpose, such as "to follow the page".
func (c Command) To(purpose string) Advice { return Advice{Before: purpose + ", run: ", Command: c} }

// In finds the command at the end of a line of a text. If it is not there, all the text is Before.
func (c Command) In(text string) Advice {
	if at := strings.Index(text+"\n", c.String()+"\n"); at >= 0 && !c.IsZero() {
		return Advice{text[:at], c, text[at+len(c.String()):]}
	}
	return Advice{Before: text}
}

// Advice is a text with a command in it.
type Advice struct {
	Before  string
	Command Command
	After   string
}

func (a Advice) String() string { return a.Before + a.Command.String() + a.After }

// Call is the arguments of verify-docs, each quoted for a shell.
type Call struct {
	Verb string `json:"verb,omitempty"`
	// Flags has, by its name, each flag with its values.
	Flags map[string]string `json:"flags,omitempty"`
	Args  string            `json:"args,omitempty"`

	first string // the flag that is written before the others
}

// Flag quotes a flag and its value, which is empty if it takes none.
func Flag(name, value string) string {
	if value == "" {
		return "--" + name
	}
	return Quote("--"+name, value)
}

// With gives the call with other words for a flag.
func (c Call) With(name, words string) Call {
	flags := map[string]string{}
	maps.Copy(flags, c.Flags)
	flags[name], c.Flags = words, flags
	return c
}

// Leading is With for the flag that the advice is about, which is written first.
func (c Call) Leading(name, words string) Call {
	c.first = name
	return c.With(name, words)
}

// Only gives the call with none but these flags.
func (c Call) Only(names ...string) Call {
	return c.without(func(name string) bool { return !slices.Contains(names, name) })
}

// Without gives the call with none of these flags.
func (c Call) Without(names ...string) Call {
	return c.without(func(name string) bool { return slices.Contains(names, name) })
}

func (c Call) without(drops func(name string) bool) Call {
	c.Flags = maps.Clone(c.Flags)
	maps.DeleteFunc(c.Flags, func(name, _ string) bool { return drops(name) })
	return c
}

// By gives the finished command for a program, whose name is already quoted.
func (c Call) By(program string) Command {
	words := []string{program, c.Verb, c.Flags[c.first]}
	for _, name := range slices.Sorted(maps.Keys(c.Without(c.first).Flags)) {
		words = append(words, c.Flags[name])
	}
	return Line(strings.Join(slices.DeleteFunc(append(words, c.Args), func(word string) bool { return word == "" }), " "))
}
