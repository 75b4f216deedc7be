package client

import (
	"fmt"

	"verifydocs/testenv/internal/driver"
)

// Librdkafka runs through confluent-kafka for Python, at the pin in drivers/python/requirements.txt.
var Librdkafka = inPython("librdkafka", "", Client{
	Word: "librdkafka", Name: "librdkafka", Consumer: true, Assigns: true, Producer: true,
	membership: member, callback: true, steps: true, stores: true, readsCommitted: true, dialect: librdkafkaDialect,
	vet: func(u Use) error {
		if u.Settings["enable.partition.eof"] == "true" {
			delete(u.Settings, "enable.partition.eof")
		}
		return reserved(u, "enable.partition.eof", "error_cb", "logger")
	},
	vetProducer: func(u Use) error { return reserved(u, "delivery.report.only.error", "error_cb", "logger") },
})

var librdkafkaDialect = dialect{
	connection: driver.Endpoint.Librdkafka,
	speed: map[string]string{
		"fetch.wait.max.ms":      fmt.Sprint(driver.FetchWait.Milliseconds()),
		"fetch.error.backoff.ms": "20",
		"heartbeat.interval.ms":  "100",
	},
}
