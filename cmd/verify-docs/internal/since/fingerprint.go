package since

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A Fingerprint is a hash of all in the pages, the features and the settings that a scenario's verdict depends on.
// Words that no step gets are not in it: titles, quotes, names of files and line numbers.
type Fingerprint [sha256.Size]byte

// Fingerprints gives that of each scenario.
func (p Project) Fingerprints() map[*claims.Binding]Fingerprint { return p.fingerprints(p.AtFault()) }

// fingerprints takes the claims that are at fault, since their scenarios have no verdict until they are mended.
func (p Project) fingerprints(atFault map[*claims.Anchor]bool) map[*claims.Binding]Fingerprint {
	all, flags := map[*claims.Binding]Fingerprint{}, p.Settings.RunFlags()
	for _, c := range p.Anchors {
		keys := lists.Map(c.Bindings, p.scenarioKey)
		shared := fmt.Sprintf("%q %v %q %s", flags, atFault[c], c.Tag, blockKey(c.Code))
		if c.Tag == model.KnownWrong { // whether a scenario may pass depends on the others
			shared += fmt.Sprintf("%q %q", keys, c.Pins)
		}
		for i, s := range c.Bindings {
			pins := lists.Filter(c.Pins, func(pin string) bool { return model.PinNames(pin, s.Name) })
			all[s] = sha256.Sum256(fmt.Appendf(nil, "%q %q %q", shared, keys[i], pins))
		}
	}
	return all
}

// scenarioKey covers a scenario's steps as they run, which takes in Backgrounds, Examples and own steps. It adds their
// blocks, the tags, the Versions: lines, and what the settings say of the examples and own clients that it runs.
func (p Project) scenarioKey(s *claims.Binding) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%q\n%s", slices.Sorted(slices.Values(s.Tags)), stepsKey(s.Steps))
	for _, step := range s.Steps {
		key.WriteString(blockKey(step.Block))
	}
	for _, limit := range s.Limits {
		fmt.Fprintln(&key, limit.Limit)
	}
	if use := p.Use(s); use.runsProduct() {
		fmt.Fprintf(&key, "%q %q\n", sortedTexts(p.Settings.DependsOn), sortedTexts(p.Settings.PassEnv))
		for _, client := range use.Clients {
			fmt.Fprintf(&key, "%q\n", p.Settings.Command(client))
		}
	}
	return key.String()
}

func sortedTexts(values []settings.Value) []string {
	return slices.Sorted(slices.Values(settings.Texts(values)))
}

func blockKey(block *model.Block) string {
	if block == nil {
		return "\n"
	}
	return fmt.Sprintf("%q %q\n", block.Language, block.Code)
}

// stepsKey gives a string that is equal for two lists of steps only if their texts, tables and doc strings are.
func stepsKey(steps []model.Step) string {
	var all strings.Builder
	for _, step := range steps {
		fmt.Fprintf(&all, "%q %q\n", step.Text, step.Table)
		if step.DocString != nil {
			fmt.Fprintf(&all, "%q\n", *step.DocString)
		}
	}
	return all.String() + "\n"
}

// changedScenarios gives today's scenarios that the base does not have. Each of the base's stands for one of today's,
// so a copy is new. It stands for one in its own Rule if it can, and else for one that has moved.
func changedScenarios(now, then map[*claims.Binding]Fingerprint, today, base []*claims.Binding) []*claims.Binding {
	for _, place := range []func(*claims.Binding) string{
		func(s *claims.Binding) string { return fmt.Sprintf("%q %q %q", s.File, s.Claim.RuleName, s.Name) },
		func(s *claims.Binding) string { return fmt.Sprintf("%q %q", s.File, s.Claim.RuleName) },
		func(*claims.Binding) string { return "" },
	} {
		type key struct {
			Fingerprint
			place string
		}
		keyOf := func(prints map[*claims.Binding]Fingerprint) func(*claims.Binding) key {
			return func(s *claims.Binding) key { return key{prints[s], place(s)} }
		}
		today, base = unmatched(today, keyOf(now), base, keyOf(then)), unmatched(base, keyOf(then), today, keyOf(now))
	}
	return today
}

// unmatched gives the items that are left once each of the others has taken away one with its key.
func unmatched[T any, K comparable](items []T, key func(T) K, others []T, otherKey func(T) K) []T {
	left := counts[K]{}
	for _, other := range others {
		left[otherKey(other)]++
	}
	return lists.Filter(items, func(item T) bool { return !left.take(key(item)) })
}

// counts is a set that can hold a key several times.
type counts[K comparable] map[K]int

// take removes one occurrence of a key, and reports whether there was one.
func (c counts[K]) take(key K) bool {
	if c[key] == 0 {
		return false
	}
	c[key]--
	return true
}
