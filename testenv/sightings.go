package testenv

import (
	"cmp"
	"slices"

	"verifydocs/testenv/internal/driver"
)

// sightings is what a driver has reported of one consumer.
type sightings struct {
	records   []Record
	taken     int
	positions map[int32]int64
	assigned  map[int32]bool
	// joined is set by the first assignment, and fell when partition 0 has moved backward.
	joined, fell   bool
	failure, death string
	refused        bool
	// passed is set when the failure was expected, and the client reads on after it.
	passed bool
}

func (s *sightings) broken() bool { return s.failure != "" && !s.passed || s.death != "" }

func (s *sightings) see(e driver.Event, number func(key, value []byte) int) {
	if s.positions == nil {
		s.positions, s.assigned = map[int32]int64{}, map[int32]bool{}
	}
	switch e.Kind {
	case driver.Record:
		s.records = append(s.records, Record{Number: number(e.Key, e.Value), Partition: e.Partition, Offset: e.Offset, Key: e.Key, Value: e.Value, Batch: e.Batch})
	case driver.Position:
		s.fell = s.fell || e.Partition == 0 && e.Offset < s.positions[0]
		s.positions[e.Partition] = e.Offset
	case driver.Assigned:
		s.joined = true
		for _, p := range e.Partitions {
			s.assigned[p] = true
		}
	case driver.Revoked:
		s.joined = false
		for _, p := range e.Partitions {
			delete(s.assigned, p)
			delete(s.positions, p)
		}
	case driver.Error:
		s.failure = cmp.Or(s.failure, e.Error)
	case driver.Died:
		s.death = e.Error
	}
}

// Seen is what a consumer has shown so far.
type Seen struct {
	// Records are all that it delivered, before any restart too.
	Records []Record
	// Position is that of partition 0, or -1.
	Position int64
	// Failure is the client's first error since it last started. With Refused,
	// the client would not take its settings, and never ran.
	Failure string
	Refused bool
}

// Seen returns what the consumer has shown so far.
func (c *Consumer) Seen() (seen Seen) {
	c.state.Read(func(s *sightings) {
		seen = Seen{Records: slices.Clone(s.records), Position: -1, Failure: s.failure, Refused: s.refused}
		if position, known := s.positions[0]; known {
			seen.Position = position
		}
	})
	return seen
}

// Take returns the records delivered since the last call.
func (c *Consumer) Take() (records []Record) {
	c.state.Change(func(s *sightings) { records, s.taken = slices.Clone(s.records[s.taken:]), len(s.records) })
	return records
}

// ExpectFailure lets later waits go past the client's error, if it is a client that reads on after one.
func (c *Consumer) ExpectFailure() {
	c.state.Change(func(s *sightings) { s.passed = c.spec.Client.Name == "franz-go" && !s.refused })
}

func (c *Consumer) forgetPositions() { c.state.Change(func(s *sightings) { clear(s.positions) }) }
