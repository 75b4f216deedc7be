package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// longestPinned is how many characters of an observation a suggested pin holds.
const longestPinned = 120

// squeeze turns each run of spaces and unprintable characters into one space.
func squeeze(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}

// describe gives a failed assertion as "NAME: OBSERVED, not EXPECTED", with each of the two values shortened.
func (s *Scenario) describe(shorten func(string) string) string {
	side := func(text string) string { return shorten(cmp.Or(squeeze(text), "(empty)")) }
	return squeeze(s.Name+": ") + " " + side(s.Failure.Observed) + ", not " + side(s.Failure.Expected)
}

// Pin is the text of an Observed: line that pins the scenario's failed assertion.
func (s *Scenario) Pin() string {
	return s.describe(func(text string) string {
		if runes := []rune(text); len(runes) > longestPinned {
			return string(runes[:longestPinned]) + "…"
		}
		return text
	})
}

// PinNames reports whether a pin is about the scenario of some name.
func PinNames(pin, name string) bool { return strings.HasPrefix(squeeze(pin), squeeze(name+": ")+" ") }

var wildcard = strings.NewReplacer("…", ".*", `\.\.\.`, ".*")

// Expects reports whether a known-wrong claim excuses a scenario's failure: a failed
// assertion that one of its pins describes, or any failed assertion if it has none.
func (c *Claim) Expects(s *Scenario) bool {
	if c.Tag != KnownWrong || s.Status != Failed || s.Failure == nil || !s.Failure.Assertion {
		return false
	}
	whole := s.describe(func(text string) string { return text })
	return len(c.Pins) == 0 || s.Failure.Pinned || slices.ContainsFunc(c.Pins, func(pin string) bool {
		matches, _ := regexp.MatchString("^"+wildcard.Replace(regexp.QuoteMeta(squeeze(pin)))+"$", whole)
		return matches
	})
}

// Mended lists the pins that no longer apply, because all the scenarios that they name have passed.
func (c *Claim) Mended() []string { return c.mended(c.Scenarios) }

func (c *Claim) mended(scenarios []*Scenario) (pins []string) {
	for _, pin := range c.Pins {
		named := slices.DeleteFunc(slices.Clone(scenarios), func(s *Scenario) bool { return !PinNames(pin, s.Name) })
		if len(named) > 0 && !slices.ContainsFunc(named, func(s *Scenario) bool { return s.Status != Passed }) {
			pins = append(pins, pin)
		}
	}
	return pins
}
