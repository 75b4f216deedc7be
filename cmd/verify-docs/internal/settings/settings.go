// Package settings reads verify-docs.yaml, in which a repository names its own product and the flags that it always
// passes.
package settings

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Name is the file's name, in the working directory.
const Name = "verify-docs.yaml"

// File is what the file says. The zero value stands for a repository that has none.
type File struct {
	// DependsOn are the product's files and directories, as clean paths from the working directory.
	DependsOn []Value
	// PassEnv names the variables that reach examples and drivers.
	PassEnv []Value
	// Clients has an entry for each own client, whose values are the words of its driver's command.
	Clients []Entry
	// Flags has an entry for each flag, under its long name.
	Flags []Entry
}

// Value is a word of the file, and its line.
type Value struct {
	Text string
	Line int
}

// Errorf gives an error that names the file and the value's line.
func (v Value) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", Name, v.Line, fmt.Errorf(format, args...))
}

// Entry is a key with its value, or with each value of its list.
type Entry struct {
	Key    Value
	Values []Value
}

// Texts gives values without their lines.
func Texts(values []Value) (texts []string) {
	for _, v := range values {
		texts = append(texts, v.Text)
	}
	return texts
}

// Command gives the words that start an own client's driver.
func (f File) Command(client string) []string { return valuesOf(f.Clients, client) }

// Flag gives the file's values for a flag.
func (f File) Flag(name string) []string { return valuesOf(f.Flags, name) }

func valuesOf(entries []Entry, key string) []string {
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key.Text == key }); i >= 0 {
		return Texts(entries[i].Values)
	}
	return nil
}

// Equal reports whether two files say the same, on whatever lines.
func (f File) Equal(other File) bool {
	same := func(a, b []Value) bool { return slices.Equal(Texts(a), Texts(b)) }
	sameEntry := func(a, b Entry) bool { return a.Key.Text == b.Key.Text && same(a.Values, b.Values) }
	return same(f.DependsOn, other.DependsOn) && same(f.PassEnv, other.PassEnv) &&
		slices.EqualFunc(f.Clients, other.Clients, sameEntry) && slices.EqualFunc(f.Flags, other.Flags, sameEntry)
}

// harmless are the flags that cannot change which scenarios a full run starts, or how one of them ends.
var harmless = []string{"strict", "since", "cover-new", "todo", "min-coverage", "json", "junit", "site", "jobs"}

// RunFlags gives the flags that can change a verdict, as NAME=VALUE and sorted.
func (f File) RunFlags() (flags []string) {
	for _, entry := range f.Flags {
		if !slices.Contains(harmless, entry.Key.Text) {
			flags = append(flags, fmt.Sprintf("%s=%q", entry.Key.Text, Texts(entry.Values)))
		}
	}
	slices.Sort(flags)
	return flags
}

// CheckPaths refuses a path of depends-on that names nothing, since no change would ever be found there.
func (f File) CheckPaths() (err error) {
	for _, v := range f.DependsOn {
		if _, missing := os.Lstat(v.Text); missing == nil {
			continue
		}
		if matches, _ := doublestar.FilepathGlob(v.Text); len(matches) == 0 {
			err = errors.Join(err, v.Errorf("depends-on names %q, and there is no such file or directory", v.Text))
		}
	}
	return err
}
