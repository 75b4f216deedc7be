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
