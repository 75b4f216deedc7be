package broker

// settings are those of every Apache Kafka that we start, so that a container and a local broker behave alike.
func settings() map[string]string {
	all := map[string]string{
		"auto.create.topics.enable":        "false",
		"group.initial.rebalance.delay.ms": "0",
		// librdkafka also takes this interval as the deadline of each heartbeat, so a shorter one fails on a busy machine.
		"group.consumer.heartbeat.interval.ms":     "1000",
		"group.consumer.min.heartbeat.interval.ms": "100",
		"offsets.topic.num.partitions":             "1",
		"offsets.topic.replication.factor":         "1",
		"transaction.state.log.num.partitions":     "1",
		"transaction.state.log.replication.factor": "1",
		"transaction.state.log.min.isr":            "1",
		"log.cleaner.dedupe.buffer.size":           "2097152",
		"log.index.size.max.bytes":                 "65536",
		"log.segment.delete.delay.ms":              "0",
		"broker.heartbeat.interval.ms":             "200",
		"controller.quorum.election.timeout.ms":    "100",
		"controller.quorum.append.linger.ms":       "0",
		"num.network.threads":                      "2",
		"num.io.threads":                           "3",
	}
	for chore, value := range choreSettings {
		all[string(chore)] = value
	}
	return all
}
