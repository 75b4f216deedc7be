package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/model"
)

// liesAbout invents the lies about a page whose first units are all claimed.
func liesAbout(source string, seed uint64, units ...int) []*lie {
	return invent(&model.Result{
		Pages:  []model.LinkedPage{{Page: "a.md", Source: source}},
		Claims: []*model.Claim{{Page: "a.md", Units: units}},
	}, seed)
}

func (l *lie) changedLine() string { return strings.Split(l.source, "\n")[l.line-1] }

func TestLiesAreAboutClaimedValues(t *testing.T) {
	const source = "# T\n\n" +
		"Spark 4 gets 10-20 with `auto.offset.reset=latest`, at the latest on 1582-10-09. It has two UTF-8 keys.\n" +
		"Nothing claims `failOnDataLoss` or 5.\n\n" +
		"| Decoder | Of 3 |\n|---|---|\n| fastavro | all |\n| Rust | `none` |\n| Zig | all |\n"
	guide := &model.Result{Pages: []model.LinkedPage{{Page: "a.md", Source: source}}, Claims: []*model.Claim{
		{Page: "a.md", Units: []int{0, 1}},
		{Page: "a.md", Units: []int{2}, Tag: model.Exempt},
		{Page: "a.md", Units: []int{3}},
	}}
	var got []string
	for _, l := range invent(guide, 2) {
		got = append(got, fmt.Sprintf("%s: %s", l.kind, l.changedLine()))
	}
	sentence := func(k kind, old, replacement string) string {
		return string(k) + ": " + strings.Replace(strings.Split(source, "\n")[2], old, replacement, 1)
	}
	assert.Equal(t, []string{
		sentence(aSetting, "auto.offset.reset", "failOnDataLoss"),
		sentence(aClient, "Spark 4", "Spark 3.5"),
		sentence(aRange, "10-20", "10-21"),
		sentence(aValue, "=latest", "=earliest"),
		sentence(aNumber, "10-09", "10-10"),
		sentence(aNumber, "two", "three"),
		"number: | Decoder | Of 4 |",
		"client: | hamba/avro | all |",
		"table cell: | Rust | all |",
		"table cell: | fastavro | `none` |",
	}, got)
}

// TestRewordingsAreEnglish lists all that any seed makes of a sentence.
func TestRewordingsAreEnglish(t *testing.T) {
	for sentence, want := range map[string]map[kind]string{
		"It skips them.": {
			aVerb: "It loses them. It reads them. It repeats them.", aNegation: "It does not skip them. It never skips them.",
		},
		"They wait.":           {aVerb: "They fail. They resume.", aNegation: "They do not wait. They never wait."},
		"Some are lost.":       {aVerb: "Some are read. Some are repeated. Some are skipped.", aNegation: "Some are not lost."},
		"It does not fail.":    {aVerb: "It does not resume. It does not wait.", aNegation: "It fails."},
		"It cannot resume.":    {aVerb: "It cannot fail. It cannot wait.", aNegation: "It can resume."},
		"It never waits.":      {aVerb: "It never fails. It never resumes.", aNegation: "It waits."},
		"No consumer fails.":   {aVerb: "No consumer resumes. No consumer waits.", aNegation: "Some consumer fails."},
		"It can resume at it.": {aVerb: "It can fail at it. It can wait at it.", aNegation: "It cannot resume at it."},
		"Let it wait.":         {aVerb: "Let it fail. Let it resume."},
		"It starts at the end.": {
			aVerb: "It starts at the beginning.", aNegation: "It does not start at the end. It never starts at the end.",
		},
		"It loses and repeats nothing.": {
			aVerb: "It loses and reads nothing. It loses and skips nothing. " +
				"It reads and repeats nothing. It skips and repeats nothing.",
			aNegation: "It loses and repeats something.",
		},
		"One with no commit fails.": {
			aVerb: "One with no commit resumes. One with no commit waits.", another: "One with some commit fails.",
		},
		"It is waiting.":         {another: "It is failing. It is not waiting. It is resuming."},
		"It keeps the key.":      {another: "It drops the key. It never keeps the key."},
		"It is not above it.":    {another: "It is above it. It is not below it."},
		"An empty read is slow.": {},
		"The lost records and the commits cope with repeats in `it reads`.": {},
	} {
		lines := map[kind][]string{}
		for seed := range uint64(40) {
			for _, l := range liesAbout(sentence+"\n", seed, 0) {
				lines[l.kind] = append(lines[l.kind], l.changedLine())
			}
		}
		got := map[kind]string{}
		for k, all := range lines {
			slices.Sort(all)
			got[k] = strings.Join(slices.Compact(all), " ")
		}
		assert.Equal(t, want, got, sentence)
	}
}
