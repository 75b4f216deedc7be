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

// Patterns for the subject of an outcome. A noun narrows whom the step may mean: see [call.roles].
var (
	readerSubject = `(?:` + it + `|` + theNoun("consumer|query|job|example|script") + `|` + theGroup + `)`
	anySubject    = `(?:` + readerSubject + `|` + theNoun("producer") + `)`
	nounSubject   = theNoun("consumer|query|job|example|script|producer")
)

// theNoun is a pattern for one of these nouns, with a name or without.
func theNoun(nouns string) string { return `(?P<noun>the (?:` + nouns + `))(?: ` + named("who") + `)?` }

var (
	ofReader    = []role{aConsumer, aProgram}
	ofAnyClient = []role{aConsumer, aProgram, aProducer}
	ofAnyone    = []role{aConsumer, aProducer, aDecoder, aProgram}
)

// roles are the kinds of actor that the step may mean.
func (c *call) roles() []role {
	switch c.arg("noun") {
	case "":
		return c.phrase.about
	case "the example", "the script":
		return ofProgram
	case "the producer":
		return ofProducer
	}
	return ofConsumer
}

func outcomePhrases() []*phrase {
	outcome := func(p phrase) *phrase {
		p.countsRecords, p.point, p.yields = true, recordsPoint, true
		if p.plan == nil {
			p.plan = planOutcome
		}
		return &p
	}
	counted := func(verb, subject string, about []role, meaning string) *phrase {
		return outcome(phrase{
			usage: `SUBJECT ` + verb + ` A-B[, C-D…] | nothing`, example: "it " + verb + " 10-20", meaning: meaning,
			pattern: subject + ` (?P<count>` + verb + `) ` + someRecords, about: about,
			spoil: spoilGroup("numbers"), run: judgeCount,
		})
	}
	return []*phrase{
		outcome(phrase{
			usage: `SUBJECT starts at the beginning|end`, example: "it starts at the beginning",
			meaning: "At its last start, its first position in each partition was the earliest, or the latest, offset of " +
				"that moment. An empty partition proves neither. [Outcomes](#outcomes) says who SUBJECT can be.",
			pattern: readerSubject + ` starts at (?P<end>the beginning|the end)`, about: ofReader, run: judgeStart,
			spoil: spoilWord("end", "the beginning", "the end"),
		}),
		outcome(phrase{
			usage: `SUBJECT resumes at its commit | [record] N | offset N`, example: "it resumes at its commit",
			meaning: "At its last start it went on from there, which was neither end. Its commit is the one that its group " +
				"had just before, in each partition. N is the number, or the offset, of the first record that it got from " +
				"some partition.",
			pattern: readerSubject + ` (?P<place>resumes at (?:(?P<commit>its commit)|` +
				`(?:record |(?P<unit>offset) )?(?P<n>\d{1,18})))`,
			about: ofReader, run: judgeStart,
			spoil: func(c *call) []spoiled {
				if c.has("commit") {
					return []spoiled{{step: c.respell("place", "starts at the beginning")}}
				}
				return spoilGroup("n")(c)
			},
		}),
		counted("skips", readerSubject, ofReader,
			"Exactly these were never delivered to it, and its position is past them. Records that had expired before its "+
				"first start do not count. Those that another consumer of its group got do, unless SUBJECT is the group."),
		counted("loses", anySubject, ofAnyClient,
			"Exactly these were delivered and never [handled](#handlers), by it or its group, and it has caught up without them. "+
				"`loses nothing` also fails if its group lost one, or passed over one that came after its commit, its first "+
				"start or its first record, and that was not aborted. "+
				"A producer loses those that it was given, and that its topic never stored."),
		counted("repeats", anySubject, ofAnyClient,
			"Exactly these it handled when it, or its group, had handled them before. A record is known by its number, "+
				"so one that is published twice counts. A producer repeats those that were stored more often than sent."),
		outcome(phrase{
			usage: `the example|the script ["NAME"] reads A-B[, C-D…] | nothing`, example: "the example reads 10-20",
			meaning: "As `it reads`, for the record numbers that a program prints.",
			pattern: theNoun("example|script") + ` reads ` + someRecords, about: ofProgram,
			spoil: spoilGroup("numbers"), run: judgeProgramReading,
		}),
		{
			usage: `SUBJECT does not fail`, example: "it does not fail",
			meaning: "It has had no error since its last start, nor a failed delivery. A consumer must have shown that, so " +
				"one that a hand-off holds must first get past it. SUBJECT may also be a decoder.",
			pattern: anySubject + ` (?P<negation>does not fail)`, about: ofAnyone,
			plan: planNoFailure, point: noFailurePoint, run: judgeNoFailure, yields: true,
			spoil: func(c *call) []spoiled {
				step := c.Step
				step.Text = `it fails with "no such error"`
				if c.has("who") {
					step.Text = fmt.Sprintf(`"%s" fails with "no such error"`, c.arg("who"))
				}
				return []spoiled{{step: step}}
			},
		},
		{
			usage:   `the consumer|the producer|the example|the script ["NAME"] fails with "TEXT"; SUBJECT fails with WORD`,
			example: `the query fails with "offset was changed from"`,
			meaning: "As `it fails with`, for the last of that kind. One word needs no quotes, so a table's cell can give it.",
			pattern: `(?:` + nounSubject + ` fails with "(?P<text>.+)"|(?:` + it + `|` + nounSubject + `) fails with ` +
				`(?P<text>[^\s"]+))`,
			about: ofAnyone, yields: true,
			spoil: spoilGroup("text"), plan: planFailure, point: failurePoint, run: judgeFailure,
		},
		{
			usage: `it|"NAME" has handled A-B[, C-D…] | nothing`, example: "it has handled 1-2",
			meaning: "The row `handled` of `the consumer has`, as a step.",
			pattern: `(?:it|` + theConsumer + `) has handled ` + someRecords, about: ofConsumer, yields: true,
			spoil: spoilGroup("numbers"), run: judgeHandled,
			plan: func(p *plan, c *call) error { p.asksConsumers(c); return c.checkNumbers() },
		},
	}
}

// planSubject makes the step be about all that its subject stands for.
func (p *plan) planSubject(c *call) error {
	if c.has("ofGroup") {
		return p.gather(c)
	}
	a := c.actor()
	if a.role == aConsumer {
		p.asksConsumers(c)
		return nil
	}
	// Such a step would pass for a helper that only feeds the topic, whatever became of the consumer.
	helps := a.role == aProducer || a.role == aProgram && c.has("negation")
	runs := func(o *actor) bool { return o.role == aConsumer && o.consumer.stop == nil }
	if i := slices.IndexFunc(p.actors, runs); i >= 0 && helps && !c.has("who") && !c.has("noun") {
		return fmt.Errorf(`"it" could be %s or %s: write "the consumer", "the producer", "the example" or a name`,
			p.actors[i].label, a.label)
	}
	return nil
}

func planOutcome(p *plan, c *call) error {
	if err := p.planSubject(c); err != nil {
		return err
	}
	for _, a := range c.actors {
		a.counted, a.notesCommits = true, a.notesCommits || c.has("commit") || c.arg("count") == "loses"
	}
	switch a := c.actor(); {
	case c.has("commit") && a.group() == "" && (a.consumer == nil || !a.consumer.spec.NeedsGroup()):
		return fmt.Errorf("%s is in no group, so it has no commit: say at which record it resumes", a.label)
	case a.role != aProgram:
	case a.program.reads() == nil && a.program.Language != "":
		return fmt.Errorf("%s reads no topic: its code needs {topic}", a.label)
	case a.program.polls && a.program.ended && c.has("count") && (c.arg("count") == "loses" || c.numbers() == nil):
		return fmt.Errorf("%s has been ended, so it cannot show that: restart it first", a.label)
	case a.program.polls && !a.program.ended && !c.has("count") && c.arg("numbers") == "nothing":
		return errSilence
	}
	if c.has("numbers") {
		return c.checkNumbers()
	}
	return nil
}

// group is the scenario's name for the group of a consumer or a program, or empty.
func (a *actor) group() string {
	if a.role == aProgram {
		return a.program.group
	}
	return a.consumer.spec.InGroup()
}

// reads is the topic whose record numbers a program prints: the first that its code names, or nil.
func (x *program) reads() *topic {
	if len(x.topics) == 0 {
		return nil
	}
	return x.topics[0]
}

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

func planNoFailure(p *plan, c *call) error {
	if err := p.planSubject(c); err != nil {
		return err
	}
	// A program that still runs must have come to a point that an earlier step names.
	c.silent = true
	return nil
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
