package steps

import (
	"context"
	"errors"
	"strconv"
	"time"

	"verifydocs/testenv"
)

// theHandler is a pattern for a consumer's handler.
var theHandler = `(?:the|its) handler(?: of ` + named("who") + `)?`

func commitPhrases() []*phrase {
	return []*phrase{
		{
			usage: `the consumer|"NAME" commits`, example: "the consumer commits",
			meaning: "Commits what it has read, and returns once the broker holds the commit. " +
				"Flink takes a checkpoint, and kcat makes its automatic commit.",
			pattern: theConsumer + ` commits`, about: ofConsumer, event: true,
			plan: whileRunning(testenv.ConsumerSpec.VetCommit), run: onConsumer((*consumer).Commit),
		},
		{
			usage: `the job|"NAME" takes a checkpoint`, example: "the job takes a checkpoint",
			meaning: "The same, in Flink's words.",
			pattern: theConsumer + ` takes a checkpoint`, about: ofConsumer, event: true, yields: true,
			plan: whileRunning(testenv.ConsumerSpec.VetCheckpoint), run: onConsumer((*consumer).Commit),
		},
		{
			usage: `the consumer|"NAME" commits offset N`, example: "the consumer commits offset 4",
			meaning: "Commits that offset in partition 0, whatever it has read. " +
				"Turn auto-commit off, or that may replace the commit.",
			pattern: theConsumer + ` commits offset (?P<n>\d{1,18})`, about: ofConsumer, event: true,
			plan: whileRunning(testenv.ConsumerSpec.VetCommitAt),
			run: whileSound(func(ctx context.Context, _ *World, c *call) error {
				offset, _ := strconv.ParseInt(c.arg("n"), 10, 64)
				return c.actor().consumer.CommitAt(ctx, offset)
			}),
		},
		{
			usage: `the consumer|"NAME" has time to auto-commit`, example: "the consumer has time to auto-commit",
			meaning: "Waits until the broker holds a commit of all that was delivered. " +
				"If none comes, it returns 3 seconds after `auto.commit.interval.ms`, which it takes to be 5000 " +
				"unless the scenario sets it.",
			pattern: theConsumer + ` has time to auto-commit`, about: ofConsumer, event: true,
			plan: whileRunning(testenv.ConsumerSpec.VetCommit), run: onConsumer((*consumer).AwaitAutoCommit),
		},
		{
			usage: `the consumer|"NAME" crashes`, example: "the consumer crashes",
			meaning: "Ends it with no close and no last commit. Its process is killed, or, for a " +
				"Go client, its connections are cut. Its group keeps its partitions for it until its session times " +
				"out, which is after 6 seconds unless the scenario sets `session.timeout.ms`.",
			pattern: theConsumer + ` crashes`, about: ofConsumer,
			plan: func(p *plan, c *call) error {
				planned := c.actor().consumer
				err := whileRunning(nil)(p, c)
				planned.stop, planned.spec.Crashes = c, planned.lives
				return err
			},
			run: whileSound(func(ctx context.Context, _ *World, c *call) error {
				return c.actor().consumer.Crash(ctx, c.returns)
			}),
		},
		{
			usage: `the handler [of "NAME"] stays stalled for N seconds`, example: "the handler stays stalled for 8 seconds",
			meaning: "Lets the time pass, or less of it once the broker has dropped the consumer from its group. " +
				"The consumer needs a [handler](#handlers) that stalls.",
			pattern: theHandler + ` stays stalled for (?P<n>\d{1,4}) seconds?`, about: ofConsumer, event: true,
			ignores: anAction, plan: whileRunning(stalls),
			run: whileSound(func(ctx context.Context, _ *World, c *call) error {
				return c.actor().consumer.StayStalled(ctx, time.Duration(atoi(c.arg("n")))*time.Second)
			}),
		},
		{
			usage: `the handler [of "NAME"] resumes`, example: "the handler resumes",
			meaning: "Ends the stall. A consumer that its group has dropped has not caught up until it has joined again.",
			pattern: theHandler + ` resumes`, about: ofConsumer,
			ignores: anAction, plan: whileRunning(stalls), run: onConsumer((*consumer).Resume),
		},
	}
}

// whileRunning plans a step for a consumer that has not ended. vet may be nil.
func whileRunning(vet func(testenv.ConsumerSpec) error) func(*plan, *call) error {
	return func(_ *plan, c *call) error {
		switch planned := c.actor().consumer; {
		case planned.stop != nil:
			return errors.New("this step needs a consumer that runs, and the one that it means has ended")
		case vet != nil:
			c.needsReaders()
			return vet(planned.spec)
		}
		return nil
	}
}

func stalls(spec testenv.ConsumerSpec) error {
	if handler, _ := spec.Handler(); handler.StallsAfter < 0 {
		return errors.New(`this consumer's handler never stalls: start it with the row "handler stalls after"`)
	}
	return nil
}

// onConsumer runs a step that is one call.
func onConsumer(act func(*consumer, context.Context) error) func(context.Context, *World, *call) error {
	return whileSound(func(ctx context.Context, _ *World, c *call) error { return act(c.actor().consumer, ctx) })
}
