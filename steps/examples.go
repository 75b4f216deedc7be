package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// program is an example or script as planned. The real one is there once it has started.
type program struct {
	*testenv.Program
	source
	recipe recipe
	// script is nil for the Rule's block.
	script                    *string
	scriptLanguage, arguments string
	replacements              map[string]string
	// polls is true when it is started, and not run to its end.
	polls bool
	// ended is true, while planning, once a step has ended its life.
	ended bool
	// topics are those that its code names, and group is the first group that it names, if any.
	topics []*topic
	group  string
	// lastPrints is the last step that looks at its output.
	lastPrints *call
}

var ofProgram = []role{aProgram}

func examplePhrases() []*phrase {
	const arguments = `(?: with the arguments "(?P<arguments>[^"]*)")?`
	verb := newName + ` (?P<verb>runs|starts)` + topicAfter("on") + arguments
	theProgram := `the (?:example|script)(?: ` + named("who") + `)?`
	isConsole := func(word string) bool { return word == testenv.Console }
	language, languages := languageWords(slices.DeleteFunc(testenv.Languages(), isConsole))
	return []*phrase{
		{
			usage: `the example ["NAME"] runs|starts [on "TOPIC"] [with the arguments "…"] [with:]`,
			meaning: "Runs the Rule's block from the page. Each row replaces its first cell, literally, with its second. " +
				"Values and arguments can hold `{bootstrap}`, `{topic}`, `{registry}`, `{registry-login}`, `{username}`, " +
				"`{password}`, `{ca}` and `{group}`, which is the group named `example`. `{topic:NAME}` and `{group:NAME}` are others. " +
				"`{registry-login}` is the registry's URL with the credentials in it. All but `{bootstrap}` and the groups need a topic. " +
				"One that `runs` is awaited to its end. One that `starts` polls for ever: it is watched for two seconds " +
				"after its last expected line, in which it must neither crash nor print more, and is then interrupted.",
			example:  "the example runs with:\n| localhost:9092 | {bootstrap} |\n| orders         | {topic}     |",
			pattern:  `the example` + verb + `(?: with:)?`,
			argument: model.TableAfterColon, on: aTopic, optionalTopic: true, plan: planProgram, run: runProgram,
			ignores: anAction, startsProgram: true,
		},
		{
			usage: `a LANGUAGE script ["NAME"] runs|starts [on "TOPIC"] [with the arguments "…"]:`,
			meaning: "Runs the doc string under the rules for examples, for logic that the vocabulary lacks. " +
				"It can hold the same placeholders. LANGUAGE is " + languages + ".",
			example:  "a shell script runs:\n\"\"\"\nkcat -b {bootstrap} -t {topic} -C -e -q\n\"\"\"",
			pattern:  `a ` + language + ` script` + verb + `:`,
			argument: model.DocString, on: aTopic, optionalTopic: true, plan: planProgram, run: runProgram,
			ignores: anAction, startsProgram: true,
		},
		{
			usage: `the example|the script|"NAME" crashes|stops`, example: "the example crashes",
			meaning: "Ends one that `starts`, and still runs. A crash is SIGKILL, so nothing is closed or committed. " +
				"A stop is a Ctrl-C, and is awaited. It must first have come to a point that the scenario names: " +
				"expect a line of its output.",
			pattern: theProgram + ` (?P<verb>crashes|stops)`, about: ofProgram, plan: planEnd, run: whileSound(endProgram),
		},
		{
			usage: `the example|the script|"NAME" restarts [with the arguments "…"] [with:]`,
			meaning: "Stops it if it runs, and runs or starts it as before, among the files that it left. " +
				"Arguments take the place of the earlier ones, and rows join the earlier ones.",
			example:  "the example restarts",
			pattern:  theProgram + ` restarts` + arguments + `(?: with:)?`,
			argument: model.TableAfterColon, about: ofProgram, plan: planLife, run: whileSound(restartProgram),
			startsProgram: true,
		},
	}
}

// match is for a step of this scenario, where a program's name can stand alone, as a consumer's can.
func (p *plan) match(step model.Step) *call {
	if step.UserDefined {
		return &call{Step: step, phrase: userPhrase, spans: []int{0, 0}}
	}
	c := match(step)
	if c == nil || c.phrase.about == nil || slices.Contains(c.phrase.about, aProgram) {
		return c
	}
	// "it" means a program only where there is nobody else that the step could mean.
	_, noOther := p.findActor(c.arg("who"), c.phrase.about)
	if _, err := p.findActor(c.arg("who"), ofProgram); err != nil || noOther == nil {
		return c
	}
	longer := step
	longer.Text = "the example " + strings.TrimPrefix(step.Text, "it ")
	return cmp.Or(match(longer), c)
}

func planProgram(p *plan, c *call) error {
	label := "the example"
	if c.has("language") {
		label = "the script"
	}
	a, misnamed := p.addActor(c, aProgram, label)
	a.program = &program{recipe: p.recipe, polls: c.arg("verb") == "starts"}
	claim := p.scenario.Claim
	if c.DocString == nil && (c.has("language") || claim.Code == nil && claim.Block != "") {
		return misnamed // the checker reports the missing doc string or block
	}
	return cmp.Or(planLife(p, c), misnamed)
}

// take notes what a step says of the life that it begins. The first forgets what planning has noted.
func (x *program) take(c *call) error {
	if c.has("verb") {
		x.script, x.scriptLanguage, x.arguments, x.replacements = c.DocString, c.language(), "", nil
	}
	pairs, err := c.pairs()
	x.arguments, x.replacements = cmp.Or(c.arg("arguments"), x.arguments), merged(x.replacements, pairs)
	if x.script != nil && len(pairs) > 0 {
		return errors.New("a script has no replacements: give it arguments")
	}
	return err
}

// planLife plans a start or a restart.
func planLife(p *plan, c *call) error {
	a, x := c.actor(), c.actor().program
	p.bringForward(a)
	if err := x.take(c); err != nil {
		return err
	}
	var unfilled error
	s, err := x.assemble(p.scenario.Claim.Code, func(placeholder string) string {
		unfilled = cmp.Or(unfilled, p.provide(placeholder, a))
		return ours
	})
	if err != nil {
		return err
	}
	x.source, x.ended, p.RunsBlock = s, !x.polls, p.RunsBlock || s.block != nil
	p.Needs.Examples = append(p.Needs.Examples, s.Example)
	return cmp.Or(unfilled, s.checkAddresses(), p.checkShown(s))
}

// provide sees to it that a placeholder will have a value.
func (p *plan) provide(placeholder string, a *actor) (err error) {
	switch kind, name, _ := strings.Cut(placeholder, ":"); {
	case kind == "group":
		p.join(cmp.Or(name, "example"), a.topic).programs = true
		a.program.group = cmp.Or(a.program.group, name, "example")
	case name != "":
		var named *topic
		named, err = p.findTopic(name, aTopic)
		a.program.topics = append(a.program.topics, named)
	case a.topic != nil && kind == "topic":
		a.program.topics = append(a.program.topics, a.topic)
	case a.topic == nil && kind == "bootstrap":
		p.Needs.Kafka = true
	case a.topic == nil:
		err = fmt.Errorf("{%s} needs a topic, and no step before %s makes one", placeholder, a.label)
	}
	return err
}

// placeholders gives the value of each placeholder for a program.
func (w *World) placeholders(a *actor) func(string) string {
	return w.placeholdersOn(a.topic, a.program.Example)
}

// placeholdersOn is for code on a topic, which may be nil.
func (w *World) placeholdersOn(on *topic, x testenv.Example) func(string) string {
	values := map[string]string{"bootstrap": w.session.Bootstrap()}
	if on != nil {
		values = on.Placeholders(x)
	}
	return func(placeholder string) string {
		kind, name, _ := strings.Cut(placeholder, ":")
		if kind == "group" {
			return w.session.Group(cmp.Or(name, "example"))
		}
		if t, err := w.plan.findTopic(name, aTopic); name != "" && err == nil && t.Topic != nil {
			return t.Name
		}
		return values[placeholder]
	}
}

func runProgram(ctx context.Context, w *World, c *call) (err error) {
	x, block := c.actor().program, w.plan.scenario.Claim.Code
	_ = x.take(c) // the plan has passed it
	// Whether the code asks for TLS decides the addresses, so it is assembled once without them.
	x.source, _ = x.assemble(block, func(string) string { return ours })
	if x.source, err = x.assemble(block, w.placeholders(c.actor())); err != nil {
		return err
	}
	if x.Program == nil {
		if x.Program, err = w.session.Program(); err != nil {
			return err
		}
	}
	if a := c.actor(); a.counted {
		if err := x.reads().NoteStart(ctx, x.Who, w.group(x.group), a.notesCommits); err != nil {
			return err
		}
	}
	if err := x.Start(ctx, x.Example); err != nil {
		return err
	}
	c.begin(x.Who)
	if x.polls {
		return nil
	}
	if err := x.AwaitEnd(ctx); err != nil {
		return fmt.Errorf("%w\nFor a program that polls for ever, write %q in place of %q", err, "starts", "runs")
	}
	return nil
}

func planEnd(_ *plan, c *call) error {
	x := c.actor().program
	if x.ended {
		return fmt.Errorf(`%s has ended by now: only one that "starts" can crash or stop`, c.actor().label)
	}
	x.ended = true
	return nil
}

func endProgram(ctx context.Context, w *World, c *call) error {
	a := c.actor()
	if c.arg("verb") == "stops" {
		return cmp.Or(a.program.stop(ctx), w.sound(a))
	}
	running, err := a.program.Kill(ctx)
	if err == nil && !running {
		return cmp.Or(w.sound(a), fmt.Errorf("%s had ended by itself, so it could not crash", a.label))
	}
	return err
}

func (x *program) stop(ctx context.Context) error {
	if err := x.Interrupt(ctx); err != nil {
		return fmt.Errorf("the example did not end after a Ctrl-C: %w", err)
	}
	return x.AwaitEnd(ctx)
}

func restartProgram(ctx context.Context, w *World, c *call) error {
	if err := cmp.Or(c.actor().program.stop(ctx), w.sound(c.actor())); err != nil {
		return err
	}
	return runProgram(ctx, w, c)
}

// watchPrograms gives those that still run after the last step the time to crash.
func (w *World) watchPrograms(ctx context.Context) {
	for _, a := range w.plan.actors {
		if a.program != nil {
			a.program.Watch(ctx)
		}
	}
}
