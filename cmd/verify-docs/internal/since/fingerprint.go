package since

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// A Fingerprint is a hash of all in the pages, the features and the settings that a scenario's verdict depends on.
// Words that no step gets are not in it: titles, quotes, names of files and line numbers.
type Fingerprint string

// Fingerprints gives that of each scenario.
func (p Project) Fingerprints() map[*claims.Binding]Fingerprint { return p.fingerprints(p.AtFault()) }

// fingerprints takes the claims that are at fault, since their scenarios have no verdict until they are mended.
func (p Project) fingerprints(atFault map[*claims.Anchor]bool) map[*claims.Binding]Fingerprint {
	all, flags := map[*claims.Binding]Fingerprint{}, digest(p.Settings.RunFlags()...)
	for _, c := range p.Anchors {
		keys := lists.Map(c.Bindings, p.scenarioKey)
		shared := digest(flags, fmt.Sprint(atFault[c]), string(c.Tag), blockKey(c.Code))
		if c.Tag == model.KnownWrong { // whether a scenario may pass depends on the others
			shared = digest(shared, digest(keys...), digest(c.Pins...))
		}
		for i, s := range c.Bindings {
			pins := lists.Filter(c.Pins, func(pin string) bool { return model.PinNames(pin, s.Name) })
			all[s] = Fingerprint(digest(shared, keys[i], digest(pins...)))
		}
	}
	return all
}

// scenarioKey covers a scenario's steps as they run, which takes in Backgrounds, Examples and own steps. It adds their
// blocks, the tags, the Versions: lines, and what the settings say of the examples and own clients that it runs.
func (p Project) scenarioKey(s *claims.Binding) string {
	parts := []string{
		stepsKey(s.Steps), digest(lists.Map(s.Steps, func(step model.Step) string { return blockKey(step.Block) })...),
		setKey(s.Tags), setKey(lists.Map(s.Limits, func(l model.Limit) string { return fmt.Sprint(l.Limit) })),
	}
	if use := p.Use(s); use.runsProduct() {
		parts = append(parts, setKey(settings.Texts(p.Settings.DependsOn)), setKey(settings.Texts(p.Settings.PassEnv)))
		for _, client := range use.Clients {
			parts = append(parts, digest(p.Settings.Command(client)...))
		}
	}
	return digest(parts...)
}

// setKey is digest for texts whose order means nothing.
func setKey(texts []string) string { return digest(slices.Sorted(slices.Values(texts))...) }

func blockKey(block *model.Block) string {
	if block == nil {
		return digest()
	}
	return digest(block.Language, block.Code)
}

// stepsKey gives a string that is equal for two lists of steps only if their texts, tables and doc strings are.
func stepsKey(steps []model.Step) string {
	return digest(lists.Map(steps, func(step model.Step) string {
		parts := []string{step.Text, digest(lists.Map(step.Table, func(row []string) string { return digest(row...) })...)}
		if step.DocString != nil {
			parts = append(parts, *step.DocString)
		}
		return digest(parts...)
	})...)
}

// digest gives a short string that is equal for two lists of texts only if they are.
func digest(texts ...string) string {
	var all []byte
	for _, text := range texts {
		all = append(binary.AppendUvarint(all, uint64(len(text))), text...)
	}
	sum := sha256.Sum256(all)
	return string(sum[:])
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
