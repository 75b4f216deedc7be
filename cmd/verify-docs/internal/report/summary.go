package report

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

const (
	// summaryLimit is the size above which GitHub drops a step's whole summary.
	summaryLimit = 1 << 20
	// summaryReserve is the room kept for saying that the summary was cut short.
	summaryReserve = 200
	cellLimit      = 400
)

// appendSummary adds as many lines of the summary as fit beside what the step already wrote.
func appendSummary(path string, run *model.Result, repo repository) error {
	room := summaryLimit - summaryReserve
	if info, err := os.Stat(path); err == nil {
		room -= int(info.Size())
	}
	if room <= 0 {
		return nil
	}
	var b strings.Builder
	for _, line := range summaryLines(run, repo) {
		if b.Len()+len(line) >= room {
			b.WriteString("\nThe rest does not fit in a job summary. The log and the `--json` results have it all.\n")
			break
		}
		b.WriteString(line + "\n")
	}
	return appendFile(path, []byte(b.String()))
}

// summaryLines puts what matters most first, since the end may be cut.
func summaryLines(run *model.Result, repo repository) []string {
	lines := []string{"", "## verify-docs: " + verdict(run), "", headline(run), ""}
	if coverage := run.Coverage(); coverage.Total > 0 {
		lines = append(lines, "Coverage: "+view.Coverage(coverage)+".", "")
	}
	if note := modelledNote(run); note != "" {
		lines = append(lines, note, "")
	}
	if len(run.Gaps) > 0 {
		lines = append(lines, "### Incomplete", "", "| Level | Why |", "|---|---|")
		lines = append(append(lines, gapRows(run.Gaps)...), "")
	}
	if len(run.Problems) > 0 {
		lines = append(lines, "### Problems", "", "| Level | Where | Problem |", "|---|---|---|")
		lines = append(append(lines, problemRows(run.Problems, repo)...), "")
	}
	lines = append(lines, byVersionLines(run, repo)...)
	lines = append(lines, rewordedLines(run, repo)...)
	claims := affected(run)
	if len(claims) == 0 {
		return append(lines, "No claim was run.")
	}
	lines = append(lines, "### Affected claims", "", "| Status | Where | Claim | Notes |", "|---|---|---|---|")
	for _, c := range claims {
		where := newFinding(c, "")
		if c.Status == model.Failed && failed(c)[0].words != nil {
			where = failed(c)[0]
		}
		where = where.atSource()
		where.path = repo.relative(where.path)
		lines = append(lines, summaryRow(string(c.Status), where.place(), view.Subject(c), notes(c)))
	}
	return lines
}

func verdict(run *model.Result) string {
	switch run.ExitCode(false) {
	case model.ExitFailed:
		return "failed"
	case model.ExitIncomplete:
		return "incomplete"
	}
	return "passed"
}

func gapRows(gaps []model.Gap) []string {
	var rows []string
	for _, gap := range gaps {
		rows = append(rows, summaryRow("incomplete", gap.Reason))
		for _, failure := range gap.Failures {
			rows = append(rows, summaryRow("failed there", failure))
		}
	}
	return rows
}

func problemRows(problems []model.Problem, repo repository) []string {
	var faults, warnings []string
	for _, p := range problems {
		at := problemFindings([]model.Problem{p})[0].atSource()
		where, what := view.Place(repo.relative(at.path), at.line), joinFilled("\n", p.Reason, p.Detail)
		if p.Warning {
			warnings = append(warnings, summaryRow("warning", where, what))
		} else {
			faults = append(faults, summaryRow("error", where, what))
		}
	}
	return append(faults, warnings...)
}

// affected lists the claims that failed or had a scenario selected, worst first.
func affected(run *model.Result) []*model.Claim {
	claims := slices.DeleteFunc(slices.Clone(run.Claims), func(c *model.Claim) bool {
		selected := slices.ContainsFunc(c.Scenarios, func(s *model.Scenario) bool { return !s.LeftOut })
		return c.Status != model.Failed && !selected
	})
	order := []model.Status{model.Failed, model.NotRun, model.KnownWrong, model.Modelled, model.Verified}
	slices.SortStableFunc(claims, func(a, b *model.Claim) int {
		return cmp.Compare(slices.Index(order, a.Status), slices.Index(order, b.Status))
	})
	return claims
}

// notes says why a claim has its status.
func notes(c *model.Claim) string {
	if view.NowHolds(c) {
		return nowHolds(c).title
	}
	if c.Status == model.KnownWrong {
		return c.Reason
	}
	if c.Status == model.Failed && (failed(c)[0].words != nil || len(c.Mended()) > 0) {
		return failed(c)[0].title
	}
	if scenarios := slices.DeleteFunc(c.Counted(), c.Expects); len(scenarios) > 0 {
		s := slices.MaxFunc(scenarios, func(a, b *model.Scenario) int { return concern(a) - concern(b) })
		switch {
		case s.Status == model.Failed:
			return failureLine(s)
		case !view.Ran(s):
			return cmp.Or(s.Reason, "not every scenario ran")
		}
	}
	brokers, clients := view.Software(c)
	return strings.Join(append(brokers, clients...), ", ")
}

// concern ranks a claim's scenarios by how well each explains its status.
func concern(s *model.Scenario) int {
	switch {
	case s.Status == model.Failed:
		return 3
	case s.Status == model.Passed:
		return 0
	case s.LeftOut:
		return 1
	}
	return 2
}

// summaryRow is a table row that starts with a word of ours, followed by users' text.
func summaryRow(label string, cells ...string) string {
	row := "| " + label
	for _, cell := range cells {
		row += " | " + literal(cell)
	}
	return row + " |"
}

// markdownSyntax matches whatever could open markup or an automatic link in a table cell.
var markdownSyntax = regexp.MustCompile("[\\\\`*_~\\[\\]<>&|$@]|://|(?i:www\\.)")

// literal makes text inert in a Markdown table cell. Character references keep
// it from being parsed, and the code element keeps GitHub from turning mentions
// and emoji names into anything else afterwards.
func literal(text string) string { return wholeLiteral(view.Shorten(view.Visible(text), cellLimit)) }

// wholeLiteral is literal for text that must not be cut.
func wholeLiteral(text string) string {
	if text == "" {
		return ""
	}
	text = markdownSyntax.ReplaceAllStringFunc(view.Visible(text), func(syntax string) string {
		last := len(syntax) - 1
		return fmt.Sprintf("%s&#%d;", syntax[:last], syntax[last])
	})
	return "<code>" + strings.ReplaceAll(text, "\n", "<br>") + "</code>"
}
