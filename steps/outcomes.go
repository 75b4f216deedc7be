package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

func outcomeSteps(s *collector) {
	s.Then(`^(it|"[^"{}]{1,60}"|the (?:consumer|query|job|example|script)(?: "[^"{}]{1,60}")?|group "[^"{}]{1,60}") (?<verb>starts at the (?<choice>beginning|end))$`,
		checkStart, doc{
			usage:   `SUBJECT starts at the (beginning | end)`,
			example: `it starts at the beginning`,
			meaning: "At its last start, its first position in each partition was the earliest, or the latest, offset of " +
				"that moment. An empty partition proves neither.",
		}, yields)

	s.Then(`^(it|"[^"{}]{1,60}"|the (?:consumer|query|job|example|script)(?: "[^"{}]{1,60}")?|group "[^"{}]{1,60}") (?<choice>(?<verb>resumes) at (?:its commit|(record |offset )?(?<record>\d{1,18})))$`,
		checkResumption, doc{
			usage:   `SUBJECT resumes at (its commit | [record] N | offset N)`,
			example: `it resumes at its commit`,
			meaning: "At its last start it went on from there, which was neither end. The commit is the one that its " +
				"group had then. N is the first record that it got from some partition, so use that form for a member " +
				"that takes a partition over later.",
		}, yields)

	s.Then(`^(it|"[^"{}]{1,60}"|the (?:consumer|query|job|example|script)(?: "[^"{}]{1,60}")?|group "[^"{}]{1,60}") (?<verb>skips) (?<records>(?<not>nothing)|\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)$`,
		checkCount, doc{
			usage:   `SUBJECT skips (A-B | nothing)`,
			example: `it skips 10-20`,
			meaning: "Exactly these were never delivered to it, and its position is past them. Records that expired " +
				"before its first start do not count. Those that another member got do, unless SUBJECT is the group.",
		}, yields)

	s.Then(`^(it|"[^"{}]{1,60}"|the (?:consumer|query|job|example|script|producer)(?: "[^"{}]{1,60}")?|group "[^"{}]{1,60}") (?<verb>loses|repeats) (?<records>(?<not>nothing)|\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)$`,
		checkCount, doc{
			usage:   `(SUBJECT | the producer ["NAME"]) (loses | repeats) (A-B | nothing)`,
			example: `it loses 10-20`,
			another: `it repeats 10-20`,
			meaning: "It loses records that were delivered and that its group never [handled](#handlers). `loses " +
				"nothing` also fails if the group passed over a record, not an aborted one, after its commit, first " +
				"start or first record. It repeats records that it or its group had already handled. Records are known " +
				"by number, so one that was published twice counts.\n\n" +
				"A producer loses records that it was given and the topic lacks, even after a change of leader. It " +
				"repeats those that were stored more often than sent. While a consumer runs, write `the producer` and " +
				"not `it`.",
		}, yields)

	s.Then(`^(the (?:example|script)(?: "[^"{}]{1,60}")?) (?<verb>reads) (?<records>(?<not>nothing)|\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)$`,
		checkProgramReading, doc{
			usage:   `PROGRAM reads (A-B | nothing)`,
			example: `the example reads 1-3`,
			meaning: "It has printed exactly these record numbers, each on a line of its own.",
		}, yields)
}

func errorSteps(s *collector) {
	s.Then(`^(it|"[^"{}]{1,60}") (?<verb>fails) with "(?<text>.+)"$`, checkFailure, doc{
		usage:   `(it | "NAME") fails with "TEXT"`,
		example: `it fails with "offset was changed from"`,
		meaning: "A consumer, producer, decoder or program gave an error of its own. TEXT must stand as whole words " +
			"somewhere in its chain of causes, so `OFFSET_RESET` does not match `_AUTO_OFFSET_RESET`.",
	}, kind(model.StepFails))

	s.Then(`^(the (?:consumer|query|job|example|script|producer)(?: "[^"{}]{1,60}")?) (?<verb>fails) with "(?<text>.+)"$`,
		checkFailure, doc{
			usage:   `the (consumer | producer | example | script) ["NAME"] fails with "TEXT"`,
			example: `the query fails with "offset was changed from"`,
			meaning: "As `it fails with`, for the last one of that kind.",
		}, yields, kind(model.StepFails))

	s.Then(`^(it|"[^"{}]{1,60}"|the (?:consumer|query|job|example|script|producer)(?: "[^"{}]{1,60}")?) (?<verb>fails) with (?<text>[^\s"]+)$`,
		checkFailure, doc{
			usage:   `(it | CONSUMER | PROGRAM | the producer ["NAME"]) fails with WORD`,
			example: `it fails with OffsetOutOfRangeException`,
			meaning: "One word needs no quotes, so a cell of a table can give it.",
		}, yields, kind(model.StepFails))

	s.Then(`^(it|(?<name>"[^"{}]{1,60}")|the (?:consumer|query|job|example|script|producer)(?: (?<nounName>"[^"{}]{1,60}"))?|group "[^"{}]{1,60}") does (?<not>not) (?<verb>fail)$`,
		checkNoFailure, doc{
			usage:   `(SUBJECT | the producer ["NAME"]) does not fail`,
			example: `it does not fail`,
			meaning: "It has had no error or failed delivery since its last start. A consumer that a hand-off holds must " +
				"first get past it, and a running program must have printed a line since the last action. `it` may also " +
				"be a decoder.",
		}, yields)
}

// subjectOrGroup is [call.subject] for a step that asks what its subject has read. The subject may be a group, which
// stands for all its consumers.
func (c *call) subjectOrGroup(subject string, roles ...role) {
	if noun, name := splitSubject(subject); noun == "group" {
		if c.group = name; c.groups[name] != nil {
			c.topic = c.groups[name].topic
		}
		c.onGroupMembers()
	} else if p := c.subject(subject, roles...); p.role == aConsumer {
		c.asksAbout(p)
	}
}

// outcomeSubject is subjectOrGroup that also returns the first subject. While a consumer runs, it refuses an "it" that
// means a participant in one of the helpers' roles, such as a producer. The writer probably meant the consumer, and
// the step would pass whatever that did.
func (c *call) outcomeSubject(subject string, roles []role, helpers ...role) *participant {
	if c.subjectOrGroup(subject, roles...); len(c.subjects) == 0 {
		return &participant{} // its group has been refused
	}
	p := c.subjects[0]
	for _, other := range c.withRole(aConsumer) {
		c.refuseIf(subject == "it" && slices.Contains(helpers, p.role) && !other.ended,
			`"it" could be %s or %s: write "the consumer", "the producer", "the example" or a name`, other.label, p.label)
	}
	return p
}

// countedSubject is outcomeSubject for an outcome that is judged by records. needsCommits says that the judge must
// know what the group had committed when the subject started.
func (c *call) countedSubject(subject string, needsCommits bool, roles ...role) *participant {
	p := c.outcomeSubject(subject, roles, aProducer)
	for _, member := range c.subjects {
		member.counted, member.notesCommits = true, member.notesCommits || needsCommits
	}
	c.refuseIf(p.program.reads() == nil && p.program.assembled(), "%s reads no topic: its code needs {topic}", p.label)
	c.traits |= countsRecords
	c.point = func(h history.History) error {
		if !p.program.inBackground {
			return nil
		}
		return h.PrintedToEnd(p.who, p.program.reads().Name)
	}
	return p
}

// judge finishes an outcome's step by calling its judge, which returns nil or else what happened instead.
func (c *call) judge(ctx context.Context, expected string, judge func(history.History, ...string) error) error {
	return c.checkTally(ctx, expected, func(_ context.Context, t tally) error {
		return c.failIf(expected, judge(t.History, t.who...))
	})
}

func checkStart(ctx context.Context, subject, outcome, end string) error {
	c := begin(ctx)
	c.countedSubject(subject, false, aConsumer, aProgram)
	if end == "beginning" {
		return c.judge(ctx, "it "+outcome, history.History.StartsAtBeginning)
	}
	return c.judge(ctx, "it "+outcome, history.History.StartsAtEnd)
}

func checkResumption(ctx context.Context, subject, outcome, _, unit, number string) error {
	c := begin(ctx)
	atCommit := number == ""
	p := c.countedSubject(subject, atCommit, aConsumer, aProgram)
	c.refuseIf(atCommit && p.group == "" && (p.role != aConsumer || !p.consumer.spec.NeedsGroup()),
		"%s is in no group, so it has no commit: say at which record it resumes", p.label)
	if atCommit {
		return c.judge(ctx, "it "+outcome, history.History.ResumesAtCommit)
	}
	isFirst := func(r history.Record) bool { return int64(r.Number) == offsetNumber(number) }
	if unit == "offset " {
		isFirst = func(r history.Record) bool { return r.Offset == offsetNumber(number) }
	}
	return c.judge(ctx, "it "+outcome, func(h history.History, who ...string) error {
		return h.ResumesAt(isFirst, who...)
	})
}

// countVerbs have the past tense and the judge of each outcome that lists records.
var countVerbs = map[string]struct {
	past  string
	judge func(history.History, ...string) ([]int, error)
}{
	"skips":   {"skipped", history.History.Skips},
	"loses":   {"lost", history.History.Loses},
	"repeats": {"repeated", history.History.Repeats},
}

func checkCount(ctx context.Context, subject, verb, records, not string) error {
	c, roles := begin(ctx), []role{aConsumer, aProgram}
	if verb != "skips" {
		roles = append(roles, aProducer)
	}
	p := c.countedSubject(subject, verb == "loses", roles...)
	if p.role == aProducer {
		c.requireOwnNumbers(p)
	}
	c.refuseIf(p.program.inBackground && p.ended && (verb == "loses" || not != ""),
		"%s has been ended, so it cannot show that: restart it first", p.label)
	wanted := slices.Sorted(slices.Values(c.numbers(records)))
	return c.checkTally(ctx, records, func(_ context.Context, t tally) (err error) {
		var numbers []int
		if p.role == aProducer {
			lost, repeated := t.Stores(p.who)
			numbers, err = map[string][]int{"loses": lost, "repeats": repeated}[verb], t.Undecided(p.who)
		} else {
			numbers, err = countVerbs[verb].judge(t.History, t.who...)
		}
		if err != nil {
			return c.failIf(records, err)
		}
		return c.compare(slices.Equal(wanted, numbers), records, countVerbs[verb].past, formatNumbers(numbers))
	})
}

// requireOwnNumbers refuses to count a producer's records if someone else has published one of them since it began.
func (c *call) requireOwnNumbers(producer *participant) {
	own := map[int]bool{}
	var others []*call
	for _, earlier := range c.calls[:c.index] {
		if slices.Contains(earlier.subjects, producer) {
			for _, n := range earlier.published {
				own[n] = true
			}
		} else if len(own) > 0 && earlier.topic == producer.topic {
			others = append(others, earlier)
		}
	}
	for _, other := range others {
		c.refuseIf(slices.ContainsFunc(other.published, func(n int) bool { return own[n] }),
			"line %d publishes the same numbers as %s, so the topic cannot show whose it stored: "+
				"use other numbers, or ask before that line", other.step.Line, producer.label)
	}
}

func checkProgramReading(ctx context.Context, subject, _, records, not string) error {
	c := begin(ctx)
	p := c.countedSubject(subject, false, aProgram)
	c.refuseIf(p.program.inBackground && !p.ended && not != "", silenceProvesNothing)
	wanted := c.numbers(records)
	return c.checkTally(ctx, records, func(_ context.Context, t tally) error {
		if err := c.history().Unreadable(p.who, p.program.reads().Name); err != nil {
			return c.failIf(records, err)
		}
		read, checked := t.Handling().Unchecked(p.who)
		c.session.Record(checked)
		return c.compare(history.Reads(wanted, read), records, "read", numbersOf(read))
	})
}

var anyone = []role{aConsumer, aProducer, aDecoder, aProgram}

func checkFailure(ctx context.Context, subject, _, text string) error {
	c := begin(ctx, expectsError)
	p := c.subject(subject, anyone...)
	p.mayFail = true
	switch p.role { // wait until it has failed, or can fail no more
	case aConsumer:
		c.point = func(h history.History) error { return h.PastFailing(p.who) }
	case aProgram:
		c.point = p.program.finished
	}
	return c.act(ctx, func(context.Context) error {
		expected := fmt.Sprintf("an error with %q", text)
		m := mismatch{expected: expected, observed: "no error", account: p.label + " gave no error"}
		found, fails := c.history().FailsWith(p.who, text)
		switch {
		case fails:
			c.record(p, history.Expected(text))
			if c.readsLater(p) {
				c.record(p, history.Continues{})
			}
		case found != nil && found.Kind == history.Broken:
			return &unexpected{p, *found}
		}
		if found != nil {
			m.observed, m.account = found.Text, p.label+" failed: "+found.Text
		}
		return c.assert(fails, m)
	})
}

func checkNoFailure(ctx context.Context, subject, _, _, _, _ string) error {
	c := begin(ctx, expectsSilence)
	p := c.outcomeSubject(subject, anyone, aProducer, aProgram)
	if p.program.inBackground {
		c.requireProgress(p)
	}
	c.point = func(h history.History) (lacking error) {
		for _, consumer := range c.readers {
			lacking = cmp.Or(lacking, h.PastFailing(consumer.who))
		}
		return lacking
	}
	return c.act(ctx, func(ctx context.Context) error {
		if p.role == aProgram {
			p.program.Watch(ctx)
		}
		if err := c.subjectError("no error"); err != nil {
			return err
		}
		var instead error
		for _, member := range c.subjects {
			if member.role == aConsumer && !c.history().Running(member.who) {
				if err := member.topic.Measure(ctx); err != nil {
					return err
				}
			}
			instead = cmp.Or(instead, c.history().DoesNotFail(member.who))
		}
		// The history has no error for a program that a step has ended, so its own exit decides.
		if instead == nil && p.role == aProgram && p.program.Failure() != "" {
			instead = errors.New(p.program.Failure())
		}
		return c.failIf("no error", instead)
	})
}

// requireProgress refuses "does not fail" for a started program, unless a step since the last action has seen it
// print, fail or end. Otherwise it might be about to fail at that action.
func (c *call) requireProgress(p *participant) {
	for _, earlier := range slices.Backward(c.calls[:c.index]) {
		seen := earlier.is(ends) || earlier.awaitsProgram() && !earlier.is(expectsSilence)
		if seen && slices.Contains(earlier.subjects, p) {
			return
		}
		if !earlier.is(asserts) {
			c.refuse(stillBusy(p, earlier))
			return
		}
	}
}
