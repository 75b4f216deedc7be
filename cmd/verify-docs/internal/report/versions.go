package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// bySet cuts runs, some of which may be merges, into those of one set of versions each. The pinned set is first.
func bySet(runs []*model.Result) (sets [][]*model.Result) {
	all := map[string][]*model.Result{}
	for _, run := range runs {
		withs := run.Sets()
		if len(withs) < 2 {
			all[run.With] = append(all[run.With], run)
			continue
		}
		for _, with := range withs {
			all[with] = append(all[with], only(run, with))
		}
	}
	for _, with := range slices.Sorted(maps.Keys(all)) {
		sets = append(sets, all[with])
	}
	return sets
}

// only is what a merge holds of one set of versions.
func only(merged *model.Result, with string) *model.Result {
	run := *merged
	run.Scope, run.Claims = model.Scope{With: with}, nil
	run.Gaps = slices.DeleteFunc(slices.Clone(run.Gaps), func(g model.Gap) bool { return g.With != with })
	run.Parts = slices.DeleteFunc(slices.Clone(run.Parts), func(p model.Scope) bool { return p.With != with })
	if with != merged.Sets()[0] {
		run.Startups = nil
	}
	for _, c := range merged.Claims {
		run.Claims = append(run.Claims, c.On(with))
	}
	return &run
}

// joinSets puts the merged runs of several sets of versions side by side.
func joinSets(sets []*model.Result) *model.Result {
	if len(sets) == 1 {
		return sets[0]
	}
	joined := combine(sets)
	for _, run := range sets {
		joined.Gaps, joined.Parts = append(joined.Gaps, run.Gaps...), append(joined.Parts, run.Parts...)
	}
	return joined
}

// alikeShown is how many claims a table by version may have before it leaves out those that fare alike.
const alikeShown = 20

// shownRows gives the claims that differ between versions, then perhaps the others, and a note of what is left out.
func shownRows(table *model.VersionTable) (rows []model.VersionRow, note string) {
	rows = slices.DeleteFunc(slices.Clone(table.Rows), func(r model.VersionRow) bool { return !r.Differs() })
	alike := slices.DeleteFunc(slices.Clone(table.Rows), model.VersionRow.Differs)
	if len(table.Rows) <= alikeShown {
		return append(rows, alike...), ""
	}
	return rows, fmt.Sprintf("Not shown: %s with the same status on every set of versions.", view.Count(len(alike), "claim"))
}

func cells(row model.VersionRow) (words []string) {
	for _, status := range row.Statuses {
		words = append(words, view.Cell(status))
	}
	return words
}

// written gives the place at which a claim's author would edit it: for a built page, its source.
func written(c *model.Claim) (path string, line int) {
	if c.Source.Path != "" {
		return c.Source.Path, c.Source.Line
	}
	return view.PagePath(c), c.Line
}

// subjectShown is how much of a claim's text names it in the terminal's table.
const subjectShown = 50

// byVersion is the table of claims by version. Its columns have numbers, since a set can be long.
func byVersion(run *model.Result) string {
	table := run.ByVersion()
	if table == nil {
		return ""
	}
	lines, header := []string{"Claims by version:"}, []string{"claim"}
	for i, with := range table.Sets {
		header = append(header, fmt.Sprintf("[%d]", i+1))
		lines = append(lines, fmt.Sprintf("  [%d] %s", i+1, view.Set(with)))
	}
	shown, note := shownRows(table)
	rows := [][]string{header}
	for _, row := range shown {
		c := row.Claim
		name := view.Place(written(c)) + ": " + view.Shorten(view.Brief(c), subjectShown)
		rows = append(rows, append([]string{name}, cells(row)...))
	}
	if len(shown) > 0 {
		lines = append(lines, layOut(rows))
	}
	return joinFilled("\n", append(lines, note)...)
}

// byVersionLines is that table in Markdown.
func byVersionLines(run *model.Result, repo repository) []string {
	table := run.ByVersion()
	if table == nil {
		return nil
	}
	header := "| Where | Claim |"
	for _, with := range table.Sets {
		header += " " + literal(view.Set(with)) + " |"
	}
	lines := []string{"### Claims by version", "", header, strings.Repeat("|---", len(table.Sets)+2) + "|"}
	shown, note := shownRows(table)
	for _, row := range shown {
		path, line := written(row.Claim)
		about := []string{literal(view.Place(repo.relative(path), line)), literal(view.Subject(row.Claim))}
		lines = append(lines, "| "+strings.Join(append(about, cells(row)...), " | ")+" |")
	}
	return append(lines, "", note, "")
}
