package steps

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// facts are the rows that a Then step's table can have. Each finds its value as text.
type facts[T any] map[string]func(context.Context, T) (string, error)

// names lists the rows for the manual and for messages.
func (f facts[T]) names() string {
	return "`" + strings.Join(slices.Sorted(maps.Keys(f)), "`, `") + "`"
}

// table completes a phrase whose table lists facts about what look returns.
func (f facts[T]) table(p phrase, look func(context.Context, *World, *call) (T, error)) *phrase {
	p.argument, p.spoil = model.Table, spoilRows
	p.meaning += " Rows: " + f.names() + "."
	planMore := p.plan
	p.plan = func(p *plan, c *call) error {
		_, err := c.pairs()
		for _, row := range c.Table {
			if err == nil && f[row[0]] == nil {
				err = fmt.Errorf("unknown row %q: use %s", row[0], f.names())
			}
		}
		if err != nil || planMore == nil {
			return err
		}
		return planMore(p, c)
	}
	p.run = func(ctx context.Context, w *World, c *call) error {
		subject, err := look(ctx, w, c)
		if err != nil {
			return err
		}
		var rows []model.Difference
		for _, row := range c.Table {
			value, err := f[row[0]](ctx, subject)
			if err != nil {
				return fmt.Errorf("%s: %w", row[0], err)
			}
			rows = append(rows, model.Difference{Name: row[0], Expected: row[1], Observed: value})
		}
		return w.compareRows(rows)
	}
	return &p
}

// compareRows fails unless each row was observed as expected.
func (w *World) compareRows(rows []model.Difference) error {
	var m mismatch
	var expected, observed, account []string
	for _, row := range rows {
		expected, observed = append(expected, row.Name+": "+row.Expected), append(observed, row.Name+": "+row.Observed)
		if row.Expected != row.Observed {
			m.rows, account = append(m.rows, row), append(account, row.Name+" is "+row.Observed)
		}
	}
	m.expected, m.observed = strings.Join(expected, "; "), strings.Join(observed, "; ")
	m.account = strings.Join(account, ", and ")
	return w.compare(m.rows == nil, m)
}

// asks reports whether the step's table has one of these rows.
func (c *call) asks(rows ...string) bool {
	return slices.ContainsFunc(c.Table, func(row []string) bool { return slices.Contains(rows, row[0]) })
}

// known is a fact that needs no request.
func known[T, V any](value func(T) V) func(context.Context, T) (string, error) {
	return func(_ context.Context, subject T) (string, error) { return fmt.Sprint(value(subject)), nil }
}

func text[V any](value V, err error) (string, error) { return fmt.Sprint(value), err }

// list gives "1, 2, 3", or "none".
func list[T any](values []T) string {
	if len(values) == 0 {
		return "none"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ", ")
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
