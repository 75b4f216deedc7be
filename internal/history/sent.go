package history

import (
	"slices"
	"strings"
)

// Reported is what a producer told its application about a record that it was given.
type Reported struct {
	Number int
	// Failure is empty when the producer counts the record as sent.
	Failure string
}

func (Reported) what() {}

// Reports lists, in order, the numbers of the records that the producer counts as sent, and as failed.
func (h History) Reports(who string) (sent, failed []int) {
	for _, r := range each[Reported](h, who) {
		if r.Failure == "" {
			sent = append(sent, r.Number)
		} else {
			failed = append(failed, r.Number)
		}
	}
	slices.Sort(sent)
	slices.Sort(failed)
	return sent, failed
}

// DeliveriesFail reports whether some delivery has failed, and every one that has with this text.
// It gives the failure that decides, or nothing when there is none.
func (h History) DeliveriesFail(who, text string) (failure string, all bool) {
	for _, r := range each[Reported](h, who) {
		if r.Failure != "" && !strings.Contains(r.Failure, text) {
			return r.Failure, false
		} else if r.Failure != "" {
			failure = r.Failure
		}
	}
	return failure, failure != ""
}
