package client

import "verifydocs/testenv/internal/driver"

// Librdkafka runs through confluent-kafka for Python, at the pin in drivers/python/requirements.txt.
var Librdkafka = inPython("librdkafka", "", Client{
	Word: "librdkafka", Name: "librdkafka", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"confluent_kafka", "rdkafka"},
	membership: member, callback: true, steps: true, stores: true, readsCommitted: true, dialect: librdkafkaDialect,
	consumerPresets: librdkafkaPresets(),
	vet:             func(u Use) error { return reserved(u, "error_cb", "logger") },
	vetProducer:     func(u Use) error { return reserved(u, "delivery.report.only.error", "error_cb", "logger") },
})

var librdkafkaDialect = dialect{connection: driver.Endpoint.Librdkafka}

func librdkafkaPresets(more ...preset) presets {
	return append(presets{
		fetchWait("fetch.wait.max.ms", ""), heartbeat("heartbeat.interval.ms", ""), crashSession("session.timeout.ms", ""),
		{name: "fetch.error.backoff.ms", value: "20"},
		// The end of a partition is how librdkafka tells a position that no record has led to.
		{name: "enable.partition.eof", value: "true", fixed: true},
	}, more...)
}
