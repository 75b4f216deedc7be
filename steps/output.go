package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// interruptGrace is how long an interrupted example may take to leave.
const interruptGrace = 10 * time.Second

func outputPhrases() []*phrase {
	prints := func(p phrase) *phrase {
		p.pattern, p.about, p.plan, p.run = it+` prints`+p.pattern, ofProgram, planPrints, judgePrints
		p.point = outputPoint
		if p.spoil == nil {
			p.spoil = spoilOutput
		}
		return &p
	}
	const how = `(?:,? (?P<how>` + anyOrder + `|` + amongOthers + `))?`
	return []*phrase{
		prints(phrase{
			usage: `it|"NAME" prints [in any order|among other lines]:`, example: "it prints:\n\"\"\"\n10\n11\n\"\"\"",
			meaning: "Its standard output since its start or the last such step is exactly these lines, white space at their ends apart. " +
				"In any order, each must still come as often as it is listed. Among other lines, they must come in this order.",
			pattern: how + `:`, argument: model.DocString,
		}),
		prints(phrase{
			usage: `it|"NAME" prints "LINE" [among other lines] | nothing`, example: `it prints "6"`,
			meaning: "The same, for one line or none.",
			pattern: ` (?:(?P<output>"(?P<line>.+)")(?:,? (?P<how>` + amongOthers + `))?|(?P<output>nothing))`,
		}),
		prints(phrase{
			usage: `it|"NAME" prints block BLOCK [in any order|among other lines]`, example: "it prints block output",
			meaning: "The same, for the lines of a block in the Rule's section, named by its title or position. " +
				"That block is then covered.",
			pattern: ` block (?P<block>.+?)` + how,
		}),
		prints(phrase{
			usage: `it|"NAME" prints a line containing|matching "TEXT"`, example: `it prints a line matching "offset \d+"`,
			meaning: "One of its lines holds the text, or matches the pattern from end to end. Patterns are " +
				"[RE2](https://github.com/google/re2/wiki/Syntax), and one that matches a blank line or any text is refused.",
			pattern: ` (?P<one>a line) (?P<test>containing|matching) (?P<output>"(?P<line>.*)")`,
		}),
		prints(phrase{
			usage:   `it|"NAME" prints lines matching [among other lines]:`,
			example: "it prints lines matching:\n\"\"\"\nstarted at .*\n\\d+ records\n\"\"\"",
			meaning: "As `it prints:`, with a pattern for each line.",
			pattern: ` (?P<many>lines) (?P<test>matching)(?:,? (?P<how>` + amongOthers + `))?:`, argument: model.DocString,
		}),
		prints(phrase{
			usage: `it|"NAME" prints what the block shows [in any order]`, example: "it prints what the block shows",
			meaning: "Each command of a `console` block prints the lines under it, on standard output or error. " +
				"Blank lines do not count, and a line of `...` stands for any.",
			pattern: ` (?P<output>(?P<shown>what the block shows)(?:,? (?P<how>` + anyOrder + `))?)`,
			spoil:   func(c *call) []spoiled { return []spoiled{{step: c.respell("output", "nothing")}} },
		}),
		{
			usage: `it|"NAME" succeeds`, example: "it succeeds",
			meaning: "It exits with status 0, for a script that makes its own assertions. " +
				"A `console` block must also print what it shows.",
			pattern: it + ` (?P<outcome>succeeds)`, about: ofProgram, point: programEnd, run: judgeSuccess,
			spoil: func(c *call) []spoiled {
				return []spoiled{{step: c.respell("outcome", `fails with "exit status"`)}}
			},
		},
	}
}

// spoilOutput changes the last line that the step wants. Where other lines may stand, the next number could be
// one of them, so the line gets a question mark.
func spoilOutput(c *call) []spoiled {
	change := other
	switch {
	case c.arg("test") == "matching":
		change = func(text string) string {
			last := strings.LastIndex(text, "\n") + 1
			return text[:last] + "(?:" + strings.TrimSpace(text[last:]) + `)\?`
		}
	case c.has("test") || c.arg("how") == amongOthers:
		change = func(text string) string { return text + "?" }
	}
	step := c.Step
	switch {
	case c.Block != nil:
		block := *c.Block
		block.Code, step.Block = change(strings.TrimSuffix(block.Code, "\n")), &block
	case c.DocString != nil:
		step.DocString = new(change(*c.DocString))
	default:
		step = c.respell("output", `"`+change(c.arg("line"))+`"`)
	}
	return []spoiled{{step: step}}
}

var errSilence = errors.New(`silence proves nothing about a program that is still running: let it "run" to its end`)

func planPrints(p *plan, c *call) error {
	x := c.actor().program
	x.lastPrints = c
	if c.has("block") && c.Block == nil || x.Language == "" {
		return nil // the checker, or the step that runs it, reports that
	}
	if c.has("shown") && x.shown == nil {
		return errors.New("only a console block shows its own output")
	}
	var unfilled error
	e, err := c.expected(func(placeholder string) string {
		if !strings.HasPrefix(placeholder, "group") && c.actor().topic == nil {
			unfilled = cmp.Or(unfilled, p.provide(placeholder, c.actor()))
		}
		return ours
	})
	c.silent = len(e.lines) == 0 || c.has("shown") && !slices.ContainsFunc(e.lines, says)
	c.exact = !e.partial && !c.silent
	if err == nil && x.polls && !x.ended && c.silent {
		return errSilence
	}
	return cmp.Or(err, unfilled)
}

// says reports whether a line of a console block is some output, and no prompt or elision.
func says(line string) bool { return line != testenv.Prompt && !slices.Contains(elision, line) }

var checksShown = regexp.MustCompile(`^` + it + ` (?:succeeds$|prints what the block shows)`)

// checkShown refuses a console block whose output no scenario of the Rule looks at, since the block counts as covered.
func (p *plan) checkShown(s source) error {
	if !slices.ContainsFunc(s.shown, says) {
		return nil
	}
	for _, scenario := range append([]*model.Scenario{p.scenario}, p.scenario.Claim.Scenarios...) {
		if slices.ContainsFunc(scenario.Steps, func(step model.Step) bool { return checksShown.MatchString(step.Text) }) {
			return nil
		}
	}
	return errors.New(`no scenario of this Rule checks the output that its block shows: add "it prints what the block shows"`)
}

func show(lines []string) string {
	var shown []string
	for _, line := range lines[:min(len(lines), 200)] {
		shown = append(shown, strings.TrimSpace(line))
	}
	return cmp.Or(strings.Join(shown, "\n"), "nothing")
}

// printed is the output that the step looks at, with the event that says that it has.
func (c *call) printed(h history.History) ([]string, history.Event) {
	x, whole := c.actor().program, c.has("shown") || c.has("outcome")
	lines, checked := h.UncheckedLines(x.Who)
	if whole {
		lines = h.Lines(x.Who)
	}
	if x.shown != nil {
		lines = slices.DeleteFunc(lines, func(line string) bool {
			return strings.TrimSpace(line) == "" || line == testenv.Prompt && !whole
		})
	}
	return lines, checked
}

func judgePrints(ctx context.Context, w *World, c *call) error {
	a := c.actor()
	wanted, err := c.expected(w.placeholders(a))
	if err != nil {
		return err
	}
	lines, _ := c.printed(w.history())
	if holds, _ := wanted.judge(lines); holds && a.program.lastPrints == c {
		err = w.watchOutput(ctx, c)
	}
	lines, checked := c.printed(w.history())
	if w.sharesOutput(c, wanted) {
		lines, checked = w.history().LinesFor(a.who, wanted.judge)
	}
	if !wanted.partial || w.actsBeforeNextLook(c) {
		w.session.Record(checked)
	}
	if err != nil {
		return fmt.Errorf("printed %s, then: %w", show(lines), err)
	}
	switch {
	case a.mayFail && a.judged != c: // a later step is about its error
	case a.program.block == nil: // a script is the feature's own code, so its crash says nothing of the page
		err = w.sound(a)
	default:
		err = w.soundFor(a, wanted.String())
	}
	if m, ok := errors.AsType[*mismatch](err); ok {
		m.observed += "\nafter printing:\n" + show(lines)
	}
	holds, _ := wanted.judge(lines)
	return cmp.Or(err, w.compare(holds,
		mismatch{expected: wanted.String(), observed: show(lines), account: a.label + " printed " + show(lines)}))
}

// actsBeforeNextLook reports whether something happens between this step and the next about the same output.
// If nothing does, both may pick their lines from the same output. Otherwise the old lines must not serve again.
func (w *World) actsBeforeNextLook(c *call) bool {
	for _, next := range w.plan.calls[c.index+1:] {
		if !next.asserts() {
			return true
		}
		if slices.Contains(next.actors, c.actor()) && (next.has("output") || next.has("block") || next.DocString != nil) {
			break
		}
	}
	return false
}

// sharesOutput reports whether the step and the next each want exactly some lines of a program that is still running.
// The next step's lines may have come already, and are then left for it.
func (w *World) sharesOutput(c *call, wanted expected) bool {
	if x := c.actor().program; !x.polls || x.shown != nil || wanted.partial || w.isLast(c) {
		return false
	}
	next := w.plan.calls[c.index+1]
	return next.namesPoint() && next.actor() == c.actor() && next.exact
}

var errNotYet = errors.New("the program has not come to that point")

// programEnd is the point at which a program has ended, or has had an error, which it may outlive.
func programEnd(_ *World, c *call, h history.History) error {
	if who := c.actor().who; h.Running(who) && h.FirstError(who) == nil {
		return errNotYet
	}
	return nil
}

// outputPoint is where what a program has printed can be judged.
func outputPoint(w *World, c *call, h history.History) error {
	wanted, err := c.expected(w.placeholders(c.actor()))
	if err != nil { // the step reports it
		return nil
	}
	lines, _ := c.printed(h)
	if _, mayYet := wanted.judge(lines); mayYet {
		return errNotYet
	}
	return nil
}

// watchOutput gives a program that is still running the time to print more than the last step about it expects.
func (w *World) watchOutput(ctx context.Context, c *call) error {
	x := c.actor().program
	x.Watch(ctx)
	if !w.isLast(c) {
		return nil
	}
	// Its exit status after a Ctrl-C is its own affair, but what it prints until then counts.
	grace, cancel := context.WithTimeout(ctx, interruptGrace)
	defer cancel()
	_ = x.Interrupt(grace)
	return x.AwaitEnd(ctx)
}

func judgeSuccess(ctx context.Context, w *World, c *call) error {
	const success = "exit status 0"
	a := c.actor()
	if err := w.soundFor(a, success); err != nil {
		return err
	}
	// The history has no error for a program that a step has ended, so its own exit decides.
	failure := a.program.Failure()
	if outlived := w.history().FirstError(a.who); outlived != nil {
		failure = outlived.Text
	}
	m := mismatch{expected: success, observed: success}
	if failure != "" {
		m.observed, m.account = failure, a.label+" failed: "+failure
	}
	if m.observed == success && a.program.shown != nil {
		return judgePrints(ctx, w, c)
	}
	return w.compare(m.observed == success, m)
}
