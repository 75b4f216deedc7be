package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/page"
)

// The forms of a verb, as indexes into it.
const (
	plain = iota
	singular
	past
	progressive
)

type verb [4]string

var (
	transitive = []verb{
		{"read", "reads", "read", "reading"}, {"skip", "skips", "skipped", "skipping"},
		{"lose", "loses", "lost", "losing"}, {"repeat", "repeats", "repeated", "repeating"},
	}
	intransitive = []verb{
		{"wait", "waits", "waited", "waiting"}, {"resume", "resumes", "resumed", "resuming"},
		{"fail", "fails", "failed", "failing"},
	}
	start = verb{"start", "starts", "started", "starting"}
	// opposites are words that are no outcome, each with one that says something else.
	opposites = map[string]string{
		"commits": "drops", "drops": "keeps", "keeps": "drops", "refuses": "accepts", "accepts": "refuses",
		"dropped": "kept", "kept": "dropped", "refused": "accepted", "accepted": "refused",
		"above": "below", "below": "above", "before": "after", "after": "before",
	}
)

// These lists of words stand in for a parser of English. Where they leave a doubt, no lie is told.
const (
	determiners  = "a an the no any each every its their your our this empty first next last whole such two"
	prepositions = "of with without for from by"
	be           = "is are was were be been"
	have         = "has have had"
	do           = "do does did"
	modals       = "can could will would may might must should"
	adverbs      = "not never then also still only just even always already yet all both now simply silently therefore"
	negatives    = "not never cannot nothing no none neither nor"
	subjects     = "it that which then also still only never group consumer client job java kafkajs sarama librdkafka " +
		"franz-go kafka-python flink spark dstreams kcat"
	objects = "a an the its their it them each every all what nothing"
)

func among(word string, lists ...string) bool {
	return slices.ContainsFunc(lists, func(list string) bool { return slices.Contains(strings.Fields(list), word) })
}

var wordOrSign = regexp.MustCompile(`[\pL\pN][\pL\pN_'-]*|\S`)

// wording finds the lies about a text's verbs and negations.
type wording struct {
	page.Excerpt
	words   []page.Range
	random  *rand.Rand
	changes []change
}

func rewordings(p page.Excerpt, random *rand.Rand) []change {
	w := &wording{Excerpt: p, random: random}
	for _, at := range wordOrSign.FindAllStringIndex(p.Text, -1) {
		w.words = append(w.words, page.Range{Start: at[0], End: at[1]})
	}
	for i := range w.words {
		w.swapOutcome(i)
		w.swapEnd(i)
		w.swapOther(i)
		w.negateOutcome(i)
		w.affirm(i)
	}
	return w.changes
}

// word gives a word in lower case, "code" for any part of a code span, and "." beyond the text.
func (w *wording) word(i int) string {
	if i < 0 || i >= len(w.words) {
		return "."
	}
	if isCode(w.Excerpt, w.words[i]) {
		return "code"
	}
	return strings.ToLower(w.Text[w.words[i].Start:w.words[i].End])
}

// replace changes the words from first to last, and keeps a capital.
func (w *wording) replace(k kind, first, last int, to string) {
	at := page.Range{Start: w.words[first].Start, End: w.words[last].End}
	if c := w.Text[at.Start]; 'A' <= c && c <= 'Z' {
		to = strings.ToUpper(to[:1]) + to[1:]
	}
	w.changes = append(w.changes, change{k, at, to})
}

// head gives the index of the last word before i that is no adverb.
func (w *wording) head(i int) int {
	for i--; among(w.word(i), adverbs); i-- {
	}
	return i
}

func (w *wording) endsClause(i int) bool { return among(w.word(i+1), ". , ; : ) and or but") }

// use is an outcome's verb where it stands as a verb.
type use struct {
	verb
	form    int
	passive bool
	// describes is true of a form that says what something is, and not what happens: "has read", "is waiting".
	describes bool
}

func (u use) kind(ofOutcome kind) kind {
	if u.describes {
		return another
	}
	return ofOutcome
}

// outcome reports whether a word is an outcome's verb, used as a verb, and in which form.
func (w *wording) outcome(i int) (u use, ok bool) {
	word, before := w.word(i), w.word(w.head(i))
	verbs := slices.Concat(transitive, intransitive, []verb{start})
	at := slices.IndexFunc(verbs, func(v verb) bool { return slices.Contains(v[:], word) })
	noun := among(before, determiners, prepositions) || strings.HasSuffix(before, "'s") || before == "one" && word == "read"
	if at < 0 || noun || len(w.words) == 1 && !strings.HasSuffix(word, "s") {
		return u, false
	}
	u = use{verb: verbs[at], form: slices.Index(verbs[at][:], word)}
	if u.verb == start {
		return u, u.form <= singular && among(w.word(i+1), "at from") && among(w.word(i+3), "beginning end")
	}
	if word == u.verb[past] && among(before, be, have) {
		u.form = past
	}
	switch u.form {
	case progressive:
		u.describes = true
		return u, among(before, be)
	case past:
		u.passive = among(before, be)
		u.describes = !u.passive
		return u, before != "." && (u.passive || among(before, have) || w.endsClause(i))
	}
	return u, true
}

// swapOutcome replaces the verb of an outcome at some word with another that fits the same grammar.
func (w *wording) swapOutcome(i int) {
	u, ok := w.outcome(i)
	if !ok || u.verb == start {
		return
	}
	last, others, particle := i, intransitive, ""
	switch next := w.word(i + 1); {
	case next == "as" || !u.passive && among(next, "on out in") || u.verb[plain] == "fail" && next == "to":
		return
	case u.verb[plain] == "wait" && next == "for":
		last, others = i+1, transitive
	case u.verb[plain] == "resume" && next == "from":
		last, particle = i+1, " at"
	case u.passive || among(next, objects):
		others = transitive
	case slices.Contains(transitive, u.verb) && among(next, "to from past until up"):
		others = transitive[:2]
	case slices.Contains(transitive, u.verb) && (!w.endsClause(i) || u.form == past || w.objectIsElsewhere(i)):
		others = transitive
	}
	others = slices.DeleteFunc(slices.Clone(others), func(v verb) bool {
		return v == u.verb || w.paired(i, 1) && v[u.form] == w.word(i+2) || w.paired(i, -1) && v[u.form] == w.word(i-2)
	})
	if len(others) > 0 {
		w.replace(u.kind(aVerb), i, last, pick(w.random, others)[u.form]+particle)
	}
}

// paired reports whether "and" joins a verb to the next one (side 1) or the one before (side -1), as in "loses and
// repeats nothing".
func (w *wording) paired(i, side int) bool {
	_, ok := w.outcome(i + 2*side)
	return ok && w.word(i+side) == "and"
}

// objectIsElsewhere reports whether a verb's object does not follow it, as in "what it reads", "an offset to read" or
// the first verb of a pair.
func (w *wording) objectIsElsewhere(i int) bool {
	return w.paired(i, 1) || w.word(i-1) == "to" || among(w.word(i-2), "what which that")
}

func (w *wording) swapEnd(i int) {
	if to, ok := map[string]string{"beginning": "end", "end": "beginning"}[w.word(i)]; ok &&
		among(w.word(i-1), "the its their") && w.word(i+1) != "offset" {
		w.replace(aVerb, i, i, to)
	}
}

// swapOther replaces a word that is no outcome with its opposite, and negates it if it is a verb.
func (w *wording) swapOther(i int) {
	word, before := w.word(i), w.word(i-1)
	to, ok := opposites[word]
	switch {
	case !ok:
	case among(word, "above below before after"):
		if !w.endsClause(i) {
			w.replace(another, i, i, to)
		}
	case !strings.HasSuffix(word, "s"):
		if among(w.word(w.head(i)), be) {
			w.replace(another, i, i, to)
		}
	case among(before, subjects) || word != "commits" && !among(before, determiners):
		if among(w.word(i+1), objects) {
			w.replace(another, i, i, to)
		}
		if !w.negated(i) {
			w.replace(another, i, i, "never "+word)
		}
	}
}

// negated reports whether a verb has a negation, or a word such as "only" beside which one would be bad English.
func (w *wording) negated(i int) bool {
	for j := w.head(w.head(i)); j <= i+1; j++ {
		if among(w.word(j), negatives) || j == i-1 && among(w.word(j), "only just even always") {
			return true
		}
	}
	return false
}

func (w *wording) negateOutcome(i int) {
	u, ok := w.outcome(i)
	if !ok || w.negated(i) || w.paired(i, 1) {
		return
	}
	k, head := u.kind(aNegation), w.head(i)
	switch before := w.word(head); {
	case before == "can":
		w.replace(k, head, head, "cannot")
	case among(before, "be been to"):
	case among(before, be, have, do, modals):
		w.replace(k, head, head, before+" not")
	case u.form == singular:
		w.replace(k, i, i, pick(w.random, []string{"never " + u.verb[singular], "does not " + u.verb[plain]}))
	case u.form == plain && !w.governed(i):
		w.replace(k, i, i, pick(w.random, []string{"never ", "do not "})+u.verb[plain])
	}
}

// governed reports whether a verb's plain form may depend on an earlier verb, as in "makes it wait".
func (w *wording) governed(i int) bool {
	for j := i - 1; !among(w.word(j), ". , ; :"); j-- {
		if among(w.word(j), "make makes let lets to cannot", modals, do) {
			return true
		}
	}
	return false
}

// affirm takes a negation away.
func (w *wording) affirm(i int) {
	word, before, next := w.word(i), w.word(i-1), w.word(i+1)
	if !among(word, negatives) {
		return
	}
	k := w.negationKind(i)
	switch u, isOutcome := w.outcome(i + 1); {
	case word == "cannot":
		w.replace(k, i, i, "can")
	case word == "not" && before == "does" && isOutcome:
		w.replace(k, i-1, i+1, u.verb[singular])
	case word == "not" && among(before, be, have, do, modals) && !among(next, "yet only even"):
		w.replace(k, i-1, i, before)
	case word == "never" && !w.endsClause(i) && next != "code" && !among(before, "and but"):
		w.replace(k, i, i+1, w.Text[w.words[i+1].Start:w.words[i+1].End])
	case word == "never" && !w.endsClause(i):
		w.replace(k, i, i, "always")
	case word == "nothing":
		w.replace(k, i, i, "something")
	case word == "no" && next == "longer":
		w.replace(k, i, i+1, "still")
	case word == "no" && !w.endsClause(i) && !among(next, "such more one matter"):
		w.replace(k, i, i, "some")
	}
}

// negationKind says whether a negation is that of an outcome: "loses no record", "no record is lost", "never waits".
func (w *wording) negationKind(i int) kind {
	after := i + 1
	if w.word(i) == "no" && w.word(after) != "longer" {
		after++
	}
	for among(w.word(after), be, adverbs, modals) {
		after++
	}
	if u, ok := w.outcome(i - 1); ok && among(w.word(i), "nothing no") {
		return u.kind(aNegation)
	}
	// In "a group with no commit skips them", the verb is the group's.
	if u, ok := w.outcome(after); ok && (u.form != singular || !among(w.word(i-1), prepositions)) {
		return u.kind(aNegation)
	}
	return another
}
