package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/page"
)

type kind string

const (
	aNumber   kind = "number"
	aRange    kind = "range"
	aSetting  kind = "setting"
	aValue    kind = "setting's value"
	aClient   kind = "client"
	aCell     kind = "table cell"
	aVerb     kind = "verb"
	aNegation kind = "negation"
	// another is a change to a word that is no value and no outcome.
	another kind = "other verb or negation"
)

var headlineKinds = []kind{aNumber, aRange, aSetting, aValue, aClient, aCell, aVerb, aNegation}

// In each of these lists, any word can stand for another.
var (
	clients = [][]string{
		{"Spark 3.5", "Spark 4"},
		{"librdkafka", "franz-go", "Java", "kcat", "Flink", "Structured Streaming", "DStreams"},
		{"librdkafka", "kafka-python", "Sarama", "KafkaJS"},
		{"fastavro", "hamba/avro"},
	}
	// Those in lower case count only as code.
	settingValues = [][]string{
		{"earliest", "latest"}, {"error", "earliest"}, {"none", "latest"}, {"true", "false"}, {"beginning", "end"},
		{"read_committed", "read_uncommitted"}, {"cooperative-sticky", "range"}, {"cdc", "kafka"},
		{"EARLIEST", "LATEST"}, {"BEGINNING", "END", "STORED"}, {"AtStart", "AtEnd", "AtCommitted"},
		{"CORRECTED", "LEGACY", "EXCEPTION"}, {"FAILFAST", "PERMISSIVE"}, {"SASL_SSL", "SASL_PLAINTEXT"},
	}
)

// numberWords leaves out "one", which is mostly a pronoun.
var numberWords = strings.Fields(`two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
	sixteen seventeen eighteen nineteen twenty`)

var (
	// settingName is the start of a code span such as auto.offset.reset=latest or failOnDataLoss.
	settingName = regexp.MustCompile(`^[a-z]+(?:\.[a-z]\w*|[A-Z]\w*)+(?:=|$)`)
	token       = regexp.MustCompile(
		`Spark \d+(?:\.\d+)?|(?:Spark )?(?:Structured Streaming|DStreams)|\d+(?:[-.]\d+)*|\pL\w*(?:[-/]\w+)*`)
	numberRange = regexp.MustCompile(`^\d+-\d+$`)
)

func settingIn(code string) string { return strings.TrimSuffix(settingName.FindString(code), "=") }

type change struct {
	kind kind
	at   page.Range
	to   string
}

// changes gives each value of the text another that is plausible.
func changes(p prose, settings []string, random *rand.Rand) (all []change) {
	// other picks from the first list that has the word, and avoids what the text names already.
	other := func(word string, lists ...[]string) string {
		i := slices.IndexFunc(lists, func(list []string) bool { return slices.Contains(list, word) })
		if i < 0 {
			return ""
		}
		others := slices.DeleteFunc(slices.Clone(lists[i]), func(w string) bool { return w == word })
		unnamed := slices.DeleteFunc(slices.Clone(others), func(w string) bool { return strings.Contains(p.text, w) })
		if len(unnamed) > 0 {
			others = unnamed
		}
		if len(others) == 0 {
			return ""
		}
		return pick(random, others)
	}
	add := func(k kind, at page.Range, to string) {
		overlaps := slices.ContainsFunc(all, func(c change) bool { return c.at.Start < at.End && at.Start < c.at.End })
		if to != "" && !overlaps {
			all = append(all, change{k, at, to})
		}
	}
	for _, code := range p.code {
		name := settingIn(p.text[code.Start:code.End])
		add(aSetting, page.Range{Start: code.Start, End: code.Start + len(name)}, other(name, settings))
	}
	for _, found := range token.FindAllStringIndex(p.text, -1) {
		at, word := page.Range{Start: found[0], End: found[1]}, p.text[found[0]:found[1]]
		add(aClient, at, cmp.Or(other(word, clients...), other(strings.TrimPrefix(word, "Spark "), clients...)))
		if p.isCode(at) || word != strings.ToLower(word) {
			add(aValue, at, other(word, settingValues...))
		}
		if numberRange.MatchString(word) {
			add(aRange, at, next(word))
		}
		add(aNumber, at, next(word))
	}
	return all
}

// next adds 1 to a number, or to the last part of a range, date or version. It gives nothing for any other word.
func next(word string) string {
	if i := slices.Index(numberWords, word); i >= 0 {
		return numberWords[(i+1)%len(numberWords)]
	}
	stem := strings.TrimRight(word, "0123456789")
	n, err := strconv.Atoi(word[len(stem):])
	if err != nil || word[0] > '9' {
		return ""
	}
	return fmt.Sprintf("%s%0*d", stem, len(word)-len(stem), n+1)
}
