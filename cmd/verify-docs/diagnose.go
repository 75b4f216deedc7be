package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"verifydocs/cmd/verify-docs/internal/command"
	"verifydocs/internal/diagnose"
	"verifydocs/internal/model"
)

func (a *app) diagnoseCommand() *cobra.Command {
	d := command.Diagnosis{Stdin: os.Stdin}
	cmd := &cobra.Command{
		Use:   "diagnose",
		Short: "Say why a record is missing, from a look at your own cluster",
		Long: `Looks at a topic and a group on Kafka or Dekaf for a few seconds, and names what
keeps records from the group, with the guide's section for each cause. It only
reads: it joins no group, commits nothing and makes no topic.

-X overrides -F, which overrides the KAFKA_* variables. Other users of the machine
can see -X, so keep a password in one of the other two. Settings may have
librdkafka's names, such as sasl.username and ssl.ca.location, or Java's, such as
sasl.jaas.config and ssl.truststore.location.`,
		Example: `  verify-docs diagnose -b kafka:9092 -t orders -g billing -k 10043
  verify-docs diagnose -F client.properties -t orders -g billing -r https://registry
  verify-docs diagnose --error - < stack-trace.txt`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 { // it is not repeated, since it may be the rest of a password
				return errors.New("diagnose takes only flags; put a value that has spaces in quotes")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&d.Settings.Brokers, "brokers", "b", "", "the bootstrap servers, as `HOST:PORT` with commas between")
	flags.StringVarP(&d.Look.Topic, "topic", "t", "", "the `TOPIC` to look at")
	flags.StringVarP(&d.Look.Group, "group", "g", "",
		"the `GROUP` that should have got the record (default any group.id in the settings)")
	flags.StringVarP(&d.Look.Key, "key", "k", "",
		"a `KEY` to find: text, an integer, a UUID, a whole JSON key, or one field's value in a JSON or Avro key")
	flags.StringVarP(&d.Settings.Registry, "registry", "r", "",
		"the `URL` of the schema registry, if values should have its header; Avro keys need it too")
	flags.StringVarP(&d.Settings.File, "config", "F", "",
		"a `FILE` of connection settings, for kcat, Kafka's own tools or your consumer; other settings are ignored")
	flags.StringArrayVarP(&d.Settings.Given, "set", "X", nil, "a connection setting, as `NAME=VALUE`; may be repeated")
	flags.Int32SliceVarP(&d.Look.Partitions, "partition", "p", nil, "look only at these partitions, `N` with commas between")
	flags.Lookup("partition").DefValue = "" // or the help would say "(default [])"
	flags.StringVar(&d.Since, "since", "",
		"search from this `TIME` on, by the records' timestamps, such as 2h or 2026-12-31T09:00:00Z")
	flags.DurationVar(&d.Look.Timeout, "timeout", 0, "end the search after this `DURATION` (default no limit)")
	flags.DurationVar(&d.Look.Watch, "watch", diagnose.Watch,
		"wait this `DURATION` for a commit or a transaction to move; make it longer than your commit interval")
	flags.StringVar(&d.Error, "error", "",
		"look up the `TEXT` that the consumer printed, or - for standard input; needs no broker")
	flags.StringVar((*string)(&d.JSON), "json", "", "also write the answer to `FILE` as JSON")
	cmd.RunE = a.action(func(ctx context.Context, _ []string) (int, error) {
		for _, name := range []string{"brokers", "topic", "group", "key", "registry", "config", "error"} {
			if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
				return 0, errors.New("--" + name + " is empty")
			}
		}
		return a.Diagnose(ctx, d)
	})
	a.describe(cmd, exitCodes{
		model.ExitOK:            "it found no problem, or you gave only --error",
		model.ExitFailed:        "it found a problem",
		model.ExitUsage:         "the call is wrong, as with a topic that does not exist",
		model.ExitIncomplete:    "it could not connect, or found no problem but could not see all that you asked about",
		command.ExitInterrupted: "interrupted, after printing what is known so far",
	}, kafkaVariables)
	return cmd
}
