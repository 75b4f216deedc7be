package steps

import (
	"context"

	"github.com/cucumber/godog"

	"verifydocs/internal/blame"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

func defaultsSteps(s *collector) {
	s.Then(`^(?:an?|the) (?<client>.+) (consumer|producer) has these defaults:$`, checkClientDefaults, yields)
}

func checkClientDefaults(ctx context.Context, word, role string, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	client, wanted := c.client(word), cells(table)
	c.pairs(wanted)
	c.refuseIf(len(wanted) == 0, "the table names no setting")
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
