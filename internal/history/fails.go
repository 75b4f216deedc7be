package history

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Kind says whose fault an error is.
type Kind string

// The kinds of Error. Any other value, the empty one too, counts as Harness.
const (
	// Own is the client's or the program's own error, at its work.
	Own Kind = "own"
	// Rejected is a client's or compiler's own objection to its input, before any work.
	Rejected Kind = "rejected"
	// Broken is a mistake in a program's text, such as a misspelt name, which kept it from its work.
	Broken Kind = "broken"
	// Refused is a setting that the client does not have. The feature is at fault.
	Refused Kind = "refused"
	// Gap is something that the client can do, and our driver cannot.
	Gap Kind = "gap"
	// Harness is a fault of a driver, or the death of its process.
	Harness Kind = "harness"
)

// Observed reports whether an error of this kind says something about the software under test.
func (k Kind) Observed() bool { return k == Own || k == Rejected || k == Broken }

// Error is an error, which belongs to the life, decoding or request in which it happened.
type Error struct {
	Kind Kind
	// Text is for a reader. Words, when set, is the part of it that the software itself said:
	// without our framing, without notices from its log, and without echoes of the source code.
	Text, Words string
	// Input is what a Rejected error objects to: the names of the settings, or the source code.
	Input []string
	// Mistake is the name of a Broken error, such as NameError.
	Mistake string
	// ReadsOn says that the consumer goes on after it, in all partitions but those that it Abandons.
	ReadsOn  bool
	Abandons []int32
}

// Said is the software's own part of the error.
func (e Error) Said() string { return cmp.Or(e.Words, e.Text) }

// Says reports whether the error can stand for `it fails with "text"`.
func (e Error) Says(text string) bool {
	isEcho := func(input string) bool { return input != text && strings.Contains(input, text) }
	switch {
	case !e.Kind.Observed() || !hasWords(e.Said(), text):
		return false
	case e.Kind == Rejected: // "offset" is in any complaint about auto.offset.reset
		return !slices.ContainsFunc(e.Input, isEcho)
	case e.Kind == Broken: // "not found" is in the complaint about any misspelt command
		return strings.Contains(text, e.Mistake)
	}
	return true
}

// FailsWith reports whether who's present life fails with this text, and gives the error that decides it:
// the first that no step has expected, or else the first of all. A nil error means that there is none.
func (h History) FailsWith(who, text string) (*Error, bool) {
	found := cmp.Or(h.Unexpected(who), h.FirstError(who))
	return found, found != nil && found.Says(text)
}

// DoesNotFail returns nil when who has had no error in its present life, not even an expected one, and otherwise
// what went wrong. A producer must also have delivered all that it was given, or have ended. A consumer must have had
// the chance to fail: it has not crashed, is not stalled, and did not stop before the last record came.
func (h History) DoesNotFail(who string) error {
	if e := h.FirstError(who); e != nil {
		return errors.New("an error: " + e.Text)
	}
	at, stopped := last[Stopped](h.life(who), who)
	if at >= 0 && stopped.Crashed {
		return errors.New("it has crashed")
	}
	if producing, _ := last[Producing](h, who); producing < 0 {
		switch topic := h.reader(who).topic; {
		case h.Stalled(who):
			return errStalled
		case at >= 0 && len(h.life(who)[at:].Published(topic)) > 0:
			return errors.New("it had stopped before the last record came")
		}
		return nil
	}
	for _, r := range each[Reported](h, who) {
		if r.Failure != "" {
			return errors.New("a failed delivery: " + r.Failure)
		}
	}
	return h.Unanswered(who)
}

// FirstError is the first error of who's present life, or nil.
func (h History) FirstError(who string) *Error {
	for _, e := range each[Error](h.life(who), who) {
		return &e
	}
	return nil
}

// Unexpected is the first error of who's present life that no step has expected, or nil.
// Expecting an error that ends the life also covers the client's errors that follow from it.
func (h History) Unexpected(who string) *Error {
	life := h.life(who)
	var texts []string
	for _, text := range each[Expected](life, who) {
		texts = append(texts, string(text))
	}
	ended := false
	for _, e := range each[Error](life, who) {
		if !slices.ContainsFunc(texts, e.Says) && (!ended || !e.Kind.Observed()) {
			return &e
		}
		ended = ended || !e.ReadsOn
	}
	return nil
}

// Fault is the first error that is not the software's own, with whom it befell, or nil.
// Nothing that a scenario observed beside one can be trusted.
func (h History) Fault() (who string, fault *Error) {
	for _, e := range h {
		if err, is := e.What.(Error); is && !err.Kind.Observed() {
			return e.Who, &err
		}
	}
	return "", nil
}
