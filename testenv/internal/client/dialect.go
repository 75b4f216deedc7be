package client

import (
	"maps"
	"slices"
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// Default, as the value of a setting, leaves it to the client.
const Default = "default"

// dialect is how a family of clients names its settings.
type dialect struct {
	connection func(driver.Endpoint) map[string]string
	// private is true when only our driver knows the names that connection gives, so no scenario may use them.
	private bool
	// prefix stands before the consumer's settings in a client that wraps one.
	prefix string
	// written turns a setting as code or a command line has it, such as kgo.AutoCommitMarks(), into a name and a value.
	// It may be nil.
	written func(name, value string) (string, string)
	// own gives the client's own spelling of one of Kafka's settings, and leaves others alone. It may be nil.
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

// spell is a setting as the client has it. The password is ours to pass on, in any dialect.
func (d dialect) spell(name, value string) (string, string) {
	name, value = d.plain(name, value)
	if d.own == nil || name == password {
		return name, value
	}
	return d.own(name, value)
}

// plain is a setting less what belongs to the code around it.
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
		return host.Misused("%s has no setting %s, but calls it %s", c.Word, name, own)
	}
	if c.dialect.options && strings.Contains(name, ".") {
		return host.Misused("%s has no setting %s, but an option in its place", c.Word, name)
	}
	return nil
}

// password is the setting that replaces the topic's.
const password = "sasl.password"

// native is the settings that the client gets: in its own spelling, less those that are left to it.
func (d dialect) native(settings map[string]string) (map[string]string, error) {
	native, from := map[string]string{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if settings[name] == Default || slices.Contains(handlerRows, name) {
			continue
		}
		theirs, value := d.spell(name, settings[name])
		if other, twice := from[theirs]; twice {
			return native, host.Misused("%s and %s are one setting: give only one", other, name)
		}
		native[theirs], from[theirs] = value, name
	}
	return native, nil
}

// name is the client's name for one of the consumer's settings.
func (d dialect) name(kafkas string) string {
	name, _ := d.spell(d.prefix+kafkas, "")
	return name
}

// setting is the value of one of the consumer's settings as the client has it, or empty when it is left to the client.
func (u Use) setting(name string) string {
	native, _ := u.Client.dialect.native(u.Settings)
	return native[u.Client.dialect.name(name)]
}

// has reports whether the scenario gives a setting this value, in either spelling.
func (u Use) has(name, value string) bool {
	_, theirs := u.Client.dialect.spell(name, value)
	return strings.EqualFold(u.setting(name), theirs)
}
