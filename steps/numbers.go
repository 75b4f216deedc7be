package steps

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	// number is short enough for any int.
	number = `\d{1,9}`
	// numberList is such as "10-20, 25".
	numberList = number + `(?:-` + number + `)?(?:, ` + number + `(?:-` + number + `)?)*`
	// maxNumbers is the most records that one step can name.
	maxNumbers = 100_000
)

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parseNumbers expands text that matches numberList, or is "nothing".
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

func (c *call) checkNumbers() error {
	_, err := parseNumbers(c.arg("numbers"))
	return err
}

func (c *call) numbers() []int {
	numbers, _ := parseNumbers(c.arg("numbers"))
	return numbers
}
