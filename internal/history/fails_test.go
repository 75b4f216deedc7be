package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFailsWith(t *testing.T) {
	invalid := Error{Kind: Rejected, Text: `Invalid value "x" for auto.offset.reset`, Input: []string{"auto.offset.reset"}}
	misspelt := Error{Kind: Broken, Text: "kact: command not found", Mistake: "command not found"}
	for name, c := range map[string]struct {
		error     Error
		good, bad string
	}{
		"the client's own": {Error{Kind: Own, Text: "offset out of range"}, "out of range", "in range"},
		"an echo of the source": {
			Error{Kind: Own, Text: "f(\"out of range\")\nKeyError: 1", Words: "KeyError: 1"}, "KeyError", "out of range"},
		"a rejected value":        {invalid, "Invalid value", "offset"},
		"which names the setting": {invalid, "auto.offset.reset", "reset"},
		"a misspelt command":      {misspelt, "kact: command not found", "not found"},
	} {
		h := by("a", alone, c.error)
		_, good := h.FailsWith("a", c.good)
		_, bad := h.FailsWith("a", c.bad)
		assert.Equal(t, []bool{true, false}, []bool{good, bad}, name)
	}
}

func TestOnlyTheSoftwaresOwnErrorCanBeExpected(t *testing.T) {
	for _, kind := range []Kind{Refused, Gap, Harness, "", "unheard of"} {
		h := by("a", alone, Error{Kind: kind, Text: "offset"}, Expected("offset"))
		_, fails := h.FailsWith("a", "offset")
		assert.False(t, fails, kind)
		assert.NotNil(t, h.Unexpected("a"), kind)
		who, _ := h.Fault()
		assert.Equal(t, "a", who, kind)
	}
	_, fault := by("a", alone, Error{Kind: Own}).Fault()
	assert.Nil(t, fault)
}

func TestAnErrorBelongsToItsOwnLife(t *testing.T) {
	lost := Error{Kind: Own, Text: "lost"}
	for name, h := range map[string]History{
		"another's":         story(by("a", alone), by("b", alone, lost)),
		"before a restart":  by("a", alone, lost, Expected("lost"), Stopped{}, alone),
		"there is no error": by("a", alone),
	} {
		found, fails := h.FailsWith("a", "lost")
		assert.Nil(t, found, name)
		assert.False(t, fails, name)
	}
}

func TestUnexpected(t *testing.T) {
	fatal, passing := Error{Kind: Own, Text: "lost"}, Error{Kind: Own, Text: "lost", ReadsOn: true}
	other := Error{Kind: Own, Text: "denied"}
	for name, c := range map[string]struct {
		history History
		want    *Error
	}{
		"no step expects it":                      {by("a", alone, fatal), &fatal},
		"a step does":                             {by("a", alone, fatal, Expected("lost")), nil},
		"a step expects another's":                {story(by("a", alone, fatal), by("b", Expected("lost"))), &fatal},
		"a step expected that before the restart": {by("a", alone, fatal, Expected("lost"), alone, fatal), &fatal},
		"what follows from the end":               {by("a", alone, fatal, other, Expected("lost")), nil},
		"the same again, as it reads on":          {by("a", alone, passing, Expected("lost"), passing), nil},
		"a different one, as it reads on":         {by("a", alone, passing, Expected("lost"), other), &other},
		"a request, which does not start":         {by("a", fatal), &fatal},
		"an earlier one is not overlooked":        {by("a", alone, other, fatal, Expected("lost")), &other},
	} {
		assert.Equal(t, c.want, c.history.Unexpected("a"), name)
	}
}
