package history

import (
	"errors"
	"fmt"
	"strings"
)

// deviation is a judge's verdict that its subject did something else than was asked.
type deviation struct {
	// observed stands alone, and a feature's Observed: line may hold it. predicate follows the subject's name.
	observed, predicate string
}

func (d *deviation) Error() string { return d.observed }

// it is a verdict that reads the same after "it" as after a name, such as "has crashed".
func it(format string, args ...any) error {
	predicate := fmt.Sprintf(format, args...)
	return &deviation{"it " + predicate, predicate}
}

// because is a verdict that has a subject of its own. did says what that means for the judge's subject.
func because(did, format string, args ...any) error {
	reason := fmt.Sprintf(format, args...)
	return &deviation{reason, did + ", since " + reason}
}

// failed is the verdict that the subject gave an error, of a kind such as "a failed delivery".
func failed(kind, text string) error { return &deviation{kind + ": " + text, "failed: " + text} }

// allOf joins verdicts about one subject. It is nil if there are none.
func allOf(verdicts []error) error {
	if len(verdicts) == 0 {
		return nil
	}
	var predicates []string
	for _, verdict := range verdicts {
		predicates = append(predicates, predicateOf(verdict))
	}
	return &deviation{errors.Join(verdicts...).Error(), strings.Join(predicates, ", and ")}
}

// adding puts a further clause at the end of a verdict.
func adding(verdict error, clause string) error {
	return &deviation{verdict.Error() + ", and " + clause, predicateOf(verdict) + ", and " + clause}
}

func predicateOf(err error) string {
	if verdict, ok := errors.AsType[*deviation](err); ok {
		return verdict.predicate
	}
	return "failed: " + err.Error()
}

// Account words a judge's verdict as a clause about its subject, such as "Sarama started at the end of partition 0".
// Any other error is taken for the subject's own.
func Account(subject string, verdict error) string { return subject + " " + predicateOf(verdict) }
