package compat_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit"
	"verifydocs/steps"
)

var (
	listedCommands = regexp.MustCompile(`(?m)^Available Commands:\n((?:  .*\n)+)`)
	listedFlag     = regexp.MustCompile(`(?m)^ +(-\w, )?(--[\w-]+)( \S+)?  `)
)

// surface lists a command's flags, and the commands under it with theirs, as its help gives them.
func (p program) surface(t *testing.T, command ...string) []string {
	help, name := p.exits(t, 0, append(slices.Clone(command), "--help")...), strings.Join(command, " ")
	found := []string{name}
	for _, flag := range listedFlag.FindAllStringSubmatch(help, -1) {
		short, long, value := flag[1], flag[2], flag[3]
		if value != "" {
			value = " VALUE"
		}
		found = append(found, name+" "+long+value)
		if short != "" {
			found = append(found, name+" "+short+long)
		}
	}
	if list := listedCommands.FindStringSubmatch(help); list != nil {
		for line := range strings.Lines(list[1]) {
			found = append(found, p.surface(t, append(slices.Clone(command), strings.Fields(line)[0])...)...)
		}
	}
	return found
}

func TestItsCommandsAndFlagsExist(t *testing.T) {
	released, current := programs(t, testkit.Release)
	want, got := released.surface(t), current.surface(t)
	require.Subset(t, want, []string{"check --uncovered", "sandbox --port VALUE", " -v, --version", "completion zsh"})
	gone := slices.DeleteFunc(want, func(item string) bool { return slices.Contains(got, item) })
	assert.Empty(t, gone, "these are gone")
}

// TestItsPhrasesExist draws steps from each of the release's patterns, so that it tries their optional words too.
func TestItsPhrasesExist(t *testing.T) {
	out := runInside(t, "patterns")
	patterns := strings.Split(strings.TrimSpace(string(out)), "\n")
	require.Greater(t, len(patterns), 30)

	vocabulary := steps.Vocabulary().Phrases
	for _, pattern := range patterns {
		texts := rapid.StringMatching(pattern)
		for i := range 200 {
			text, matches := texts.Example(i), 0
			for _, phrase := range vocabulary {
				if phrase.Pattern.MatchString(text) {
					matches++
				}
			}
			if !assert.NotZero(t, matches, "no phrase matches %q, as %s did", text, pattern) {
				break
			}
		}
	}
}
