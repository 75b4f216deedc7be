package steps

import (
	"reflect"
	"time"
)

// IdleTime is roughly how long the scenario will wait for time to pass. It serves only to start the longest first.
func (p *Plan) IdleTime() (idle time.Duration) {
	for _, c := range p.dryRun {
		idle += c.idleTime()
	}
	return idle
}

func (c *call) idleTime() time.Duration {
	isAbout := func(r role) bool { return len(c.subjects) > 0 && c.subjects[0].role == r }
	switch {
	case c.runs(crashConsumer) && isAbout(aConsumer), c.runs(stayStalled):
		return 6 * time.Second // its group must miss it
	case c.runs(awaitAutoCommit, growTopic, remakeTopic, changeJournal, endTransaction):
		return 3 * time.Second // some of these wait for a timer of the client's or the broker's, and some not at all
	case c.is(starts) && (isAbout(aProducer) || isAbout(aProgram) && c.subjects[0].program.inBackground):
		return 2 * time.Second // it is watched for a late record or a crash
	case c.runs(awaitRetention, compactTopic, expireCommits, handOff):
		return time.Second
	}
	return 0
}

// runs reports whether one of these functions performs the step.
func (c *call) runs(functions ...any) bool {
	for _, f := range functions {
		if c.definition != nil && reflect.ValueOf(f).Pointer() == reflect.ValueOf(c.definition.function).Pointer() {
			return true
		}
	}
	return false
}
