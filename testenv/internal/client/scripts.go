package client

import (
	"context"
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// Librdkafka runs through confluent-kafka for Python, at the pin in drivers/python/requirements.txt.
var Librdkafka = inPython("librdkafka", "", Client{
	Word: "librdkafka", Name: "librdkafka", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"confluent_kafka", "rdkafka"},
	membership: member, seeksOnRebalance: true, hasHandler: true, storesOffsets: true, readsCommitted: true,
	reportsDefaults: true,
	dialect:         dialect{connection: driver.Endpoint.Librdkafka},
	consumer:        role{presets: librdkafkaPresets(), checks: checks{reserves("error_cb", "logger")}},
	producer:        role{checks: checks{reserves("delivery.report.only.error", "error_cb", "logger")}},
}, "librdkafka_defaults.py")

func librdkafkaPresets(more ...preset) presets {
	return append(presets{
		fetchWait("fetch.wait.max.ms", ""), heartbeat("heartbeat.interval.ms", ""), crashSession("session.timeout.ms", ""),
		{name: "fetch.error.backoff.ms", value: "20"},
		// When no record arrives, the end-of-partition event is the only way to learn the consumer's position.
		{name: "enable.partition.eof", value: "true", fixed: true},
	}, more...)
}

// kafkaPython is at the pin in drivers/python/kafka-python.txt. It spells Kafka's settings with underscores.
var kafkaPython = inPython("kafka_python", "kafka-python.txt", Client{
	Word: "kafka-python", Name: "kafka-python", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"from kafka import", "from kafka.", "import kafka"},
	membership: member, hasHandler: true, reportsDefaults: true,
	consumer: role{checks: checks{lacksOffsets("TAIL")}, presets: presets{
		// An empty fetch makes it forget the leader epoch. With so short a wait it has had one before the next step.
		{name: "fetch_max_wait_ms", value: "25", kafka: "fetch.max.wait.ms"}, backoff("retry_backoff_ms", ""),
		heartbeat("heartbeat_interval_ms", ""), crashSession("session_timeout_ms", ""),
	}},
	dialect: dialect{
		fromKafka: func(name, value string) (string, string) { return strings.ReplaceAll(name, ".", "_"), value },
		connection: func(at driver.Endpoint) map[string]string {
			names := strings.NewReplacer("sasl.mechanisms", "sasl_mechanism", "sasl.", "sasl_plain_",
				"ssl.ca.location", "ssl_cafile", "ssl.certificate.location", "ssl_certfile",
				"ssl.key.location", "ssl_keyfile", ".", "_")
			props := map[string]string{}
			for name, value := range at.Librdkafka() {
				props[names.Replace(name)] = value
			}
			return props
		},
	},
})

// kafkaJS runs on the system's Node.js. Its settings are the options of its calls, by their names.
var kafkaJS = Client{
	Word: "KafkaJS", Name: "kafkajs", Consumer: true, Producer: true, driverName: "KafkaJS",
	code:       []string{"kafkajs"},
	membership: member, hasHandler: true, readsCommitted: true,
	consumer: role{presets: presets{
		fetchWait("maxWaitTimeInMs", ""), heartbeat("heartbeatInterval", ""), crashSession("sessionTimeout", ""),
	}},
	dialect: dialect{
		private:    true,
		connection: driver.Endpoint.Librdkafka,
		fromKafka: synonyms{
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
	start: func(ctx context.Context, h *host.Host) (driver.Driver, error) {
		modules, err := h.NodeModules(ctx, h.KafkaJS())
		if err != nil {
			return nil, err
		}
		return startScript(ctx, h, "KafkaJS", "node/kafkajs.js", tools.Node.Command(), modules.Link)
	},
}
