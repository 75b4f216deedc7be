package steps

import (
	"fmt"
	"strconv"
	"strings"

	"verifydocs/internal/history"
)

// maxNumbers is the most records that one step can name.
const maxNumbers = 100_000

// atoi, partitionNumber and offsetNumber read digits that a pattern has kept short enough. None give 0.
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
