package steps

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cucumber/godog"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// rows are the cells of a step's table. Each row has one at least, but they may differ in width.
type rows [][]string

func cells(table *godog.Table) (all rows) {
	if table == nil {
		return nil
	}
	for _, row := range table.Rows {
		cells := make([]string, max(1, len(row.Cells)))
		for i, cell := range row.Cells {
			cells[i] = cell.Value
		}
		all = append(all, cells)
	}
	return all
}

// has reports whether some row has one of these names.
func (r rows) has(names ...string) bool {
	return slices.ContainsFunc(r, func(row []string) bool { return slices.Contains(names, row[0]) })
}

// pairs reads a table of names and values.
func (r rows) pairs() (map[string]string, error) {
	pairs := map[string]string{}
	for _, row := range r {
		if len(row) != 2 || row[0] == "" {
			return nil, errors.New("each row of the table needs two cells: a name and a value")
		}
		if _, twice := pairs[row[0]]; twice {
			return nil, fmt.Errorf("the table has %q twice", row[0])
		}
		pairs[row[0]] = row[1]
	}
	return pairs, nil
}

// pairs reads a table of names and values, and refuses any other.
func (c *call) pairs(table rows) map[string]string {
	pairs, err := table.pairs()
	c.refuse(err)
	return pairs
}

// settings is pairs for a table of settings, which it adds to the needs.
func (c *call) settings(table rows) map[string]string {
	for _, row := range table {
		c.Needs.Settings = append(c.Needs.Settings, strings.Join(row, "="))
	}
	return c.pairs(table)
}

// merged returns a new map with the entries of both. The later map's values win.
func merged[M ~map[string]V, V any](earlier, later M) M {
	both := M{}
	maps.Copy(both, earlier)
	maps.Copy(both, later)
	return both
}

// facts are the rows that an assertion's table can have, by name. Each finds the row's actual value in a T.
type facts[T any] map[string]func(context.Context, T) (any, error)

// localFact adapts a function that asks no server, and so cannot fail, to be one of the [facts].
func localFact[T, V any](value func(T) V) func(context.Context, T) (any, error) {
	return func(_ context.Context, subject T) (any, error) { return value(subject), nil }
}

func (f facts[T]) names() []string { return slices.Sorted(maps.Keys(f)) }

// read gives the rows of an assertion's table, and refuses one that is none of the facts.
func (f facts[T]) read(c *call, table *godog.Table) rows {
	wanted := cells(table)
	c.pairs(wanted)
	for _, row := range wanted {
		c.refuseIf(f[row[0]] == nil, "unknown row %q: use %s", row[0], listed(f.names()))
	}
	return wanted
}

// compare fails unless the subject has each fact as the table gives it.
func (f facts[T]) compare(ctx context.Context, c *call, wanted rows, subject T) error {
	return c.compareTable(wanted, func(name string) (string, error) {
		value, err := f[name](ctx, subject)
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		return fmt.Sprint(value), nil
	})
}

// compareTable fails unless each row's value is the one that observe gives for its name.
func (c *call) compareTable(wanted rows, observe func(name string) (string, error)) error {
	var all []model.Difference
	for _, row := range wanted {
		value, err := observe(row[0])
		if err != nil {
			return err
		}
		all = append(all, model.Difference{Name: row[0], Expected: row[1], Observed: value})
	}
	return c.compareRows(all)
}

// compareRows fails unless each row was observed as expected.
func (c *call) compareRows(all []model.Difference) error {
	return c.compareRowsBy(all, func(row model.Difference) bool { return row.Expected == row.Observed })
}

// compareRowsBy fails unless each row holds.
func (c *call) compareRowsBy(all []model.Difference, holds func(model.Difference) bool) error {
	var m mismatch
	var expected, observed, account []string
	c.observedRows = map[string]string{}
	for _, row := range all {
		c.observedRows[row.Name] = c.session.Redact(row.Observed)
		expected, observed = append(expected, row.Name+": "+row.Expected), append(observed, row.Name+": "+row.Observed)
		if !holds(row) {
			m.rows, account = append(m.rows, row), append(account, row.Name+" is "+row.Observed)
		}
	}
	m.expected, m.observed = strings.Join(expected, "; "), strings.Join(observed, "; ")
	m.account = strings.Join(account, ", and ")
	return c.assert(m.rows == nil, m)
}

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

// maxNumbers is the most records that one step can name.
const maxNumbers = 100_000

// atoi, partitionNumber and offsetNumber read digits, which the step's pattern has kept short enough to fit. An empty
// string, from an optional group, gives 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func partitionNumber(digits string) int32 { return int32(atoi(digits)) }

func offsetNumber(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// parseNumbers expands a list such as "10-20, 25", or "nothing".
func parseNumbers(text string) (numbers []int, err error) {
	if text == "nothing" {
		return nil, nil
	}
	for part := range strings.SplitSeq(text, ", ") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, last := atoi(from), atoi(to)
		if last < first {
			return nil, fmt.Errorf("the range %s runs backward", part)
		}
		if len(numbers)+last-first >= maxNumbers {
			return nil, fmt.Errorf("a step can name at most %d records", maxNumbers)
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

// formatNumbers is the inverse of parseNumbers. A record without a number shows as "?".
func formatNumbers(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for first >= 0 && i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		switch {
		case first < 0:
			parts = append(parts, "?")
		case first == numbers[i]:
			parts = append(parts, strconv.Itoa(first))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d", first, numbers[i]))
		}
	}
	if parts == nil {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

func numbersOf(records []history.Record) string { return formatNumbers(history.Numbers(records)) }

// numbers expands a step's list of records, and refuses one that makes no sense.
func (c *call) numbers(list string) []int {
	numbers, err := parseNumbers(list)
	c.refuse(err)
	return numbers
}
