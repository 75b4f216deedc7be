package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) verifyCommand() *cobra.Command {
	var watch, list bool
	cmd := &cobra.Command{
		Use:   "verify-docs [PATH...]",
		Short: "Test the statements of docs about Kafka consumers",
		Long: `Checks that features still quote their pages, then runs their scenarios on real
Kafka and real clients. PATH is a feature, a page, a directory, FILE:LINE or
PAGE#SECTION. Outside a docs repo it verifies the embedded guide.
A verify-docs.yaml in the working directory can set these flags, and name your
own product.

Exit codes: 0 all holds; 1 a claim failed, or a page or feature is at fault;
2 the call is wrong; 3 something could not run; 130 interrupted.`,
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
	cmd.Flags().StringVar(&a.Shard, "shard", "", "run part `I/N` of the scenarios")
	cmd.Flags().BoolVar(&a.Filter.Live, "live", false,
		"run the @live scenarios against the Dekaf in the DEKAF_* variables")
	cmd.Flags().BoolVar(&watch, "watch", false, "keep brokers and clients up, and at each save run what it changed")
	cmd.Flags().BoolVar(&list, "list", false, "print the scenarios that would run, and start nothing")
	cmd.MarkFlagsMutuallyExclusive("watch", "list")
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
	return cmd
}

func (a *app) stepsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "steps", Short: "List the step vocabulary, with examples, and your own steps", Args: cobra.NoArgs,
		Example: "  verify-docs steps | less\n  verify-docs steps --features site/features",
		RunE:    a.action(func(context.Context, []string) (int, error) { return a.Steps() }),
	}
	a.sourceFlags(cmd)
	return cmd
}

func (a *app) draftCommand() *cobra.Command {
	var uncovered bool
	cmd := &cobra.Command{
		Use:   "draft PAGE[#SECTION|:LINE]",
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
	cmd.Flags().BoolVar(&uncovered, "uncovered", false, "only what has no Rule yet; with no PAGE, on every linked page")
	return cmd
}

func (a *app) acceptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "accept [PATH...]", Short: "Rewrite drifted quotes to the page's new wording, for you to review",
		Example: "  verify-docs accept && git diff",
		RunE:    a.action(func(context.Context, []string) (int, error) { return a.Accept() }),
	}
	a.todoFlag(cmd)
	a.sourceFlags(cmd)
	a.strictFlag(cmd)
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
	return cmd
}

func (a *app) mutateCommand() *cobra.Command {
	var (
		sample int
		seed   uint64
	)
	cmd := &cobra.Command{
		Use: "mutate [PATH...]", Short: "Break scenarios and falsify their titles, and report each claim that stays green",
		Example: "  verify-docs mutate features/reset-policies\n  verify-docs mutate --sample 20 --seed 7",
		RunE:    a.action(func(ctx context.Context, _ []string) (int, error) { return a.Mutate(ctx, sample, seed) }),
	}
	a.strictFlag(cmd)
	a.sourceFlags(cmd)
	a.runFlags(cmd)
	cmd.Flags().IntVar(&sample, "sample", 0, "try only `N` breaks and lies, picked at random (default all)")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the `SEED` of that sample")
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
	cmd.Flags().BoolVar(&prune, "prune", false, "remove from the cache what no pin and no run uses")
	cmd.MarkFlagsMutuallyExclusive("packages", "prune")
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
