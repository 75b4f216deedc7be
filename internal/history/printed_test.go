package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAProgramIsJudgedByTheNumbersThatItPrints(t *testing.T) {
	run := func(lines ...string) History { return by("x", Started{}, Printed(lines), Stopped{}) }
	const noRecord, behind = "it has had no record", "it has not come to record 3"
	for name, c := range map[string]struct {
		h                     History
		skips, loses, repeats string
	}{
		"all, among other lines": {story(orders(3), run("ready", "1", " 2\r", "3", "99")), "[]", "[]", "[]"},
		"nothing":                {story(orders(3), run("got 1")), noRecord, noRecord, noRecord},
		"too few":                {story(orders(3), run("1", "2")), behind, behind, behind},
		"only the last":          {story(orders(3), run("3")), "[1 2]", "[]", "[]"},
		"all but one":            {story(orders(3), run("1", "3")), "[]", "[2]", "[]"},
		"a restart in place":     {story(orders(3), run("1"), run("2", "3")), "[]", "[]", "[]"},
		"a restart too late":     {story(orders(3), run("1"), run("3")), "[]", "[2]", "[]"},
		"a restart too early":    {story(orders(3), run("1", "2"), run("2", "3")), "[]", "[]", "[2]"},
		"not what was aborted":   {story(orders(3), by("", Aborted{Offsets: []int64{1}}), run("1", "3")), "[2]", "[]", "[]"},
		"not what came meanwhile": {story(orders(1), run("1"), grows(2, 3), run("3")), "[2]",
			"it handled all that it was given, but skipped record 2 on its way", "[]"},
	} {
		h := c.h.AsConsumer("x", "orders", "")
		assert.Equal(t, c.skips, told(h.Skips("x")), "skips: %s", name)
		assert.Equal(t, c.loses, told(h.Loses("x")), "loses: %s", name)
		assert.Equal(t, c.repeats, told(h.Repeats("x")), "repeats: %s", name)
	}
}

func TestAProgramHasCaughtUpOnceItPrintsTheNewestRecords(t *testing.T) {
	h := story(orders(1, 1), by("x", Started{}, Printed{"1"}))
	assert.EqualError(t, h.PrintedToEnd("x", "orders"), "it has not printed record 2")
	h = story(h, by("x", Printed{"2"}))
	assert.NoError(t, h.PrintedToEnd("x", "orders"))
	h = story(h, by("x", Stopped{}, Started{}))
	assert.Error(t, h.PrintedToEnd("x", "orders"))
	assert.NoError(t, story(h, by("x", Printed{"1"})).PrintedToEnd("x", "orders"))
}

func TestARecordInALongerLineIsNoSilence(t *testing.T) {
	prints := func(lines ...string) History { return story(orders(3), by("x", Started{}, Printed(lines))) }
	assert.ErrorContains(t, prints("got 2").Unreadable("x", "orders"), `"got 2"`)
	assert.NoError(t, prints("got 0 records").Unreadable("x", "orders"))
	assert.NoError(t, prints("2", "got 1 record").Unreadable("x", "orders"))

	avro := story(by("", Published{Number: -1}), by("x", Started{}))
	assert.NoError(t, avro.Unreadable("x", "orders"))
	assert.ErrorContains(t, story(avro, by("x", Printed{"a"})).Unreadable("x", "orders"), "no record of the topic has a number")
}
