package client

import (
	"slices"
	"strings"

	"verifydocs/testenv/internal/host"
)

// dStream is Spark's kafka-0-10 connector. A JVM runs one at a time.
var dStream = onJVM(Spark4App, Client{
	Word: "DStream", Name: "spark-dstream", Consumer: true, Batches: true,
	aliases: []string{"DStreams", "Spark DStreams"}, family: "Spark",
	code:       []string{"createDirectStream", "org.apache.spark.streaming"},
	membership: silentMember, dialect: javaDialect(""), vet: vetDStream,
	consumerPresets: javaPresets("",
		preset{name: "batchDuration", value: "100ms", fixed: true},
		// After ten batch intervals, a stop would otherwise close the consumer under the batches that are still queued.
		preset{name: "spark.streaming.gracefulStopTimeout", value: "60s", fixed: true}),
	processPresets: sparkProcess,
	pace:           Pace{Queue: "DStream", Workers: 1, StartCost: 80, Cost: 8, Patience: 1},
})

// dStreamSettings are those of Spark's own that the driver can change in a JVM that is running.
var dStreamSettings = []string{
	"spark.streaming.kafka.allowNonConsecutiveOffsets",
	"spark.streaming.kafka.consumer.poll.ms",
	"spark.streaming.kafka.maxRatePerPartition",
}

func vetDStream(u Use) error {
	for name := range u.Settings {
		if !strings.HasPrefix(name, "spark.") || slices.Contains(dStreamSettings, name) {
			continue
		}
		if meant := slip(name, dStreamSettings); meant != "" {
			return host.Misused("unknown setting %s: did you mean %s?", name, meant)
		}
		return host.Cannot("our DStream driver cannot set %s: it has %s", name, strings.Join(dStreamSettings, ", "))
	}
	return reserved(u, "key.deserializer", "value.deserializer")
}
