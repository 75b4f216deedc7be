package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"slices"

	"github.com/cucumber/godog"

	"verifydocs/internal/blame"
	"verifydocs/internal/lists"
)

func groupSteps(s *collector) {
	s.When(`^another member joins group "([^"{}]{1,60})"$`, joinGroup, doc{
		usage:   `another member joins group "GROUP"`,
		example: `another member joins group "billing"`,
		meaning: "Forces a rebalance, and waits for its end. The new member reads another topic, so no partition " +
			"changes hands.",
	}, event)

	s.When(`^group "([^"{}]{1,60})" commits (?:past record (\d{1,9})(?: in "([^"{}]{1,60})")?|offset (\d{1,18})(?: in partition (\d{1,9})(?: of "([^"{}]{1,60})")?| in "([^"{}]{1,60})")?)$`,
		setCommit, doc{
			usage:   `group "GROUP" commits (past record N [in "TOPIC"] | offset N [in "TOPIC" | in partition N [of "TOPIC"]])`,
			example: `group "billing" commits past record 20`,
			meaning: "Sets the commit as an admin tool does, so the group must have no running member. Past a record " +
				"means its offset plus one.",
		}, event, yields)

	s.Then(`^group "([^"{}]{1,60})" has(?: in partition (\d{1,9})(?: of "([^"{}]{1,60})")?| in "([^"{}]{1,60})")?:$`,
		checkGroup, doc{
			usage: `group "GROUP" has [in "TOPIC" | in partition N [of "TOPIC"]]:`,
			example: `group "billing" has:
				  | committed offset | 11 |
				  | lag              | 0  |`,
			meaning: "Asks the broker, by default about partition 0. `lag` is the latest offset less the commit, and " +
				"without a commit both rows are `none`. `protocol` is `classic`, or KIP-848's `consumer`. Rows that end " +
				"in `each` give a count for each member, largest first. The rest are as in `the consumer has`, for all " +
				"members together.",
			rows: groupFacts.names(),
		})

	s.Then(`^group "([^"{}]{1,60})" has committed (?:past record (?<record>\d{1,9})(?: in "([^"{}]{1,60})")?|offset (?<offset>\d{1,18})(?: in partition (\d{1,9})(?: of "([^"{}]{1,60})")?| in "([^"{}]{1,60})")?)$`,
		checkCommit, doc{
			usage:   `group "GROUP" has committed (past record N [in "TOPIC"] | offset N [in "TOPIC" | in partition N [of "TOPIC"]])`,
			example: `group "billing" has committed past record 20`,
			meaning: "Checks the commit, even under Given. Past a record means after that record, and not after the next.",
		}, yields)

	s.Then(`^group "([^"{}]{1,60})" has (?<choice>no|a) commit(?: in partition (\d{1,9})(?: of "([^"{}]{1,60})")?| in "([^"{}]{1,60})")?$`,
		checkHasCommit, doc{
			usage:   `group "GROUP" has (no | a) commit [in "TOPIC" | in partition N [of "TOPIC"]]`,
			example: `group "billing" has no commit`,
			meaning: "Without a partition, this must be so in every partition.",
		}, yields)

	s.Then(`^the commit(?: of group "([^"{}]{1,60})")?(?: in partition (\d{1,9})(?: of "([^"{}]{1,60})")?)? is (?<choice>below|at|above) the (earliest|latest) offset$`,
		checkCommitPlace, doc{
			usage:   `the commit [of group "GROUP"] [in partition N [of "TOPIC"]] is (below | at | above) the (earliest | latest) offset`,
			example: `the commit is below the earliest offset`,
			meaning: "The default is partition 0, and the group that was last given a consumer, a program or a commit.",
		}, yields)
}

func joinGroup(ctx context.Context, group string) error {
	c := begin(ctx, anAction)
	t := c.onGroup(group, "", aTopic)
	return c.act(ctx, func(ctx context.Context) error { return t.Rebalance(ctx, c.session.Group(group)) })
}

// onGroupMembers makes all the consumers of the step's group its subjects. A group that has only a commit is refused,
// since it would have read nothing whatever happened.
func (c *call) onGroupMembers() {
	switch g := c.groups[c.group]; {
	case g == nil || len(g.consumers) == 0 && !g.hasProgram:
		c.refuse(fmt.Errorf("no step before this one starts a consumer in group %q%s", c.group, c.otherGroups()))
	case g.hasProgram:
		c.refuse(blame.Cannot("an example is in group %q, and what it reads is not recorded", c.group))
	default:
		c.subjects = slices.Clone(g.consumers)
		c.asksAbout(c.subjects...)
	}
}

func checkGroup(ctx context.Context, group, partition, ofTopic, inTopic string, table *godog.Table) error {
	c := begin(ctx)
	c.onGroup(group, cmp.Or(ofTopic, inTopic), aTopic)
	wanted := groupFacts.read(c, table)
	if memberRows := memberFacts.names(); wanted.has(memberRows...) {
		c.refuseIf(cmp.Or(partition, inTopic) != "",
			"the rows %q count all that a group reads, so they take no partition or topic", memberRows)
		c.onGroupMembers()
		c.checkShares(wanted)
	}
	return c.checkTally(ctx, "no error", func(ctx context.Context, t tally) (err error) {
		t.partition = partitionNumber(partition)
		if t.commit, err = c.topic.Committed(ctx, c.session.Group(group), t.partition); err != nil {
			return err
		}
		return groupFacts.compare(ctx, c, wanted, t)
	})
}

// memberFacts are the rows of a group that count what its consumers did.
var memberFacts = merged(countFacts, facts[tally]{
	"partitions of each": localFact(func(t tally) string {
		return largestFirst(lists.Map(lists.Filter(t.who, t.Running), func(who string) int { return len(t.Holds(who)) }))
	}),
	"delivered to each": localFact(func(t tally) string {
		return largestFirst(lists.Map(t.who, func(who string) int { return len(t.Delivered(who)) }))
	}),
})

// largestFirst lists a count for each member. It sorts them, since which member gets which share is up to the group.
func largestFirst(counts []int) string {
	slices.Sort(counts)
	slices.Reverse(counts)
	return list(counts)
}

var groupFacts = merged(memberFacts, facts[tally]{
	"committed offset": localFact(func(t tally) any {
		if t.commit < 0 {
			return "none"
		}
		return t.commit
	}),
	"lag": func(ctx context.Context, t tally) (any, error) {
		if t.commit < 0 {
			return "none", nil
		}
		latest, err := t.call.topic.Latest(ctx, t.partition)
		return latest - t.commit, err
	},
	"protocol": func(ctx context.Context, t tally) (any, error) {
		return t.call.topic.GroupProtocol(ctx, t.call.privateGroup(t.call.group))
	},
})

func setCommit(ctx context.Context, group, record, recordTopic, offset, partition, ofTopic, inTopic string) error {
	c := begin(ctx)
	t := c.onGroup(group, cmp.Or(recordTopic, ofTopic, inTopic), aTopic)
	for _, p := range c.join(group, t).consumers {
		c.refuseIf(!p.ended && p.consumer.spec.Joins(),
			"the broker takes no commit from outside while %s is in the group: stop it first", p.label)
	}
	return c.act(ctx, func(ctx context.Context) error {
		c.noteCommitSet(group)
		if record == "" {
			return t.SetCommit(ctx, c.session.Group(group), partitionNumber(partition), offsetNumber(offset))
		}
		if err := t.Measure(ctx); err != nil {
			return err
		}
		r, found := c.history().Newest(t.Name, atoi(record))
		if !found {
			return fmt.Errorf("the topic has no record %s", record)
		}
		return t.SetCommit(ctx, c.session.Group(group), r.Partition, r.Offset+1)
	})
}

func checkCommit(ctx context.Context, group, record, recordTopic, offset, partition, ofTopic, inTopic string) error {
	c := begin(ctx)
	t := c.onGroup(group, cmp.Or(recordTopic, ofTopic, inTopic), aTopic)
	return c.act(ctx, func(ctx context.Context) error {
		number, expected := partitionNumber(partition), "offset "+offset
		if record != "" {
			if err := t.Measure(ctx); err != nil {
				return err
			}
			r, _ := c.history().Newest(t.Name, atoi(record))
			number, expected = r.Partition, "past record "+record
		}
		commit, err := t.Committed(ctx, c.session.Group(group), number)
		if err != nil {
			return err
		}
		observed := fmt.Sprint("offset ", commit)
		if r, found := c.history().LastBefore(t.Name, number, commit); found && record != "" {
			observed = fmt.Sprint("past record ", r.Number)
		} else if commit < 0 {
			observed = "nothing"
		}
		return c.compare(observed == expected, expected, "has committed", observed)
	})
}

func checkHasCommit(ctx context.Context, group, some, partition, ofTopic, inTopic string) error {
	c := begin(ctx)
	t, number := c.onGroup(group, cmp.Or(ofTopic, inTopic), aTopic), partitionNumber(partition)
	return c.act(ctx, func(ctx context.Context) error {
		commits, err := t.Commits(ctx, c.session.Group(group))
		if err = errors.Join(err, t.CheckPartition(ctx, number)); err != nil {
			return err
		}
		expected := some + " commit"
		for n := range int32(len(c.history().Extents(t.Name))) {
			switch commit, has := commits[n]; {
			case partition != "" && n != number:
			case has && some == "no":
				return c.compare(false, expected, "has", fmt.Sprintf("the commit %d in partition %d", commit, n))
			case !has && some == "a":
				return c.compare(false, expected, "has", fmt.Sprint("no commit in partition ", n))
			}
		}
		return c.failIf(expected, nil)
	})
}

func checkCommitPlace(ctx context.Context, group, partition, topicName, side, end string) error {
	c := begin(ctx)
	t, number := c.onGroup(cmp.Or(group, c.lastGroup), topicName, aTopic), partitionNumber(partition)
	c.refuseIf(c.group == "", `no group is in sight: write "the commit of group" with its name`)
	return c.act(ctx, func(ctx context.Context) error {
		commit, err := t.Committed(ctx, c.session.Group(c.group), number)
		if err != nil {
			return err
		}
		lookUp := t.Earliest
		if end == "latest" {
			lookUp = t.Latest
		}
		offset, err := lookUp(ctx, number)
		if err != nil {
			return err
		}
		holds := map[string]bool{"below": commit < offset, "at": commit == offset, "above": commit > offset}[side]
		observed := fmt.Sprintf("the commit is %d, and the %s offset %d", commit, end, offset)
		if commit < 0 {
			holds, observed = false, "there is no commit"
		}
		return c.assert(holds, mismatch{expected: c.step.Text, observed: observed, account: observed})
	})
}
