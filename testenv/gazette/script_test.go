package gazette

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"verifydocs/testenv/internal/dekaf/replicas"
)

// An event is a kind of step, in the words that a printed script has for it.
type event string

const (
	appends          event = "append %d bytes"
	flushes          event = "flush"
	pulses           event = "pulse"
	handsOff         event = "hand off from replica %d"
	handsOffUnlisted event = "hand off from replica %d, to a broker that has yet to list storage"
	kills            event = "kill replica %d"
	lists            event = "replica %d lists storage"
	recovers         event = "recover"
	expires          event = "expire up to offset %d"
)

type step struct {
	event  event
	number int
}

// A script is what happens to a new journal. Any of its steps can follow any other.
type script struct {
	replication int
	steps       []step
}

func (s script) lines() (lines []string) {
	for _, step := range s.steps {
		lines = append(lines, strings.Replace(string(step.event), "%d", fmt.Sprint(step.number), 1))
	}
	return lines
}

func (s script) String() string {
	return fmt.Sprintf("at replication %d:\n    %s", s.replication, strings.Join(s.lines(), "\n    "))
}

const scriptLength = 14

// randomScript has replication 3 for an odd seed, and 1 for an even one.
func randomScript(seed int) script {
	events := []event{
		appends, appends, appends, appends, appends, flushes, flushes, pulses,
		handsOff, handsOff, handsOffUnlisted, kills, lists, recovers, recovers, expires, expires,
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	s, written := script{replication: 1 + seed%2*2}, 0
	for len(s.steps) < scriptLength {
		next := step{events[random.IntN(len(events))], random.IntN(s.replication)}
		switch next.event {
		case appends:
			next.number = alwaysFull + 1 + random.IntN(500)
			written += next.number
		case expires: // all that is in storage, one time in three
			next.number = random.IntN(written*3/2 + 1)
		}
		s.steps = append(s.steps, next)
		if seed%5 == 0 && len(s.steps) == 3 {
			// Chance would seldom take a journal through these in order, which suspend it above offset 0.
			s.steps = append(s.steps, step{flushes, 0}, step{recovers, 0}, step{expires, written}, step{recovers, 0},
				step{pulses, 0})
		}
	}
	return s
}

// A model takes a step on a modelled journal.
type model func(*replicas.Journal, step)

func ourModel(j *replicas.Journal, s step) {
	switch s.event {
	case appends:
		j.Append(int64(s.number))
	case flushes:
		j.Flush()
	case pulses:
		j.Pulse()
	case handsOff, handsOffUnlisted:
		j.HandOff(s.number, s.event == handsOff)
	case kills:
		j.Kill(s.number)
	case lists:
		j.List(s.number)
	case recovers:
		j.Recover()
	case expires:
		j.Expire(int64(s.number))
	}
}
