package site

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// inText lists the pictures that stand in the text of a run's pages.
func inText(run *model.Result) (all []*picture) {
	for _, p := range newSite(run).Chapters {
		for unit := range p.Parsed.Units {
			all = append(all, p.pictures[unit]...)
		}
	}
	return all
}

// run100 is some records of 100 bytes each.
func run100(first, last int) []model.Stretch {
	return []model.Stretch{{First: first, Last: last, Offset: int64(100*first - 1), LastOffset: int64(100*last - 1)}}
}

// throughHandOff gives a scenario a hand-off that hides records 6-10, which its consumer has read.
func throughHandOff(s *model.Scenario, settings map[string]string, outcome *model.Outcome) *model.Scenario {
	at := func(latest, head int64) model.Offsets { return model.Offsets{Latest: latest, Head: head} }
	s.Outcome, s.Events = outcome, []model.Event{
		{Kind: model.EventWrite, Written: run100(1, 5), Offsets: at(500, 500), Position: -1},
		{Kind: model.EventFlush, Offsets: at(500, 500), Position: -1},
		{Kind: model.EventStart, Client: "Java", Settings: settings, Offsets: at(500, 500), Position: 500},
		{Kind: model.EventWrite, Written: run100(6, 10), Offsets: at(1000, 1000), Position: 1000},
		{Kind: model.EventHandOff, Offsets: at(500, 1000), Position: 1000},
		{Kind: model.EventRecovery, Offsets: at(1000, 1000), Position: 1000},
	}
	return s
}

func harmless() *model.Outcome { return &model.Outcome{Settled: true, Once: run100(1, 10)} }
func repeating() *model.Outcome {
	return &model.Outcome{Settled: true, Once: run100(1, 5), Repeated: run100(6, 10)}
}

// withHandOffs is the sample, in which one claim's hand-off repeats records and another's does not.
func withHandOffs(t *testing.T) *model.Result {
	run := sample(t)
	drawn := lists.Filter(run.Scenarios(), func(s *model.Scenario) bool { return s.Timeline != nil })
	throughHandOff(drawn[0], nil, repeating())
	throughHandOff(drawn[1], nil, harmless())
	return run
}

// alone is a scenario in a proof of its own.
func alone(s *model.Scenario) evidence {
	return evidence{s, &proof{Claim: &model.Claim{Scenarios: []*model.Scenario{s}}, chapter: &chapter{site: &site{}}}}
}

func TestPicturesStandInTheSectionsThatRecordedThem(t *testing.T) {
	files := render(t, withHandOffs(t))
	assert.Regexp(t, `(?s)<h2 id="offsets-are-bytes">.*The same 11 records span 11 offsets on Kafka, and 1,091 on the Dekaf model`+
		`.*<h2 id="hand-offs">.*"title">Records 6–10 repeat<.*"title">Nothing is lost or repeated<.*</article>`, files[offsetsPage])
	assert.NotContains(t, files[resetPage], `class="picture"`)
}

func TestOffsetsAreDrawnAsRecorded(t *testing.T) {
	dekaf := inText(sample(t))[0].Rows[1]
	assert.Equal(t, "records 10–20 are at offsets 108 to 1,198", dekaf.Note)
	assert.Contains(t, dekaf.Figures, figure{spanSign, 0, 0.8})
	assert.Contains(t, dekaf.Figures, figure{onceSign, 100, 0})
}

func TestOffsetsNeedTheSameValuesFromPassedScenariosOfOnePage(t *testing.T) {
	moveTo := func(rule string) func(*model.Result, *model.Scenario) {
		return func(run *model.Result, kafka *model.Scenario) {
			other := ruled(run, rule)
			other.Scenarios = append(other.Scenarios, new(*kafka))
			kafka.Records = nil
		}
	}
	inBoth := func(change func([]model.Record) []model.Record) func(*model.Result, *model.Scenario) {
		return func(run *model.Result, _ *model.Scenario) {
			for _, s := range ruled(run, "Offsets count bytes").Scenarios {
				s.Records = change(s.Records)
			}
		}
	}
	for name, tc := range map[string]struct {
		change func(run *model.Result, kafka *model.Scenario)
		want   int
	}{
		"failed":        {func(_ *model.Result, kafka *model.Scenario) { kafka.Status = model.Failed }, 0},
		"other values":  {func(_ *model.Result, kafka *model.Scenario) { kafka.Records = kafka.Records[1:] }, 0},
		"a loss":        {inBoth(func(r []model.Record) []model.Record { return slices.Delete(r, 3, 4) }), 0},
		"a repeat":      {inBoth(func(r []model.Record) []model.Record { return append(r, r[0]) }), 0},
		"no numbers":    {inBoth(func([]model.Record) []model.Record { return []model.Record{{Value: -1}, {Offset: 1}} }), 0},
		"another claim": {moveTo("A plain consumer waits"), 1},
		"another page":  {moveTo("A commit outranks the policy"), 0},
	} {
		run := sample(t)
		tc.change(run, ruled(run, "Offsets count bytes").Scenarios[0])
		assert.Len(t, inText(run), 2+tc.want, name)
	}
}

func TestEachModelIsNamed(t *testing.T) {
	run := sample(t)
	assert.Equal(t, []string{"The Dekaf model stood in for a real broker."}, inText(run)[0].StandIns())
	ruled(run, "Offsets count bytes").Scenarios[0].Broker = model.Software{Name: "embedded", Version: "1"}
	pic := inText(run)[0]
	assert.Equal(t, "The embedded broker", pic.Rows[0].Label)
	assert.Contains(t, pic.StandIns(), "The embedded broker stood in for a real broker.")
	pic.Sources[0].Clients = append(pic.Sources[0].Clients, model.Software{Name: model.RegistryModel})
	assert.Contains(t, pic.StandIns(), "The stand-in registry took the place of a real one.")
}

func TestTheTitleIsTheOutcome(t *testing.T) {
	const failure, restart = model.EventFailure, model.EventRestart
	for title, test := range map[string]struct {
		model.Outcome
		kinds []model.EventKind
	}{
		"Nothing is lost or repeated":                                 {Outcome: model.Outcome{Settled: true, Skipped: run100(1, 2)}},
		"Records 1–2 are skipped":                                     {Outcome: model.Outcome{Settled: true, Skipped: run100(1, 2), AskedSkips: true}},
		"Records 3–10 are lost":                                       {Outcome: model.Outcome{Missed: run100(6, 10), Unhandled: run100(3, 5)}},
		"Record 3 is lost, and records 1–2 repeat":                    {Outcome: model.Outcome{Unhandled: run100(3, 3), Repeated: run100(1, 2)}},
		"Records 6–7 are not handled yet":                             {Outcome: model.Outcome{Once: run100(1, 5), Pending: run100(6, 7)}},
		"Records 1–5 are handled once so far":                         {Outcome: model.Outcome{Once: run100(1, 5)}},
		"The consumer gets no record":                                 {},
		"The consumer stops with an error":                            {kinds: []model.EventKind{restart, failure}},
		"The consumer stops with an error before and after a restart": {kinds: []model.EventKind{failure, restart, failure}},
		"Nothing is lost or repeated, but the consumer stops with an error until it is restarted": {
			*harmless(), []model.EventKind{failure, restart},
		},
		"Records 6–10 repeat, and the consumer reports an error": {*repeating(), []model.EventKind{model.EventError}},
	} {
		events := lists.Map(test.kinds, func(kind model.EventKind) model.Event { return model.Event{Kind: kind} })
		assert.Equal(t, title, outcomeTitle(&test.Outcome, events))
	}
}

func TestARivalShowsWhatDiffers(t *testing.T) {
	draw := func(settings map[string]string, outcome *model.Outcome, then ...model.Event) *picture {
		s := throughHandOff(&model.Scenario{}, settings, outcome)
		s.Events = append(s.Events, then...)
		return handOffPicture(alone(s))
	}
	pic := draw(map[string]string{"a": "default", "b": "default", "same": "1"}, harmless())
	near := draw(map[string]string{"a": "false", "same": "1"}, repeating(),
		model.Event{Kind: model.EventRestart, Client: "Java", Settings: map[string]string{"c": "2"}})
	far := draw(map[string]string{"x": "1", "y": "1", "z": "1"}, repeating())
	compared := pic.among([]*picture{pic, far, draw(nil, harmless()), near})
	require.Same(t, near, compared.Rival)
	assert.Equal(t, []pictureSetting{{"a", "default", "false", true}, {"c", "not set", "not set, then 2", true}}, compared.Settings(true))
	assert.Equal(t, []pictureSetting{{"b", "default", "not set", false}, {"same", "1", "1", false}}, compared.Settings(false))
	assert.Empty(t, compared.OtherEvents())

	pic = draw(nil, harmless())
	assert.Equal(t, []pictureSetting{{"afterwards", "recovery", "recovery, crash", true}},
		pic.among([]*picture{draw(nil, repeating(), model.Event{Kind: model.EventCrash})}).OtherEvents())
	behind := throughHandOff(&model.Scenario{}, nil, &model.Outcome{Missed: run100(6, 10)})
	behind.Events[3].Position = 500
	assert.Equal(t, []pictureSetting{{"hidden by the hand-off", "6–10, already passed", "6–10, not yet read", true}},
		pic.among([]*picture{handOffPicture(alone(behind))}).OtherEvents())
}

func TestAContrastIsNamedAndStaysOutOfTheText(t *testing.T) {
	run := withHandOffs(t)
	c := ruled(run, "A plain consumer waits")
	c.Scenarios[0].Title, c.Scenarios[0].Ties = nil, nil
	c.Scenarios = append(c.Scenarios, &model.Scenario{Status: model.Passed, Title: &model.Tie{}})
	text, panels, _ := strings.Cut(render(t, run)[offsetsPage], "</article>")
	assert.NotContains(t, text, "Nothing is lost or repeated")
	assert.Regexp(t, `Nothing is lost or repeated</p>\s*<p class="subject"><b>A contrast`, panels)
}

func TestAPageThatOnlyMentionsAHandOffHasThePictureInItsProof(t *testing.T) {
	run := withHandOffs(t)
	for i := range run.Pages {
		run.Pages[i].Source = strings.Replace(run.Pages[i].Source, "## Hand-offs", "## Trouble", 1)
	}
	assert.Len(t, inText(run), 1)
	assert.Equal(t, 2, strings.Count(render(t, run)[offsetsPage], "Java in a hand-off"))
}

func TestAPictureFollowsWhatItsSentenceIntroduces(t *testing.T) {
	const table, list, code = "| a |\n|---|\n| b |\n\n", "- One.\n- Two.\n\n", "```\nx\n```\n\n"
	for then, want := range map[string]string{
		table + "More.":        `</table>\s*</div>\s*<figure class="picture">`,
		list + "More.":         `</ul>\s*<figure class="picture">`,
		code + list + table:    `</table>\s*</div>\s*<figure class="picture">`,
		code + "More.":         `</pre>\s*</figure>\s*<figure class="picture">`,
		"More:\n\n" + list:     `(?s)<figure class="picture">.*More:`,
		"## Next\n\n" + table:  `(?s)<figure class="picture">.*<h2`,
		"> - Quoted.\n\nMore.": `(?s)Quoted.*<figure class="picture">.*More`,
	} {
		e := alone(throughHandOff(&model.Scenario{}, nil, harmless()))
		ch := e.Proof.chapter
		ch.Parsed, ch.site.templates = page.ParseOrBlank("a.md", []byte("A claim:\n\n"+then)), parseTemplates(ch.site)
		ch.pictures = map[int][]*picture{0: {handOffPicture(e)}}
		body := string(ch.draw("").Body)
		assert.Regexp(t, want, body, then)
		assert.Equal(t, 1, strings.Count(body, `class="picture"`), then)
	}
}

func TestCrowdedRecordsShareSigns(t *testing.T) {
	x := scale{0, 100_000}
	assert.Len(t, x.records(onceSign, run100(1, 1000)), 21)
	assert.NotEmpty(t, x.crowding(run100(1, 1000)))
	assert.Empty(t, scale{0, 1000}.crowding(run100(1, 10)))
}

func TestRangesKeepTheirOrder(t *testing.T) {
	records := slices.Concat(run100(1, 2), run100(3, 3), run100(2, 3), run100(7, 7))
	assert.Equal(t, "1–3, 2–3, 7", ranges(records))
	assert.Equal(t, "1–3, 7", sortedRanges(records))
	assert.Equal(t, "3 records", ranges(append(run100(1, 2), run100(-1, -1)...)))
}

func TestAnyObservationsGiveFiniteCoordinates(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		run := withHandOffs(t)
		for _, s := range ruled(run, "Offsets count bytes").Scenarios {
			for i := range s.Records {
				s.Records[i].Offset = rapid.Int64().Draw(rt, "offset")/2 + int64(i)
			}
		}
		s := ruled(run, "A plain consumer waits").Scenarios[0]
		s.Events = append(s.Events, rapid.SliceOfN(rapid.Make[model.Event](), 0, 3).Draw(rt, "events")...)
		ruled(run, "Offsets count bytes").Scenarios[0].Timeline = rapid.SliceOf(rapid.Make[model.Moment]()).Draw(rt, "timeline")
		s.Outcome = rapid.Make[*model.Outcome]().Draw(rt, "outcome")
		for _, drawn := range slices.Collect(maps.Values(newSite(run).Chapters[1].inProofs)) {
			for _, row := range drawn.Rows {
				require.NotRegexp(rt, `NaN|Inf`, fmt.Sprint(row.Figures, row.Ticks))
			}
		}
	})
}

func TestACrashWithoutAnOutcomeClaimsNone(t *testing.T) {
	once := model.Progress{Delivered: 1, Handled: 1}
	pic := crashPicture(alone(&model.Scenario{Crash: &model.Crash{Commit: 2, Resumed: true, Records: []model.Fate{
		{Value: 7, Offset: 0, Before: once}, {Value: -1, Offset: 1, Before: model.Progress{Delivered: 1}},
	}}}))
	assert.Equal(t, "No outcome was recorded: record 2 is committed and not handled", pic.Title)
	assert.Equal(t, unknownOutcome+" Records are counted from 1, in the order of the topic.", pic.Caption)
	assert.Equal(t, []string{"", "1–2", "1", "1–2", "", "nothing", "nothing"},
		lists.Map(pic.Rows, func(row chartRow) string { return row.Note }))
	assert.False(t, pic.HasSettings())
}

func TestATimelineGivesEventsAndNoOutcome(t *testing.T) {
	at := func(kind model.StepKind, latest, position int64) model.Moment {
		return model.Moment{Kind: kind, Latest: latest, Position: position}
	}
	pic := handOffPicture(alone(&model.Scenario{Timeline: []model.Moment{
		at(model.StepPublishes, 500, -1), at(model.StepFlushes, 500, -1), at("", 500, 500), at(model.StepPublishes, 1000, 1000),
		at("", 500, 1000), at(model.StepFails, 500, 1000), at(model.StepRecovers, 1000, 1000), at(model.StepRestarts, 1000, 500),
	}}))
	assert.Equal(t, "No outcome was recorded: the consumer moves back, and the consumer stops with an error until it is restarted",
		pic.Title)
	assert.Equal(t, []string{
		"Write: ", "Flush: ", "Start: ", "Write: ",
		"Hand-off: the latest offset falls from 1,000 to 500; the consumer is at 1,000",
		"Error: the consumer stops with an error", "Recovery: the latest offset rises to 1,000",
		"Restart: the consumer moves back to 500",
	}, lists.Map(pic.Rows[1:], func(row chartRow) string { return row.Label + ": " + row.Note }))
}

func TestAPictureNamesAllThatBefellItsConsumer(t *testing.T) {
	s := throughHandOff(&model.Scenario{}, map[string]string{"reset": "earliest", "Marks()": ""}, repeating())
	s.Events[2].Consumer, s.Events[4].Replicas = "a", model.ReplicasDisagree
	s.Events = append(s.Events,
		model.Event{Kind: model.EventCrash, Consumer: "a"}, model.Event{Kind: model.EventExpiry},
		model.Event{Kind: model.EventStart, Consumer: "b", Client: "Java", Settings: map[string]string{"reset": "latest", "Marks()": ""}},
		model.Event{Kind: model.EventCrash, Consumer: "b"},
		model.Event{Kind: model.EventRestart, Consumer: "a", Client: "Java", Settings: map[string]string{"reset": "none"}})
	pic := handOffPicture(alone(s))
	assert.Equal(t, "Java “a” and “b” in a hand-off, 2 crashes and an expiry", pic.Subject)
	assert.Equal(t, "Hand-off with replicas that disagree", pic.Rows[5].Label)
	assert.Equal(t, "earliest, then latest in “b”, then none in “a”", pic.Settings(false)[1].Value)
	assert.Equal(t, "set", pic.Settings(false)[0].Value)
	assert.Contains(t, pic.among([]*picture{handOffPicture(alone(throughHandOff(&model.Scenario{}, nil, harmless())))}).OtherEvents(),
		pictureSetting{"the hand-off", "with replicas that disagree", "ordinary", true})

	s.Crash = &model.Crash{Records: []model.Fate{{Value: 1}}}
	assert.Equal(t, "then records expire, start of “b”, crash of “b”, restart of “a” with reset = none", crashPicture(alone(s)).Rows[4].Note)
}

func TestTheTextShowsNoHandOffWhoseHarmMayHaveAnotherCause(t *testing.T) {
	run := withHandOffs(t)
	s := lists.Filter(run.Scenarios(), func(s *model.Scenario) bool { return s.Outcome != nil && s.Outcome.Repeated != nil })[0]
	s.Events = slices.Insert(s.Events, 5, model.Event{Kind: model.EventCrash})
	assert.NotContains(t, lists.Map(inText(run), func(pic *picture) string { return pic.Title }), "Records 6–10 repeat")
}

func TestATitleSaysWhatEndedAnErrorAndWhatBroughtItBack(t *testing.T) {
	failure, restart := model.Event{Kind: model.EventFailure}, model.Event{Kind: model.EventRestart}
	cure := model.Event{Kind: model.EventRestart, Settings: map[string]string{"failOnDataLoss": "false"}}
	assert.Equal(t, "the consumer stops with an error until it is restarted with failOnDataLoss = false",
		troubleIn([]model.Event{failure, restart, failure, cure, restart}))
	assert.Equal(t, "the consumer stops with an error, and again at the next hand-off",
		troubleIn([]model.Event{failure, cure, {Kind: model.EventHandOff}, failure}))
	assert.Equal(t, "the consumer stops with an error, and another takes over",
		troubleIn([]model.Event{failure, {Kind: model.EventStart}}))
}

func TestACrashWithNoRestartSaysWhatTheCommitHasPassed(t *testing.T) {
	pic := crashPicture(alone(&model.Scenario{
		Events: []model.Event{{Kind: model.EventCrash}}, Outcome: &model.Outcome{Pending: run100(1, 2)},
		Crash: &model.Crash{Commit: 1, Records: []model.Fate{
			{Value: 1, Before: model.Progress{Delivered: 1}}, {Value: 2, Offset: 1, Before: model.Progress{Delivered: 1}},
		}},
	}))
	assert.Equal(t, "Record 1 is committed and not handled", pic.Title)
}

func TestARepeatBeforeTheCrashIsDrawnThere(t *testing.T) {
	pic := crashPicture(alone(&model.Scenario{Crash: &model.Crash{Records: []model.Fate{
		{Value: 1, Before: model.Progress{Handled: 1}}, {Value: 2, Offset: 1, Before: model.Progress{Handled: 2}},
	}}}))
	assert.Equal(t, "1–2, and 2 more than once", pic.Rows[2].Note)
	assert.Equal(t, []*sign{onceSign, repeatedSign}, lists.Map(pic.Rows[2].Figures, func(f figure) *sign { return f.sign }))
}

func TestTheTextPrefersACrashThatIsTheOnlyCause(t *testing.T) {
	run := sample(t)
	for i := range run.Pages {
		run.Pages[i].Source = strings.Replace(run.Pages[i].Source, "## Hand-offs", "## Crashes", 1)
	}
	once := model.Progress{Delivered: 1, Handled: 1}
	for i, s := range lists.Filter(run.Scenarios(), func(s *model.Scenario) bool { return s.Timeline != nil })[:2] {
		s.Crash = &model.Crash{Resumed: true, Records: []model.Fate{{Value: 1, Before: once, After: once}}}
		s.Events = slices.Repeat([]model.Event{{Kind: model.EventCrash}}, 2-i)
	}
	assert.Contains(t, inText(run)[1].Subject, " in a crash")
}

func TestAPictureDoesNotLackTheSettingsOfAnotherClient(t *testing.T) {
	spark := throughHandOff(&model.Scenario{}, map[string]string{"failOnDataLoss": "false"}, repeating())
	spark.Events[2].Client = "Spark"
	pic := handOffPicture(alone(throughHandOff(&model.Scenario{}, nil, harmless())))
	assert.Equal(t, []pictureSetting{{"client", "Java", "Spark", true}},
		pic.among([]*picture{handOffPicture(alone(spark))}).Settings(true))
}
