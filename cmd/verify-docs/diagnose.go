package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"verifydocs/cmd/verify-docs/internal/command"
	"verifydocs/internal/diagnose"
)

func (a *app) diagnoseCommand() *cobra.Command {
	d := command.Diagnosis{Stdin: os.Stdin}
	cmd := &cobra.Command{
		Use:   "diagnose",
		Short: "Say why a record is missing, from a look at your own cluster",
		Long: `Looks at a topic and a group on Kafka or Dekaf for a few seconds, and names what
keeps records from the group, with the guide's section for each cause. It only
reads: it joins no group, commits nothing and makes no topic.

Connection settings come from the KAFKA_* variables, then -F, then -X.

Exit codes: 0 no problem; 1 a problem; 2 the call is wrong; 3 it could not look;
130 interrupted.`,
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
	flags.StringVarP(&d.Look.Topic, "topic", "t", "", "the `TOPIC`")
	flags.StringVarP(&d.Look.Group, "group", "g", "", "the `GROUP` that should have got the record")
	flags.StringVarP(&d.Look.Key, "key", "k", "", "a `KEY` to find: text, an integer, or a JSON or Avro key's field")
	flags.StringVarP(&d.Settings.Registry, "registry", "r", "", "the `URL` of the schema registry")
	flags.StringVarP(&d.Settings.File, "config", "F", "", "a `FILE` of connection settings, for kcat or Kafka's own tools")
	flags.StringArrayVarP(&d.Settings.Given, "set", "X", nil, "a connection setting, as `NAME=VALUE`; may be repeated")
	flags.Int32SliceVarP(&d.Look.Partitions, "partition", "p", nil, "look only at these partitions, `N` with commas between")
	flags.StringVar(&d.Since, "since", "", "search from this `TIME` on, such as 2h or 2026-12-31T09:00:00Z")
	flags.DurationVar(&d.Look.Timeout, "timeout", 0, "end the search after this long (default no limit)")
	flags.DurationVar(&d.Look.Watch, "watch", diagnose.Watch, "how long to wait for a commit or a transaction to move")
	flags.StringVar(&d.Error, "error", "", "the `TEXT` that the consumer printed, or - for standard input; needs no broker")
	flags.StringVar((*string)(&d.JSON), "json", "", "write the answer to `FILE` as JSON")
	cmd.RunE = a.action(func(ctx context.Context, _ []string) (int, error) {
		for _, name := range []string{"brokers", "topic", "group", "key", "registry", "config", "error"} {
			if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
				return 0, errors.New("--" + name + " is empty")
			}
		}
		return a.Diagnose(ctx, d)
	})
	return cmd
}
