package model

// Crash is how far a consumer had got when it crashed, and what its group did afterwards.
type Crash struct {
	// Commit is what the broker held for the group just after the crash, or -1.
	Commit int64 `json:"commit"`
	// Resumed says that a consumer of the group ran afterwards.
	Resumed bool `json:"resumed"`
	// Records are all that the topic held in the end, in its one partition.
	Records []Fate `json:"records"`
}

// Fate is what became of one record on each side of a crash.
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
