package history

import (
	"cmp"
	"regexp"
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

// Error is an error, which belongs to the consumer, producer, program, decoder or request that had it.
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

// Says reports whether the error satisfies the step `it fails with "text"`.
func (e Error) Says(text string) bool {
	isEcho := func(input string) bool { return input != text && strings.Contains(input, text) }
	switch {
	case !e.Kind.Observed() || !HasWords(cmp.Or(e.Words, e.Text), text):
		return false
	case e.Kind == Rejected: // "offset" is in any complaint about auto.offset.reset
		return !slices.ContainsFunc(e.Input, isEcho)
	case e.Kind == Broken: // "not found" is in the complaint about any misspelt command
		return strings.Contains(text, e.Mistake)
	}
	return true
}

// FailsWith reports whether a participant has failed with this text since its last start. It returns the error that
// decides that: the first that no step has expected, or else the first of all, or nil if there is none.
func (h History) FailsWith(who, text string) (*Error, bool) {
	found := cmp.Or(h.Unexpected(who), h.FirstError(who))
	return found, found != nil && found.Says(text)
}

// DoesNotFail returns nil when a participant has had no error since its last start, not even an expected one, and
// otherwise what went wrong. A producer must also have delivered all that it was given, or have ended. A consumer must
// have had the chance to fail: it has not crashed, is not stalled, and did not stop before the last record came.
func (h History) DoesNotFail(who string) error {
	if e := h.FirstError(who); e != nil {
		return failed("an error", e.Text)
	}
	since := h.sinceStart(who)
	switch at, stopped := last[Stopped](since, who); {
	case stopped.Crashed:
		return it("has crashed")
	case h.isProducer(who):
		for _, r := range each[Reported](h, who) {
			if r.Failure != "" {
				return failed("a failed delivery", r.Failure)
			}
		}
		return h.Unanswered(who)
	case h.Stalled(who):
		return errStalled
	case at >= 0 && len(since[at:].Published(h.consumer(who).topic)) > 0:
		return it("had stopped before the last record came")
	}
	return nil
}

// FirstError is a participant's first error since its last start, or nil.
func (h History) FirstError(who string) *Error {
	for _, e := range each[Error](h.sinceStart(who), who) {
		return &e
	}
	return nil
}

// Unexpected is a participant's first error since its last start that no step has expected, or nil. Expecting an error
// that ends the client's reading also covers the client's errors that follow from it.
func (h History) Unexpected(who string) *Error {
	h = h.sinceStart(who)
	expected, ended := all[Expected](h, who), false
	for _, e := range each[Error](h, who) {
		says := func(text Expected) bool { return e.Says(string(text)) }
		if !slices.ContainsFunc(expected, says) && (!ended || !e.Kind.Observed()) {
			return &e
		}
		ended = ended || !e.ReadsOn
	}
	return nil
}

// Fault returns the first error that is not the tested software's own, and the participant that had it, or nil. After
// such an error, nothing that the scenario observed can be trusted.
func (h History) Fault() (who string, fault *Error) {
	for _, e := range h {
		if err, is := e.What.(Error); is && !err.Kind.Observed() {
			return e.Who, &err
		}
	}
	return "", nil
}

// word is a name or a number. A hyphen or an apostrophe between letters, as in "non-retriable" and "can't", is part
// of it, and so is a point between digits.
var word = regexp.MustCompile(`(?:(?:\pL[-'’])+\pL|(?:\d\.)+\d|[\pL\pM\pN_])+`)

// HasWords reports whether the phrase stands in the text at a place where it neither begins nor ends inside a word.
func HasWords(text, phrase string) bool {
	inside := make([]bool, len(text)+1)
	for _, span := range word.FindAllStringIndex(text, -1) {
		for i := span[0] + 1; i < span[1]; i++ {
			inside[i] = true
		}
	}
	for i := range len(text) - len(phrase) + 1 {
		if !inside[i] && !inside[i+len(phrase)] && strings.HasPrefix(text[i:], phrase) {
			return true
		}
	}
	return false
}
