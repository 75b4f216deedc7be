package steps

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/claims"
)

// facts are the rows that a Then step's table can have. Each finds its value as text.
type facts[T any] map[string]func(context.Context, T) (string, error)

// names lists the rows for the manual and for messages.
func (f facts[T]) names() string {
	return "`" + strings.Join(slices.Sorted(maps.Keys(f)), "`, `") + "`"
}

// table completes a phrase whose table lists facts about what look returns.
func (f facts[T]) table(p phrase, look func(context.Context, *World, call) (T, error)) *phrase {
	p.argument, p.spoil = claims.Table, spoilRows
	p.meaning += " Rows: " + f.names() + "."
	p.plan = func(_ *plan, c call) error {
		_, err := c.pairs()
		for _, row := range c.Table {
			if err == nil && f[row[0]] == nil {
				err = fmt.Errorf("unknown row %q: use %s", row[0], f.names())
			}
		}
		return err
	}
	p.run = func(ctx context.Context, w *World, c call) error {
		subject, err := look(ctx, w, c)
		if err != nil {
			return err
		}
		var expected, observed []string
		for _, row := range c.Table {
			value, err := f[row[0]](ctx, subject)
			if err != nil {
				return fmt.Errorf("%s: %w", row[0], err)
			}
			expected, observed = append(expected, row[0]+": "+row[1]), append(observed, row[0]+": "+value)
		}
		return w.compare(slices.Equal(expected, observed), strings.Join(expected, "; "), strings.Join(observed, "; "))
	}
	return &p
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
