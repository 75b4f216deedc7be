package history

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAStartIsInOnePlace(t *testing.T) {
	commit := func(offset int64) History { return by("a", GroupCommits{0: offset}) }
	both := by("a", member, Assigned{0, 1})
	committed := by("a", Started{SkipsOpen: true})
	for name, c := range map[string]struct {
		h    History
		want string
	}{
		"it reads all":                  {story(orders(4), joins("a"), reads("a", 1, 4)), "beginning"},
		"it reads what survives":        {story(orders(4), survive(3, 4), joins("a"), reads("a", 3, 4)), "beginning"},
		"it reads nothing":              {story(orders(4), joins("a"), by("a", at(0, 4))), "end"},
		"it reads what comes later":     {story(orders(2), joins("a"), grows(3, 4), reads("a", 3, 4)), "end"},
		"it misses some of that":        {story(orders(1), joins("a"), grows(2, 3), reads("a", 3, 3)), "3"},
		"the partition was empty":       {story(orders(0), joins("a"), grows(1, 4), reads("a", 1, 4)), ""},
		"it has not started":            {orders(4), ""},
		"it has no partition":           {story(orders(4), by("a", member, Assigned{})), ""},
		"it has no position":            {story(orders(4), by("a", alone)), ""},
		"it stands out of range":        {story(orders(4), joins("a"), by("a", at(0, 9))), ""},
		"it stands before the floor":    {story(orders(4), survive(3, 4), joins("a"), by("a", at(0, 1))), ""},
		"it fails before it reads":      {story(orders(4), joins("a"), by("a", at(0, 0), Error{Kind: Own})), ""},
		"it goes on from its commit":    {story(orders(4), commit(2), joins("a"), reads("a", 3, 4)), "commit 3"},
		"it has no commit":              {story(orders(4), joins("a"), reads("a", 3, 4)), "3"},
		"it goes on from elsewhere":     {story(orders(4), commit(1), joins("a"), reads("a", 3, 4)), "3"},
		"it ignores its commit":         {story(orders(4), commit(2), joins("a"), reads("a", 1, 4)), "beginning"},
		"its commit is at the end":      {story(orders(2), commit(2), joins("a"), grows(3, 4), reads("a", 3, 4)), "end"},
		"its commit has been passed":    {story(orders(4), survive(3, 4), commit(1), joins("a"), reads("a", 3, 4)), "beginning"},
		"it gives up a passed commit":   {story(orders(4), survive(3, 4), commit(1), joins("a"), by("a", at(0, 1), at(0, 4))), "end"},
		"only its last start counts":    {story(orders(4), joins("a"), reads("a", 1, 4), stops, joins("a"), by("a", at(0, 4))), "end"},
		"a later reset changes nothing": {story(orders(4), joins("a"), by("a", at(0, 4)), by("", Reset{}), orders(2), reads("a", 1, 2)), "end"},
		"its partitions differ":         {story(orders(2, 2), both, reads("a", 1, 2), by("a", at(1, 2))), ""},
		"one of them is empty":          {story(orders(2, 0), both, reads("a", 1, 2), by("a", at(1, 0))), "beginning"},
		"it leaves out an aborted first": {
			story(orders(2), by("", Aborted{Offsets: []int64{0}}), committed, reads("a", 2, 2)), "beginning"},
		"it ends at an open transaction": {
			story(orders(3), by("", Measured{{Head: 3, Latest: 3, Stable: 1}}), committed, by("a", at(0, 1))), "end"},
	} {
		var held []string
		for _, judge := range []struct {
			word    string
			instead error
		}{
			{"beginning", c.h.StartsAtBeginning("a")}, {"end", c.h.StartsAtEnd("a")}, {"commit", c.h.ResumesAtCommit("a")},
			{"3", c.h.ResumesAt(func(r Record) bool { return r.Number == 3 }, "a")},
			{"other", c.h.ResumesAt(func(r Record) bool { return r.Number != 3 }, "a")},
		} {
			if judge.instead == nil {
				held = append(held, judge.word)
			}
		}
		assert.Equal(t, c.want, strings.Join(held, " "), name)
	}
}

func TestAGroupStartsWhereItsRunningMembersDid(t *testing.T) {
	first := story(orders(4), joins("a"), reads("a", 1, 2))
	assert.NoError(t, story(first, by("a", Revoked{0}), joins("b"), reads("b", 3, 4)).StartsAtBeginning("a", "b"))
	replaced := story(first, stops, by("b", GroupCommits{0: 2}), joins("b"), reads("b", 3, 4))
	assert.NoError(t, replaced.ResumesAtCommit("a", "b"))
	assert.Error(t, replaced.StartsAtBeginning("a", "b"))
}
