package report

import (
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

const rewordedAdvice = "The words of these claims changed, and their scenarios did not. Check that those still prove them"

func rewordedClaims(run *model.Result) []*model.Claim {
	return slices.DeleteFunc(slices.Clone(run.Claims), func(c *model.Claim) bool { return c.Reworded == nil })
}

// reworded lists, for the terminal, the changes that no run can judge.
func reworded(run *model.Result) string {
	var lines []string
	for _, c := range rewordedClaims(run) {
		lines = append(lines, view.Place(view.PagePath(c), c.Line)+": reworded",
			indent(joinFilled("\n", fields("diff", c.Reworded.Diff, "rule", view.Place(c.File, c.RuleLine)),
				builtFrom(c.Source)), "    "))
	}
	if lines == nil {
		return ""
	}
	return rewordedAdvice + ":\n" + strings.Join(lines, "\n")
}

// rewordedLines lists them for the job summary.
func rewordedLines(run *model.Result, repo repository) []string {
	var rows []string
	for _, c := range rewordedClaims(run) {
		at := newFinding(c, "").atSource()
		where, rule := view.Place(repo.relative(at.path), at.line), view.Place(repo.relative(c.File), c.RuleLine)
		rows = append(rows, "| "+literal(where)+" | "+wholeLiteral(c.Reworded.Diff)+" | "+literal(rule)+" |")
	}
	if rows == nil {
		return nil
	}
	head := []string{"### Reworded", "", rewordedAdvice + ".", "", "| Where | Change | Rule |", "|---|---|---|"}
	return slices.Concat(head, rows, []string{""})
}
