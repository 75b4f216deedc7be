package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTyping(t *testing.T) {
	const table = "| Client | Setting |\n|---|---|\n| Java | `a()` |\n| Sarama | [b](c.md) |\n"
	for name, c := range map[string]struct {
		page, old, rule string
		kind            kind
		lists           bool
	}{
		"the quote and the title that has the word, and no step": {
			page: "It gets 5 — or [so](5.md). Then `x` gets 7 and 5.", old: "7", kind: aNumber, rule: `
				> It gets 5 — or [so](5.md). Then x
				> gets {7} and 5.
				Scenario: "It gets 5"
				Scenario: "Then … gets {7}"
				  Then it gets 7
				Scenario: "Then x … and 5"
				Scenario: Then x gets 7`,
		},
		"the second of two like titles": {
			page: "One gets 5. Another gets 5.", old: "5", kind: aNumber, rule: `
				> One gets 5. Another gets {5}.
				Scenario: "gets 5"
				Scenario: "gets {5}"`,
		},
		"words on two lines": {
			page: "It does not fail.", old: "does not fail", kind: aNegation, rule: `
				> It {does
				> not fail}.
				Scenario: "It {does not fail}"`,
		},
		"a list, but not its column": {
			page: "Sarama and Java go.", old: "Java", kind: aClient, rule: `
				> Sarama and {Java} go.
				Scenario Outline: "<client> go"
				  Examples:
				    | client |
				    | Java   |`,
		},
		"a list and its column": {
			page: "Sarama and Java go.", old: "Java", kind: aClient, lists: true, rule: `
				> Sarama and {Java} go.
				Scenario Outline: "<client> go"
				  Examples:
				    | client | other |
				    | Sarama | Java  |
				    | {Java} | Java  |`,
		},
		"a cell of the Examples": {
			page: table, old: "`a()`", kind: aCell, rule: `
				Table: 1
				Scenario Outline: One
				  Examples:
				    | Setting | Client |
				    | {a()}   | Java   |
				    | b       | Sarama |
				Scenario Outline: Two
				  Examples:
				    | Client |
				    | Java   |
				    | Sarama |`,
		},
		"a cell of a quoted row": {
			page: table, old: "`a()`", kind: aCell, rule: `
				> | Client | Setting |
				> | Java | {` + "`a()`" + `} |
				Scenario: "Java | {a()}"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			lies := liesAbout(c.page+"\n", 1, 0, 1)
			lies = slices.DeleteFunc(lies, func(l *lie) bool { return l.old != c.old || l.kind != c.kind })
			require.NotEmpty(t, lies)
			l, source := lies[len(lies)-1], "Feature: F\nRule: R"+c.rule+"\n"
			var want strings.Builder
			for i, part := range strings.Split(strings.ReplaceAll(source, "}", "{"), "{") {
				want.WriteString([]string{part, l.new}[i%2])
			}
			truth := features{"f": strings.NewReplacer("{", "", "}", "").Replace(source)}
			assert.Equal(t, want.String(), truth.typed(l, c.lists)["f"])
		})
	}
}
