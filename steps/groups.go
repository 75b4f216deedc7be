package steps

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"verifydocs/testenv"
)

// theGroup is a pattern for a group that some consumer or example of the scenario is in.
var theGroup = `group ` + named("ofGroup")

func groupPhrases() []*phrase {
	return []*phrase{
		{
			usage: `another member joins group "GROUP"`, example: `another member joins group "billing"`,
			meaning: "Forces a rebalance, and returns when it is over. " +
				"The new member reads another topic, so no partition changes hands.",
			pattern: `another member joins ` + theGroup, on: aTopic, event: true, ignores: anAction,
			run: func(ctx context.Context, w *World, c *call) error {
				return c.topic.Rebalance(ctx, w.session.Group(c.arg("ofGroup")))
			},
		},
		{
			usage: `group "GROUP" reads A-B[, C-D…] | nothing`, example: `group "billing" reads 1-6`,
			meaning: "As `it reads`, for all the group's consumers together. " +
				"A record that two of them got stands twice, and one that a step has already judged does not count.",
			pattern: theGroup + ` reads ` + someRecords, spoil: spoilGroup("numbers"), run: judgeReading,
			plan: func(p *plan, c *call) error {
				if err := p.gather(c); err != nil {
					return err
				}
				return planReading(p, c)
			},
		},
		groupFacts.table(phrase{
			usage:   `group "GROUP" has [in "TOPIC" | in partition N [of "TOPIC"]]:`,
			example: "group \"billing\" has:\n| committed offset | 11 |\n| lag              | 0  |",
			meaning: "Asks the broker, by default about partition 0 of the topic that the group reads. " +
				"Lag is the latest offset less the commit, as monitors compute it. Without a commit both are `none`. " +
				"`protocol` is `classic`, or KIP-848's `consumer`. " +
				"`partitions of each` and `delivered to each` give a count for each member, the largest first. " +
				"The other rows are those of `the consumer has`, for all the group's consumers together.",
			pattern: theGroup + ` has(?: in ` + aPartition + `|` + topicAfter("in") + `):`, on: aTopic,
			plan: func(p *plan, c *call) error {
				tallyRows := slices.Sorted(maps.Keys(memberFacts))
				if !c.asks(tallyRows...) {
					return nil
				}
				if c.has("partition") || c.has("topic") {
					return fmt.Errorf("the rows %q count all that a group reads, so they take no partition or topic", tallyRows)
				}
				return cmp.Or(p.gather(c), c.vetShares())
			},
		}, lookAtGroup),
	}
}

// gather makes the step be about all of its group's consumers.
func (p *plan) gather(c *call) error {
	name := c.arg("ofGroup")
	switch g := p.groups[name]; {
	case g == nil:
		return fmt.Errorf("no step before this one starts a consumer in group %q%s", name, among(p.groupNames()))
	case g.programs:
		return &testenv.Unavailable{Reason: fmt.Sprintf("an example is in group %q, and what it reads is not recorded", name)}
	default:
		c.actors = slices.Clone(g.consumers)
		p.asksConsumers(c)
		return nil
	}
}

// groupState is a group's commit in the step's partition, and the tally of its consumers.
type groupState struct {
	*call
	tallied
	group  string
	commit int64
}

func lookAtGroup(ctx context.Context, w *World, c *call) (groupState, error) {
	tally, err := lookAtConsumers(ctx, w, c)
	if err != nil {
		return groupState{}, err
	}
	group := w.session.Group(c.arg("ofGroup"))
	commit, err := c.topic.Committed(ctx, group, c.partition())
	return groupState{c, tally, group, commit}, err
}

var groupFacts = withMemberFacts(facts[groupState]{
	"committed offset": func(_ context.Context, g groupState) (string, error) {
		if g.commit < 0 {
			return "none", nil
		}
		return text(g.commit, nil)
	},
	"lag": func(ctx context.Context, g groupState) (string, error) {
		if g.commit < 0 {
			return "none", nil
		}
		latest, err := g.topic.Latest(ctx, g.partition())
		return text(latest-g.commit, err)
	},
	"protocol": func(ctx context.Context, g groupState) (string, error) { return g.topic.GroupProtocol(ctx, g.group) },
})

func withMemberFacts(all facts[groupState]) facts[groupState] {
	for name, fact := range memberFacts {
		all[name] = func(ctx context.Context, g groupState) (string, error) { return fact(ctx, g.tallied) }
	}
	return all
}
