package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
)

// hostile is text that would mean something to a terminal, a workflow runner, XML, HTML or Markdown.
const hostile = "a\x1b[2J\x00\u009b\u202e\xff\uFFFF\r::error::x\n::stop-commands::x\n \t::warning::x ##[error]x %0A" +
	" ]]><script>alert(1)</script> | `b` [c](https://example.com) www.example.com @d &amp;"

func passedOn(broker string, line int) results.Scenario {
	return results.Scenario{
		File: "features/reset.feature", Line: line, Name: "resumes", Status: results.Passed,
		Seconds: 0.25, Broker: broker, Clients: []string{"librdkafka 2.14.1"},
	}
}

func passing(line int) results.Scenario { return passedOn("apache-kafka 4.4.0", line) }

func failing(line int) results.Scenario {
	s := passing(line)
	s.Status = results.Failed
	s.Failure = &results.Failure{
		Line: line + 3, Step: "Then it reads 21-30", Assertion: true,
		Expected: "21-30", Observed: "10-30", Rerun: "verify-docs features/reset.feature:10",
	}
	return s
}

func broken(line int) results.Scenario {
	s := failing(line)
	s.Failure = &results.Failure{Line: line + 1, Step: "Given a Kafka topic", Message: "the broker exited\nlog: out of memory"}
	return s
}

func unable(line int) results.Scenario {
	return results.Scenario{
		File: "features/reset.feature", Line: line, Name: "resumes", Status: results.NotRun,
		Reason: "Java is not installed", Remedy: "make deps",
	}
}

func leftOut(line int) results.Scenario {
	s := unable(line)
	s.LeftOut, s.Reason, s.Remedy = true, "not selected", ""
	return s
}

func claimAt(line int, scenarios ...results.Scenario) results.Claim {
	return results.Claim{
		Page: "guide/reset.md", Path: "docs/guide/reset.md", Section: "start", Line: line,
		Quote: "A group resumes from its commit.", Rule: "Commits win",
		File: "features/reset.feature", RuleLine: line + 100, Scenarios: scenarios,
	}
}

func tagged(tag results.Status, c results.Claim) results.Claim {
	c.Tag, c.Reason = tag, "see the release notes"
	return c
}

func runOf(claims ...results.Claim) *results.Run {
	run := &results.Run{Version: 1, Seconds: 2, Digest: "d1", Claims: claims, Pages: []results.Page{{
		Page: "guide/reset.md", Path: "docs/guide/reset.md", Title: "Reset", Source: "# Reset\n",
		Coverage: results.Coverage{Covered: 2, Total: 3},
	}}}
	run.Judge()
	return run
}

// runWithText has text in every field that a page, feature or client can fill.
func runWithText(text string) *results.Run {
	scenario := func(status results.Status) results.Scenario {
		return results.Scenario{
			File: text, Line: 1, Name: text, Status: status, Broker: text, Clients: []string{text}, Reason: text, Remedy: text,
			Failure: &results.Failure{Step: text, Assertion: true, Expected: text, Observed: text, Message: text, Rerun: text},
		}
	}
	claim := results.Claim{
		Page: text, Path: text, Section: text, Line: 1, Quote: text, Rule: text, File: text, Reason: text,
		Scenarios: []results.Scenario{scenario(results.Failed), scenario(results.Passed), scenario(results.NotRun)},
	}
	wrong := claim
	wrong.Tag = results.KnownWrong
	run := runOf(claim, wrong)
	run.Problems = []results.Problem{{Path: text, Line: 1, Reason: text, Detail: text}}
	run.Startups = []results.Startup{{Name: text}}
	return run
}

func printed(print func(io.Writer, *results.Run), run *results.Run) string {
	var out strings.Builder
	print(&out, run)
	return out.String()
}

func put(t *testing.T, path, content string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}
