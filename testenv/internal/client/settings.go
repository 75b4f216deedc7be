package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// dialect is how a family of clients names its settings.
type dialect struct {
	connection func(driver.Endpoint) map[string]string
	// private is true when only our driver knows the names that connection gives, so no scenario may use them.
	private bool
	// prefix stands before the consumer's settings in a client that wraps one.
	prefix string
	// written, if set, turns a setting as code has it, such as kgo.AutoCommitMarks(), into a name and a value.
	written func(name, value string) (string, string)
	// own, if set, gives the client's own spelling of one of Kafka's settings, and leaves others alone.
	own func(name, value string) (string, string)
	// options is true of a client that has functions in place of settings, so that no dotted name is its own.
	options bool
}

// synonyms are the settings of Kafka for which a client has other words.
type synonyms map[string]struct {
	name   string
	values map[string]string
	unit   string
}

func (s synonyms) translate(name, value string) (string, string) {
	synonym, has := s[name]
	if !has {
		return name, value
	}
	if theirs, has := synonym.values[value]; has {
		value = theirs
	}
	return synonym.name, value + synonym.unit
}

// spell gives a setting in the client's own words. The password keeps its name, since we pass it on ourselves.
func (d dialect) spell(name, value string) (string, string) {
	name, value = d.plain(name, value)
	if d.own == nil || name == password {
		return name, value
	}
	return d.own(name, value)
}

// plain is a setting without the code around it, such as the name of a package.
func (d dialect) plain(name, value string) (string, string) {
	if d.written == nil || name == password {
		return name, value
	}
	return d.written(name, value)
}

// OwnName is the client's own name for a setting, so that two spellings of one can be told to be the same.
func (c Client) OwnName(name string) string {
	own, _ := c.dialect.spell(name, "")
	return own
}

// VetName refuses a name of Kafka's that only our driver makes the client understand.
func (c Client) VetName(name string) error {
	name, _ = c.dialect.plain(name, "")
	if own := c.OwnName(name); own != name {
		return blame.Misused("%s has no setting %s, but calls it %s", c.Word, name, own)
	}
	if c.dialect.options && strings.Contains(name, ".") {
		return blame.Misused("%s has no setting %s, but an option in its place", c.Word, name)
	}
	return nil
}

// password is the setting that replaces the topic's.
const password = "sasl.password"

// native is the settings that the client gets: in its own spelling, less those that are left to it.
func (d dialect) native(settings map[string]string) (map[string]string, error) {
	native, from := map[string]string{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if settings[name] == model.Default || slices.Contains(handlerRows, name) {
			continue
		}
		theirs, value := d.spell(name, settings[name])
		if other, twice := from[theirs]; twice {
			return native, blame.Misused("%s and %s are one setting: give only one", other, name)
		}
		native[theirs], from[theirs] = value, name
	}
	return native, nil
}

// OverTLS gives the settings with which the client connects to an address, and trusts the certificates in a PEM file.
// It gives none for a client that takes these in another way than as settings.
func (c Client) OverTLS(bootstrap, file string) map[string]string {
	settings, d := map[string]string{}, c.dialect
	if d.connection == nil || d.private {
		return settings
	}
	plain := d.connection(driver.Endpoint{Bootstrap: "elsewhere", TLS: true})
	for name, value := range d.connection(driver.Endpoint{Bootstrap: bootstrap, TLS: true, CAFile: file}) {
		if plain[name] != value {
			settings[d.prefix+name] = value
		}
	}
	return settings
}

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

type presets []preset

// role is what a client takes as a consumer, a producer or a decoder.
type role struct {
	presets presets
	checks  checks
}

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

// means reports whether a row of a scenario is about the preset, in any case and with any separators. No client sees
// a row whose value is "default", so none would object if a near miss left our value in place of its default.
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
				return u.Client.setsItself(row)
			}
		}
	}
	return nil
}

// checks refuse what a client or its driver cannot do. They get settings in the client's own words. The first
// refusal counts, so their order decides whether a scenario with two faults is an error or is not run.
type checks []func(Use) error

func (all checks) run(u Use) error {
	u.Settings, _ = u.Client.dialect.native(u.Settings)
	for _, check := range all {
		if err := check(u); err != nil {
			return err
		}
	}
	return nil
}

// reserves refuses the settings that a driver gives an object of its own, or needs at their defaults.
func reserves(settings ...string) func(Use) error {
	return func(u Use) error {
		for name := range u.Settings {
			if slices.ContainsFunc(settings, func(ours string) bool { return strings.EqualFold(name, ours) }) {
				return u.Client.setsItself(name)
			}
		}
		return nil
	}
}

// lacks refuses the kinds of Offset for which a client has no call: STORED or TAIL.
func lacks(kinds ...string) func(Use) error {
	return func(u Use) error {
		if kind, _, _ := strings.Cut(u.Offset, "("); slices.Contains(kinds, kind) {
			return blame.Misused("%s has no %s", cmp.Or(u.Client.family, u.Client.Word), u.Offset)
		}
		return nil
	}
}

func (c Client) setsItself(setting string) error {
	return blame.Cannot("our %s driver sets %s itself, so a scenario cannot", c.Word, setting)
}

// given is the settings that are not left to the client.
func given(settings map[string]string) map[string]string {
	settings = maps.Clone(settings)
	maps.DeleteFunc(settings, func(_, value string) bool { return value == model.Default })
	return settings
}

// typoOf gives the known word that is at most two edits away from word, or nothing.
func typoOf(word string, known []string) string {
	for _, candidate := range known {
		if levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)) <= 2 {
			return candidate
		}
	}
	return ""
}
