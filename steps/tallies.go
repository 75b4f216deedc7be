package steps

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"

	"verifydocs/internal/history"
)

func consumerFactsPhrase() *phrase {
	return consumerFacts.table(phrase{
		usage: `the consumer|"NAME" has:`, example: "the query has:\n| duplicates | 5 |\n| lost       | 0 |",
		meaning: "Counts over its whole life, restarts included. " +
			"Lost records were published to its topic and never delivered to it. `never handled` and `handled twice` " +
			"are `lost` and `duplicates` as its [handler](#handlers) saw them, and `handled` lists the records. " +
			"`revoked partitions` leaves out those of a close, and `times dropped` counts what a stall led to. " +
			"`control records` says whether it delivered any. `release` is the first two numbers of its version.",
		pattern: theConsumer + ` has:`, about: ofConsumer,
		plan: func(p *plan, c *call) error {
			p.asksConsumers(c)
			return c.vetShares()
		},
	}, lookAtConsumers)
}

// vetShares refuses rows about partitions for a consumer whose driver cannot tell which it holds.
func (c *call) vetShares() error {
	for _, a := range c.actors {
		err := a.consumer.spec.VetShare()
		if err != nil && c.asks("assigned partitions", "revoked partitions", "partitions of each") {
			return err
		}
	}
	return nil
}

// tallied is a history at rest, with the consumers that a step is about.
type tallied struct {
	history.History
	who     []string
	version string
}

func lookAtConsumers(ctx context.Context, w *World, c *call) (t tallied, err error) {
	for _, a := range c.actors {
		t.who, t.version = append(t.who, a.who), a.consumer.Version()
		// The topic of a consumer that has ended may have gained records since, which count as lost.
		if err == nil && !w.history().Running(a.who) {
			err = a.topic.Measure(ctx)
		}
	}
	t.History = w.history()
	return t, cmp.Or(w.allSound(c, "no error"), err)
}

// counts are the rows that a consumer and a group share.
var counts = facts[tallied]{
	"delivered":     known(func(t tallied) int { return t.Tally(t.who...).Delivered }),
	"duplicates":    known(func(t tallied) int { return t.Tally(t.who...).Duplicates }),
	"lost":          known(func(t tallied) int { return t.Tally(t.who...).Lost }),
	"never handled": known(func(t tallied) int { return t.Handling().Tally(t.who...).Lost }),
	"handled twice": known(func(t tallied) int { return t.Handling().Tally(t.who...).Duplicates }),
}

func countsAnd(more facts[tallied]) facts[tallied] {
	maps.Copy(more, counts)
	return more
}

var majorMinor = regexp.MustCompile(`^\d+\.\d+`)

var consumerFacts = countsAnd(facts[tallied]{
	"handled": known(func(t tallied) string {
		return formatNumbers(history.Numbers(t.Handling().Delivered(t.who[0])))
	}),
	"control records":     known(func(t tallied) string { return yesNo(t.Control(t.who[0])) }),
	"release":             known(func(t tallied) string { return majorMinor.FindString(t.version) }),
	"assigned partitions": known(func(t tallied) string { return list(t.Holds(t.who[0])) }),
	"revoked partitions":  known(func(t tallied) int { return t.Revocations(t.who[0]) }),
	"times dropped":       known(func(t tallied) int { return t.Drops(t.who[0]) }),
})

var memberFacts = countsAnd(facts[tallied]{
	"partitions of each": known(func(t tallied) string {
		running := slices.DeleteFunc(slices.Clone(t.who), func(who string) bool { return !t.Running(who) })
		return largestFirst(running, func(who string) int { return len(t.Holds(who)) })
	}),
	"delivered to each": known(func(t tallied) string {
		return largestFirst(t.who, func(who string) int { return len(t.Delivered(who)) })
	}),
})

// largestFirst lists a count for each member. Which member has which is the group's choice.
func largestFirst(members []string, count func(string) int) string {
	var all []int
	for _, who := range members {
		all = append(all, count(who))
	}
	slices.Sort(all)
	slices.Reverse(all)
	return list(all)
}
