package tie

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/page"
)

// Verb is one of the things that a consumer can be seen to do, in the words of the step that asserts it.
type Verb string

// The verbs of outcomes.
const (
	StartsAtBeginning Verb = "starts at the beginning"
	StartsAtEnd       Verb = "starts at the end"
	Resumes           Verb = "resumes"
	Reads             Verb = "reads"
	Skips             Verb = "skips"
	Loses             Verb = "loses"
	Repeats           Verb = "repeats"
	Waits             Verb = "waits"
	Fails             Verb = "fails"
)

// IsStart reports whether the verb says where a consumer begins. Of those verbs, just one is true of any start.
func (v Verb) IsStart() bool { return v == StartsAtBeginning || v == StartsAtEnd || v == Resumes }

// TakesRecords reports whether a step names the records that the verb is about.
func (v Verb) TakesRecords() bool { return v == Reads || v == Skips || v == Loses || v == Repeats }

// Outcome is a verb of an outcome, in some rendered text.
type Outcome struct {
	page.Range // of the verb
	Verb       Verb
	Negated    bool
	// Words is the verb with its negation.
	Words page.Range
	// Phrase is Words as a message quotes them, with the auxiliary that a "not" follows, as in "does not wait".
	Phrase page.Range
	// Object is the value that the verb is about, as in "reads 10-20" or "3-5 are lost". Most have none.
	Object page.Range
}

var inflections = map[string]Verb{}

func init() {
	for verb, forms := range map[Verb]string{
		StartsAtBeginning: "start starts started starting restart restarts restarted restarting begin begins began",
		Resumes:           "resume resumes resumed resuming",
		Reads:             "read reads reading",
		Skips:             "skip skips skipped skipping",
		Loses:             "lose loses lost losing",
		Repeats:           "repeat repeats repeated repeating",
		Waits:             "wait waits waited waiting",
		Fails:             "fail fails failed failing",
	} {
		for form := range strings.FieldsSeq(forms) {
			inflections[form] = verb
		}
	}
}

// The small words that show what part a verb plays.
var (
	determiners = strings.Fields("a an the its their your our whose each every any")
	auxiliaries = strings.Fields(`is are was were be been being has have had do does did can could will would may might
		must shall should get gets got`)
	adverbs      = strings.Fields("also always even ever just longer still then yet already again often")
	negators     = strings.Fields("not never cannot neither nor without no rarely seldom hardly avoid avoids avoided")
	nobody       = strings.Fields("no none nothing nobody neither zero")
	conjunctions = strings.Fields("and or nor")
	// clauseOpeners come before the subject of a clause.
	clauseOpeners = strings.Fields("and but so then that if when while because since until unless though although")
	pronouns      = strings.Fields("it they you we")
)

// token is a word, a mark of punctuation, or a whole value. The text of a word is in lower case.
type token struct {
	page.Range
	text  string
	value *Term
}

func (t token) is(words ...[]string) bool {
	return slices.ContainsFunc(words, func(list []string) bool { return slices.Contains(list, t.text) })
}

func (t token) negates() bool {
	return t.is(negators) || strings.HasSuffix(t.text, "n't") || strings.HasSuffix(t.text, "n’t")
}

func (t token) isAdverb() bool {
	return t.is(adverbs) || strings.HasSuffix(t.text, "ly") && t.text != "only" && !t.negates()
}

// breaks reports whether the token is punctuation, or lies outside the text.
func (t token) breaks() bool { return t.value == nil && !strings.ContainsFunc(t.text, inWord) }

var tokenPattern = regexp.MustCompile(`[\pL\pN_]+(?:[-'’./][\pL\pN_]+)*|\S`)

// sentence is the tokens of a text.
type sentence []token

func tokenize(text string, values []Term) (s sentence) {
	done := 0
	words := func(end int) {
		for _, at := range tokenPattern.FindAllStringIndex(text[done:end], -1) {
			r := page.Range{Start: done + at[0], End: done + at[1]}
			s = append(s, token{Range: r, text: strings.ToLower(text[r.Start:r.End])})
		}
	}
	for i, v := range values {
		words(v.Start)
		s, done = append(s, token{Range: v.Range, value: &values[i]}), v.End
	}
	words(len(text))
	return s
}

func (s sentence) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{}
	}
	return s[i]
}

// back gives the index of the nearest token before another that is not one to pass over.
func (s sentence) back(i int, passOver func(token) bool) int {
	for i--; i >= 0 && passOver(s[i]); i-- {
	}
	return i
}

// Outcomes lists the outcomes of a text, in order, given its values.
func Outcomes(text string, values []Term) (outcomes []Outcome) {
	s := tokenize(text, values)
	for i, t := range s {
		o, last := Outcome{Range: t.Range, Verb: inflections[t.text]}, i
		if verb, end := s.start(i); o.Verb == StartsAtBeginning || o.Verb == Resumes && verb != "" {
			o.Verb, o.End, last = verb, s[end].End, end
		}
		if o.Verb == "" || s.describes(i) {
			continue
		}
		o.Words, o.Object = o.Range, s.object(i, o.Verb)
		before := s.negationBefore(i)
		if before >= 0 {
			o.Negated, o.Words.Start = true, s[before].Start
		}
		if after := s.negationAfter(last); after >= 0 {
			o.Negated, o.Words.End = !o.Negated, s[after].End
		}
		if o.Phrase = o.Words; s.at(before).text == "not" && s.at(before-1).is(auxiliaries) {
			o.Phrase.Start = s[before-1].Start
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

var ends = map[string]Verb{
	"beginning": StartsAtBeginning, "start": StartsAtBeginning, "earliest offset": StartsAtBeginning,
	"end": StartsAtEnd, "latest offset": StartsAtEnd,
}

// start reads on from a form of "start" to the end that it names, as in "starts a new group at the end".
func (s sentence) start(i int) (verb Verb, last int) {
	const mostBetween = 3
	for at := i + 1; at <= i+1+mostBetween && !s.at(at).breaks() && inflections[s[at].text] == ""; at++ {
		if s[at].is([]string{"at", "from"}) && s.at(at+1).is([]string{"the", "its", "their"}) {
			if s.at(at+3).text == "offset" {
				return ends[s.at(at+2).text+" offset"], at + 3
			}
			return ends[s.at(at+2).text], min(at+2, len(s)-1)
		}
	}
	return "", i
}

// describes reports whether a verb only names or describes something, and so claims nothing.
func (s sentence) describes(i int) bool {
	if s.at(i-1).is(determiners) && !strings.HasSuffix(s[i].text, "s") || s.at(i-1).is([]string{"its", "their", "your"}) {
		return true // as in "a read" and "the lost records"
	}
	inVerb := func(t token) bool { return t.is(auxiliaries) || t.isAdverb() || t.negates() }
	subject := s.back(i, inVerb)
	hasAuxiliary := slices.ContainsFunc(s[subject+1:i], func(t token) bool { return t.is(auxiliaries[:9]) })
	switch t := s.at(subject); {
	case s.at(subject-1).text == "whose":
		return true
	case t.text == "to": // as in "the next offset to read"
		return s.at(subject - 1).is([]string{"offset", "partitions", "records", "nothing", "left", "yet"})
	case t.is([]string{"what", "whatever"}):
		return true
	case t.is(pronouns): // as in "what it reads"
		return s.at(subject - 1).is([]string{"what", "whatever"})
	case t.text == "that": // as in "a consumer that has read", but not "That is skipped"
		return hasAuxiliary && !s.at(subject-1).breaks()
	}
	// A clause may be the object of another verb, as in "skips what the old one read".
	opener := s.back(i, func(t token) bool {
		return !t.breaks() && !t.is(clauseOpeners, conjunctions) && inflections[t.text] == ""
	})
	if inflections[s.at(opener).text] != "" && s.at(opener+1).is([]string{"what", "whatever"}) ||
		s.at(opener).text == "that" && s.at(opener-1).is([]string{"all", "everything"}) {
		return true
	}
	// Records that wait are a backlog. The outcome is that of a consumer.
	return inflections[s[i].text] == Waits && s.at(subject).is([]string{"record", "records", "backlog"})
}

// negationBefore gives the index of the word before a verb that negates it, or -1.
func (s sentence) negationBefore(i int) int {
	// One negation can serve two verbs, as in "does not lose or repeat".
	for s.at(i-1).text == "or" && inflections[s.at(i-2).text] != "" {
		i -= 2
	}
	at := s.back(i, func(t token) bool {
		return t.is(auxiliaries, []string{"to", "going", "able"}) || t.isAdverb()
	})
	if t := s.at(at); t.negates() || t.is(nobody) && s.at(at+1).is(auxiliaries) {
		return at
	}
	if pair := s.at(at-1).text + " " + s.at(at).text; pair == "instead of" || pair == "rather than" {
		return at - 1
	}
	// The subject may be nobody, as in "no old record is skipped".
	const longestSubject = 5
	for first := at; first > at-longestSubject && !s.at(first).breaks() && !s[first].is(clauseOpeners, pronouns); first-- {
		if s[first].is(nobody) && (s.at(first-1).breaks() || s.at(first-1).is(clauseOpeners)) {
			return first
		}
	}
	return -1
}

// negationAfter gives the index of the word after a verb that negates it, or -1.
func (s sentence) negationAfter(i int) int {
	// One negation can serve two verbs, as in "loses and repeats nothing".
	for s.at(i+1).is(conjunctions) && inflections[s.at(i+2).text] != "" {
		i += 2
	}
	next := s.at(i + 2).text
	if s.at(i+1).is(nobody) && !slices.Contains([]string{"but", "longer", "matter"}, next) {
		return i + 1
	}
	return -1
}

// object finds the records or the error that a verb is about.
func (s sentence) object(i int, verb Verb) page.Range {
	at := i + 1
	switch verb {
	case Fails:
		if v := s.at(at + 1).value; s.at(at).text == "with" && v != nil && v.Kind == Code {
			return v.Range
		}
		return page.Range{}
	case Waits, StartsAtBeginning, StartsAtEnd:
		return page.Range{}
	}
	for s.at(at).is([]string{"only", "just", "all", "of", "at", "from", "offset", "record", "records"}) {
		at++
	}
	// A number that counts something, as in "reads 5 records", names no record.
	if v, next := s.at(at).value, s.at(at+1); v != nil && v.Kind == Number &&
		(IsRange(v.Text) || next.breaks() || next.is(clauseOpeners, conjunctions, []string{"again", "twice"})) {
		return v.Range
	}
	subject := s.back(i, func(t token) bool { return t.is(auxiliaries) || t.isAdverb() })
	if v := s.at(subject).value; v != nil && v.Kind == Number && (IsRange(v.Text) || subject < i-1) && verb != Resumes {
		return v.Range
	}
	return page.Range{}
}
