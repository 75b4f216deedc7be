package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

// hostile is text that would mean something to a terminal, a workflow runner, XML, HTML or Markdown.
const hostile = "a\x1b[2J\x00\u009b\u202e\xff\uFFFF\r::error::x\n::stop-commands::x\n \t::warning::x ##[error]x %0A" +
	" ]]><script>alert(1)</script> | `b` [c](https://example.com) www.example.com @d &amp;"

func passedOn(broker string, line int) *model.Scenario {
	version := "1"
	if broker == model.ApacheKafka {
		version = "4.4.0"
	}
	return &model.Scenario{
		File: "features/reset.feature", Line: line, Name: "resumes", Status: model.Passed, Seconds: 0.25,
		Broker:  model.Software{Name: broker, Version: version},
		Clients: []model.Software{{Name: "librdkafka", Version: "2.14.1"}},
	}
}

func passing(line int) *model.Scenario { return passedOn(model.ApacheKafka, line) }

func failing(line int) *model.Scenario {
	s := passing(line)
	s.Status = model.Failed
	s.Failure = &model.Failure{
		Line: line + 3, Step: "Then it reads 21-30", Assertion: true,
		Expected: "21-30", Observed: "10-30", Rerun: "verify-docs features/reset.feature:10",
	}
	return s
}

func broken(line int) *model.Scenario {
	s := failing(line)
	s.Failure = &model.Failure{Line: line + 1, Step: "Given a Kafka topic", Message: "the broker exited\nlog: out of memory"}
	return s
}

func unable(line int) *model.Scenario {
	return &model.Scenario{
		File: "features/reset.feature", Line: line, Name: "resumes", Status: model.NotRun,
		Reason: "Java is not installed", Remedy: "make deps",
	}
}

func leftOut(line int) *model.Scenario {
	s := unable(line)
	s.SetCause(model.NotSelected, "not selected", "")
	return s
}

func claimAt(line int, scenarios ...*model.Scenario) *model.Claim {
	return &model.Claim{
		Page: "guide/reset.md", Path: "docs/guide/reset.md", Section: "start", Line: line,
		Quote: "A group resumes from its commit.", RuleName: "Commits win",
		File: "features/reset.feature", RuleLine: line + 100, Scenarios: scenarios,
	}
}

func tagged(tag model.Status, c *model.Claim) *model.Claim {
	c.Tag, c.Reason = tag, "see the release notes"
	return c
}

func runOf(claims ...*model.Claim) *model.Result {
	run := &model.Result{Version: 1, Seconds: 2, Digest: "d1", Claims: claims, Pages: []model.LinkedPage{{
		Page: "guide/reset.md", Path: "docs/guide/reset.md", Title: "Reset", Source: "# Reset\n",
		Coverage: model.Coverage{Covered: 2, Total: 3},
	}}}
	run.Judge()
	return run
}

// runWithText has text in every field that a page, feature or client can fill.
func runWithText(text string) *model.Result {
	scenario := func(status model.Status) *model.Scenario {
		return &model.Scenario{
			File: text, Line: 1, Name: text, Status: status, Reason: text, Remedy: text,
			Broker: model.Software{Name: text}, Clients: []model.Software{{Name: text}},
			Failure: &model.Failure{Step: text, Assertion: true, Expected: text, Observed: text, Message: text, Rerun: text},
		}
	}
	claim := &model.Claim{
		Page: text, Path: text, Section: text, Line: 1, Quote: text, RuleName: text, File: text, Reason: text,
		Scenarios: []*model.Scenario{scenario(model.Failed), scenario(model.Passed), scenario(model.NotRun)},
	}
	wrong := new(*claim)
	wrong.Tag = model.KnownWrong
	run := runOf(claim, wrong)
	run.Problems = []model.Problem{{Path: text, Line: 1, Reason: text, Detail: text}}
	run.Startups = []model.Startup{{Name: text}}
	return run
}

func printed(print func(io.Writer, *model.Result), run *model.Result) string {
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

func (o Outputs) write(run *model.Result) error { return o.Write(new(sync.Mutex), run) }
