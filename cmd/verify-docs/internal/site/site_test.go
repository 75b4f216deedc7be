package site

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

const resetPage, offsetsPage = "pages/guide/reset.html", "pages/guide/index.html"

// sample is a run with a claim in every status, problems, and observations for all pictures.
func sample(t *testing.T) *model.Result {
	t.Helper()
	data, err := os.ReadFile("../report/testdata/v1.json")
	require.NoError(t, err)
	var run model.Result
	require.NoError(t, json.Unmarshal(data, &run))
	// The file is from a release without kinds, which package report adds when it reads one.
	for _, s := range run.Scenarios() {
		if s.Reason == "not selected" {
			s.Cause = model.NotSelected
		}
		if len(s.Timeline) > 0 {
			s.Timeline[2].Kind = model.StepFlushes
		}
	}
	return &run
}

func ruled(run *model.Result, rule string) *model.Claim {
	return run.Claims[slices.IndexFunc(run.Claims, func(c *model.Claim) bool { return c.RuleName == rule })]
}

func render(t *testing.T, run *model.Result) map[string]string {
	t.Helper()
	files, err := Render(run, nil)
	require.NoError(t, err)
	pages := map[string]string{}
	for name, data := range files {
		pages[name] = string(data)
	}
	return pages
}

func TestSentencesRowsAndBlocksAreMarkedOnce(t *testing.T) {
	run := sample(t)
	page := render(t, run)[resetPage]
	for _, c := range run.Claims {
		if c.Page == "guide/reset.md" {
			assert.Equal(t, 1, strings.Count(page, `id="at-`+claimID(c)+`"`), c.RuleName)
		}
	}
	assert.Regexp(t, `<span class="claimed verified"[^>]*>A group that has committed`, page)
	assert.Regexp(t, `<tr class="not-run"[^>]*><td data-column="Client">.*not-run</span></a></span>Flink</td>`, page)
	assert.Regexp(t, `(?s)<figure class="code failed".*<span class="k">for</span>`, page)
	assert.NotContains(t, page, "Other claims")
}

func TestAClaimWithoutAPlaceIsStillShown(t *testing.T) {
	run := sample(t)
	ruled(run, "A commit outranks the policy").Units = []int{-1, 99}
	assert.Regexp(t, `(?s)Other claims.*A group that has committed`, render(t, run)[resetPage])
}

func TestAProblemIsShownBesideItsSentenceAndAmongTheResults(t *testing.T) {
	files := render(t, sample(t))
	assert.Regexp(t, `(?s)A closing consumer may commit.*the quote is not in section`, files[resetPage])
	assert.Regexp(t, `(?s)the quote is not in section.*href="pages/guide/reset.html#at-unit-9"`, files[Results])
	assert.NotContains(t, files[offsetsPage], "the quote is not in section")
}

func TestReadingOrder(t *testing.T) {
	for _, want := range [][]string{
		{"guide/z.md=1", "guide/b.md=2", "guide/a.md", "notes.md"},
		{"README.md", "a.md", "b/index.md", "b/a.md", "b/c/a.md"},
		{"intro.md=1", "end.md=9", "a/z.md=1", "a/y.md=2", "b/x.md=1"},
	} {
		run, names := &model.Result{}, []string{}
		for _, page := range want {
			name, position, _ := strings.Cut(page, "=")
			names = append(names, name)
			run.Pages = slices.Insert(run.Pages, 0, model.LinkedPage{Page: name, Source: "---\nsidebar_position: " + position + "\n---\n"})
		}
		var got []string
		for _, p := range newSite(run).Chapters {
			got = append(got, p.Page)
		}
		assert.Equal(t, names, got)
	}
}

func TestTheFrontPageIsTheFirstPageWithItsOwnLinks(t *testing.T) {
	files := render(t, sample(t))
	assert.Contains(t, files[Index], `See also <a href="pages/guide/index.html#offsets-are-bytes">`)
	assert.Contains(t, files[resetPage], `See also <a href="../../pages/guide/index.html#offsets-are-bytes">`)
}

func TestResultsWithoutPagesHaveAFrontPage(t *testing.T) {
	assert.Contains(t, render(t, &model.Result{})[Index], "No scenario was run")
}

func TestUnprovenTextIsWhatCoverageMisses(t *testing.T) {
	run := sample(t)
	for _, p := range newSite(run).Chapters {
		assert.Len(t, p.Unproven(), p.Coverage.Total-p.Coverage.Covered, p.Page)
	}
	ruled(run, "A commit outranks the policy").Units = nil
	assert.Len(t, newSite(run).Chapters[0].Unproven(), 5, "a claim that has lost its place still proves its quote")
}

func TestTheVerdictSaysWhyScenariosWereLeftOut(t *testing.T) {
	passed, left := &model.Scenario{Status: model.Passed}, &model.Scenario{Status: model.NotRun, Cause: model.NotSelected}
	for want, test := range map[string]struct {
		run       model.Result
		scenarios []*model.Scenario
	}{
		"This run passed: not selected":                                     {scenarios: []*model.Scenario{passed}},
		"This run passed, but took on only part of the guide: not selected": {scenarios: []*model.Scenario{passed, left}},
		"This run is incomplete: not selected":                              {scenarios: []*model.Scenario{{Status: model.NotRun}}},
		"No scenario was run: left out, since check runs nothing": {
			model.Result{Scope: model.Scope{CheckOnly: true}}, []*model.Scenario{left},
		},
		"This run failed: left out, since a problem stopped the run": {
			model.Result{Problems: []model.Problem{{}}}, []*model.Scenario{left},
		},
	} {
		test.run.Claims = []*model.Claim{{Scenarios: test.scenarios}}
		v := newVerdict(&test.run)
		assert.Equal(t, want, v.Headline+": "+v.LeftOut)
	}
}

func marked(all pieces) string {
	return strings.Join(lists.Map(all, func(p piece) string {
		switch {
		case p.Blamed:
			return "{" + p.Text + "}"
		case p.Tied:
			return "[" + p.Text + "]"
		}
		return p.Text
	}), "")
}

func TestAStepSetsApartTheWordsOfThePage(t *testing.T) {
	s := &model.Scenario{Ties: []model.Tie{{Name: "a", Text: "5"}, {Name: "b", Text: "skipped"}, {Name: "c", Text: "x=1"}}}
	fill := func(name, row string) []model.Fill { return []model.Fill{{Name: name, Row: row}} }
	assert.Equal(t, "it reads 15, [5]", marked(showStep(model.Step{Text: "it reads 15, 5", Fills: fill("a", "")}, s).Text))
	assert.Equal(t, "[it skips 3]", marked(showStep(model.Step{Text: "it skips 3", Fills: fill("b", "")}, s).Text))
	script := showStep(model.Step{Text: "it runs:", DocString: new("sleep 5"), Fills: fill("a", "")}, s)
	assert.Equal(t, "it runs: sleep [5]", marked(script.Text)+" "+marked(script.DocString.Whole))
	table := showStep(model.Step{Table: [][]string{{"x", "1"}, {"y", "1"}}, Fills: fill("c", "x")}, s).Table
	assert.Equal(t, []string{"[x]", "[1]", "y", "1"}, lists.Map(append(table[0].Cells, table[1].Cells...), marked))
}

func TestOnlyTheRowThatFailedIsBlamed(t *testing.T) {
	ties := []model.Tie{{Name: "a", Text: "5"}, {Name: "b", Text: "0"}}
	s := &model.Scenario{Ties: ties, Failure: &model.Failure{Differing: []model.Difference{{Name: "lost"}}, Blamed: ties[1:]}}
	table := showStep(model.Step{
		Status: model.Failed, Table: [][]string{{"read", "5"}, {"lost", "0"}},
		Fills: []model.Fill{{Name: "a", Row: "read"}, {Name: "b", Row: "lost"}},
	}, s).Table
	assert.Equal(t, []string{"read", "[5]", "lost", "{0}"}, lists.Map(append(table[0].Cells, table[1].Cells...), marked))
	assert.Equal(t, []bool{false, true}, []bool{table[0].Differs, table[1].Differs})
}

func TestAScenarioThatProvesTheWordsLeadsEvenIfOnlyItsContrastRan(t *testing.T) {
	contrast, titled := &model.Scenario{Status: model.Passed}, &model.Scenario{Title: &model.Tie{}, Cause: model.NotSelected}
	groups := (&proof{Claim: &model.Claim{Scenarios: []*model.Scenario{contrast, titled}}}).Groups()
	assert.Equal(t, []group{{false, []*model.Scenario{titled}, titled}, {true, []*model.Scenario{contrast}, nil}}, groups)
}

func TestAQuotedErrorIsAContrastOnlyWhereItLacksThePagesSetting(t *testing.T) {
	scenario := func(kind model.StepKind, inputs ...model.Fill) *model.Scenario {
		return &model.Scenario{Title: &model.Tie{}, Steps: []model.Step{{Fills: inputs}, {Kind: kind}}}
	}
	follows := func(first, s *model.Scenario) bool {
		return (&proof{Claim: &model.Claim{Scenarios: []*model.Scenario{first, s}}}).IsContrast(s)
	}
	setting, another := model.Fill{Name: "earliest", Row: "reset"}, model.Fill{Name: "none", Row: "reset"}
	cure, fails := scenario("", setting), scenario(model.StepFails)
	assert.True(t, follows(cure, fails))
	assert.False(t, follows(cure, scenario("")), "it expects no error")
	assert.False(t, follows(cure, scenario(model.StepFails, another)), "the page gives its setting too")
	assert.False(t, follows(cure, scenario(model.StepFails, setting)), "it has the setting")
	assert.False(t, follows(scenario(model.StepFails, setting), fails), "the first is no cure")
	assert.False(t, follows(scenario("", model.Fill{Name: "Java"}), fails), "a client is no setting")
}

func TestOnlyTheTiedOccurrenceOfAWordIsSetApart(t *testing.T) {
	run := &model.Result{Pages: []model.LinkedPage{{Page: "a.md", Source: "É 5, `x=5`.\n"}}, Claims: []*model.Claim{{
		Page: "a.md", Line: 1, Quote: "É 5, x=5.", Units: []int{0}, Ties: []model.Tie{{Text: "5", Line: 1, Column: 9}},
	}}}
	assert.Equal(t, pieces{{Text: "É 5, "}, {"x=", style{Code: true}}, {"5", style{Code: true, Tied: true}}, {Text: "."}},
		newSite(run).Chapters[0].Proofs[0].Quoted().Whole)
}

func TestAContrastIsAScenarioThatTakesNoWordsWhereAnotherDoes(t *testing.T) {
	free, titled := &model.Scenario{}, &model.Scenario{Title: &model.Tie{}}
	row := &model.Scenario{Ties: []model.Tie{{}}}
	among := func(scenarios ...*model.Scenario) *proof { return &proof{Claim: &model.Claim{Scenarios: scenarios}} }
	assert.True(t, among(titled, free).IsContrast(free), "beside a title with no value or outcome")
	assert.True(t, among(row, free).IsContrast(free))
	assert.False(t, among(titled, row).IsContrast(titled))
	assert.False(t, among(free, free).IsContrast(free))
}

func TestAFreeScenarioThatExpectsTheSameIsNoContrast(t *testing.T) {
	scenario := func(policy string, assertions ...string) *model.Scenario {
		s := &model.Scenario{Steps: []model.Step{{Text: "it starts with:", Table: [][]string{{"reset", policy}}}}}
		for _, text := range assertions {
			s.Steps = append(s.Steps, model.Step{Text: text, Asserts: true})
		}
		return s
	}
	quoting := func(words, assertion string) *model.Scenario {
		s := scenario("earliest", assertion, "it does not fail")
		s.Ties = []model.Tie{{Name: "policy", Text: "earliest"}, {Name: "result", Text: words}}
		s.Steps[0].Fills, s.Steps[1].Fills = []model.Fill{{Name: "policy", Row: "reset"}}, []model.Fill{{Name: "result", Asserts: true}}
		return s
	}
	reads, finds := quoting("reads", "it reads 1-3"), quoting("hand-off", `it finds "hand-off", saying "fell"`)
	titled := scenario("earliest", "it reads 1-3") // its title has no value and no outcome
	titled.Title = &model.Tie{}
	for _, test := range []struct {
		tied, free *model.Scenario
		contrast   bool
	}{
		{reads, scenario("none", "it reads 1-3"), false},
		{reads, scenario("earliest", "it reads 1-50, 70"), false},
		{finds, scenario("earliest", `it finds "hand-off", saying "closed"`), false},
		{titled, scenario("none", "it reads 1-3"), false},
		{titled, scenario("earliest", "it skips 1-3"), true},
		{reads, scenario("latest", "it reads 4"), true},
		{reads, scenario("earliest", "it reads nothing", "it does not fail"), true},
		{quoting("1-3", "it reads 1-3"), scenario("earliest", "it reads 1-30"), true},
		{finds, scenario("earliest", `it finds "stuck", saying "fell"`), true},
	} {
		p := &proof{Claim: &model.Claim{Scenarios: []*model.Scenario{test.free, test.tied}}}
		assert.Equal(t, test.contrast, p.IsContrast(test.free), test.free.Steps)
		assert.Same(t, test.tied, p.Ranked()[0])
	}
}

func TestOnlyAQuotedTitleIsMarkdown(t *testing.T) {
	s := &model.Scenario{Name: "\"With `a`, it waits\""}
	assert.Equal(t, plain(s.Name), titlePieces(s).Whole)
	s.Title = &model.Tie{}
	assert.Equal(t, pieces{{Text: `"With `}, {"a", style{Code: true}}, {Text: `, it waits"`}}, titlePieces(s).Whole)
}

func TestEveryPageGetsItsOwnFileInsideTheSite(t *testing.T) {
	run := &model.Result{}
	for _, name := range []string{"index.md", "index.mdx", "INDEX.md", "../up.md", "a b#?.md", "指南.md"} {
		run.Pages = append(run.Pages, model.LinkedPage{Page: name})
	}
	assert.ElementsMatch(t, []string{
		Index, Results, Search, "pages/index.html", "pages/index-2.html", "pages/INDEX-3.html", "pages/up.html", "pages/a_b_.html", "pages/指南.html",
	}, slices.Collect(maps.Keys(render(t, run))))
}

func TestLinks(t *testing.T) {
	s := newSite(sample(t))
	for target, want := range map[string]string{
		"index.md#hand-offs":      "../../pages/guide/index.html#hand-offs",
		"./reset":                 "../../pages/guide/reset.html",
		"../guide/":               "../../pages/guide/index.html",
		"/docs/guide/reset/#a":    "../../pages/guide/reset.html#a",
		"#committing":             "#committing",
		"https://example.com/a":   "https://example.com/a",
		"//example.com/a":         "https://example.com/a",
		"../manual.md":            "",
		"../../guide/reset.md":    "",
		"/elsewhere/unknown.html": "",
	} {
		assert.Equal(t, want, s.link(s.Chapters[0], "../../", target), target)
	}
}

func TestClaimsAreJudgedForEachClientAndVersion(t *testing.T) {
	run := sample(t)
	ruled(run, "Spark follows latest backward").Scenarios[1].Status = model.Failed
	unversioned := &model.Scenario{Status: model.NotRun, Clients: []model.Software{{Name: "franz-go"}}}
	waits := ruled(run, "A plain consumer waits")
	waits.Scenarios = append(waits.Scenarios, unversioned)

	got := map[string][]string{}
	for _, g := range newSite(run).ByClient() {
		for _, r := range g.Rows {
			for _, col := range g.Columns {
				if status := r.On[col]; status != "" {
					got[r.Proof.RuleName] = append(got[r.Proof.RuleName], col.Name+" "+col.Version+" "+string(status))
				}
			}
		}
	}
	assert.Equal(t, []string{"spark 3.5.7 failed", "spark 4.1.0 modelled"}, got["Spark follows latest backward"])
	assert.Equal(t, []string{"franz-go 1.22.3 not-run", "librdkafka 2.14.1 modelled"}, got["A plain consumer waits"])
	assert.Equal(t, []string{"franz-go 1.22.3 known-wrong"}, got["Commits never expire"])
}

func claimID(c *model.Claim) string {
	model.Identify([]*model.Claim{c})
	return c.ID
}

func TestClientsAreNamedAndOrderedAsTheRosterSays(t *testing.T) {
	clients := []model.Software{
		{Name: "aiokafka", Version: "1.0"}, {Name: "java", Version: "4.10.0"}, {Name: "java", Version: "4.9.0", Note: "a b"},
		{Name: "java", Version: "4.9.0"}, {Name: model.RegistryModel, Version: "1"}, {Name: "sarama", Version: "1.2"},
	}
	run := &model.Result{Claims: []*model.Claim{{
		Page: "a.md", Scenarios: []*model.Scenario{{Status: model.Passed, Broker: model.Software{Name: "apache-kafka", Version: "4"}, Clients: clients}},
	}}}
	s := newSite(run, Client{"sarama", "Sarama"}, Client{"java", "Java"})
	assert.Equal(t, []string{
		"Apache Kafka 4", "Sarama 1.2", "Java 4.9.0", "Java 4.9.0 (a b)", "Java 4.10.0", "Stand-in registry 1", "aiokafka 1.0",
	}, lists.Map(s.Proofs()[0].Software(), model.Software.String))
	assert.Equal(t, []column{{"Sarama", "1.2"}, {"Java", "4.9.0"}, {"Java", "4.10.0"}, {"aiokafka", "1.0"}}, s.ByClient()[0].Columns)
	assert.Equal(t, "sarama 1.2", clients[5].String(), "the results stay as they are")
}

func TestTheRemedyForAMissingShardNamesItsVersions(t *testing.T) {
	gap := model.Gap{With: "java=3.9.2 kafka=3.9.2", Missing: []model.Shard{{Index: 1, Of: 2}}}
	assert.Contains(t, remedy(gap), "--shard 1/2 --with java=3.9.2,kafka=3.9.2")
}
