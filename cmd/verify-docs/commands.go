package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"verifydocs/cmd/verify-docs/internal/command"
	"verifydocs/internal/model"
)

func (a *app) verifyCommand() *cobra.Command {
	var watch, list bool
	cmd := &cobra.Command{
		Use:   "verify-docs [PATH...]",
		Short: "Test the statements of docs about Kafka consumers",
		Long: `Checks that features still quote their pages, then runs their scenarios on real
Kafka and real clients. Outside a docs repository, it verifies its own guide.

PATH is a feature, a page, a directory, FILE:LINE or PAGE#SECTION. It is relative
to the working directory, or to that of the pages or the features.`,
		Example: `  verify-docs
  verify-docs guide/reset-policies.md#where-a-new-group-starts
  verify-docs --client librdkafka --kafka embedded
  verify-docs --docs site/docs --features site/features --since origin/main
  verify-docs --watch docs/consumers.md
  verify-docs --json results.json --site site`,
		Version:       version,
		Args:          cobra.ArbitraryArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: a.action(func(ctx context.Context, _ []string) (int, error) {
			switch {
			case watch:
				return a.WatchFiles(ctx)
			case list:
				return a.ListScenarios(ctx)
			}
			return a.Verify(ctx)
		}),
	}
	a.sourceFlags(cmd)
	a.runFlags(cmd)
	a.sinceFlag(cmd)
	a.strictFlag(cmd)
	a.outputFlags(cmd)
	cmd.Flags().StringVar(&a.Shard, "shard", "", "run part `I/N` of the scenarios; report merges the parts")
	cmd.Flags().BoolVar(&a.Filter.Live, "live", false,
		"run only the @live scenarios, which only read, against the Dekaf in the DEKAF_* variables")
	cmd.Flags().BoolVar(&watch, "watch", false, "keep brokers and clients up, and at each save run what it changed")
	cmd.Flags().BoolVar(&list, "list", false,
		"print the scenarios that would run, and start nothing; faults in pages do not fail it")
	cmd.MarkFlagsMutuallyExclusive("watch", "list")
	a.describe(cmd, exitCodes{
		model.ExitOK:            "all that was selected holds, or --since or --shard selected nothing",
		model.ExitFailed:        "a claim failed, coverage is too low, or a page, a feature or your own driver is at fault",
		model.ExitUsage:         "the call is wrong, selects nothing, or cannot write its output",
		model.ExitIncomplete:    "nothing failed, but something could not run, or --kafka auto found no real Kafka",
		command.ExitInterrupted: "interrupted; reports are still written, with the rest of the scenarios as not-run",
	}, kafkaVariables, dekafVariables, toolVariables, dockerVariables, outputVariables)
	return cmd
}

func (a *app) checkCommand() *cobra.Command {
	var uncovered bool
	cmd := &cobra.Command{
		Use: "check", Short: "Check links, quotes, steps and coverage, and start nothing", Args: cobra.NoArgs,
		Example: "  verify-docs check --min-coverage 80\n  verify-docs check --uncovered",
		RunE:    a.action(func(ctx context.Context, _ []string) (int, error) { return a.Check(ctx, uncovered) }),
	}
	a.sourceFlags(cmd)
	a.sinceFlag(cmd)
	a.strictFlag(cmd)
	a.outputFlags(cmd)
	cmd.Flags().BoolVar(&uncovered, "uncovered", false, "list the sentences and blocks that have no scenario")
	a.describe(cmd, exitCodes{
		model.ExitOK:     "nothing is at fault",
		model.ExitFailed: "a page or a feature is at fault, or coverage is too low",
	}, outputVariables)
	return cmd
}

func (a *app) stepsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "steps [WORD...]", Short: "List the steps, and your own, or only those that mention every WORD",
		Example: "  verify-docs steps | less\n  verify-docs steps group commit\n  verify-docs steps --features site/features",
		RunE:    a.action(func(_ context.Context, words []string) (int, error) { return a.Steps(words) }),
	}
	a.sourceFlags(cmd)
	a.describe(cmd, exitCodes{
		model.ExitOK:     "it printed the steps",
		model.ExitFailed: "the features need verify-docs upgrade",
		model.ExitUsage:  "the call is wrong, or no step mentions the words",
	})
	return cmd
}

func (a *app) draftCommand() *cobra.Command {
	var uncovered bool
	cmd := &cobra.Command{
		Use:   "draft PAGE[#SECTION|:LINE[:COLUMN]]",
		Short: "Print a feature that quotes each sentence, with titles for its scenarios",
		Example: "  verify-docs draft consumers.md#where-to-start > features/where-to-start.feature\n" +
			"  verify-docs draft consumers.md:42\n  verify-docs draft --uncovered",
		Args: func(cmd *cobra.Command, args []string) error {
			if uncovered && len(args) == 0 {
				return nil
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: a.action(func(_ context.Context, args []string) (int, error) {
			return a.Draft(strings.Join(args, ""), uncovered)
		}),
	}
	a.sourceFlags(cmd)
	cmd.Flags().BoolVar(&uncovered, "uncovered", false, "draft only what has no Rule yet; with no PAGE, on every linked page")
	a.describe(cmd, exitCodes{
		model.ExitOK:     "it printed a feature, or nothing is left to draft",
		model.ExitFailed: "the features need verify-docs upgrade",
	})
	return cmd
}

func (a *app) acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "accept [PATH...]", Short: "Rewrite drifted quotes to the page's new wording, for you to review",
		Long: `Rewrites features to follow their pages, and prints each change for you to
review. It runs nothing, and each file changes whole or not at all.

It leaves a Rule alone where following the page could make a false sentence
pass. Name that Rule as FEATURE:LINE to accept its quote anyway.`,
		Example: "  verify-docs accept && git diff",
		RunE:    a.action(func(context.Context, []string) (int, error) { return a.Accept() }),
	}
	a.todoFlag(cmd)
	a.sourceFlags(cmd)
	a.strictFlag(cmd)
	a.describe(cmd, exitCodes{
		model.ExitOK:     "no fault is left, or none in the features and Rules that you named",
		model.ExitFailed: "a fault is left for you to edit",
	})
	return cmd
}

func (a *app) upgradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "upgrade", Short: "Rewrite features that have marks as plain Gherkin, in place", Args: cobra.NoArgs,
		Example: "  verify-docs upgrade && git diff",
		RunE:    a.action(func(context.Context, []string) (int, error) { return a.Upgrade() }),
	}
	a.sourceFlags(cmd)
	cmd.Flags().BoolVar(&a.Strict, "strict", false, "also give quoted titles to the features that have no marks")
	a.describe(cmd, exitCodes{
		model.ExitOK:     "every feature is plain Gherkin",
		model.ExitFailed: "a file could not be converted, and is left as it was",
	})
	return cmd
}

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "report FILE...", Short: "Merge JSON results and render them", Args: cobra.MinimumNArgs(1),
		Example: "  verify-docs report shard-*.json --site site",
		RunE:    a.action(func(_ context.Context, files []string) (int, error) { return a.Report(files) }),
	}
	a.outputFlags(cmd)
	a.incompleteFlag(cmd)
	a.describe(cmd, exitCodes{
		model.ExitOK:         "all holds",
		model.ExitFailed:     "a claim failed, a page or a feature is at fault, or coverage is too low",
		model.ExitIncomplete: "something could not run, or the files do not add up to a whole run",
	}, outputVariables)
	return cmd
}

func (a *app) mutateCommand() *cobra.Command {
	var (
		sample int
		seed   uint64
	)
	cmd := &cobra.Command{
		Use: "mutate [PATH...]", Short: "Break scenarios and falsify their titles, and report each claim that stays green",
		Long: `Breaks scenarios and falsifies their titles, one change at a time, and reports
each claim that stays green. It first runs the claims unchanged.

It never changes the name or version of a package that a scenario installs,
since another name could be anyone's.`,
		Example: "  verify-docs mutate features/reset-policies\n  verify-docs mutate --sample 20 --seed 7",
		RunE:    a.action(func(ctx context.Context, _ []string) (int, error) { return a.Mutate(ctx, sample, seed) }),
	}
	a.strictFlag(cmd)
	a.sourceFlags(cmd)
	a.runFlags(cmd)
	cmd.Flags().IntVar(&sample, "sample", 0, "try only `N` breaks and lies, picked at random (default all)")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the `SEED` that picks the --sample")
	a.describe(cmd, exitCodes{
		model.ExitOK:            "no break or lie survived",
		model.ExitFailed:        "a break or a lie survived, a claim caught none, or a claim fails as it is",
		model.ExitIncomplete:    "something could not run",
		command.ExitInterrupted: "interrupted",
	}, kafkaVariables, toolVariables, dockerVariables)
	return cmd
}

func (a *app) doctorCommand() *cobra.Command {
	var packages, prune bool
	cmd := &cobra.Command{
		Use: "doctor", Short: "Show what is installed, what is missing, and the command that adds it", Args: cobra.NoArgs,
		Example: "  verify-docs doctor\n  verify-docs doctor --prune",
		RunE: a.action(func(ctx context.Context, _ []string) (int, error) {
			if prune {
				return a.Prune(ctx)
			}
			return a.Doctor(ctx, packages)
		}),
	}
	cmd.Flags().BoolVar(&packages, "packages", false, "print only the names of the missing system packages")
	cmd.Flags().BoolVar(&prune, "prune", false,
		"remove from the cache what no pinned release and no running process uses; safe at any time")
	cmd.MarkFlagsMutuallyExclusive("packages", "prune")
	a.describe(cmd, exitCodes{
		model.ExitOK:         "nothing is missing, or you gave --packages or --prune",
		model.ExitIncomplete: "something is missing",
	}, toolVariables, dockerVariables)
	return cmd
}

// addStockCommands adds help and completion before cobra would, so that they can have examples too.
func addStockCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for path, example := range map[string]string{
		"help":                  "verify-docs help draft",
		"completion":            "source <(verify-docs completion bash)",
		"completion bash":       "source <(verify-docs completion bash)",
		"completion zsh":        "source <(verify-docs completion zsh)",
		"completion fish":       "verify-docs completion fish | source",
		"completion powershell": "verify-docs completion powershell | Out-String | Invoke-Expression",
	} {
		cmd, _, _ := root.Find(strings.Fields(path))
		cmd.Example = "  " + example
	}
}
