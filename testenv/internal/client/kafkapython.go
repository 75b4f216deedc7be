package client

import (
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// kafkaPython is at the pin in drivers/python/kafka-python.txt. It spells Kafka's settings with underscores.
var kafkaPython = inPython("kafka_python", "kafka-python.txt", Client{
	Word: "kafka-python", Name: "kafka-python", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"from kafka import", "from kafka.", "import kafka"},
	membership: member, steps: true,
	vet: func(u Use) error {
		if strings.HasPrefix(u.Offset, "TAIL") {
			return host.Misused("kafka-python has no %s", u.Offset)
		}
		return nil
	},
	consumerPresets: presets{
		fetchWait("fetch_max_wait_ms", ""), backoff("retry_backoff_ms", ""),
		heartbeat("heartbeat_interval_ms", ""), crashSession("session_timeout_ms", ""),
	},
	dialect: dialect{
		own: func(name, value string) (string, string) { return strings.ReplaceAll(name, ".", "_"), value },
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
