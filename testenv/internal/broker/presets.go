package broker

import "verifydocs/internal/results"

// Presets are the settings that we gave the broker. Only an Apache Kafka that the run started has any.
func (b *Broker) Presets() results.Presets {
	p := results.Presets{Software: b.Name, Role: results.AsBroker}
	if b.Name == ApacheKafka {
		p.Settings = settings()
	}
	return p
}
