package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

const (
	slowestShown = 5
	notRunShown  = 3  // scenarios named for each reason
	subjectShown = 50 // characters of a claim in the table by version
	// alikeShown is how many claims a table by version may have before it leaves out those that fare alike.
	alikeShown = 20
)

// Problems prints each problem as path:line: reason, with its details indented below.
func Problems(w io.Writer, problems []model.Problem) {
	for _, p := range problems {
		fmt.Fprintln(w, Plain(describeProblem(p)))
	}
}

func describeProblem(p model.Problem) string {
	if p.Inherited && p.Kind != model.TodoClaim {
		p.Reason += " (the base has this too)"
	}
	return withBody(p.String(), p.Details(), builtFrom(p.Source))
}

// FoldTodos gives the problems with one warning for all the @todo claims of a page that has several.
func FoldTodos(problems []model.Problem) (folded []model.Problem) {
	// pageOf gives the warning that a @todo claim is folded into, less its reason.
	pageOf := func(p model.Problem) model.Problem {
		return model.Problem{Kind: p.Kind, Path: cmp.Or(p.PagePath, p.Path), Warning: true, Inherited: p.Inherited}
	}
	counts := map[model.Problem]int{}
	for _, p := range problems {
		if p.Kind == model.TodoClaim {
			counts[pageOf(p)]++
		}
	}
	for _, p := range problems {
		switch count := counts[pageOf(p)]; {
		case p.Kind != model.TodoClaim || count == 1:
			folded = append(folded, p)
		case count > 1:
			all := pageOf(p)
			all.Reason = fmt.Sprintf("%d @todo claims have no scenario yet; --todo lists them", count)
			folded, counts[pageOf(p)] = append(folded, all), 0
		}
	}
	return folded
}

// Text prints the end of a run: failures, what could not run, the software
// used, the slowest scenarios, and last a table by page. It counts the run's
// problems but leaves printing them to Problems.
func Text(w io.Writer, run *model.Result) {
	brokers, clients := view.Software(run.Scenarios())
	gaps := lists.Map(run.Gaps, func(g model.Gap) string { return withBody("incomplete: "+g.Reason, g.Details()...) })
	printAttention(w, run)
	printBlocks(w, fields("Brokers", view.List(brokers), "Clients", view.List(clients)), slowest(run), startups(run),
		view.Join("\n", headline(run), unverifiedNote(run)), statusTable(run), byVersion(run), strings.Join(gaps, "\n"))
}

// BriefText is Text for one pass of --watch. It leaves out the tables and the times.
func BriefText(w io.Writer, run *model.Result) {
	printAttention(w, run)
	gaps := lists.Map(run.Gaps, func(g model.Gap) string { return "incomplete: " + g.Reason })
	printBlocks(w, view.Join("\n", append(gaps, headline(run))...))
}

// printAttention prints what failed, what was reworded and what could not run.
func printAttention(w io.Writer, run *model.Result) {
	printBlocks(w, lists.Map(findings(run), finding.String)...)
	printBlocks(w, reworded(run))
	printBlocks(w, notRun(run)...)
}

// CheckText prints the closing summary of a check, in which nothing ran.
func CheckText(w io.Writer, run *model.Result) {
	summary := fmt.Sprintf("Checked %s and %s on %s: %s. Nothing was run.",
		view.Count(len(run.Claims), "claim"), view.Count(len(run.Scenarios()), "scenario"),
		view.Count(len(run.AllPages()), "page"), cmp.Or(countProblems(run.Problems), "no problems"))
	table := pageTable(run, []string{"claims", "scenarios"}, func(claims []*model.Claim) []int {
		return []int{len(claims), len((&model.Result{Claims: claims}).Scenarios())}
	})
	printBlocks(w, reworded(run), summary, table)
}

func headline(run *model.Result) string {
	claims := lists.Map(view.Statuses, func(s model.Status) string {
		return countOf(countWithStatus(run.Claims, s), string(s))
	})
	n := view.CountOutcomes(run)
	scenarios := view.Join(", ", countOf(n.Passed, "passed"), countOf(n.Failed, "failed"),
		countOf(n.CouldNotRun, "could not run"), countOf(n.OtherReleases, "for other versions"),
		countOf(n.NotSelected, "not selected"))
	line := fmt.Sprintf("Claims: %s. Scenarios: %s. Took %s.",
		cmp.Or(view.Join(", ", claims...), "none"), cmp.Or(scenarios, "none"), view.Seconds(run.Seconds))
	if run.Shard != nil {
		line = fmt.Sprintf("Shard %s. %s", run.Shard, line)
	}
	if len(run.Problems) > 0 {
		line += " Pages and features have " + countProblems(run.Problems) + "."
	}
	return line
}

// countOf reads like "3 failed", and is empty for none.
func countOf(n int, words string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n, " ", words)
}

func countWithStatus(claims []*model.Claim, status model.Status) int {
	return len(lists.Filter(claims, func(c *model.Claim) bool { return c.Status == status }))
}

func countProblems(problems []model.Problem) string {
	count := func(level model.Level, noun string) string {
		if n := len(lists.Filter(problems, func(p model.Problem) bool { return p.Level() == level })); n > 0 {
			return view.Count(n, noun)
		}
		return ""
	}
	return view.Join(" and ", count(model.Error, "problem"), count(model.Warning, "warning"), count(model.Notice, "notice"))
}

// unverifiedNote says what a run that passed has still not verified, and where that is listed.
func unverifiedNote(run *model.Result) string {
	var note string
	var listed []string
	if countWithStatus(run.Claims, model.Modelled) > 0 {
		note = "Modelled is not verified: it rests on " + view.Models(run.Claims...) + ". " + view.ModelCaveat
		listed = append(listed, "what is modelled")
	}
	if countWithStatus(run.Claims, model.Exempt) > 0 {
		listed = append(listed, "what is exempt and why")
	}
	if len(listed) == 0 {
		return ""
	}
	return view.Join("\n", note, "With --site DIR, DIR/results.html lists "+strings.Join(listed, ", and ")+".")
}

const rewordedAdvice = "The words of these claims changed, and their scenarios did not. Check that those still prove them"

func isReworded(c *model.Claim) bool { return c.Reworded != nil }

// reworded lists the changes that no run can judge.
func reworded(run *model.Result) string {
	lines := lists.Map(lists.Filter(run.Claims, isReworded), func(c *model.Claim) string {
		return withBody(view.Place(view.PagePath(c), c.Line)+": reworded",
			fields("diff", c.Reworded.Diff, "rule", view.Place(c.File, c.RuleLine)), builtFrom(c.Source))
	})
	return section(rewordedAdvice+":", lines)
}

// section is a heading and its lines, or nothing if there are none.
func section(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return heading + "\n" + strings.Join(lines, "\n")
}

// notRun describes the selected scenarios that did not run, a block for each reason.
func notRun(run *model.Result) (blocks []string) {
	heading := func(s *model.Scenario) string {
		if s.Cause == model.OtherReleases {
			return view.Join(": ", " did not apply", s.Reason)
		}
		return view.Join(": ", " could not run", s.Reason)
	}
	why := func(s *model.Scenario) [2]string { return [2]string{heading(s), s.Remedy} }
	stopped := lists.Filter(run.Scenarios(), func(s *model.Scenario) bool { return s.Selected() && !s.Ran() })
	for _, group := range lists.Groups(stopped, why) {
		lines := lists.Map(group[:min(len(group), notRunShown)], locate)
		if more := len(group) - notRunShown; more > 0 {
			lines = append(lines, fmt.Sprintf("and %d more", more))
		}
		if remedy := group[0].Remedy; remedy != "" {
			lines = append(lines, "to enable: "+remedy)
		}
		blocks = append(blocks, withBody(view.Count(len(group), "scenario")+heading(group[0]), lines...))
	}
	return blocks
}

// locate gives a scenario as path:line: name.
func locate(s *model.Scenario) string { return view.Place(s.File, s.Line) + ": " + s.Name }

func slowest(run *model.Result) string {
	ran := lists.Filter(run.Scenarios(), (*model.Scenario).Ran)
	slices.SortStableFunc(ran, func(a, b *model.Scenario) int { return cmp.Compare(b.Seconds, a.Seconds) })
	lines := lists.Map(ran[:min(len(ran), slowestShown)], func(s *model.Scenario) string {
		return fmt.Sprintf("%9s %9s  %s", view.Seconds(s.Seconds), view.Seconds(s.StartupSeconds), locate(s))
	})
	return section("Slowest scenarios:\n  running  start-up", lines)
}

// startups gives the time that each kind of process took to start, slowest first.
func startups(run *model.Result) string {
	var totals []model.Startup
	for _, starts := range lists.Groups(run.Startups, func(s model.Startup) string { return s.Name }) {
		total := model.Startup{Name: starts[0].Name}
		for _, s := range starts {
			total.Seconds += s.Seconds
		}
		if len(starts) > 1 {
			total.Name += fmt.Sprintf(" (%d starts)", len(starts))
		}
		totals = append(totals, total)
	}
	slices.SortStableFunc(totals, func(a, b model.Startup) int { return cmp.Compare(b.Seconds, a.Seconds) })
	return section("Start-up:", lists.Map(totals, func(s model.Startup) string {
		return fmt.Sprintf("%9s  %s", view.Seconds(s.Seconds), s.Name)
	}))
}

// statusTable counts each page's claims by status. The statuses that come from
// tags have a column only when some claim has them.
func statusTable(run *model.Result) string {
	columns := lists.Filter(view.Statuses, func(s model.Status) bool {
		return s != model.KnownWrong && s != model.Todo && s != model.Exempt || countWithStatus(run.Claims, s) > 0
	})
	header := lists.Map(columns, func(s model.Status) string { return string(s) })
	return pageTable(run, header, func(claims []*model.Claim) []int {
		return lists.Map(columns, func(s model.Status) int { return countWithStatus(claims, s) })
	})
}

// pageTable has a header, a row of counts and coverage for each page, and totals.
func pageTable(run *model.Result, columns []string, count func([]*model.Claim) []int) string {
	row := func(name string, claims []*model.Claim, coverage model.Coverage) []string {
		return slices.Concat([]string{name}, lists.Map(count(claims), strconv.Itoa), []string{view.Coverage(coverage)})
	}
	rows := [][]string{slices.Concat([]string{"page"}, columns, []string{"coverage"})}
	claimsOn := run.ClaimsByPage()
	for _, p := range run.AllPages() {
		rows = append(rows, row(p.Page, claimsOn[p.Page], p.Coverage))
	}
	if len(rows) == 1 {
		return ""
	}
	return layOut(append(rows, row("total", run.Claims, run.Coverage())))
}

// byVersion is the table of claims by version. Its columns have numbers, since a set can be long.
func byVersion(run *model.Result) string {
	sets := run.Sets()
	if len(sets) < 2 {
		return ""
	}
	lines, rows := []string{"Claims by version:"}, [][]string{{"claim"}}
	for i, with := range sets {
		rows[0] = append(rows[0], fmt.Sprintf("[%d]", i+1))
		lines = append(lines, fmt.Sprintf("  [%d] %s", i+1, view.Set(with)))
	}
	shown, note := versionRows(run, sets)
	for _, c := range shown {
		subject := view.Subject(c)
		// The quote of a table's row starts with the table's header, which tells no row from another.
		if _, row, isRow := strings.Cut(subject, "| | "); isRow && strings.HasPrefix(subject, "|") {
			subject = "| " + row
		}
		name := view.Place(view.Written(c)) + ": " + suggest.Clip(subject, subjectShown)
		rows = append(rows, append([]string{name}, versionCells(c, sets)...))
	}
	if len(shown) > 0 {
		lines = append(lines, layOut(rows))
	}
	return view.Join("\n", append(lines, note)...)
}

// versionRows gives the claims whose status differs between versions. The others follow if the table stays short, and
// otherwise the note counts them.
func versionRows(run *model.Result, sets []string) (shown []*model.Claim, note string) {
	shown = lists.Filter(run.Claims, func(c *model.Claim) bool { return c.Differs(sets) })
	alike := lists.Filter(run.Claims, func(c *model.Claim) bool { return c.Selected() && !c.Differs(sets) })
	if len(shown)+len(alike) <= alikeShown {
		return append(shown, alike...), ""
	}
	return shown, "Not shown: " + view.Count(len(alike), "claim") + " with the same status on every set of versions."
}

func versionCells(c *model.Claim, sets []string) []string {
	return lists.Map(sets, func(with string) string { return cmp.Or(string(c.StatusOn(with)), "-") })
}
