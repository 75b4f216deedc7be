package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cucumber/godog"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func programSteps(s *collector) {
	s.When(`^the example(?: "([^"{}]{1,60})")? (runs|starts)(?: on "([^"{}]{1,60})")?(?: with the arguments "([^"]*)")?(?: with:)?$`,
		runExample, doc{
			usage: `the example ["NAME"] (runs | starts) [on "TOPIC"] [with the arguments "ARGUMENTS"] [with:]`,
			example: `the example runs with:
				  | localhost:9092 | {bootstrap} |
				  | orders         | {topic}     |`,
			meaning: "Runs the Rule's block from the page, with the text of each first cell replaced by the second. " +
				"Each such text must occur in the block. Longer texts go first, and nothing is replaced twice.\n\n" +
				"`runs` waits for its end. `starts` is for a program that polls for ever: after its last expected line, " +
				"it must neither crash nor print more for " + seconds(testenv.ProgramGrace) + ", and is then interrupted.",
		})

	s.When(`^a (?<script>.+) script(?: "([^"{}]{1,60})")? (runs|starts)(?: on "([^"{}]{1,60})")?(?: with the arguments "([^"]*)")?:$`,
		runScript, doc{
			usage: `a LANGUAGE script ["NAME"] (runs | starts) [on "TOPIC"] [with the arguments "ARGUMENTS"]:`,
			example: `a shell script runs:
				  """
				  kcat -b {bootstrap} -t {topic} -C -e -q
				  """`,
			meaning: "Runs this code as an example would run. Use it for what no step says.\n\n" +
				"LANGUAGE is " + oneOf(scriptLanguages(testenv.Languages())) + ".",
		})

	s.When(`^(the (?:example|script)(?: "[^"{}]{1,60}")?) (crashes|stops)$`, endProgram, doc{
		usage:   `PROGRAM (crashes | stops)`,
		example: `the example crashes`,
		meaning: "Ends a program that `starts`, with SIGKILL or with Ctrl-C. Expect a line of its output first. Its " +
			"bare `\"NAME\"` works too.",
	})

	s.When(`^(the (?:example|script)(?: "[^"{}]{1,60}")?) restarts(?: with the arguments "([^"]*)")?(?: with:)?$`,
		restartProgram, doc{
			usage:   `PROGRAM restarts [with the arguments "ARGUMENTS"] [with:]`,
			example: `the example restarts`,
			meaning: "Stops it if it runs, and begins again among the files that it left. New arguments replace the old " +
				"ones, and an example's new rows are added. A script takes no table. Its bare `\"NAME\"` works too, but " +
				"only without arguments.",
		}, kind(model.StepRestarts))
}

// program is an example or script of the scenario. Its Program is nil in the dry run, and until it has started.
type program struct {
	*testenv.Program
	runnable
	setup setup
	// script is nil for the Rule's block.
	script       *testenv.Example
	arguments    string
	replacements map[string]string
	// inBackground is true if its step says "starts", and so does not wait for it to end.
	inBackground bool
	// topics are those that its code names.
	topics []*topic
}

// assembled reports whether the program has code. If it has none, the step that starts it has been reported, and later
// steps should add no faults that only follow from that one.
func (x *program) assembled() bool { return x.Language != "" }

// reads is the topic whose record numbers a program prints: the first that its code names, or nil.
func (x *program) reads() *topic {
	if len(x.topics) == 0 {
		return nil
	}
	return x.topics[0]
}

var errNotYet = errors.New("the program has not come to that point")

// finished is the point at which a program has ended or has reported an error. It may run on after an error.
func (x *program) finished(h history.History) error {
	if h.Running(x.Who) && h.FirstError(x.Who) == nil {
		return errNotYet
	}
	return nil
}

func runExample(ctx context.Context, name, verb, topicName, arguments string, table *godog.Table) error {
	c := begin(ctx, anAction)
	p := c.addProgram(name, "the example", topicName, verb)
	if claim := c.scenario.Claim; claim.Code == nil && claim.Block != "" {
		return c.refusal // the checker reports the missing block
	}
	return c.act(ctx, c.prepareProgram(p, arguments, table))
}

func runScript(ctx context.Context, language, name, verb, topicName, arguments string, code *godog.DocString) error {
	c := begin(ctx, anAction)
	p := c.addProgram(name, "the script", topicName, verb)
	if code == nil {
		return c.refusal // the checker reports that
	}
	p.program.script = &testenv.Example{Language: languageWord(language), Code: code.Content}
	return c.act(ctx, c.prepareProgram(p, arguments, nil))
}

// addProgram makes the step's program, which can do without a topic unless the step names one.
func (c *call) addProgram(name, label, topicName, verb string) *participant {
	if len(c.topics) > 0 || topicName != "" {
		c.onTopic(topicName, aTopic)
	}
	p := c.add(aProgram, name, label)
	p.program = program{setup: c.setup, inBackground: verb == "starts"}
	c.start(p)
	return p
}

func restartProgram(ctx context.Context, subject, arguments string, table *godog.Table) error {
	c := begin(ctx)
	p := c.subject(subject, aProgram)
	c.start(p)
	start := c.prepareProgram(p, arguments, table)
	return c.direct(ctx, func(ctx context.Context) error {
		if err := cmp.Or(p.program.stop(ctx), c.unexpectedError(p)); err != nil {
			return err
		}
		return start(ctx)
	})
}

// prepareProgram checks a program's code, with what this start or restart adds to it, and returns the action that
// starts it.
func (c *call) prepareProgram(p *participant, arguments string, table *godog.Table) func(context.Context) error {
	x := &p.program
	replacements, err := cells(table).pairs()
	if x.script != nil && len(replacements) > 0 {
		err = errors.New("a script has no replacements: give it arguments")
	}
	x.arguments, x.replacements = cmp.Or(arguments, x.arguments), merged(x.replacements, replacements)
	var unfilled error
	checked, unassembled := x.assemble(c.scenario.Claim.Code, func(placeholder string) string {
		unfilled = cmp.Or(unfilled, c.notePlaceholder(placeholder, p))
		return runValue
	})
	if err = cmp.Or(err, unassembled); err == nil {
		p.ended, c.RunsBlock = !x.inBackground, c.RunsBlock || checked.block != nil
		c.Needs.Examples, c.paths = append(c.Needs.Examples, checked.Example), checked.paths
		err = cmp.Or(unfilled, checked.checkAddresses(), c.requireShownChecked(checked))
		if c.session == nil {
			x.runnable = checked // later steps need its language and the output that it shows
		}
	}
	c.refuse(err)
	return func(ctx context.Context) (err error) {
		// The addresses depend on whether the code asks for TLS, which the code without addresses shows.
		if x.runnable, err = x.assemble(c.scenario.Claim.Code, c.placeholders(p.topic, checked.Example)); err != nil {
			return err
		}
		return c.startProgram(ctx, p)
	}
}

// requireShownChecked refuses a console block whose output no scenario of the Rule checks. Running a block counts as
// covering it, so its output could otherwise be wrong unnoticed.
func (c *call) requireShownChecked(s runnable) error {
	if !slices.ContainsFunc(s.shown, isOutput) {
		return nil
	}
	for _, scenario := range append([]*model.Scenario{c.scenario}, c.scenario.Claim.Scenarios...) {
		if slices.ContainsFunc(scenario.Steps, func(s model.Step) bool { return s.Kind == model.StepChecksBlock }) {
			return nil
		}
	}
	return errors.New("no scenario of this Rule checks the output that its block shows: " +
		`add "it prints what the block shows"`)
}

func (c *call) startProgram(ctx context.Context, p *participant) (err error) {
	x := &p.program
	if x.Program == nil {
		if x.Program, err = c.session.Program(); err != nil {
			return err
		}
		x.LogTexts = p.planned.logTexts
	}
	if p.planned.counted && x.reads() != nil {
		if err := x.reads().NoteStart(ctx, x.Who, c.privateGroup(p.planned.group), p.planned.notesCommits); err != nil {
			return err
		}
	}
	if err := x.Start(ctx, x.Example); err != nil {
		return err
	}
	c.started(x.Who)
	if x.inBackground {
		return nil
	}
	if err := x.AwaitEnd(ctx); err != nil {
		return fmt.Errorf("%w\nFor a program that polls for ever, write %q in place of %q", err, "starts", "runs")
	}
	return nil
}

func endProgram(ctx context.Context, subject, verb string) error {
	c := begin(ctx, ends)
	p := c.subject(subject, aProgram)
	c.refuseIf(p.ended, `%s has ended by now: only one that "starts" can crash or stop`, p.label)
	p.ended = true
	return c.direct(ctx, func(ctx context.Context) error {
		if verb == "stops" {
			return cmp.Or(p.program.stop(ctx), c.unexpectedError(p))
		}
		running, err := p.program.Kill(ctx)
		if err == nil && !running {
			return cmp.Or(c.unexpectedError(p), fmt.Errorf("%s had ended by itself, so it could not crash", p.label))
		}
		return err
	})
}

func (x *program) stop(ctx context.Context) error {
	if err := x.Interrupt(ctx); err != nil {
		return fmt.Errorf("the example did not end after a Ctrl-C: %w", err)
	}
	return x.AwaitEnd(ctx)
}
