package steps

import "fmt"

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
