package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cucumber/godog"
	"github.com/hamba/avro/v2"

	"verifydocs/internal/history"
	"verifydocs/internal/lists"
)

func readingSteps(s *collector) {
	s.Then(`^(it|the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}"|group "[^"{}]{1,60}") (?<verb>reads) (?<records>(?<not>nothing)|\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)$`,
		checkReading, doc{
			usage:   `(it | CONSUMER | group "GROUP") reads (A-B | nothing)`,
			example: `it reads 10-20`,
			another: `group "billing" reads 1-6`,
			meaning: "Exactly these were delivered since the last `reads`, in this order within each partition. For a " +
				"group, list a record twice if two consumers got it. `it` is a program only where there is no consumer.",
		})

	s.Then(`^those records have:$`, checkRecords, doc{
		usage: `those records have:`,
		example: `those records have:
			  | offsets | 99, 199, 299 |`,
		meaning: "Looks at the records of the last `reads`. `batch sizes` are Spark's micro-batches, less the empty " +
			"ones, and `fields` are those of the schema that Dekaf served.",
		rows: recordFacts.names(),
	})

	s.Then(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") has:$`, checkConsumer, doc{
		usage: `CONSUMER has:`,
		example: `the query has:
			  | duplicates | 5 |
			  | lost       | 0 |`,
		meaning: "Counts over its whole life, restarts included. `lost` records were published and never delivered. " +
			"`never handled` and `handled twice` are `lost` and `duplicates` for its [handler](#handlers), and " +
			"`handled` lists records.\n\n" +
			"`revoked partitions` leaves out those of a close. `times dropped` is how often a stall cost it its " +
			"membership. `control records` is `yes` if it delivered any. `release` is like `4.3`.",
		rows: consumerFacts.names(),
	})

	s.Then(`^(it|the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") has handled (?<records>nothing|\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)$`,
		checkHandled, doc{
			usage:   `(it | CONSUMER) has handled (A-B | nothing)`,
			example: `it has handled 1-2`,
			meaning: "Its [handler](#handlers) has finished exactly these.",
		}, yields)

	s.Then(`^(it|the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") (?<choice>(?<verb>waits)|holds (?:no|a) partition)$`,
		checkHeld, doc{
			usage:   `(it | CONSUMER) (waits | holds no partition | holds a partition)`,
			example: `it waits`,
			meaning: "One that waits is held at a gap or an open transaction: records lie past its position, and it " +
				"polls without getting them or an error. One that holds no partition has joined its group, which has " +
				"settled and given it nothing.",
		}, yields)

	s.Then(`^(it|the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") (?<choice>does (?<not>not) (?<verb>wait))$`,
		checkNotWaiting, doc{
			usage:   `(it | CONSUMER) does not wait`,
			example: `it does not wait`,
			meaning: "It has got past all its records, or failed at them.",
		}, yields)

	s.Then(`^(?:its position|the position of ("[^"{}]{1,60}")) falls back to (?<offset>\d{1,18})$`, checkFall, doc{
		usage:   `(its position | the position of "NAME") falls back to N`,
		example: `its position falls back to 572`,
		meaning: "Waits for its position in partition 0 to move back, to offset N. Each such step needs a fall of " +
			"its own.",
	})
}

// reading is an "it reads" step, with the records that it saw.
type reading struct {
	*call
	records []history.Record
}

func checkReading(ctx context.Context, subject, verb, records, not string) error {
	c := begin(ctx)
	if c.meansProgram(subject) {
		return checkProgramReading(ctx, subject, verb, records, not)
	}
	c.subjectOrGroup(subject, aConsumer)
	seen, wanted := &reading{call: c}, c.numbers(records)
	if c.is(asksConsumers) {
		c.lastReading = seen
	}
	return c.act(ctx, func(context.Context) error {
		var shares [][]history.Record
		h := c.history()
		for _, p := range c.subjects {
			share, checked := h.Unchecked(p.who)
			shares = append(shares, share)
			c.session.Record(checked)
		}
		seen.records = slices.Concat(shares...)
		c.observed = numbersOf(seen.records)
		if err := c.subjectError(records); err != nil {
			return fmt.Errorf("read %s, then: %w", c.observed, err)
		}
		return c.compare(history.Reads(wanted, shares...), records, "read", c.observed)
	})
}

func checkRecords(ctx context.Context, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	wanted, seen := recordFacts.read(c, table), c.lastReading
	if seen == nil {
		return cmp.Or(c.refusal, errors.New(`this step needs an "it reads" step, and no step before it makes one`))
	}
	c.refuseIf(wanted.has("fields") && !seen.topic.dekaf, "only the records of a Dekaf topic have a schema")
	for _, p := range seen.subjects {
		c.refuseIf(wanted.has("batch sizes") && !p.consumer.spec.Client.Batches, "only Spark delivers records in batches")
	}
	return c.act(ctx, func(ctx context.Context) error { return recordFacts.compare(ctx, c, wanted, seen) })
}

var recordFacts = facts[*reading]{
	"offsets": localFact(func(seen *reading) string { return offsets(seen.records) }),
	"fields":  schemaFields,
	"partitions": localFact(func(seen *reading) string {
		partitions := lists.Map(seen.records, func(r history.Record) int32 { return r.Partition })
		slices.Sort(partitions)
		return list(slices.Compact(partitions))
	}),
	"batch sizes": localFact(func(seen *reading) string {
		var sizes []int
		for i, r := range seen.records {
			if i == 0 || r.Batch != seen.records[i-1].Batch {
				sizes = append(sizes, 0)
			}
			sizes[len(sizes)-1]++
		}
		return list(sizes)
	}),
	"null values": localFact(func(seen *reading) int {
		return len(lists.Filter(seen.records, func(r history.Record) bool { return r.Value == nil }))
	}),
}

func offsets(records []history.Record) string {
	return list(lists.Map(records, func(r history.Record) int64 { return r.Offset }))
}

// schemaFields names the fields of the schema that the values' headers name, or of each in turn if there are several.
func schemaFields(ctx context.Context, seen *reading) (any, error) {
	var all []string
	for _, r := range seen.records {
		if r.Value == nil {
			continue
		}
		schema, _, err := seen.topic.SchemaOf(ctx, r.Value)
		if err != nil {
			return nil, err
		}
		all = append(all, list(lists.Map(schema.Avro.(*avro.RecordSchema).Fields(), (*avro.Field).Name)))
	}
	return cmp.Or(strings.Join(slices.Compact(all), "; "), "none"), nil
}

func checkConsumer(ctx context.Context, subject string, table *godog.Table) error {
	c := begin(ctx)
	c.asksAbout(c.subject(subject, aConsumer))
	wanted := consumerFacts.read(c, table)
	c.checkShares(wanted)
	return c.checkTally(ctx, "no error", func(ctx context.Context, t tally) error {
		return consumerFacts.compare(ctx, c, wanted, t)
	})
}

// checkShares refuses rows about partitions for a consumer whose driver cannot tell which it holds.
func (c *call) checkShares(wanted rows) {
	for _, p := range c.subjects {
		if wanted.has("assigned partitions", "revoked partitions", "partitions of each") {
			c.refuse(p.consumer.spec.VetShare())
		}
	}
}

// tally is what an assertion counts records in: the history, with its topics freshly measured, and the names that the
// step's subjects have in it. A program appears in that history as a consumer.
type tally struct {
	history.History
	who  []string
	call *call
	// commit and partition are for a step about a group: the partition that it names, and the group's commit there.
	commit    int64
	partition int32
}

// checkTally is [call.check] for an assertion that is judged from a tally.
func (c *call) checkTally(ctx context.Context, expected string, judge func(context.Context, tally) error) error {
	return c.act(ctx, func(ctx context.Context) (err error) {
		t := tally{call: c, who: historyNames(c.subjects)}
		for _, p := range c.subjects {
			if p.role == aProgram {
				p.program.Watch(ctx)
				err = p.program.reads().Measure(ctx)
			} else if err == nil && !c.history().Running(p.who) {
				err = p.topic.Measure(ctx) // it may have gained records since the consumer ended
			}
		}
		if t.History = c.history(); len(c.subjects) == 1 && c.subjects[0].role == aProgram {
			p := c.subjects[0]
			t.History = t.AsConsumer(p.who, p.program.reads().Name, c.privateGroup(p.group))
		}
		if err := cmp.Or(c.subjectError(expected), err); err != nil {
			return err
		}
		return judge(ctx, t)
	})
}

// countFacts are the rows that a consumer and a group share.
var countFacts = facts[tally]{
	"delivered":     localFact(func(t tally) int { return t.Tally(t.who...).Delivered }),
	"duplicates":    localFact(func(t tally) int { return t.Tally(t.who...).Duplicates }),
	"lost":          localFact(func(t tally) int { return t.Tally(t.who...).Lost }),
	"never handled": localFact(func(t tally) int { return t.Handling().Tally(t.who...).Lost }),
	"handled twice": localFact(func(t tally) int { return t.Handling().Tally(t.who...).Duplicates }),
}

var majorMinor = regexp.MustCompile(`^\d+\.\d+`)

func release(t tally) string { return majorMinor.FindString(t.call.subjects[0].consumer.Version()) }

var consumerFacts = merged(countFacts, facts[tally]{
	"handled":             localFact(func(t tally) string { return numbersOf(t.Handling().Delivered(t.who[0])) }),
	"control records":     localFact(func(t tally) string { return yesNo(t.Control(t.who[0])) }),
	"release":             localFact(release),
	"assigned partitions": localFact(func(t tally) string { return list(t.Holds(t.who[0])) }),
	"revoked partitions":  localFact(func(t tally) int { return t.Revocations(t.who[0]) }),
	"times dropped":       localFact(func(t tally) int { return t.Drops(t.who[0]) }),
})

func checkHandled(ctx context.Context, subject, records string) error {
	c := begin(ctx)
	p, wanted := c.subject(subject, aConsumer), c.numbers(records)
	c.asksAbout(p)
	return c.checkTally(ctx, records, func(_ context.Context, t tally) error {
		handled := t.Handling().Delivered(p.who)
		return c.compare(history.Reads(wanted, handled), records, "handled", numbersOf(handled))
	})
}

// checkHeld judges "it waits", "it holds no partition" and "it holds a partition".
func checkHeld(ctx context.Context, subject, state, waits string) error {
	c := begin(ctx)
	p := c.runningSubject(subject, aConsumer)
	c.asksAbout(p)
	held, judge := "waits", history.History.Waits
	if waits == "" {
		held, judge = "holds no partition", history.History.Idle
		c.refuse(p.consumer.spec.VetShare())
	}
	m := mismatch{expected: "it " + state, observed: "it " + held, account: p.label + " " + held}
	return c.check(ctx, m.expected, func(context.Context) error {
		instead := judge(c.history(), p.who)
		if instead != nil {
			m.observed, m.account = instead.Error(), history.Account(p.label, instead)
		}
		return c.assert((state == held) == (instead == nil), m)
	})
}

func checkNotWaiting(ctx context.Context, subject, state, _, _ string) error {
	c := begin(ctx)
	p, expected := c.runningSubject(subject, aConsumer), "it "+state
	c.asksAbout(p)
	return c.check(ctx, expected, func(context.Context) error {
		return c.failIf(expected, c.history().DoesNotWait(p.who))
	})
}

func checkFall(ctx context.Context, subject, offset string) error {
	c := begin(ctx)
	p := c.subject(subject, aConsumer)
	c.asksAbout(p)
	c.point = func(h history.History) error { return h.Fallen(p.who) }
	m := mismatch{expected: "position " + offset, observed: "no fall", account: p.label + " did not fall back"}
	return c.check(ctx, m.expected, func(context.Context) error {
		if to, fell := c.history().Fall(p.who); fell {
			m.observed, m.account = fmt.Sprint("position ", to), fmt.Sprint(p.label, " fell back to ", to)
		}
		c.record(p, history.FallChecked{})
		return c.assert(m.observed == m.expected, m)
	})
}
