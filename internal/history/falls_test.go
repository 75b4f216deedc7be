package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFall(t *testing.T) {
	fallen := by("a", alone, at(0, 10), at(0, 5))
	for name, c := range map[string]struct {
		history History
		to      int64 // -1 for no fall
	}{
		"only forward":               {by("a", alone, at(0, 5), at(0, 10)), -1},
		"backward":                   {fallen, 5},
		"and forward again":          {story(fallen, by("a", got(6, 0, 5), at(0, 6))), 5},
		"in another partition":       {by("a", alone, at(0, 10), at(1, 10), at(1, 5)), -1},
		"a restart":                  {by("a", alone, at(0, 10), alone, at(0, 5)), -1},
		"a reset":                    {story(by("a", alone, at(0, 10)), by("", Reset{}), by("a", at(0, 0))), -1},
		"judged already":             {story(fallen, by("a", FallChecked{}, at(0, 10))), -1},
		"a second fall":              {story(fallen, by("a", FallChecked{}, at(0, 10), at(0, 7))), 7},
		"its repeats have been read": {story(fallen, by("a", got(6, 0, 5), ReadChecked(1))), -1},
	} {
		to, fell := c.history.Fall("a")
		if !fell {
			to = -1
		}
		assert.Equal(t, c.to, to, name)
	}
}

func TestAConsumerPastAHandOffHasShownNothingYet(t *testing.T) {
	h := story(orders(10), by("a", alone, at(0, 10)))
	assert.NoError(t, h.PastFailing("a"))

	h = story(h, by("", Measured{{Head: 10, Latest: 5}}))
	assert.ErrorContains(t, h.PastFailing("a"), "past the latest offset")
	assert.NoError(t, story(h, by("a", at(0, 5))).PastFailing("a"))
}
