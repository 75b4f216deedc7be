package main

import (
	"github.com/spf13/cobra"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func (a *app) sandboxCommand() *cobra.Command {
	var options testenv.SandboxOptions
	cmd := &cobra.Command{
		Use:   "sandbox",
		Short: "Serve the Dekaf model for your own consumer",
		Long: `Serve a model of Dekaf on loopback, to put your own consumer through a hand-off,
a split or a reset. It needs no Java, and keeps everything in memory.

Standard output is one line of JSON with bootstrap, registry, control, username
and password, and ca with --tls. The login is for SASL PLAIN and the registry,
and is new at each start. These routes are under the control URL, which is plain
HTTP and has no login, so any user of this machine can call them:

  GET    /topics                 show every topic
  PUT    /topics/NAME            create a topic, from an Avro schema or settings
  GET    /topics/NAME            show its epoch and offsets
  DELETE /topics/NAME            remove it, with its documents and commits
  POST   /topics/NAME/documents  append JSON lines as one transaction
  POST   /topics/NAME/flush      persist what has been written
  POST   /topics/NAME/hand-off   drop the latest offset to the last flush
  POST   /topics/NAME/recover    restore it
  POST   /topics/NAME/split      split a journal in two
  POST   /topics/NAME/reset      empty the topic and raise its epoch
  POST   /topics/NAME/expire     drop flushed documents, as retention would

Write a slash in NAME as %2F. Documents go to the partitions of their keys,
and a split or an expiry is of partition 0, unless you add ?partition=N. An
expiry drops every flush, or those that end at or below ?before=OFFSET. It also
ends a hand-off.

Most routes reply with the topic's state, as JSON with topic, epoch and
partitions. Each partition has earliest and latest as consumers are told them,
and head, its true end. latest is -1 while asking for it fails, and gap has the
from and to of what cannot be read. An append adds offsets, by partition. A
refusal has error, with any line and field. Its status is 400 for bad input, 403
for a request from another site, 404 for an unknown topic or route, 405 for a
wrong method, 409 for a setting that cannot change, or 413 for a body over 64
MiB.

Documents appended during a hand-off restore the latest offset, and leave a gap
that cannot be read until recover. hand-off?replicas=random is the ordinary
case, in which old replicas go on answering too, and with replicas=disagree they
take turns. hand-off?listing=late drops the latest offset to 0, and
hand-off?at=next-fetch waits for a consumer's next fetch. These can be combined.

A second PUT changes the schema, which a running consumer gets only when it
reconnects or seeks. A document that no longer fits then stalls its partition.

The sandbox closes the connection on ApiVersions above 4, as we infer that Dekaf
does. Use the Java client 4.3 or older, and give franz-go
kgo.MaxVersions(kversion.V4_3_0()).`,
		Example: `  verify-docs sandbox --port 9092
  verify-docs sandbox --tls > sandbox.json & until [ -s sandbox.json ]; do sleep 1; done
  curl -X PUT "$(jq -r .control sandbox.json)/topics/orders"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return testenv.ServeSandbox(cmd.Context(), options, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&options.Port, "port", 0, "serve Kafka on this `PORT` (default any free one)")
	flags.BoolVar(&options.TLS, "tls", false, "serve SASL_SSL and an HTTPS registry, with a new CA")
	flags.BoolVar(&options.SkipMidDocument, "skip-mid-document", false,
		"skip the document that a fetch starts inside, as Dekaf did before July 2026")
	a.describe(cmd, exitCodes{
		model.ExitOK:    "Ctrl-C or SIGTERM ended it",
		model.ExitUsage: "the call is wrong, or the port is taken",
	})
	return cmd
}
