package steps

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"verifydocs/testenv"
)

func readingPhrases() []*phrase {
	return []*phrase{
		{
			usage: "it reads A-B[, C-D…] | nothing", example: "it reads 10-20",
			meaning: "The consumer started last has read exactly these since the last such step, in this order within each partition. " +
				"It is decided when the client reports a position past the last published record of each partition. A time-out is a failure.",
			pattern: `it reads (?P<numbers>nothing|` + numberList + `)`, needs: aConsumer, spoil: spoilText,
			plan: func(p *plan, c call) error { p.makes(aReading); return checkNumbers(p, c) },
			run: func(ctx context.Context, w *World, c call) error {
				err := w.consumer.AwaitEnd(ctx)
				w.read = w.consumer.Take()
				w.observed = formatNumbers(numbersOf(w.read))
				if err != nil {
					return fmt.Errorf("read %s, then: %w", w.observed, err)
				}
				return cmp.Or(w.reader.unexpected(c.arg("numbers")), w.compare(sameRecords(c.numbers(), w.read), c.arg("numbers"), w.observed))
			},
		},
		recordFacts.table(phrase{
			usage: "those records have:", example: "those records have:\n| offsets | 99, 199, 299 |",
			meaning: "Looks at the records of the last `it reads`. Batches are Spark's micro-batches, less the empty ones.",
			pattern: `those records have:`, needs: aReading,
		}, func(_ context.Context, w *World, _ call) ([]testenv.Record, error) { return w.read, nil }),
		consumerFacts.table(phrase{
			usage: "the consumer has:", example: "the query has:\n| duplicates | 5 |\n| lost       | 0 |",
			meaning: "Lets it catch up, and counts over its whole life, restarts included. Lost records were published and never delivered.",
			pattern: theConsumer + ` has:`, needs: aConsumer,
		}, func(ctx context.Context, w *World, _ call) (*World, error) {
			return w, cmp.Or(w.consumer.AwaitEnd(ctx), w.reader.unexpected("no error"))
		}),
		{
			usage: "its position falls back to N", example: "its position falls back to 572",
			meaning: "Waits for the consumer's position in partition 0 to move backward.",
			pattern: `its position falls back to (?P<n>\d{1,18})`, needs: aConsumer, spoil: spoilText,
			run: func(ctx context.Context, w *World, c call) error {
				if err := cmp.Or(w.consumer.AwaitFall(ctx), w.reader.unexpected(c.Text)); err != nil {
					return err
				}
				position := fmt.Sprint(w.consumer.Seen().Position)
				return w.compare(position == c.arg("n"), "position "+c.arg("n"), "position "+position)
			},
		},
		{
			usage: `it fails with "TEXT"`, example: `it fails with "offset was changed from"`,
			meaning: "The last consumer, decoder or example gave an error with this text somewhere in its chain of causes. The death of a broker or driver never counts.",
			pattern: `it fails with "(?P<text>.+)"`, needs: anActor, spoil: spoilQuoted,
			run: func(ctx context.Context, w *World, c call) error {
				if err := w.it().settle(ctx); err != nil {
					return err
				}
				failure, _ := w.it().failure()
				if w.it().expected = true; w.it() == w.reader {
					w.consumer.ExpectFailure()
				}
				return w.compare(strings.Contains(failure, c.arg("text")), fmt.Sprintf("an error with %q", c.arg("text")), cmp.Or(failure, "no error"))
			},
		},
	}
}

func each[V any](records []testenv.Record, value func(testenv.Record) V) (values []V) {
	for _, r := range records {
		values = append(values, value(r))
	}
	return values
}

func offsets(records []testenv.Record) string {
	return list(each(records, func(r testenv.Record) int64 { return r.Offset }))
}

var recordFacts = facts[[]testenv.Record]{
	"offsets": known(offsets),
	"partitions": known(func(records []testenv.Record) string {
		partitions := each(records, func(r testenv.Record) int32 { return r.Partition })
		slices.Sort(partitions)
		return list(slices.Compact(partitions))
	}),
	"batch sizes": known(func(records []testenv.Record) string {
		var sizes []int
		for i, r := range records {
			if i == 0 || r.Batch != records[i-1].Batch {
				sizes = append(sizes, 0)
			}
			sizes[len(sizes)-1]++
		}
		return list(sizes)
	}),
	"null values": known(func(records []testenv.Record) int {
		return len(slices.DeleteFunc(slices.Clone(records), func(r testenv.Record) bool { return r.Value != nil }))
	}),
}

// place identifies a record, however often it is delivered.
type place struct {
	number    int
	partition int32
	offset    int64
}

func places(records []testenv.Record) map[place]bool {
	set := map[place]bool{}
	for _, r := range records {
		set[place{r.Number, r.Partition, r.Offset}] = true
	}
	return set
}

func duplicates(delivered []testenv.Record) int { return len(delivered) - len(places(delivered)) }

func lost(published, delivered []testenv.Record) int {
	missing := places(published)
	for p := range places(delivered) {
		delete(missing, p)
	}
	return len(missing)
}

var consumerFacts = facts[*World]{
	"delivered":  known(func(w *World) int { return len(w.consumer.Seen().Records) }),
	"duplicates": known(func(w *World) int { return duplicates(w.consumer.Seen().Records) }),
	"lost":       known(func(w *World) int { return lost(w.topic.Published(), w.consumer.Seen().Records) }),
	"assigned partitions": func(ctx context.Context, w *World) (string, error) {
		held, err := w.consumer.Holds(ctx)
		slices.Sort(held)
		return list(held), err
	},
}
