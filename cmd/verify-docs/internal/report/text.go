package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

const (
	slowestShown = 5
	notRunShown  = 3 // scenarios named for each reason
)

// Text prints the end of a run: failures, what could not run, the software
// used, the slowest scenarios, and last a table by page. It counts the run's
// problems but leaves printing them to Problems.
func Text(w io.Writer, run *model.Result) {
	for _, f := range findings(run) {
		printBlocks(w, f.String())
	}
	printBlocks(w, reworded(run))
	printBlocks(w, notRun(run)...)
	printBlocks(w, software(run), slowest(run), startups(run),
		joinFilled("\n", headline(run), modelledNote(run)), layOut(statusTable(run)), byVersion(run), incomplete(run))
}

// incomplete gives the gaps of a merge, each with the failures that it left out.
func incomplete(run *model.Result) string {
	var lines []string
	for _, gap := range run.Gaps {
		lines = append(lines, "incomplete: "+gap.Reason, indent(strings.Join(gap.Failures, "\n"), "    "))
	}
	return joinFilled("\n", lines...)
}

// CheckText prints the closing summary of a check, in which nothing ran.
func CheckText(w io.Writer, run *model.Result) {
	summary := fmt.Sprintf("Checked %s and %s on %s: %s. Nothing was run.",
		view.Count(len(run.Claims), "claim"), view.Count(len(view.Scenarios(run.Claims...)), "scenario"),
		view.Count(len(view.Pages(run)), "page"), cmp.Or(countProblems(run.Problems), "no problems"))
	table := pageTable(run, []string{"claims", "scenarios"}, func(claims []*model.Claim) []int {
		return []int{len(claims), len(view.Scenarios(claims...))}
	})
	printBlocks(w, reworded(run), summary, layOut(table))
}

func headline(run *model.Result) string {
	outcomes := map[string]int{}
	for _, s := range view.Scenarios(run.Claims...) {
		switch {
		case view.Ran(s):
			outcomes[string(s.Status)]++
		case s.OutOfRange:
			outcomes["for other versions"]++
		case s.LeftOut:
			outcomes["not selected"]++
		default:
			outcomes["could not run"]++
		}
	}
	var scenarios []string
	for _, outcome := range []string{"passed", "failed", "could not run", "for other versions", "not selected"} {
		if n := outcomes[outcome]; n > 0 {
			scenarios = append(scenarios, fmt.Sprintf("%d %s", n, outcome))
		}
	}
	line := fmt.Sprintf("Claims: %s. Scenarios: %s. Took %s.", cmp.Or(view.Tally(run.Claims).String(), "none"),
		cmp.Or(strings.Join(scenarios, ", "), "none"), view.Seconds(run.Seconds))
	if run.Shard != nil {
		line = fmt.Sprintf("Shard %d/%d. %s", run.Shard.Index, run.Shard.Of, line)
	}
	if problems := countProblems(run.Problems); problems != "" {
		line += " Pages and features have " + problems + "."
	}
	return line
}

func countProblems(problems []model.Problem) string {
	counts := map[bool]int{}
	for _, p := range problems {
		counts[p.Warning]++
	}
	var parts []string
	if n := counts[false]; n > 0 {
		parts = append(parts, view.Count(n, "problem"))
	}
	if n := counts[true]; n > 0 {
		parts = append(parts, view.Count(n, "warning"))
	}
	return strings.Join(parts, " and ")
}

func modelledNote(run *model.Result) string {
	if view.Tally(run.Claims)[model.Modelled] == 0 {
		return ""
	}
	return "Modelled is not verified. " + view.Meaning(model.Modelled)
}

// notRun describes the selected scenarios that could not run, a block for each reason.
func notRun(run *model.Result) []string {
	type cause struct{ verb, reason, remedy string }
	var causes []cause
	stopped := map[cause][]*model.Scenario{}
	for _, s := range view.Scenarios(run.Claims...) {
		if view.Ran(s) || s.LeftOut {
			continue
		}
		c := cause{" could not run", s.Reason, s.Remedy}
		if s.OutOfRange {
			c.verb = " did not apply"
		}
		if stopped[c] == nil {
			causes = append(causes, c)
		}
		stopped[c] = append(stopped[c], s)
	}
	var blocks []string
	for _, c := range causes {
		scenarios := stopped[c]
		var lines []string
		for _, s := range scenarios[:min(len(scenarios), notRunShown)] {
			lines = append(lines, view.Place(s.File, s.Line)+": "+s.Name)
		}
		if more := len(scenarios) - notRunShown; more > 0 {
			lines = append(lines, fmt.Sprintf("and %d more", more))
		}
		if c.remedy != "" {
			lines = append(lines, "to enable: "+c.remedy)
		}
		heading := joinFilled(": ", view.Count(len(scenarios), "scenario")+c.verb, c.reason)
		blocks = append(blocks, heading+"\n"+indent(strings.Join(lines, "\n"), "    "))
	}
	return blocks
}

func software(run *model.Result) string {
	brokers, clients := view.Software(run.Claims...)
	return fields("Brokers", strings.Join(brokers, ", "), "Clients", strings.Join(clients, ", "))
}

func slowest(run *model.Result) string {
	ran := slices.DeleteFunc(view.Scenarios(run.Claims...), func(s *model.Scenario) bool { return !view.Ran(s) })
	if len(ran) == 0 {
		return ""
	}
	slices.SortStableFunc(ran, func(a, b *model.Scenario) int { return cmp.Compare(b.Seconds, a.Seconds) })
	lines := []string{fmt.Sprintf("Slowest scenarios:\n%9s %9s", "running", "start-up")}
	for _, s := range ran[:min(len(ran), slowestShown)] {
		lines = append(lines, fmt.Sprintf("%9s %9s  %s: %s",
			view.Seconds(s.Seconds), view.Seconds(s.StartupSeconds), view.Place(s.File, s.Line), s.Name))
	}
	return strings.Join(lines, "\n")
}

// startups gives the time that each kind of process took to start, slowest first.
func startups(run *model.Result) string {
	if len(run.Startups) == 0 {
		return ""
	}
	var names []string
	seconds, starts := map[string]float64{}, map[string]int{}
	for _, s := range run.Startups {
		if starts[s.Name]++; starts[s.Name] == 1 {
			names = append(names, s.Name)
		}
		seconds[s.Name] += s.Seconds
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(seconds[b], seconds[a]) })
	lines := []string{"Start-up:"}
	for _, name := range names {
		line := fmt.Sprintf("%9s  %s", view.Seconds(seconds[name]), name)
		if starts[name] > 1 {
			line += fmt.Sprintf(" (%d starts)", starts[name])
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// statusTable counts each page's claims by status. The statuses that come from
// tags have a column only when some claim has them.
func statusTable(run *model.Result) [][]string {
	total := view.Tally(run.Claims)
	var columns []string
	for _, s := range view.Statuses {
		if tagged := s == model.KnownWrong || s == model.Todo || s == model.Exempt; !tagged || total[s] > 0 {
			columns = append(columns, string(s))
		}
	}
	return pageTable(run, columns, func(claims []*model.Claim) []int {
		counts := view.Tally(claims)
		row := make([]int, len(columns))
		for i, status := range columns {
			row[i] = counts[model.Status(status)]
		}
		return row
	})
}

// pageTable has a header, a row of counts and coverage for each page, and totals.
func pageTable(run *model.Result, columns []string, count func([]*model.Claim) []int) [][]string {
	pages := view.Pages(run)
	if len(pages) == 0 {
		return nil
	}
	row := func(name string, claims []*model.Claim, coverage model.Coverage) []string {
		cells := []string{name}
		for _, n := range count(claims) {
			cells = append(cells, strconv.Itoa(n))
		}
		return append(cells, view.Coverage(coverage))
	}
	rows := [][]string{slices.Concat([]string{"page"}, columns, []string{"coverage"})}
	for _, p := range pages {
		rows = append(rows, row(p.Page.Page, p.Claims, p.Coverage))
	}
	return append(rows, row("total", run.Claims, run.Coverage()))
}
