package steps

import (
	"context"
	"slices"

	"github.com/cucumber/godog"

	"verifydocs/internal/blame"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

func defaultsSteps(s *collector) {
	s.Then(`^(?:an?|the) (?<client>.+) (consumer|producer) has these defaults:$`, checkClientDefaults, doc{
		usage: `(the | a) CLIENT (consumer | producer) has these defaults:`,
		example: `the Java consumer has these defaults:
			  | session.timeout.ms   | 45000     |
			  | max.poll.interval.ms | 5 minutes |`,
		meaning: "Asks the client itself, with no broker. Use its own names for settings, and write values as a page " +
			"would.\n\n" +
			"CLIENT is " + oneOf(clientWords(reportsDefaults)) + ".",
	}, yields)
}

func checkClientDefaults(ctx context.Context, word, role string, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	client, wanted := c.client(word), cells(table)
	c.pairs(wanted)
	c.refuseIf(len(wanted) == 0, "the table names no setting")
	c.refuseParted()
	c.refuse(client.VetDefaults())
	return c.act(ctx, func(ctx context.Context) error {
		names := lists.Map(wanted, func(row []string) string { return row[0] })
		defaults, err := c.session.ClientDefaults(ctx, client, role, names)
		if err != nil {
			return err
		}
		var all []model.Difference
		for _, row := range wanted {
			if value := defaults[row[0]]; value.Writable() {
				all = append(all, model.Difference{Name: row[0], Expected: row[1], Observed: value.String()})
			} else {
				err = blame.Cannot("the default of %s in %s is code or an object, which no cell can state", row[0], word)
			}
		}
		holds := func(row model.Difference) bool { return defaults[row.Name].Is(row.Name, row.Expected) }
		if differs := c.compareRowsBy(all, holds); differs != nil {
			return differs
		}
		return err
	})
}

// refuseParted refuses a table of settings whose title could swap two of their values unnoticed.
func (c *call) refuseParted() {
	parted := partedSetting(c.step.Fills)
	c.refuseIf(parted != "", "the title parts %s from the value in its row: quote each setting with its own value, "+
		"or give it a scenario of its own", parted)
}

// partedSetting finds a setting that a quoted title may give the value of another row, or is empty. A tie shows only
// that each of the title's words is somewhere in the table. The fills are in the title's order.
func partedSetting(fills []model.Fill) string {
	fills = lists.Filter(fills, func(f model.Fill) bool { return f.Row != "" })
	rows := slices.Compact(lists.Map(fills, func(f model.Fill) string { return f.Row }))
	values := lists.Filter(fills, func(f model.Fill) bool { return f.Name != f.Row })
	for i, row := range rows {
		hasValue := slices.ContainsFunc(values, func(f model.Fill) bool { return f.Row == row })
		if slices.Contains(rows[i+1:], row) || !hasValue && len(values) > 0 {
			return row
		}
	}
	return ""
}
