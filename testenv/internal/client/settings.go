package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// dialect is how a family of clients names its settings.
type dialect struct {
	// connection gives the settings for an endpoint's address and credentials. It is nil for a client in this process.
	connection func(driver.Endpoint) map[string]string
	// private is true when those settings are for our driver, and the client itself does not know their names.
	private bool
	// prefix goes before the settings of a consumer that the client wraps, such as "kafka." in Spark.
	prefix string
	// fromCode, if set, turns a setting that is written as code, such as kgo.AutoCommitMarks(), into a name and a value.
	fromCode func(name, value string) (string, string)
	// fromKafka, if set, gives the client's own spelling of one of Kafka's settings, and leaves others alone.
	fromKafka func(name, value string) (string, string)
	// options is true of a client that takes functional options, and so has no setting with a dotted name.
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
	if d.fromKafka == nil || name == password {
		return name, value
	}
	return d.fromKafka(name, value)
}

// plain strips the code from around a setting, such as the name of a Go package.
func (d dialect) plain(name, value string) (string, string) {
	if d.fromCode == nil || name == password {
		return name, value
	}
	return d.fromCode(name, value)
}

// OwnName is the client's own name for a setting. Two spellings of one setting have the same OwnName.
func (c Client) OwnName(name string) string {
	own, _ := c.dialect.spell(name, "")
	return own
}

// VetName refuses one of Kafka's names that the client itself does not know, and that works only because we
// translate it.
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

// password is the setting with which a scenario replaces the endpoint's password.
const password = "sasl.password"

// native translates a scenario's rows for the client. It drops the handler's rows, and those that say "default".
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
	// Only the settings that change with the address or the file are wanted, so compare with another endpoint's.
	plain := d.connection(driver.Endpoint{Bootstrap: "elsewhere", TLS: true})
	for name, value := range d.connection(driver.Endpoint{Bootstrap: bootstrap, TLS: true, CAFile: file}) {
		if plain[name] != value {
			settings[d.prefix+name] = value
		}
	}
	return settings
}

// preset is a setting that we give a client, in the client's own spelling. Drivers add no settings but the address,
// the credentials and names, so the presets that a result lists are all that we have changed.
type preset struct {
	name, value string
	// kafka is Kafka's name for it, where the client has another.
	kafka string
	// fixed is true when the driver cannot work without it. A scenario's row overrides any other preset.
	fixed bool
	// only limits it to some uses of the client. It may be nil.
	only func(Use) bool
}

func (p preset) appliesTo(u Use) bool { return p.only == nil || p.only(u) }

type presets []preset

// role has a client's presets and checks as a consumer, a producer or a decoder.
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

// heartbeat makes a member learn of a rebalance soon. Under KIP-848 the broker sets it, and clients refuse the setting.
func heartbeat(name, unit string) preset {
	classic := func(u Use) bool { return !u.Kip848() }
	return preset{name: name, value: "300" + unit, kafka: "heartbeat.interval.ms", only: classic}
}

// CrashedSession is the shortest session that a broker allows by default, so that a group soon misses a crashed member.
const CrashedSession = 6 * time.Second

// crashSession gives that session to a member that is going to crash.
func crashSession(name, unit string) preset {
	crashes := func(u Use) bool { return u.Crashes > 0 && u.Joins() && !u.Kip848() }
	value := fmt.Sprint(CrashedSession.Milliseconds()) + unit
	return preset{name: name, value: value, kafka: "session.timeout.ms", only: crashes}
}

var separators = strings.NewReplacer(".", "", "_", "", "-", "")

// namedBy reports whether a scenario's row names the preset, in any case and with any separators. It is lenient
// because a row that says "default" never reaches the client, so a near miss would silently leave our value in place.
func (p preset) namedBy(row string, d dialect) bool {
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
		replaced := slices.ContainsFunc(rows, func(row string) bool { return p.namedBy(row, u.Client.dialect) })
		if p.appliesTo(u) && (p.fixed || !replaced) {
			given[p.name] = p.value
		}
	}
	return given
}

// vet refuses a row that would change a fixed preset, or leave it to the client.
func (all presets) vet(u Use) error {
	for _, row := range slices.Sorted(maps.Keys(u.Settings)) {
		for _, p := range all {
			if p.fixed && p.appliesTo(u) && p.namedBy(row, u.Client.dialect) && u.Settings[row] != p.value {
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

// reserves refuses settings that the driver must control, such as one that it sets to a callback of its own.
func reserves(settings ...string) func(Use) error {
	return func(u Use) error {
		for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
			if slices.ContainsFunc(settings, func(ours string) bool { return strings.EqualFold(name, ours) }) {
				return u.Client.setsItself(name)
			}
		}
		return nil
	}
}

// lacksOffsets refuses the kinds of Use.Offset for which a client has no call: STORED or TAIL.
func lacksOffsets(kinds ...string) func(Use) error {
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

// typoOf gives the known word that is at most two edits away from word, or nothing.
func typoOf(word string, known []string) string {
	for _, candidate := range known {
		if levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)) <= 2 {
			return candidate
		}
	}
	return ""
}
