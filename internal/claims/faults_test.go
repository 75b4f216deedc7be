package claims

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
	"verifydocs/internal/testkit/sample"
)

func TestAFaultHoldsBackOnlyItsClaims(t *testing.T) {
	sound := sample.Files{
		"docs/a.md": "# A\nOne is [here](#a). Two follows.\n\n| N |\n|---|\n| 1-2 |\n| 3-4 |\n# B\nThree ends it.",
		"features/a.feature": "Feature: F\nDocs: a.md#a\nBackground:\nGiven a Kafka topic\n" +
			"Rule: 1\n> One is here.\nScenario: S\n* it reads 5-6\n" +
			"Rule: 2\n> Two follows.\nScenario: S\n* it is fine\n" +
			"Rule: T\nTable: 1\nScenario: S\n* it reads <N>\nExamples:\n| N |\n| 1-2 |\n| 3-4 |\n" +
			"Rule: 3\nDocs: a.md#b\n> Three ends it.\nScenario: S\n* it reads 7-8\n",
		"features/s.feature": "@steps\nFeature: S\nScenario: it is fine\n* it reads 9-10\nScenario: unused\n* it reads 0-0\n",
	}
	for _, test := range []struct{ old, new, want string }{
		{"Two follows.\n\n", "Two comes next.\n\n", "2"},
		{"(#a)", "(#gone)", ""},
		{"a.md#a", "a.md#c", "1 2 T T"},
		{"a.md#b", "gone.md#b", "3"},
		{"it reads 5-6", "it raeds", "1"},
		{"| 3-4 |", "| many |", "T"},
		{"a Kafka topic", "a tpoic", "1 2 T T 3"},
		{"> Two follows.\n", "", ""},
		{"9-10\n", "9-10\nExamples:\n|a|\n|1|\n", "2"},
		{"it reads 9-10", "it raeds", "2"},
		{"it reads 0-0", "it raeds", ""},
	} {
		files := sample.Files{}
		for name, text := range sound {
			files[name] = strings.Replace(text, test.old, test.new, 1)
		}
		guide := loadFiles(files)
		require.True(t, model.Faulty(guide.Problems), test.old)
		var held []string
		for _, c := range guide.Anchors {
			if guide.AtFault()[c] {
				held = append(held, c.Rule.Name)
			}
		}
		assert.Equal(t, test.want, strings.Join(held, " "), "%q: %v", test.new, guide.Problems)
	}
}
