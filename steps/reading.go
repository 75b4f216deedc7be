package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

const someRecords = `(?P<numbers>nothing|` + numberList + `)`

func readingPhrases() []*phrase {
	return []*phrase{
		{
			usage: `it|"NAME" reads A-B[, C-D…] | nothing`, example: "it reads 10-20",
			meaning: "The consumer has read exactly these since the last such step, in this order within each " +
				"partition. It is decided once the consumer has caught up: its group has settled, and it stands past " +
				"the last record of each partition that it holds. A time-out is a failure.",
			pattern: `(?:it|` + theConsumer + `) reads ` + someRecords, about: ofConsumer,
			spoil: spoilGroup("numbers"), plan: planReading, run: judgeReading,
		},
		recordFacts.table(phrase{
			usage: "those records have:", example: "those records have:\n| offsets | 99, 199, 299 |",
			meaning: "Looks at the records of the last `reads`. Batches are Spark's micro-batches, less the empty ones. " +
				"`fields` are those of the schema that Dekaf served them under.",
			pattern: `those records have:`, plan: planRecords,
		}, func(_ context.Context, _ *World, c *call) (*call, error) { return c.reading, nil }),
		consumerFactsPhrase(),
		{
			usage: `its position | the position of "NAME" falls back to N`, example: "its position falls back to 572",
			meaning: "Waits for the consumer's position in partition 0 to move backward. " +
				"Each such step needs a fall of its own.",
			pattern: `(?:its position|the position of ` + named("who") + `) falls back to (?P<n>\d{1,18})`,
			about:   ofConsumer, spoil: spoilGroup("n"), run: judgeFall,
		},
		{
			usage: `it|"NAME" fails with "TEXT"`, example: `it fails with "offset was changed from"`,
			meaning: "A consumer, producer, decoder or example gave an error of its own, with this text somewhere in its " +
				"chain of causes. [Errors](#errors) says what does not count.",
			pattern: it + ` fails with "(?P<text>.+)"`, about: []role{aConsumer, aProducer, aDecoder, aProgram},
			spoil: spoilGroup("text"), run: judgeFailure,
			plan: func(_ *plan, c *call) error { c.actor().mayFail = true; return nil },
		},
	}
}

// awaitStops makes each of the step's consumers that has stopped catch up before it does.
// What it had read by then would otherwise be a matter of luck.
func (c *call) awaitStops() {
	for _, a := range c.actors {
		if a.consumer.stop != nil {
			a.consumer.stop.catchUp = true
		}
	}
}

func planReading(p *plan, c *call) error {
	p.reading = c
	c.awaitStops()
	return c.checkNumbers()
}

func planRecords(p *plan, c *call) error {
	c.reading = p.reading
	if c.reading == nil {
		return missing(`an "it reads" step`, "", nil)
	}
	if c.asks("fields") && !c.reading.topic.dekaf {
		return errors.New("only the records of a Dekaf topic have a schema")
	}
	unbatched := func(a *actor) bool { return !a.consumer.spec.Client.Batches }
	if c.asks("batch sizes") && slices.ContainsFunc(c.reading.actors, unbatched) {
		return errors.New("only Spark delivers records in batches")
	}
	return nil
}

// catchUp returns once all of the step's consumers have caught up at the same moment, with no error.
func (w *World) catchUp(ctx context.Context, c *call, expected string) error {
	for again := true; again; {
		for _, a := range c.actors {
			if err := cmp.Or(a.consumer.AwaitEnd(ctx), w.soundFor(a, expected)); err != nil {
				return err
			}
		}
		h := w.history()
		_, fault := h.Fault()
		again = fault == nil && slices.ContainsFunc(c.actors, func(a *actor) bool { return h.CaughtUp(a.who) != nil })
	}
	return nil
}

func judgeReading(ctx context.Context, w *World, c *call) error {
	err := w.catchUp(ctx, c, c.arg("numbers"))
	var shares [][]testenv.Record
	h := w.history()
	for _, a := range c.actors {
		records, checked := h.Unchecked(a.who)
		shares = append(shares, records)
		w.session.Record(checked)
	}
	c.read = slices.Concat(shares...)
	w.observed = formatNumbers(history.Numbers(c.read))
	if err != nil {
		return fmt.Errorf("read %s, then: %w", w.observed, err)
	}
	reader := c.actor().label
	if c.has("ofGroup") {
		reader = fmt.Sprintf("group %q", c.arg("ofGroup"))
	}
	return w.compare(history.Reads(c.numbers(), shares...),
		mismatch{expected: c.arg("numbers"), observed: w.observed, account: reader + " read " + w.observed})
}

func judgeFall(ctx context.Context, w *World, c *call) error {
	a, expected := c.actor(), "position "+c.arg("n")
	if err := cmp.Or(a.consumer.AwaitFall(ctx), w.soundFor(a, expected)); err != nil {
		return err
	}
	to, fell := w.history().Fall(a.who)
	w.session.Record(history.Event{Who: a.who, What: history.FallChecked{}})
	m := mismatch{expected: expected, observed: "no fall", account: a.label + " did not fall back"}
	if fell {
		m.observed, m.account = fmt.Sprint("position ", to), fmt.Sprint(a.label, " fell back to ", to)
	}
	return w.compare(m.observed == expected, m)
}

func judgeFailure(ctx context.Context, w *World, c *call) (err error) {
	a, text := c.actor(), c.arg("text")
	switch a.role {
	case aConsumer:
		err = a.consumer.AwaitFailure(ctx)
	case aProgram:
		err = a.program.AwaitEnd(ctx)
	}
	if err != nil {
		return err
	}
	m := mismatch{expected: fmt.Sprintf("an error with %q", text), observed: "no error", account: a.label + " gave no error"}
	found, fails := w.history().FailsWith(a.who, text)
	switch {
	case fails:
		w.session.Record(history.Event{Who: a.who, What: history.Expected(text)})
	case found != nil && found.Kind == history.Broken:
		return &mishap{a, *found}
	}
	if found != nil {
		m.observed, m.account = found.Text, a.label+" failed: "+found.Text
	}
	return w.compare(fails, m)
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

// ofRecords is a fact of the records that a "reads" step saw.
func ofRecords[V any](value func([]testenv.Record) V) func(context.Context, *call) (string, error) {
	return known(func(reading *call) V { return value(reading.read) })
}

// fields names those of the schema that the values' headers name, or of each in turn if there are several.
func fields(ctx context.Context, reading *call) (string, error) {
	var all []string
	for _, r := range reading.read {
		if r.Value == nil {
			continue
		}
		schema, _, err := reading.topic.SchemaOf(ctx, r.Value)
		if err != nil {
			return "", err
		}
		var names []string
		for _, field := range schema.Avro.(*avro.RecordSchema).Fields() {
			names = append(names, field.Name())
		}
		all = append(all, list(names))
	}
	return cmp.Or(strings.Join(slices.Compact(all), "; "), "none"), nil
}

var recordFacts = facts[*call]{
	"offsets": ofRecords(offsets),
	"fields":  fields,
	"partitions": ofRecords(func(records []testenv.Record) string {
		partitions := each(records, func(r testenv.Record) int32 { return r.Partition })
		slices.Sort(partitions)
		return list(slices.Compact(partitions))
	}),
	"batch sizes": ofRecords(func(records []testenv.Record) string {
		var sizes []int
		for i, r := range records {
			if i == 0 || r.Batch != records[i-1].Batch {
				sizes = append(sizes, 0)
			}
			sizes[len(sizes)-1]++
		}
		return list(sizes)
	}),
	"null values": ofRecords(func(records []testenv.Record) int {
		return len(slices.DeleteFunc(slices.Clone(records), func(r testenv.Record) bool { return r.Value != nil }))
	}),
}
