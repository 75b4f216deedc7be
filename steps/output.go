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

	"github.com/cucumber/godog"

	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

const (
	// interruptGrace is how long an interrupted example may take to leave.
	interruptGrace = 10 * time.Second

	silenceProvesNothing = `silence proves nothing about a program that is still running: let it "run" to its end`
)

func outputSteps(s *collector) {
	s.Then(`^(it|"[^"{}]{1,60}") prints(?:,? (?<how>in any order|among other lines))?:$`, printsLines, doc{
		usage: `(it | "NAME") prints [in any order | among other lines]:`,
		example: `it prints:
			  """
			  10
			  11
			  """`,
		meaning: "Its standard output, since its start or the last `prints`, is exactly these lines, apart from " +
			"white space at their ends. In any order, each must still come as often as listed. Among other lines, " +
			"they must keep this order.\n\n" +
			"Steps that match only part of the output all see the same lines, until some step acts.",
	})

	s.Then(`^(it|"[^"{}]{1,60}") prints (?:"(?<text>.+)"(?:,? (?<how>among other lines))?|(?<choice>nothing))$`,
		printsLine, doc{
			usage:   `(it | "NAME") prints ("LINE" [among other lines] | nothing)`,
			example: `it prints "6"`,
			meaning: "As `it prints:`, for one line or none.",
		})

	s.Then(`^(it|"[^"{}]{1,60}") prints block (?<block>.+?)(?:,? (?<how>in any order|among other lines))?$`,
		printsBlock, doc{
			usage:   `(it | "NAME") prints block BLOCK [in any order | among other lines]`,
			example: `it prints block output`,
			meaning: "As `it prints:`, for a block of the Rule's section, named by its title or position. That block is " +
				"then covered.",
		})

	s.Then(`^(it|"[^"{}]{1,60}") prints a line (?<test>containing|matching) "(?<text>.*)"$`, printsSomeLine, doc{
		usage:   `(it | "NAME") prints a line (containing | matching) "TEXT"`,
		example: `it prints a line matching "offset \d+"`,
		meaning: "One line has the text, or matches the [RE2 pattern](https://github.com/google/re2/wiki/Syntax) " +
			"from end to end. A pattern that matches a blank line, or any text, is refused.",
	})

	s.Then(`^(it|"[^"{}]{1,60}") prints lines (?<test>matching)(?:,? (?<how>among other lines))?:$`,
		printsMatches, doc{
			usage: `(it | "NAME") prints lines matching [among other lines]:`,
			example: `it prints lines matching:
				  """
				  started at .*
				  \d+ records
				  """`,
			meaning: "As `it prints:`, with a pattern for each line.",
		})

	s.Then(`^(it|"[^"{}]{1,60}") prints (?<shown>what the block shows(?:,? (in any order))?)$`, printsShown, doc{
		usage:   `(it | "NAME") prints what the block shows [in any order]`,
		example: `it prints what the block shows`,
		meaning: "Each command of a `console` block prints the lines under it, on standard output or error. Blank " +
			"lines do not count, and a line of `...` stands for any lines. Replacements apply to these lines too.\n\n" +
			"A command starts at `$ `, and goes on where a shell's would, as after a backslash. The commands " +
			"share one shell, have no input, and go on after one has failed.",
	}, kind(model.StepChecksBlock))

	s.Then(`^(it|"[^"{}]{1,60}"|the (?:example|script)) (?<verb>logs) "(?<text>.*\S.*)"$`, checkLog, doc{
		usage:   `(it | "NAME" | the example | the script) logs "TEXT"`,
		example: `it logs "Skipping record for expired window"`,
		meaning: "A line of its standard error, since its last start, has these whole words.",
	}, yields)

	s.Then(`^(it|"[^"{}]{1,60}") (?<choice>succeeds)$`, checkSuccess, doc{
		usage:   `(it | "NAME") succeeds`,
		example: `it succeeds`,
		meaning: "It exits with 0, as a script does whose own assertions hold. A `console` block must also print " +
			"what it shows.",
	}, kind(model.StepChecksBlock))
}

func printsLines(ctx context.Context, subject, how string, lines *godog.DocString) error {
	return printsLine(ctx, subject, content(lines), how, "")
}

func printsLine(ctx context.Context, subject, text, how, _ string) error {
	c := begin(ctx)
	p := c.subject(subject, aProgram)
	return c.checkOutput(ctx, expect(c.fillExpected(p, text, ""), "", how))
}

// printsBlock fills no placeholders, since the text is the page's.
func printsBlock(ctx context.Context, subject, _, how string) error {
	c := begin(ctx)
	c.subject(subject, aProgram)
	if c.step.Block == nil {
		return c.checkOutput(ctx, nil)
	}
	return c.checkOutput(ctx, expect(strings.TrimSuffix(c.step.Block.Code, "\n"), "", how))
}

func printsSomeLine(ctx context.Context, subject, test, text string) error {
	c := begin(ctx)
	wanted := expect(c.fillExpected(c.subject(subject, aProgram), text, test), test, amongOthers)
	wanted.manner = "a line " + test
	return c.checkOutput(ctx, wanted)
}

func printsMatches(ctx context.Context, subject, test, how string, patterns *godog.DocString) error {
	c := begin(ctx)
	wanted := expect(c.fillExpected(c.subject(subject, aProgram), content(patterns), test), test, how)
	wanted.manner = strings.TrimSpace("lines matching " + how)
	return c.checkOutput(ctx, wanted)
}

func printsShown(ctx context.Context, subject, _, how string) error {
	c := begin(ctx, checksAllOutput)
	x := &c.subject(subject, aProgram).program
	c.refuseIf(x.assembled() && x.shown == nil, "only a console block shows its own output")
	return c.checkOutput(ctx, expectShown(x.shown, how))
}

// content is the text of a doc string. The checker reports one that is missing.
func content(doc *godog.DocString) string {
	if doc == nil {
		return ""
	}
	return doc.Content
}

// fillExpected fills the placeholders in the output that a step wants of a program. It leaves {root}, which a
// program can print in several ways, and so is put into the printed lines instead.
func (c *call) fillExpected(p *participant, text, test string) string {
	value := c.placeholders(p.topic, p.program.Example)
	return fill(text, func(placeholder string) string {
		if placeholder == "root" {
			return rootPlaceholder
		}
		if p.topic == nil && p.program.assembled() && !strings.HasPrefix(placeholder, "group") {
			c.refuse(c.notePlaceholder(placeholder, p))
		}
		if test == "matching" {
			return regexp.QuoteMeta(value(placeholder))
		}
		return value(placeholder)
	})
}

// checkOutput finishes an "it prints" step. wanted is nil if the page lacks the block that the step names.
func (c *call) checkOutput(ctx context.Context, wanted *expected) error {
	p := c.subjects[0]
	c.traits |= checksOutput
	if wanted != nil && c.session != nil {
		wanted.allowForRoot(c.session)
	}
	c.point = func(h history.History) error {
		lines, _ := c.printed(h)
		if _, mayYet := wanted.judge(lines); mayYet {
			return errNotYet
		}
		return nil
	}
	if wanted == nil || !p.program.assembled() {
		return c.refusal // the checker, or the step that runs the program, reports that
	}
	if len(wanted.lines) == 0 || c.is(checksAllOutput) && !slices.ContainsFunc(wanted.lines, isOutput) {
		c.traits |= expectsSilence
	} else if !wanted.partial {
		c.traits |= expectsExactly
	}
	c.refuse(wanted.err)
	c.refuseIf(c.is(expectsSilence) && p.program.inBackground && !p.ended, silenceProvesNothing)
	return c.act(ctx, func(ctx context.Context) error { return c.judgeOutput(ctx, p, wanted) })
}

// printed returns the lines that the step looks at, and the event that marks them as checked.
func (c *call) printed(h history.History) ([]string, history.Event) {
	x := &c.subjects[0].program
	lines, checked := h.UncheckedLines(x.Who)
	if c.is(checksAllOutput) {
		lines = h.Lines(x.Who)
	}
	if x.shown != nil {
		lines = slices.DeleteFunc(lines, func(line string) bool {
			return strings.TrimSpace(line) == "" || line == testenv.Prompt && !c.is(checksAllOutput)
		})
	}
	return lines, checked
}

func (c *call) judgeOutput(ctx context.Context, p *participant, wanted *expected) (err error) {
	lines, _ := c.printed(c.history())
	if holds, _ := wanted.judge(lines); holds && c.is(checksOutput) && !c.comesLater(p, checksOutput) {
		err = c.watchOutput(ctx, &p.program)
	}
	lines, checked := c.printed(c.history())
	if !wanted.partial && c.sharesOutput(p) {
		lines, checked = c.history().LinesFor(p.who, wanted.judge)
	}
	if !wanted.partial || c.actsBeforeNextLook(p) {
		c.session.Record(checked)
	}
	switch {
	case err != nil:
		return fmt.Errorf("printed %s, then: %w", showLines(lines), err)
	case p.planned.mayFail && c.comesLater(p, asserts): // a later step is about its error
	case p.program.block == nil: // a script is the feature's own code, so its crash says nothing of the page
		err = c.unexpectedError(p)
	default:
		err = c.subjectError(wanted.String())
	}
	if m, ok := errors.AsType[*mismatch](err); ok {
		m.observed += "\nafter printing:\n" + showLines(lines)
	}
	holds, _ := wanted.judge(lines)
	return cmp.Or(err, c.compare(holds, wanted.String(), "printed", showLines(lines)))
}

// actsBeforeNextLook reports whether some step acts between this one and the next that checks the same program's
// output. If none does, both may pick their lines from the same output. Otherwise the later step must see only new
// lines.
func (c *call) actsBeforeNextLook(p *participant) bool {
	for _, next := range c.later() {
		if !next.is(asserts) || about(p.planned, checksOutput)(next) {
			return !next.is(asserts)
		}
	}
	return false
}

// sharesOutput reports whether the next step wants exactly some lines of this program, which is still running.
// Those lines may have come already, and are then left for it.
func (c *call) sharesOutput(p *participant) bool {
	return p.program.inBackground && p.program.shown == nil && !c.isLast() && about(p.planned, expectsExactly)(c.later()[0])
}

// watchOutput gives a program that is still running some time after its last expected line, so that extra lines are
// caught.
func (c *call) watchOutput(ctx context.Context, x *program) error {
	x.Watch(ctx)
	if !c.isLast() {
		return nil
	}
	// Its exit status after a Ctrl-C is its own affair, but what it prints until then counts.
	grace, cancel := context.WithTimeout(ctx, interruptGrace)
	defer cancel()
	_ = x.Interrupt(grace)
	return x.AwaitEnd(ctx)
}

func checkLog(ctx context.Context, subject, _, text string) error {
	c := begin(ctx)
	p, expected := c.subject(subject, aProgram), fmt.Sprintf("%q in its log", text)
	p.logTexts = append(p.logTexts, text)
	c.point = func(h history.History) error {
		if _, found := h.LogLine(p.who, text); !found {
			return errNotYet
		}
		return nil
	}
	return c.act(ctx, func(context.Context) error {
		line, found := c.history().LogLine(p.who, text)
		return c.compare(found, expected, "logged", cmp.Or(line, "no such line"+p.program.LogTail()))
	})
}

func checkSuccess(ctx context.Context, subject, _ string) error {
	const success = "exit status 0"
	c := begin(ctx, ends, checksAllOutput)
	p := c.subject(subject, aProgram)
	c.point = p.program.finished
	return c.check(ctx, success, func(ctx context.Context) error {
		// The history has no error for a program that a step has ended, so its own exit decides.
		failure := p.program.Failure()
		if outlived := c.history().FirstError(p.who); outlived != nil {
			failure = outlived.Text
		}
		if failure == "" && p.program.shown != nil {
			return c.judgeOutput(ctx, p, expectShown(p.program.shown, ""))
		}
		return c.compare(failure == "", success, "failed:", cmp.Or(failure, success))
	})
}

const anyOrder, amongOthers = "in any order", "among other lines"

// expected is the output that a step wants.
type expected struct {
	judge history.Output
	// lines are as the feature or the page has them. manner, such as "in any order", introduces them in a message.
	lines  []string
	manner string
	// partial is true when other lines may stand beside them.
	partial bool
	// err is set if the expectation is invalid, or could never fail.
	err error
}

func (e *expected) String() string {
	if e.manner == "" {
		return showLines(e.lines)
	}
	return e.manner + ":\n" + showLines(e.lines)
}

// allowForRoot lets a {root} in the expected lines stand for the repository's directory.
func (e *expected) allowForRoot(session *testenv.Session) {
	if judge := e.judge; judge != nil && strings.Contains(strings.Join(e.lines, "\n"), rootPlaceholder) {
		e.judge = func(lines []string) (bool, bool) {
			holds, mayYet := judge(lines)
			if !holds {
				var mayAlso bool
				holds, mayAlso = judge(lists.Map(lines, session.WithoutRoot))
				mayYet = mayYet || mayAlso
			}
			return holds, mayYet && !holds
		}
	}
}

func showLines(lines []string) string {
	return cmp.Or(strings.Join(lists.Map(lines[:min(len(lines), 200)], strings.TrimSpace), "\n"), "nothing")
}

// expect returns the expectation of a text's lines. test is "containing" or "matching", or empty for equal lines.
func expect(text, test, how string) *expected {
	e := &expected{manner: how, partial: how == amongOthers}
	if text != "" {
		e.lines = strings.Split(text, "\n")
	}
	wanted := lists.Map(e.lines, history.Is)
	switch {
	case e.partial && strings.TrimSpace(text) == "":
		e.err = errors.New("any output has this blank text among its lines, so the step could not fail")
	case test == "containing":
		wanted = []history.Line{{Fits: func(line string) bool { return strings.Contains(line, text) }}}
	case test == "matching":
		wanted, e.err = patterns(e.lines)
	}
	if e.partial {
		wanted = history.AmongOthers(wanted)
	}
	if e.judge = history.InOrder(wanted); how == anyOrder {
		e.judge = history.InAnyOrder(e.lines)
	}
	return e
}

// patterns compiles patterns that must each match a whole line. It refuses them if every one would match a blank line
// or arbitrary text.
func patterns(texts []string) (wanted []history.Line, err error) {
	const gibberish = "\uE001\uE002\uE003"
	telling := false
	for _, text := range texts {
		if _, err := regexp.Compile(text); err != nil {
			return nil, err
		}
		pattern, err := regexp.Compile(`^(?:` + strings.TrimSpace(text) + `)$`)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, history.Line{Fits: pattern.MatchString})
		telling = telling || !pattern.MatchString("") && !pattern.MatchString(gibberish)
	}
	if !telling {
		return nil, fmt.Errorf("the pattern %q matches a blank line or any text, so it proves nothing",
			strings.Join(texts, "\n"))
	}
	return wanted, nil
}

// expectShown returns the expectation of a console block's output, where "..." stands for any lines of one command.
func expectShown(shown []string, how string) *expected {
	e, wanted := &expected{lines: shown, manner: how}, lists.Map(shown, history.Is)
	for i, line := range shown {
		if isElision(line) {
			wanted[i] = history.Line{Fits: func(line string) bool { return line != testenv.Prompt }, Repeats: true}
			e.partial = true
		}
	}
	if e.judge = history.InOrder(wanted); how == anyOrder {
		e.judge = history.InAnyOrder(shown)
	}
	if how == anyOrder && e.partial {
		e.err = errors.New("the block leaves out some of its output, so its lines cannot be counted in any order")
	}
	return e
}
