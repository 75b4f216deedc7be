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
				"partition.",
			pattern: `(?:it|` + theConsumer + `) reads ` + someRecords, about: ofConsumer,
			spoil: spoilGroup("numbers"), plan: planReading, run: judgeReading,
		},
		recordFacts.table(phrase{
			usage: "those records have:", example: "those records have:\n| offsets | 99, 199, 299 |",
			meaning: "Looks at the records of the last `reads`. Batches are Spark's micro-batches, less the empty ones. " +
				"`fields` are those of the schema that Dekaf served them under.",
			pattern: `those records have:`, ignores: aResult, plan: planRecords,
		}, func(_ context.Context, _ *World, c *call) (*call, error) { return c.reading, nil }),
		consumerFactsPhrase(),
		heldPhrase(),
		{
			usage: `its position | the position of "NAME" falls back to N`, example: "its position falls back to 572",
			meaning: "Waits for the consumer's position in partition 0 to move backward. " +
				"Each such step needs a fall of its own.",
			pattern: `(?:its position|the position of ` + named("who") + `) falls back to (?P<n>\d{1,18})`,
			about:   ofConsumer, spoil: spoilGroup("n"), run: judgeFall,
			plan:  func(p *plan, c *call) error { p.asksConsumers(c); return nil },
			point: func(_ *World, c *call, h history.History) error { return h.Fallen(c.actor().who) },
		},
		{
			usage: `it|"NAME" fails with "TEXT"`, example: `it fails with "offset was changed from"`,
			meaning: "A consumer, producer, decoder or example gave an error of its own, with these whole words " +
				"somewhere in its chain of causes. [Errors](#errors) says what does not count.",
			pattern: it + ` fails with "(?P<text>.+)"`, about: ofAnyone,
			spoil: spoilGroup("text"), plan: planFailure, point: failurePoint, run: judgeFailure,
		},
	}
}

// needsReaders notes that the step counts on its consumers' having read all that they can, even after an error
// or an upset.
func (c *call) needsReaders() {
	for _, a := range c.actors {
		a.mustNotice()
		if a.consumer.failure != nil {
			a.consumer.failure.continues = true
		}
	}
}

// asksConsumers plans a step that asks what its consumers have read or hold.
func (p *plan) asksConsumers(c *call) {
	p.asked = c.index
	c.needsReaders()
}

func planFailure(_ *plan, c *call) error {
	a := c.actor()
	if a.mayFail = true; a.role == aConsumer {
		a.consumer.failure = cmp.Or(a.consumer.failure, c)
		a.mustNotice()
	}
	return nil
}

// failurePoint is when an actor that has not failed can be said not to.
func failurePoint(w *World, c *call, h history.History) error {
	switch a := c.actor(); a.role {
	case aConsumer:
		return h.PastFailing(a.who)
	case aProgram:
		return programEnd(w, c, h)
	}
	return nil
}

func planReading(p *plan, c *call) error {
	p.reading = c
	p.asksConsumers(c)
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

// allSound is soundFor each of the step's consumers.
func (w *World) allSound(c *call, expected string) error {
	for _, a := range c.actors {
		if err := w.soundFor(a, expected); err != nil {
			return err
		}
	}
	return nil
}

func judgeReading(_ context.Context, w *World, c *call) error {
	var shares [][]testenv.Record
	h := w.history()
	for _, a := range c.actors {
		records, checked := h.Unchecked(a.who)
		shares = append(shares, records)
		w.session.Record(checked)
	}
	c.read = slices.Concat(shares...)
	w.observed = formatNumbers(history.Numbers(c.read))
	if err := w.allSound(c, c.arg("numbers")); err != nil {
		return fmt.Errorf("read %s, then: %w", w.observed, err)
	}
	return w.compare(history.Reads(c.numbers(), shares...),
		mismatch{expected: c.arg("numbers"), observed: w.observed, account: c.label() + " read " + w.observed})
}

func judgeFall(_ context.Context, w *World, c *call) error {
	a, expected := c.actor(), "position "+c.arg("n")
	if err := w.soundFor(a, expected); err != nil {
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

func judgeFailure(_ context.Context, w *World, c *call) error {
	a, text := c.actor(), c.arg("text")
	m := mismatch{expected: fmt.Sprintf("an error with %q", text), observed: "no error", account: a.label + " gave no error"}
	found, fails := w.history().FailsWith(a.who, text)
	switch {
	case fails:
		w.session.Record(history.Event{Who: a.who, What: history.Expected(text)})
		if c.continues {
			w.session.Record(history.Event{Who: a.who, What: history.Continues{}})
		}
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
