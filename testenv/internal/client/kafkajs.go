package client

import (
	"context"
	"errors"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// kafkaJS runs on the system's Node.js. Its settings are the options of its calls, by their names.
var kafkaJS = Client{
	Word: "KafkaJS", Name: "kafkajs", Consumer: true, Producer: true,
	code:       []string{"kafkajs"},
	membership: member, steps: true, readsCommitted: true,
	consumerPresets: presets{
		fetchWait("maxWaitTimeInMs", ""), heartbeat("heartbeatInterval", ""), crashSession("sessionTimeout", ""),
	},
	dialect: dialect{
		private:    true,
		connection: driver.Endpoint.Librdkafka,
		own: synonyms{
			"auto.offset.reset": {name: "fromBeginning", values: map[string]string{"earliest": "true", "latest": "false"}},
			"isolation.level": {name: "readUncommitted",
				values: map[string]string{"read_committed": "false", "read_uncommitted": "true"}},
			"enable.auto.commit":      {name: "autoCommit"},
			"auto.commit.interval.ms": {name: "autoCommitInterval"},
			"session.timeout.ms":      {name: "sessionTimeout"},
			"heartbeat.interval.ms":   {name: "heartbeatInterval"},
			"metadata.max.age.ms":     {name: "metadataMaxAge"},
			"acks":                    {name: "acks", values: map[string]string{"all": "-1"}},
			"enable.idempotence":      {name: "idempotent"},
		}.translate,
	},
	Download: Download{Name: "kafkajs", Cached: func(h *host.Host) bool { return h.HasNodeModules(h.KafkaJS()) }},
	start: starter{name: "KafkaJS", start: func(ctx context.Context, h *host.Host) (driver.Driver, error) {
		modules, err := h.NodeModules(ctx, h.KafkaJS())
		if err != nil {
			return nil, err
		}
		return host.Launch(ctx, h, "KafkaJS", func(ctx context.Context, dir string) (driver.Driver, error) {
			script, err := h.Unpack("node/kafkajs.js", dir)
			if err := errors.Join(err, modules.Link(dir)); err != nil {
				return nil, err
			}
			cmd := tools.Node.Command(script)
			cmd.Env = proc.Environ()
			return driver.Spawn(ctx, "KafkaJS", cmd, nil)
		})
	}},
}
