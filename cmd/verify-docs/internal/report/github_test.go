package report

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"verifydocs/internal/model"
)

// actionsEnv is the environment of a step whose workspace is the working directory.
func actionsEnv(t *testing.T) map[string]string {
	dir := t.TempDir()
	t.Chdir(dir)
	return map[string]string{"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": dir, "GITHUB_STEP_SUMMARY": filepath.Join(dir, "summary.md")}
}

func lookUp(env map[string]string) func(string) string {
	return func(name string) string { return env[name] }
}

func annotate(t *testing.T, run *model.Result, env map[string]string) []string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, GitHub(&out, run, lookUp(env)))
	return strings.FieldsFunc(out.String(), func(r rune) bool { return r == '\n' || r == '\r' })
}

func TestGitHubIsSilentElsewhere(t *testing.T) {
	env := actionsEnv(t)
	delete(env, "GITHUB_ACTIONS")
	assert.Empty(t, annotate(t, runOf(claimAt(3, failing(10))), env))
	assert.NoFileExists(t, env["GITHUB_STEP_SUMMARY"])
}

func TestAnnotationsLandOnThePage(t *testing.T) {
	run := runOf(claimAt(3, failing(10), failing(20)), tagged(model.KnownWrong, claimAt(4, failing(30))), claimAt(5, passing(40)))
	run.Problems = []model.Problem{
		{Path: "a.feature", Line: 7, Reason: "100% drift", Detail: "- a\n+ b", PagePath: "docs/a, b.md", PageLine: 12},
		{Path: "b.feature", Reason: "todo", Warning: true},
	}
	got := annotate(t, run, actionsEnv(t))
	require.Len(t, got, 4)
	assert.Equal(t, "::error file=docs/a%2C b.md,line=12,title=verify-docs::100%25 drift%0A- a%0A+ b%0Ain a.feature:7", got[0])
	assert.Equal(t, "::warning file=b.feature,title=verify-docs::todo", got[1])
	assert.Regexp(t, "^::warning file=docs/guide/reset.md,line=4,", got[2])
	assert.Regexp(t, "^::error file=docs/guide/reset.md,line=3,.*feature:13.*feature:23", got[3])
}

func TestPathsAreRelativeToTheRepository(t *testing.T) {
	workspace := t.TempDir()
	put(t, filepath.Join(workspace, "checkout/.git"), "")
	put(t, filepath.Join(workspace, "checkout/website/docs/a.md"), "")
	t.Chdir(filepath.Join(workspace, "checkout/website"))
	for path, want := range map[string]string{
		"docs/a.md":             "website/docs/a.md",
		"../features/a.feature": "features/a.feature",
		"../../loose/a.md":      "loose/a.md",
		filepath.Join(workspace, "checkout/website/docs/a.md"): "website/docs/a.md",
	} {
		assert.Equal(t, want, repository{workspace}.relative(path))
	}
}

func TestHostileTextStaysInsideItsAnnotation(t *testing.T) {
	got := annotate(t, runWithText(hostile), actionsEnv(t))
	require.Len(t, got, 3)
	for _, line := range got {
		assert.Regexp(t, `^::(error|warning) file=[^:,]+,line=1,title=[^:,]+::[^\x00-\x08\x0a-\x1f]+$`, line)
		assert.Contains(t, line, "%250A")
	}
}

func TestSummaryListsAffectedClaimsWorstFirst(t *testing.T) {
	env := actionsEnv(t)
	put(t, env["GITHUB_STEP_SUMMARY"], "earlier\n")
	run := runOf(claimAt(3, passing(10)), claimAt(4, leftOut(20)), claimAt(5, passing(30), failing(31)), claimAt(6, leftOut(40), unable(41)))
	run.Problems = []model.Problem{{Path: "a.feature", Line: 7, Reason: "drift", PagePath: "docs/a.md", PageLine: 12}}
	annotate(t, run, env)
	summary := contents(t, env["GITHUB_STEP_SUMMARY"])
	assert.Regexp(t, `(?s)^earlier\n\n## verify-docs: failed.*docs/a.md:12.*drift`+
		`.*\| failed .*reset.md:5.*expected 21-30, observed 10-30`+
		`.*\| not-run .*reset.md:6.*Java is not installed`+
		`.*\| verified .*reset.md:3.*librdkafka 2.14.1`, summary)
	assert.NotContains(t, summary, "reset.md:4")
}

func TestHostileTextStaysTextInTheSummary(t *testing.T) {
	env := actionsEnv(t)
	annotate(t, runWithText(hostile), env)
	var page strings.Builder
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	require.NoError(t, gfm.Convert([]byte(contents(t, env["GITHUB_STEP_SUMMARY"])), &page))
	assert.Contains(t, page.String(), "&lt;script&gt;alert(1)&lt;/script&gt; | `b` [c](https://example.com) www.example.com @d &amp;amp;")
	assert.NotRegexp(t, "<script|<a ", page.String())
	assert.Equal(t, 3+2*4, strings.Count(page.String(), "<td>"))
}

func TestSummaryFitsGitHubsLimit(t *testing.T) {
	env := actionsEnv(t)
	put(t, env["GITHUB_STEP_SUMMARY"], strings.Repeat("x", summaryLimit/2))
	var claims []*model.Claim
	for line := range 10_000 {
		claims = append(claims, claimAt(line, passing(line)))
	}
	annotate(t, runOf(append(claims, claimAt(10_001, failing(1)))...), env)
	summary := contents(t, env["GITHUB_STEP_SUMMARY"])
	assert.Less(t, len(summary), summaryLimit)
	assert.True(t, strings.Contains(summary, "reset.md:10001"), "the failure survives the cut")
	assert.Contains(t, summary[len(summary)-summaryReserve:], "does not fit")
}

func TestUnwritableSummaryIsAnError(t *testing.T) {
	env := actionsEnv(t)
	env["GITHUB_STEP_SUMMARY"] = "missing/summary.md"
	assert.EqualError(t, GitHub(io.Discard, runOf(), lookUp(env)), "cannot write the job summary missing/summary.md: no such file or directory")
}
