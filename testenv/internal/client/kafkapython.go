package client

import (
	"fmt"
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// kafkaPython is at the pin in drivers/python/kafka-python.txt. It spells Kafka's settings with underscores.
var kafkaPython = inPython("kafka_python", "kafka-python.txt", Client{
	Word: "kafka-python", Name: "kafka-python", Consumer: true, Assigns: true, Producer: true,
	membership: member, steps: true,
	vet: func(u Use) error {
		if strings.HasPrefix(u.Offset, "TAIL") {
			return host.Misused("kafka-python has no %s", u.Offset)
		}
		return nil
	},
	dialect: dialect{
		own: func(name, value string) (string, string) { return strings.ReplaceAll(name, ".", "_"), value },
		speed: map[string]string{
			"fetch_max_wait_ms":     fmt.Sprint(driver.FetchWait.Milliseconds()),
			"retry_backoff_ms":      "20",
			"heartbeat_interval_ms": "100",
		},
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
