package steps

import (
	"context"

	"verifydocs/testenv"
)

const (
	// maxFetches bounds what one step sends to a partition of a topic that it knows nothing about.
	maxFetches = 20
	// scoutFetches is how many of those may go on looking for its first document.
	scoutFetches = maxFetches / 2
)

// fetching is the fetches of one step.
type fetching struct {
	fetch func(ctx context.Context, partition int32, offset int64, epoch int32) (testenv.Fetched, error)
	sent  [maxPartitions]int
}

// until reads on until there are enough records, or the step has sent the partition limit fetches in all.
// A real Dekaf may need more than one wait to open a journal.
func (f *fetching) until(
	ctx context.Context, limit int, partition int32, offset int64, epoch int32, enough func([]testenv.Record) bool,
) (all testenv.Fetched, err error) {
	for f.sent[partition] < limit {
		f.sent[partition]++
		before := all.Records
		all, err = f.fetch(ctx, partition, offset, epoch)
		all.Records = append(before, all.Records...)
		if err != nil || all.Error != "" || enough(all.Records) {
			break
		}
		if n := len(all.Records); n > 0 {
			offset = all.Records[n-1].Offset + 1
		}
	}
	return all, err
}
