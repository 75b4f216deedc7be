package steps

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"verifydocs/testenv"
)

func groupCommitPhrases() []*phrase {
	const pastRecord = `past record (?P<n>` + number + `)`
	where := `(?: in ` + aPartition + `|` + topicAfter("in") + `)`
	return []*phrase{
		{
			usage:   `group "GROUP" commits past record N [in "TOPIC"] | offset N [in "TOPIC" | in partition N [of "TOPIC"]]`,
			example: `group "billing" commits past record 20`,
			meaning: "Sets the commit from outside, as an admin tool does, so the group must have no running member. " +
				"Past a record is its offset plus one.",
			pattern: theGroup + ` commits (?:` + pastRecord + topicAfter("in") + `|offset (?P<offset>\d{1,18})` + where + `)`,
			on:      aTopic, event: true, yields: true, plan: planSetCommit, run: setCommit,
		},
		{
			usage:   `group "GROUP" has committed past record N [in "TOPIC"] | offset N [in "TOPIC" | in partition N [of "TOPIC"]]`,
			example: `group "billing" has committed past record 20`,
			meaning: "Asks the broker. Past a record, the commit lies after that record and not after the next. " +
				"It is an assertion, even under Given.",
			pattern: theGroup + ` has committed (?:` + pastRecord + topicAfter("in") + `|offset (?P<n>(?P<offset>\d{1,18}))` +
				where + `)`,
			on: aTopic, yields: true, spoil: spoilGroup("n"), run: judgeCommit,
		},
		{
			usage:   `group "GROUP" has no commit | a commit [in "TOPIC" | in partition N [of "TOPIC"]]`,
			example: `group "billing" has no commit`,
			meaning: "Asks the broker. Without a partition, it is so in every partition.",
			pattern: theGroup + ` has (?P<some>no|a) commit` + where, on: aTopic, yields: true, run: judgeHasCommit,
			spoil: spoilWord("some", "no", "a"),
		},
		{
			usage: `the commit [of group "GROUP"] [in partition N [of "TOPIC"]] is below|at the earliest offset | ` +
				`below|at|above the latest offset`,
			example: "the commit is below the earliest offset",
			meaning: "Asks the broker for both, by default in partition 0. Without a name, the group is the last " +
				"that a step has put a consumer, a program or a commit in.",
			pattern: `the commit(?: of ` + theGroup + `)?(?: in ` + aPartition + `)? is (?P<side>below|at|above) the ` +
				`(?P<end>(?:earliest|latest) offset)`,
			on: aTopic, yields: true, plan: planCommitPlace, run: judgeCommitPlace,
			spoil: spoilWord("side", "below", "at", "above"),
		},
	}
}

func planSetCommit(p *plan, c *call) error {
	for _, a := range p.join(c.arg("ofGroup"), c.topic).consumers {
		if a.consumer.stop == nil && a.consumer.spec.Joins() {
			return fmt.Errorf("the broker takes no commit from outside while %s is in the group: stop it first", a.label)
		}
	}
	return nil
}

// record finds the record with the step's number. Of several, it is the newest.
func (w *World) record(ctx context.Context, c *call) (testenv.Record, error) {
	if err := c.topic.Measure(ctx); err != nil {
		return testenv.Record{}, err
	}
	r, found := w.history().Newest(c.topic.Name, atoi(c.arg("n")))
	if !found {
		return r, fmt.Errorf("the topic has no record %s", c.arg("n"))
	}
	return r, nil
}

func setCommit(ctx context.Context, w *World, c *call) error {
	partition := c.partition()
	offset, _ := strconv.ParseInt(c.arg("offset"), 10, 64)
	if !c.has("offset") {
		r, err := w.record(ctx, c)
		if err != nil {
			return err
		}
		partition, offset = r.Partition, r.Offset+1
	}
	return c.topic.SetCommit(ctx, w.session.Group(c.arg("ofGroup")), partition, offset)
}

func judgeCommit(ctx context.Context, w *World, c *call) error {
	partition, expected := c.partition(), "offset "+c.arg("n")
	if !c.has("offset") {
		expected = "past record " + c.arg("n")
		if err := c.topic.Measure(ctx); err != nil {
			return err
		}
		r, _ := w.history().Newest(c.topic.Name, atoi(c.arg("n")))
		partition = r.Partition
	}
	commit, err := c.topic.Committed(ctx, w.session.Group(c.arg("ofGroup")), partition)
	if err != nil {
		return err
	}
	observed := fmt.Sprint("offset ", commit)
	if r, found := w.history().LastBefore(c.topic.Name, partition, commit); found && !c.has("offset") {
		observed = fmt.Sprint("past record ", r.Number)
	} else if commit < 0 {
		observed = "nothing"
	}
	return w.compare(observed == expected,
		mismatch{expected: expected, observed: observed, account: c.label() + " has committed " + observed})
}

func judgeHasCommit(ctx context.Context, w *World, c *call) error {
	commits, err := c.topic.Commits(ctx, w.session.Group(c.arg("ofGroup")))
	if err = errors.Join(err, c.topic.CheckPartition(ctx, c.partition())); err != nil {
		return err
	}
	expected := c.arg("some") + " commit"
	for p := range int32(len(w.history().Extents(c.topic.Name))) {
		commit, has := commits[p]
		if c.has("partition") && p != c.partition() || has == (c.arg("some") == "a") {
			continue
		}
		observed := fmt.Sprint("no commit in partition ", p)
		if has {
			observed = fmt.Sprintf("the commit %d in partition %d", commit, p)
		}
		return w.compare(false, mismatch{expected: expected, observed: observed, account: c.label() + " has " + observed})
	}
	return w.compare(true, mismatch{observed: expected})
}

func planCommitPlace(p *plan, c *call) error {
	if c.group = c.arg("ofGroup"); c.group != "" {
		return nil
	}
	if c.group = p.lastGroup; c.group == "" {
		return errors.New(`no group is in sight: write "the commit of group" with its name`)
	}
	if t := p.groups[c.group].topic; t != nil && !c.has("topic") {
		c.topic = t
	}
	return nil
}

func judgeCommitPlace(ctx context.Context, w *World, c *call) error {
	commit, err := c.topic.Committed(ctx, w.session.Group(c.group), c.partition())
	if err != nil {
		return err
	}
	lookUp := c.topic.Earliest
	if c.arg("end") == "latest offset" {
		lookUp = c.topic.Latest
	}
	end, err := lookUp(ctx, c.partition())
	if err != nil {
		return err
	}
	holds := map[string]bool{"below": commit < end, "at": commit == end, "above": commit > end}[c.arg("side")]
	observed := fmt.Sprintf("the commit is %d, and the %s %d", commit, c.arg("end"), end)
	if commit < 0 {
		holds, observed = false, "there is no commit"
	}
	return w.compare(holds, mismatch{expected: c.Text, observed: observed, account: observed})
}
