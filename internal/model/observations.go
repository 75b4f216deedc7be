package model

// MaxRecords is how many records a scenario's result keeps.
const MaxRecords = 50

// Record is a delivered record: the number that it carries, and where it sat.
type Record struct {
	Value     int   `json:"value"`
	Partition int32 `json:"partition"`
	Offset    int64 `json:"offset"`
}

// Moment is the state of partition 0 after one step: its latest offset, and the consumer's position. Position is -1
// while no consumer has one.
type Moment struct {
	Step     string   `json:"step"`
	Kind     StepKind `json:"kind,omitempty"` // of the step
	Latest   int64    `json:"latest"`
	Position int64    `json:"position"`
}

// Crash is how far a consumer had got when it crashed, and what its group did afterwards.
type Crash struct {
	// Commit is what the broker held for the group just after the crash, or -1.
	Commit int64 `json:"commit"`
	// Resumed says that a consumer of the group ran afterwards.
	Resumed bool `json:"resumed"`
	// Records are all that the topic held in the end, in its one partition.
	Records []Fate `json:"records"`
}

// Fate is what happened to one record before a crash, and after it.
type Fate struct {
	Value  int      `json:"value"`
	Offset int64    `json:"offset"`
	Before Progress `json:"before"`
	After  Progress `json:"after"`
}

// Progress counts the times that a record was delivered, and handled.
type Progress struct {
	Delivered int `json:"delivered"`
	Handled   int `json:"handled"`
}

// Event is one thing that happened to partition 0 of a topic or to its consumer, and what followed until the next.
type Event struct {
	Kind EventKind `json:"kind"`
	// Consumer is the scenario's name for the consumer that starts or stops, if it gave one.
	Consumer string `json:"consumer,omitempty"`
	// Replicas says how those of a hand-off behave. It is empty for an ordinary one.
	Replicas Replicas `json:"replicas,omitempty"`
	// Client and Settings are those of a start, as the scenario wrote them. A restart has only the settings that changed.
	Client   string            `json:"client,omitempty"`
	Settings map[string]string `json:"settings,omitempty"`
	// Error is the text that a step expected of a failure, if one did.
	Error string `json:"error,omitempty"`
	// Written are the records of a write.
	Written []Stretch `json:"written,omitempty"`
	// Offsets are those that the event left.
	Offsets
	// Position is where the consumer stood at the next event, or -1. Back is the lowest offset to which it had moved
	// backward meanwhile, if it had.
	Position int64  `json:"position"`
	Back     *int64 `json:"back,omitempty"`
	// Delivered are the records that it got meanwhile for the first time, and Redelivered those that it had had before.
	Delivered   []Stretch `json:"delivered,omitempty"`
	Redelivered []Stretch `json:"redelivered,omitempty"`
}

// Replicas is what sets a hand-off apart from an ordinary one.
type Replicas string

// The ways in which replicas can behave.
const (
	ReplicasAtRandom Replicas = "at-random"
	ReplicasDisagree Replicas = "disagree"
	ReplicaUnlisted  Replicas = "unlisted" // the new broker knows nothing yet
)

// Offsets bound a partition.
type Offsets struct {
	Earliest int64 `json:"earliest"`
	// Latest is the end that clients are told, or -1 if its lookup fails. A hand-off holds it below Head, the true end.
	Latest int64 `json:"latest"`
	Head   int64 `json:"head"`
	// A hand-off keeps the offsets from Gap to GapEnd from readers.
	Gap    int64 `json:"gap,omitempty"`
	GapEnd int64 `json:"gap_end,omitempty"`
}

// EventKind says what happened.
type EventKind string

// The events of a topic, and then those of a consumer.
const (
	EventWrite     EventKind = "write"
	EventFlush     EventKind = "flush"
	EventHandOff   EventKind = "hand-off"
	EventRecovery  EventKind = "recovery"
	EventExpiry    EventKind = "expiry"
	EventReset     EventKind = "reset"
	EventCommitSet EventKind = "commit-set" // from outside the group, as by an admin tool
	EventStart     EventKind = "start"
	EventRestart   EventKind = "restart"
	EventStop      EventKind = "stop"
	EventCrash     EventKind = "crash"
	EventFailure   EventKind = "failure" // an error that ends its reading
	EventError     EventKind = "error"   // an error after which it reads on
)

// Stretch is the records with the numbers from First to Last, which lie evenly from Offset to LastOffset. A record that
// carries no number has -1.
type Stretch struct {
	First      int   `json:"first"`
	Last       int   `json:"last"`
	Offset     int64 `json:"offset"`
	LastOffset int64 `json:"last_offset"`
}

// Extend adds a record to some stretches.
func Extend(stretches []Stretch, number int, offset int64) []Stretch {
	if n := len(stretches) - 1; n >= 0 && stretches[n].First >= 0 {
		s := &stretches[n]
		if number == s.Last+1 && offset > s.LastOffset && (s.First == s.Last || offset == s.OffsetOf(number)) {
			s.Last, s.LastOffset = number, offset
			return stretches
		}
	}
	return append(stretches, Stretch{number, number, offset, offset})
}

// OffsetOf is the offset of the record that has this number.
func (s Stretch) OffsetOf(number int) int64 {
	return s.Offset + (s.LastOffset-s.Offset)/int64(max(s.Last-s.First, 1))*int64(number-s.First)
}

// Outcome is what had become of a topic's records by the end of a scenario, by the judges that its steps use.
type Outcome struct {
	// Settled says that the consumer still ran and had come to the end. Otherwise more might have been lost or repeated.
	Settled bool `json:"settled"`
	// Once were handled once, and Repeated more often.
	Once     []Stretch `json:"once,omitempty"`
	Repeated []Stretch `json:"repeated,omitempty"`
	// Missed and Unhandled are lost. The first were due and never delivered, and the second delivered and never handled.
	Missed    []Stretch `json:"missed,omitempty"`
	Unhandled []Stretch `json:"unhandled,omitempty"`
	// Skipped were never delivered, and were not due: they lay before the consumer's start, or were aborted.
	Skipped []Stretch `json:"skipped,omitempty"`
	// AskedSkips says that a step asked what it skips, so that Skipped is part of what the scenario is about.
	AskedSkips bool `json:"asked_skips,omitempty"`
	// Pending are not handled yet, and still may be.
	Pending []Stretch `json:"pending,omitempty"`
}
