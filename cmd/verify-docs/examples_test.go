package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/testenv"
)

// blockRepo has a page whose code begins on line 4.
func blockRepo(t *testing.T, language, code, steps string) *repo {
	needs(t, "embedded", testenv.Needs{Examples: []testenv.Example{{Language: language, Code: code}}})
	r := newRepo(t)
	r.write("docs/page.md", "# Page\n\n```"+language+"\n"+code+"\n```\n")
	r.write("features/f.feature", "Feature: F\nDocs: page.md#page\nRule: R\nBlock: 1\nScenario: s\nGiven a Kafka topic\n"+steps+"\n")
	return r
}

func TestErrorsPointAtThePagesLine(t *testing.T) {
	for language, c := range map[string]struct{ code, wrapper string }{
		"c":      {"int a = 1;\nint b = c;", "int main(void) {\n    {block}\n}"},
		"cpp":    {"int a = 1;\nint b = c;", "// one\n// two\n{block}\nint main() {}"},
		"python": {"a = 1\nb = (c c)", "if True:\n    {block}"},
	} {
		t.Run(language, func(t *testing.T) {
			r := blockRepo(t, language, c.code, "And the example is wrapped in:\n\"\"\"\n"+c.wrapper+"\n\"\"\"\nWhen the example runs\nThen it succeeds")
			assert.Contains(t, r.verify(1), "docs/page.md:5")
			assert.Equal(t, 5, r.ran()[0].Failure.PageLine)
		})
	}
}

func TestABlockNeverRunsAgainstItsPrintedAddress(t *testing.T) {
	const steps = "When the example runs with:\n| broker.invalid:9092 | {bootstrap} |\nThen it succeeds"
	r := blockRepo(t, "sh", "echo broker.invalid:9092", steps)
	r.verify(0)

	r.edit("docs/page.md", "broker.invalid", "other.invalid")
	out := r.verify(1)
	assert.Contains(t, out, `no longer has "broker.invalid:9092"`)
	assert.NotContains(t, out, "Kafka: ")

	r.edit("docs/page.md", "echo", "echo broker.invalid:9092\necho")
	out = r.verify(1)
	assert.Contains(t, out, `"other.invalid:9092" would remain`)
	assert.Contains(t, out, "docs/page.md:5")
	assert.NotContains(t, out, "Kafka: ")
}

func TestExamplesGetAScratchDirectoryAndNoSecrets(t *testing.T) {
	r := blockRepo(t, "sh", "touch made\necho \"[${API_TOKEN:-}] {topic}\"", "When the example runs\nThen it prints \"[] {topic}\"")
	r.env = []string{"API_TOKEN=hunter2"}
	assert.Contains(t, r.verify(1), "observed: [] {topic}", "the page's own braces are not placeholders")
	assert.NoFileExists(t, r.dir+"/made")
	r.leavesNothing(nil)
}

func TestThePasswordOfTheModelIsHidden(t *testing.T) {
	r := blockRepo(t, "sh", "echo TOKEN", "And a Dekaf topic\nWhen the example runs with:\n| TOKEN | {password} |\nThen it prints nothing")
	assert.Contains(t, r.verify(1), "observed: [hidden]")
}

func TestAProgramThatPollsIsInterrupted(t *testing.T) {
	const code = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { puts(\"one\"); pause(); }"
	r := blockRepo(t, "c", code, "When the example starts\nThen it prints \"one\"")
	r.verify(0)
	r.edit("features/f.feature", `"one"`, `"two"`)
	assert.Contains(t, r.verify(1), "observed: one")
}

func TestAFailedExampleIsNotSilence(t *testing.T) {
	r := blockRepo(t, "sh", "false | cat", "When the example runs\nThen it prints nothing")
	assert.Contains(t, r.verify(1), "exit status 1")
}

func TestEndlessOutputIsCutOff(t *testing.T) {
	r := blockRepo(t, "sh", "yes "+strings.Repeat("y", 1000), "When the example runs\nThen it succeeds")
	assert.Contains(t, r.verify(1), "printed more than 4 MiB")
}
