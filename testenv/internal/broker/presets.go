package broker

import "verifydocs/internal/model"

// Presets are the settings that we gave the broker. Only an Apache Kafka that the run started has any.
func (b *Broker) Presets() model.Presets {
	p := model.Presets{Software: b.Name, Role: model.AsBroker}
	if b.Name == ApacheKafka {
		p.Settings = settings()
	}
	return p
}
