package history

// What is the kind of an event, with its details: one of the types in this file, or an [Error].
type What interface{ what() }

// The events of a topic. They come from its authority: the broker, or the Dekaf model's journals.
type (
	// Published is a record that the topic took, whoever wrote it.
	Published Record
	// Measured has the earliest and latest offsets of every partition.
	Measured []Extent
	// Reset says that the topic was emptied, and that its offsets begin again.
	Reset struct{}
	// Flushed says that the Dekaf model has saved the newest records of its journals.
	Flushed struct{}
	// HandedOff says that a hand-off has begun. It has the offsets of partition 0 just afterwards, as in [Extent].
	HandedOff struct{ Head, Latest int64 }
	// Recovered ends a hand-off.
	Recovered struct{}
	// Cut says that a partition's new leader lacks the records from this offset on. Others will get their offsets.
	Cut Position
	// Offered is records that a producer has sent to a partition's leader, whether or not that took them. Only a topic
	// with replicas has these events.
	Offered struct {
		Partition int32
		Numbers   []int
		// Acks is what the request asked for, with -1 for all.
		Acks int16
	}
	// Marker is the place of a record that ends a transaction on Kafka, and that no client delivers.
	Marker Position
	// Aborted lists the records of an aborted transaction in one partition. Others' records may lie between them.
	Aborted struct {
		Partition int32
		Offsets   []int64
	}
)

// The events of a consumer.
type (
	// Labelled is what messages call a consumer, producer or program, in place of its name in the history.
	Labelled string
	// GroupCommits is what the broker held for a consumer's group just before the consumer started, by partition.
	// A partition with no commit is left out.
	GroupCommits map[int32]int64
	// Started is a start or a restart. A program has them too.
	Started struct {
		Group string
		// Member says that its group assigns its partitions. Otherwise it reads those in Only, or all if that is nil.
		Member bool
		Only   []int32
		// Static says that its group keeps its partitions for it after it has stopped.
		Static bool
		// SkipsOpen says that it is read_committed, and so stops before an open transaction.
		SkipsOpen bool
		// GivesUp says that it soon times out on a batch that it has planned and cannot fetch, as Spark can.
		GivesUp bool
		// Retries says that it is a query that asks more often than by default while the latest offset is too low.
		Retries bool
		Handler Handler
	}
	// Assigned is partitions that the group gave it, which may be none.
	Assigned []int32
	// Revoked is partitions that it gave up.
	Revoked []int32
	// Dropped says that the broker no longer counts it as a member, which it may not know yet.
	Dropped struct{}
	// Position is the next offset that it will read. A driver reports it only after the records before that offset.
	Position struct {
		Partition int32
		Offset    int64
	}
	// Delivered is a record that the client handed over.
	Delivered Record
	// Handled is a record that its handler has finished with.
	Handled Record
	// Stalled says that its handler is stuck on the next record, until Resumed.
	Stalled struct{}
	// Resumed ends a stall.
	Resumed struct{}
	// Committed is a commit that the broker holds.
	Committed Position
	// Stopped says that it has closed or crashed. Producers and programs have this event too.
	Stopped struct {
		Crashed bool
		// Returns says that the scenario restarts it before asking anything of its group's other members.
		Returns bool
	}
)

// Handler is where an application works on the records that its client delivers.
type Handler int

const (
	// Instant has handled a record once it is delivered, and so leaves no events.
	Instant Handler = iota
	// InLoop keeps the client from polling while it works.
	InLoop
	// OwnThread takes records from a queue, while the client polls on.
	OwnThread
)

// The events of producers, programs and decoders.
type (
	// Producing is a producer's start. Lingers says that the scenario's linger holds its records back until a flush.
	Producing struct{ Lingers bool }
	// Sent is the numbers of more records that a producer was given.
	Sent []int
	// Reported is what a producer told its application about a record that it was given.
	Reported struct {
		Number int
		// Failure is empty when the producer counts the record as sent.
		Failure string
	}
	// Printed is lines of a program's standard output.
	Printed []string
	// Logged is a line of a program's standard error that some step asks about.
	Logged string
	// Decoded is the fields that a decoder found in a record.
	Decoded []Field
)

// The events that steps leave for later steps.
type (
	// ReadChecked says how many of the consumer's records steps have judged.
	ReadChecked int
	// PrintChecked says how many of the program's lines steps have judged.
	PrintChecked int
	// FallChecked says that a step has judged the times so far that the consumer's position moved backward.
	FallChecked struct{}
	// Expected says that a step expects the errors that have this text, until the next restart.
	Expected string
	// Continues says that a later step needs the consumer to keep reading after its expected errors.
	Continues struct{}
	// TopicChanged says that the consumer's topic has gained partitions or been emptied, and that no later step needs
	// the consumer to notice. After an Overdue event it is at rest whether it has noticed or not.
	TopicChanged struct{}
	// Overdue says that ample time has passed for something that may never come: for the records that a producer has
	// reported to reach the topic, or for a consumer to notice that its topic has changed.
	Overdue struct{}
)

func (Published) what()    {}
func (Measured) what()     {}
func (Reset) what()        {}
func (Flushed) what()      {}
func (HandedOff) what()    {}
func (Recovered) what()    {}
func (Cut) what()          {}
func (Offered) what()      {}
func (Marker) what()       {}
func (Aborted) what()      {}
func (Labelled) what()     {}
func (GroupCommits) what() {}
func (Started) what()      {}
func (Assigned) what()     {}
func (Revoked) what()      {}
func (Dropped) what()      {}
func (Position) what()     {}
func (Delivered) what()    {}
func (Handled) what()      {}
func (Stalled) what()      {}
func (Resumed) what()      {}
func (Committed) what()    {}
func (Stopped) what()      {}
func (Producing) what()    {}
func (Sent) what()         {}
func (Reported) what()     {}
func (Printed) what()      {}
func (Logged) what()       {}
func (Decoded) what()      {}
func (ReadChecked) what()  {}
func (PrintChecked) what() {}
func (FallChecked) what()  {}
func (Expected) what()     {}
func (Continues) what()    {}
func (TopicChanged) what() {}
func (Overdue) what()      {}
func (Error) what()        {}
