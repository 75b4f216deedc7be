package client

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// preset is a setting that we give a client, in the client's own words. A driver gets its presets from the
// descriptor, and so do the results. It adds none of its own, beyond the address, credentials and names.
type preset struct {
	name, value string
	// kafka is Kafka's name for it, where the client has another.
	kafka string
	// fixed is true when the driver cannot work without it. Any other gives way to a row of the scenario's.
	fixed bool
	// only says which uses get it. All do when it is nil.
	only func(Use) bool
}

// presets are those of one role of a client: its consumer, producer or decoder.
type presets []preset

// fetchWait shortens the time for which a broker holds a fetch.
func fetchWait(name, unit string) preset {
	return preset{name: name, value: fmt.Sprint(driver.FetchWait.Milliseconds(), unit), kafka: "fetch.max.wait.ms"}
}

// backoff shortens the pause before a request is tried again.
func backoff(name, unit string) preset {
	return preset{name: name, value: "20" + unit, kafka: "retry.backoff.ms"}
}

// heartbeat lets a member soon learn of a rebalance. Under KIP-848 the broker sets it, and clients refuse their own.
func heartbeat(name, unit string) preset {
	classic := func(u Use) bool { return !u.Kip848() }
	return preset{name: name, value: "100" + unit, kafka: "heartbeat.interval.ms", only: classic}
}

// crashSession is the shortest session that a broker allows by default, so that a group soon misses a crashed member.
func crashSession(name, unit string) preset {
	crashes := func(u Use) bool { return u.Crashes > 0 && u.Joins() && !u.Kip848() }
	return preset{name: name, value: "6000" + unit, kafka: "session.timeout.ms", only: crashes}
}

var separators = strings.NewReplacer(".", "", "_", "", "-", "")

// means reports whether a row of a scenario is about the preset. It is generous, since no client sees a row whose
// value is Default: a name that was missed here would leave our value in place of the default, in silence.
func (p preset) means(row string, d dialect) bool {
	own, _ := d.spell(row, "")
	bare := func(name string) string {
		return strings.ToLower(separators.Replace(strings.TrimPrefix(name, d.prefix)))
	}
	return bare(own) == bare(p.name) || p.kafka != "" && bare(row) == bare(p.kafka)
}

// of gives the presets that the use gets: those that apply to it, less those that its own rows replace or unset.
func (all presets) of(u Use) map[string]string {
	given, rows := map[string]string{}, slices.Collect(maps.Keys(u.Settings))
	for _, p := range all {
		replaced := slices.ContainsFunc(rows, func(row string) bool { return p.means(row, u.Client.dialect) })
		if (p.only == nil || p.only(u)) && (p.fixed || !replaced) {
			given[p.name] = p.value
		}
	}
	return given
}

// vet refuses a row that would change a fixed preset, or leave it to the client.
func (all presets) vet(u Use) error {
	for _, row := range slices.Sorted(maps.Keys(u.Settings)) {
		for _, p := range all {
			if p.fixed && (p.only == nil || p.only(u)) && p.means(row, u.Client.dialect) && u.Settings[row] != p.value {
				return host.Cannot("our %s driver sets %s itself, so a scenario cannot", u.Client.Word, row)
			}
		}
	}
	return nil
}

// pairs gives each as NAME=VALUE.
func (all presets) pairs() (pairs []string) {
	for _, p := range all {
		pairs = append(pairs, p.name+"="+p.value)
	}
	return pairs
}

// ours is what a request carries of our settings for a consumer.
func (u Use) ours() map[string]string {
	if u.onDekaf {
		return slices.Concat(u.Client.consumerPresets, u.Client.dekafPresets).of(u)
	}
	return u.Client.consumerPresets.of(u)
}

// Presets are all the settings that we give the consumer or the producer, beyond its address and credentials.
func (u Use) Presets() model.Presets {
	if u.consumes {
		return u.listed(model.AsConsumer, u.ours())
	}
	return u.listed(model.AsProducer, u.Client.producerPresets.of(u))
}

// DecoderPresets are all the settings that we give the decoder, when the scenario gives it these.
func (c Client) DecoderPresets(settings map[string]string) model.Presets {
	u := Use{Client: c, Settings: settings}
	return u.listed(model.AsDecoder, c.decoderPresets.of(u))
}

func (u Use) listed(role string, given map[string]string) model.Presets {
	maps.Copy(given, u.Client.processPresets.of(u))
	return model.Presets{Software: u.Client.Name, Role: role, Settings: given}
}
