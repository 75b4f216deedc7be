package main

import (
	"context"

	"github.com/spf13/cobra"

	"verifydocs/cmd/verify-docs/internal/command"
	"verifydocs/internal/model"
)

func (a *app) conformanceCommand() *cobra.Command {
	var duties []string
	cmd := &cobra.Command{
		Use: "conformance [CLIENT...]", Short: "Test that the drivers of your own clients do what steps rely on",
		Example: "  verify-docs conformance\n  verify-docs conformance Acme --kafka embedded --duty commit",
		RunE: a.action(func(ctx context.Context, clients []string) (int, error) {
			return a.Conformance(ctx, clients, duties)
		}),
	}
	// Of the flags of a run, it takes those that choose the broker and bound the waits.
	run := &cobra.Command{}
	a.runFlags(run)
	for _, name := range []string{"kafka", "kafka-image", "trust-docs", "step-timeout", "allow-incomplete"} {
		cmd.Flags().AddFlag(run.Flags().Lookup(name))
	}
	cmd.Flags().Lookup("step-timeout").Usage = "the `DURATION` that one duty may take"
	cmd.Flags().StringSliceVar(&duties, "duty", nil, "only the duty with this `NAME`; may be repeated")
	a.describe(cmd, exitCodes{
		model.ExitOK:            "every duty that the driver offers holds",
		model.ExitFailed:        "a duty failed",
		model.ExitIncomplete:    "a duty could not run",
		command.ExitInterrupted: "interrupted",
	}, kafkaVariables, toolVariables, dockerVariables)
	return cmd
}
