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

	"verifydocs/internal/claims"
	"verifydocs/testenv"
)

// interruptGrace is how long an interrupted example may take to leave.
const interruptGrace = 10 * time.Second

var requirement = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(?:\[[\w,.-]+\])?(?:(?:[<>]|[<>=!~]=)[\w.*+!-]+,?)*$`)

func examplePhrases() []*phrase {
	const verb = ` (?P<verb>runs|starts)(?: with the arguments "(?P<arguments>[^"]*)")?`
	return []*phrase{
		recipeStep(phrase{
			usage: "the example is wrapped in:", pattern: `the example is wrapped in:`, argument: claims.DocString,
			meaning: "Completes a fragment. The block takes the place of `{block}`, at its indentation.",
			example: "the example is wrapped in:\n\"\"\"\nimport confluent_kafka\n{block}\n\"\"\"",
		}, func(r *recipe, c call) error {
			if c.DocString == nil || strings.Count(*c.DocString, "{block}") != 1 {
				return errors.New("the doc string must hold {block} once")
			}
			r.wrapper = *c.DocString
			return nil
		}),
		recipeStep(phrase{
			usage: `the example|script needs the pip packages "A", "B"`, example: `the script needs the pip package "kafka-python==3.0.12"`,
			meaning: "They go into a private environment, beside confluent-kafka and fastavro. Code that imports `pyspark` gets it, and its Kafka and Avro connectors, without asking.",
			pattern: `the (?:example|script) needs the pip packages? "(?P<packages>[^"]+(?:", "[^"]+)*)"`,
		}, func(r *recipe, c call) error {
			for name := range strings.SplitSeq(c.arg("packages"), `", "`) {
				if !requirement.MatchString(name) {
					return fmt.Errorf("%q is not a package name with an optional version", name)
				}
				r.packages = append(r.packages, name)
			}
			return nil
		}),
		{
			usage: `the example runs|starts [with the arguments "…"] [with:]`,
			meaning: "Runs the Rule's block from the page. Each row replaces its first cell, literally, with its second. Values and arguments can hold " +
				"`{bootstrap}`, `{topic}`, `{registry}`, `{username}`, `{password}`, `{ca}` and `{group}` (the group named `example`; `{group:NAME}` is another). " +
				"One that `runs` is awaited to its end. One that `starts` polls for ever, and is interrupted once it has printed what is expected.",
			example: "the example runs with:\n| localhost:9092 | {bootstrap} |\n| orders         | {topic}     |",
			pattern: `the example` + verb + `(?: with:)?`, argument: claims.TableAfterColon, needs: aTopic, plan: planExample, run: runExample,
		},
		{
			usage:   `a Python|shell|C|C++ script runs|starts [with the arguments "…"]:`,
			meaning: "Runs the doc string under the rules for examples, for logic that the vocabulary lacks. It can hold the same placeholders.",
			example: "a shell script runs:\n\"\"\"\nkcat -b {bootstrap} -t {topic} -C -e -q\n\"\"\"",
			pattern: `a (?P<language>[Pp]ython|shell|C|C\+\+) script` + verb + `:`, argument: claims.DocString, needs: aTopic, plan: planExample, run: runExample,
		},
		{
			usage: "it prints:", example: "it prints:\n\"\"\"\n10\n11\n\"\"\"", pattern: `it prints:`, argument: claims.DocString,
			meaning: "Its standard output since the last such step is exactly these lines, white space at their ends apart.",
			needs:   anExample, spoil: spoilDocString, plan: planPrints, run: prints,
		},
		{
			usage: `it prints "LINE" | nothing`, example: `it prints "6"`, pattern: `it prints (?:"(?P<line>.+)"|nothing)`,
			meaning: "The same, for one line or none.", needs: anExample, spoil: spoilQuoted, plan: planPrints, run: prints,
		},
		{
			usage: "it succeeds", example: "it succeeds", pattern: `it succeeds`, needs: anExample,
			meaning: "It exits with status 0, for a script that makes its own assertions.",
			spoil:   func(step claims.Step) []spoiled { return retext(step, `it fails with "exit status"`) },
			run: func(ctx context.Context, w *World, _ call) error {
				if err := w.example.settle(ctx); err != nil {
					return err
				}
				return cmp.Or(w.example.unexpected("exit status 0"), w.compare(!w.example.expected, "exit status 0", cmp.Or(w.example.output.Failure, "exit status 0")))
			},
		},
	}
}

// recipeStep completes a phrase that only adds to the recipe of the next example.
func recipeStep(p phrase, add func(*recipe, call) error) *phrase {
	p.plan = func(p *plan, c call) error { return add(&p.recipe, c) }
	p.run = func(_ context.Context, w *World, c call) error { return add(&w.recipe, c) }
	return &p
}

func planExample(p *plan, c call) error {
	p.makes(anExample, anActor)
	p.polls = c.arg("verb") == "starts"
	claim := p.scenario.Claim
	if c.DocString == nil && (c.phrase.argument == claims.DocString || claim.Block == nil && claim.Result.Block != "") {
		return nil // the checker reports the missing doc string or block
	}
	s, err := p.recipe.assemble(c, claim.Block, func(string) string { return ours })
	if err != nil {
		return err
	}
	p.ranBlock = p.ranBlock || s.block != nil
	p.needs.Examples = append(p.needs.Examples, s.Example)
	return s.checkAddresses()
}

// example is a program that a step has started.
type example struct {
	source
	actor
	program *testenv.Program
	polls   bool
	value   func(name string) string
	output  testenv.Output
	taken   int
	// blamed is the line of the page that its error names.
	blamed int
}

func runExample(ctx context.Context, w *World, c call) error {
	draft, err := w.recipe.assemble(c, w.scenario.Claim.Block, func(string) string { return ours })
	if err != nil {
		return err
	}
	values := w.topic.Placeholders(draft.Example)
	x := &example{polls: c.arg("verb") == "starts", value: func(name string) string {
		if group, isGroup := strings.CutPrefix(name, "group"); isGroup {
			return w.session.Group(cmp.Or(strings.TrimPrefix(group, ":"), "example"))
		}
		return values[name]
	}}
	if x.source, err = w.recipe.assemble(c, w.scenario.Claim.Block, x.value); err != nil {
		return err
	}
	if x.program, err = w.session.Run(ctx, x.Example); err != nil {
		return err
	}
	x.failure = func() (string, bool) { return x.output.Failure, x.output.Refused }
	x.settle = func(ctx context.Context) error { return x.await(ctx, func(testenv.Output) bool { return false }) }
	w.example, w.actors = x, append(w.actors, &x.actor)
	if x.polls {
		return x.await(ctx, func(testenv.Output) bool { return true })
	}
	if err := x.settle(ctx); err != nil {
		return fmt.Errorf("%w\nFor a program that polls for ever, write %q in place of %q", err, "starts", "runs")
	}
	return nil
}

func (x *example) await(ctx context.Context, enough func(testenv.Output) bool) (err error) {
	x.output, err = x.program.Await(ctx, enough)
	x.output.Failure, x.blamed = x.relocate(x.output.Failure)
	return err
}

func (c call) lines() []string {
	switch {
	case c.has("line"):
		return []string{c.arg("line")}
	case c.DocString != nil && *c.DocString != "":
		return strings.Split(*c.DocString, "\n")
	}
	return nil
}

func planPrints(p *plan, c call) error {
	if p.polls && len(c.lines()) == 0 {
		return errors.New(`silence proves nothing about a program that is still running: let it "run" to its end`)
	}
	return nil
}

func trimmed(lines []string) (out []string) {
	for _, line := range lines {
		out = append(out, strings.TrimSpace(line))
	}
	return out
}

func prints(ctx context.Context, w *World, c call) error {
	x, wanted := w.example, trimmed(c.lines())
	for i := range wanted {
		wanted[i] = fill(wanted[i], x.value)
	}
	show := func(lines []string) string {
		return cmp.Or(strings.Join(lines[:min(len(lines), 200)], "\n"), "nothing")
	}
	err := x.await(ctx, func(o testenv.Output) bool {
		got := o.Lines[x.taken:]
		return len(got) >= len(wanted) || !slices.Equal(trimmed(got), wanted[:len(got)])
	})
	if err != nil {
		return fmt.Errorf("printed %s, then: %w", show(x.output.Lines[x.taken:]), err)
	}
	if err := x.unexpected(show(wanted)); err != nil {
		if m, ok := errors.AsType[*mismatch](err); ok {
			m.observed += "\nafter printing:\n" + show(x.output.Lines[x.taken:])
		}
		return err
	}
	if x.polls && w.last() && !x.output.Ended {
		// Its exit status after a Ctrl-C is its own affair, but what it prints until then counts.
		x.expected = true
		grace, cancel := context.WithTimeout(ctx, interruptGrace)
		defer cancel()
		_ = x.program.Interrupt(grace)
		if err := x.settle(ctx); err != nil {
			return err
		}
		x.blamed = 0
	}
	got := trimmed(x.output.Lines[x.taken:])
	x.taken += len(got)
	return w.compare(slices.Equal(got, wanted), show(wanted), show(got))
}
