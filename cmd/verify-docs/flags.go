package main

import (
	"strings"

	"github.com/spf13/cobra"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/steps"
	"verifydocs/testenv"
)

func (a *app) sourceFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.Docs, "docs", "", "the `DIR` of the pages (default docs)")
	cmd.Flags().StringVar(&a.Features, "features", "", "the `DIR` of the features (default features)")
	_ = cmd.MarkFlagDirname("docs")
	_ = cmd.MarkFlagDirname("features")
}

func (a *app) strictFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.Strict, "strict", false,
		"fail on each quote, value or outcome that no quoted title has")
}

func (a *app) sinceFlag(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&a.Since, "since", "",
		"only scenarios that changed since the merge base with this git `REF`, which needs the full history; "+
			"also list rewordings, and warn of new uncovered sentences")
	flags.BoolVar(&a.CoverNew, "cover-new", false,
		"with --since, fail for a new or changed sentence that nothing covers, on any page")
}

func (a *app) runFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&a.Run.Env.Kafka, "kafka", "auto",
		"the `BROKER`: container (needs Docker), local (needs a JDK and Maven), embedded (a model of Kafka), "+
			"your own HOST:PORT, or auto, which tries the first three in turn")
	flags.StringVar(&a.Run.Env.KafkaImage, "kafka-image", "",
		"the `IMAGE` for --kafka container: apache/kafka from 3.7, Confluent's cp-kafka or confluent-local from 7.4, "+
			"or one built on them (default apache/kafka, at the pinned release)")
	flags.BoolVar(&a.Run.Env.TrustDocs, "trust-docs", false,
		"let examples, own clients and settings reach your own broker, where they can change any topic or group")
	flags.StringSliceVar(&a.With, "with", nil,
		"run on another release, as `NAME=VERSION`; may be repeated. VERSION is like 3.9.1, 3.9 or latest, and latest "+
			"alone is for every name. NAME is one of "+strings.Join(testenv.Choosable(), ", ")+
			". Choosing kafka implies --kafka local")
	flags.StringSliceVar(&a.Filter.Clients, "client", nil, "only scenarios that use the client `NAME`; may be repeated")
	flags.StringVar(&a.Filter.Tags, "tags", "",
		"only scenarios that match this Cucumber tag `EXPR`, such as 'not @slow and (@a or @b)'")
	flags.BoolVar(&a.Run.Isolate, "isolate", false,
		"run one scenario at a time, each with a fresh broker and fresh client processes")
	flags.IntVar(&a.Run.Jobs, "jobs", 0, "run at most `N` scenarios at once (default a few for each client)")
	flags.Uint64Var(&a.Run.Shuffle, "shuffle", 0, "run in the random order that this `SEED` gives")
	flags.DurationVar(&a.Run.StepTimeout, "step-timeout", steps.DefaultStepTimeout,
		"the `DURATION` that one step may take, downloads and start-up apart; "+
			"Spark, Flink, a cluster and compiled examples get up to four times as long")
	a.incompleteFlag(cmd)
	_ = cmd.RegisterFlagCompletionFunc("kafka",
		cobra.FixedCompletions([]string{"auto", "container", "local", "embedded"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("with",
		cobra.FixedCompletions(testenv.Choosable(), cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace))
	_ = cmd.RegisterFlagCompletionFunc("client",
		cobra.FixedCompletions(run.ClientNames(), cobra.ShellCompDirectiveNoFileComp))
}

func (a *app) incompleteFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.AllowIncomplete, "allow-incomplete", false, "exit 0, not 3, when something could not run")
}

func (a *app) todoFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.Todo, "todo", false, "list each @todo claim, in place of a count for each page")
}

func (a *app) outputFlags(cmd *cobra.Command) {
	a.todoFlag(cmd)
	flags := cmd.Flags()
	flags.Float64Var(&a.MinCoverage, "min-coverage", 0,
		"fail when less than this `PERCENT` of sentences and blocks has a scenario")
	flags.StringVar(&a.Outputs.JSON, "json", "", "write the results to `FILE` as JSON")
	flags.StringVar(&a.Outputs.JUnit, "junit", "", "write the results to `FILE` as JUnit XML")
	flags.StringVar(&a.Outputs.Site, "site", "", "write the pages, with their results, to `DIR` as a static site")
	_ = cmd.MarkFlagDirname("site")
}
