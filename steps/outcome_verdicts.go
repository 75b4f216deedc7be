package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// recordsPoint is where the record numbers that a program has printed can be judged. Others need only be at rest.
func recordsPoint(w *World, c *call, h history.History) error {
	a := c.actor()
	if a.role != aProgram || !a.program.polls {
		return nil
	}
	return h.PrintedToEnd(a.who, a.program.reads().Name)
}

// subject is the history with all that the topic holds, and the names in it of the consumers that the step is about.
// A program stands in it as a consumer.
func (w *World) subject(ctx context.Context, c *call, expected string) (h history.History, who []string, err error) {
	a := c.actor()
	if a.role == aProgram {
		a.program.Watch(ctx)
		err = a.program.reads().Measure(ctx)
	}
	for _, a := range c.actors {
		if who = append(who, a.who); err == nil && a.role != aProgram && !w.history().Running(a.who) {
			err = a.topic.Measure(ctx)
		}
	}
	if h = w.history(); a.role == aProgram {
		h = h.AsConsumer(a.who, a.program.reads().Name, w.group(a.group()))
	}
	return h, who, cmp.Or(w.allSound(c, expected), err)
}

// label is how messages speak of the step's subject.
func (c *call) label() string {
	if c.has("ofGroup") {
		return fmt.Sprintf("group %q", c.arg("ofGroup"))
	}
	return c.actor().label
}

// verdict fails the step with what its subject did instead, unless that is nil.
func (w *World) verdict(c *call, expected string, instead error) error {
	m := mismatch{expected: expected, observed: expected}
	if instead != nil {
		m.observed, m.account = instead.Error(), c.label()+": "+instead.Error()
	}
	return w.compare(instead == nil, m)
}

func judgeStart(ctx context.Context, w *World, c *call) error {
	expected := "it " + cmp.Or(c.arg("place"), "starts at "+c.arg("end"))
	h, who, err := w.subject(ctx, c, expected)
	if err != nil {
		return err
	}
	n, _ := strconv.ParseInt(c.arg("n"), 10, 64)
	switch {
	case c.arg("end") == "the beginning":
		err = h.StartsAtBeginning(who...)
	case c.arg("end") == "the end":
		err = h.StartsAtEnd(who...)
	case c.has("commit"):
		err = h.ResumesAtCommit(who...)
	case c.has("unit"):
		err = h.ResumesAt(func(r testenv.Record) bool { return r.Offset == n }, who...)
	default:
		err = h.ResumesAt(func(r testenv.Record) bool { return int64(r.Number) == n }, who...)
	}
	return w.verdict(c, expected, err)
}

func judgeCount(ctx context.Context, w *World, c *call) error {
	verb, expected := c.arg("count"), c.arg("numbers")
	h, who, err := w.subject(ctx, c, expected)
	if err != nil {
		return err
	}
	var numbers []int
	switch producer := c.actor().role == aProducer; {
	case producer && verb == "loses":
		numbers, _ = h.Stores(who[0])
		err = h.Unanswered(who[0])
	case producer:
		_, numbers = h.Stores(who[0])
		err = h.Unanswered(who[0])
	case verb == "skips":
		numbers, err = h.Skips(who...)
	case verb == "loses":
		numbers, err = h.Loses(who...)
	default:
		numbers, err = h.Repeats(who...)
	}
	if err != nil {
		return w.verdict(c, expected, err)
	}
	past := map[string]string{"skips": "skipped", "loses": "lost", "repeats": "repeated"}[verb]
	observed := formatNumbers(numbers)
	return w.compare(slices.Equal(slices.Sorted(slices.Values(c.numbers())), numbers),
		mismatch{expected: expected, observed: observed, account: c.label() + " " + past + " " + observed})
}

func judgeProgramReading(ctx context.Context, w *World, c *call) error {
	expected := c.arg("numbers")
	h, who, err := w.subject(ctx, c, expected)
	if err != nil {
		return err
	}
	if err := w.history().Unreadable(who[0], c.actor().program.reads().Name); err != nil {
		return w.verdict(c, expected, err)
	}
	records, checked := h.Handling().Unchecked(who[0])
	w.session.Record(checked)
	observed := formatNumbers(history.Numbers(records))
	return w.compare(history.Reads(c.numbers(), records),
		mismatch{expected: expected, observed: observed, account: c.label() + " read " + observed})
}

func judgeHandled(ctx context.Context, w *World, c *call) error {
	expected := c.arg("numbers")
	h, who, err := w.subject(ctx, c, expected)
	if err != nil {
		return err
	}
	records := h.Handling().Delivered(who[0])
	observed := formatNumbers(history.Numbers(records))
	return w.compare(history.Reads(c.numbers(), records),
		mismatch{expected: expected, observed: observed, account: c.label() + " handled " + observed})
}

func noFailurePoint(_ *World, c *call, h history.History) (lacking error) {
	for _, a := range c.actors {
		if a.role == aConsumer {
			lacking = cmp.Or(lacking, h.PastFailing(a.who))
		}
	}
	return lacking
}

func judgeNoFailure(ctx context.Context, w *World, c *call) error {
	const expected = "no error"
	if a := c.actor(); a.role == aProgram {
		a.program.Watch(ctx)
	}
	if err := w.allSound(c, expected); err != nil {
		return err
	}
	var instead error
	for _, a := range c.actors {
		if a.role == aConsumer && !w.history().Running(a.who) {
			if err := a.topic.Measure(ctx); err != nil {
				return err
			}
		}
		instead = cmp.Or(instead, w.history().DoesNotFail(a.who))
		// The history has no error for a program that a step has ended, so its own exit decides.
		if a.role == aProgram && a.program.Failure() != "" {
			instead = cmp.Or(instead, errors.New(a.program.Failure()))
		}
	}
	return w.verdict(c, expected, instead)
}
