package model

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func failing(name, observed string) *Scenario {
	return &Scenario{Name: name, Status: Failed, Failure: &Failure{Assertion: true, Expected: "1-2", Observed: observed}}
}

func TestPins(t *testing.T) {
	pins := []string{"A: nothing, not 1-2", "B: an error in … (x), not 1-2"}
	a, b := failing("A", "nothing"), failing("B", "an error in\ntopic-17 (x)")
	for name, test := range map[string]struct {
		pins      []string
		scenarios []*Scenario
		want      Status
	}{
		"as pinned":           {pins, []*Scenario{a, b, {Name: "C", Status: Passed}}, KnownWrong},
		"one was left out":    {pins, []*Scenario{a, {Name: "B", Status: NotRun}}, KnownWrong},
		"another observation": {pins, []*Scenario{failing("A", "nothing more"), b}, Failed},
		"another scenario":    {pins, []*Scenario{a, b, failing("C", "nothing")}, Failed},
		"one is mended":       {pins, []*Scenario{a, {Name: "B", Status: Passed}}, Failed},
		"no pin":              {nil, []*Scenario{failing("C", "anything")}, KnownWrong},
	} {
		assert.Equal(t, test.want, (&Claim{Tag: KnownWrong, Pins: test.pins, Scenarios: test.scenarios}).Judge(), name)
	}
}

func TestASuggestedPinMatchesItsFailure(t *testing.T) {
	for _, observed := range []string{"", "a\n\tb\x1b", `(.*[\`, "wait...", strings.Repeat("é ", 200)} {
		for _, name := range []string{"", "It reads: (Java)"} {
			s := failing(name, observed)
			assert.NotContains(t, s.Pin(), "\n")
			assert.True(t, PinNames(s.Pin(), name), s.Pin())
			assert.True(t, (&Claim{Tag: KnownWrong, Pins: []string{s.Pin()}}).Expects(s), s.Pin())
		}
	}
}
