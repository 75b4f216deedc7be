package report

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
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

var verdicts = map[int]string{model.ExitOK: "passed", model.ExitFailed: "failed", model.ExitIncomplete: "incomplete"}

// summaryLines puts what matters most first, since the end may be cut.
func summaryLines(run *model.Result, repo repository) []string {
	lines := []string{"", "## verify-docs: " + verdicts[run.ExitCode(false)], "", headline(run), ""}
	if coverage := run.Coverage(); coverage.Total > 0 {
		lines = append(lines, "Coverage: "+view.Coverage(coverage)+".", "")
	}
	if note := unverifiedNote(run); note != "" {
		lines = append(lines, note, "")
	}
	add := func(heading string, rows [][]string, header ...string) {
		if len(rows) > 0 {
			lines = slices.Concat(lines, markdownTable(heading, rows, header...), []string{""})
		}
	}
	add("Incomplete", gapRows(run.Gaps), "Level", "Why")
	add("Problems", repo.problemRows(lists.Filter(run.Problems, isNew)), "Level", "Where", "Problem")
	if sets := run.Sets(); len(sets) > 1 {
		shown, note := versionRows(run, sets)
		rows := lists.Map(shown, func(c *model.Claim) []string {
			return append([]string{repo.cell(view.Written(c)), literal(view.Subject(c))}, versionCells(c, sets)...)
		})
		header := append([]string{"Where", "Claim"}, lists.Map(lists.Map(sets, view.Set), literal)...)
		lines = slices.Concat(lines, markdownTable("Claims by version", rows, header...), []string{"", note, ""})
	}
	add("Reworded\n\n"+rewordedAdvice+".", lists.Map(lists.Filter(run.Claims, isReworded), func(c *model.Claim) []string {
		return []string{repo.cell(view.Written(c)), wholeLiteral(c.Reworded.Diff), repo.cell(c.File, c.RuleLine)}
	}), "Where", "Change", "Rule")
	rows := repo.claimRows(run.Claims)
	if len(rows) == 0 {
		return append(lines, "No claim was run.")
	}
	return append(lines, markdownTable("Affected claims", rows, "Status", "Where", "Claim", "Notes")...)
}

// markdownTable gives the lines of a table under a heading. Its cells are Markdown: see literal.
func markdownTable(heading string, rows [][]string, header ...string) []string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	top := []string{"### " + heading, "", line(header), strings.Repeat("|---", len(header)) + "|"}
	return append(top, lists.Map(rows, line)...)
}

func gapRows(gaps []model.Gap) (rows [][]string) {
	for _, gap := range gaps {
		rows = append(rows, []string{"incomplete", literal(gap.Reason)})
		for _, failure := range gap.Failures {
			rows = append(rows, []string{"failed there", literal(failure)})
		}
		for _, advice := range gap.Advice {
			rows = append(rows, []string{"remedy", wholeLiteral(advice.String())})
		}
	}
	return rows
}

// problemRows lists the errors first.
func (r repository) problemRows(problems []model.Problem) [][]string {
	rows := lists.Map(problems, func(p model.Problem) []string {
		f, details := r.place(problemFinding(p)), view.Join("\n", p.Reason, p.Details())
		return []string{string(f.level), literal(f.place()), wholeLiteral(suggest.Clip(details, annotationLimit))}
	})
	slices.SortStableFunc(rows, func(a, b []string) int { return strings.Compare(a[0], b[0]) })
	return rows
}

// claimRows lists the claims that failed or had a scenario selected, worst first.
func (r repository) claimRows(claims []*model.Claim) [][]string {
	claims = lists.Filter(claims, func(c *model.Claim) bool { return c.Status == model.Failed || c.Selected() })
	order := []model.Status{model.Failed, model.NotRun, model.KnownWrong, model.Modelled, model.Verified}
	slices.SortStableFunc(claims, func(a, b *model.Claim) int {
		return slices.Index(order, a.Status) - slices.Index(order, b.Status)
	})
	return lists.Map(claims, func(c *model.Claim) []string {
		where := r.cell(view.Written(c))
		if c.Status == model.Failed && failed(c)[0].words != nil {
			where = literal(r.place(failed(c)[0]).place())
		}
		return []string{string(c.Status), where, literal(view.Subject(c)), literal(explain(c))}
	})
}

// cell gives a place in a table.
func (r repository) cell(path string, line int) string {
	return literal(view.Place(r.relative(path), line))
}

// markdownSyntax matches whatever could open markup or an automatic link in a table cell.
var markdownSyntax = regexp.MustCompile("[\\\\`*_~\\[\\]<>&|$@]|://|(?i:www\\.)")

// literal makes text inert in a Markdown table cell. Character references keep
// it from being parsed, and the code element keeps GitHub from turning mentions
// and emoji names into anything else afterwards.
func literal(text string) string { return wholeLiteral(suggest.Clip(view.Visible(text), cellLimit)) }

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
