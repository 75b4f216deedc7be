package testenv

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/client"
)

// These match the names of settings in every client's spelling.
var (
	namingSetting  = regexp.MustCompile(`(?i)(group|transaction|transactional)[._]?id(prefix)?$`)
	addressSetting = regexp.MustCompile(`(?i)(bootstrap[._](servers|controllers)|metadata\.broker\.list)$`)
	// anyHost finds a host in a value. A placeholder for the run's own address has none.
	anyHost = regexp.MustCompile(`[\w:]`)
)

// privateSettings are those whose values the steps replace with a name of the run's own.
var privateSettings = []string{"group.id", "kafka.group.id"}

// setting gives the name of the first setting that is not left to the client and passes the test, or is empty.
func (n Needs) setting(test func(name, value string) bool) string {
	for _, setting := range n.Settings {
		if name, value, _ := strings.Cut(setting, "="); value != client.Default && test(name, value) {
			return name
		}
	}
	return ""
}

// bringsNames reports whether the scenario may use a topic, group or transactional id that the run did not name.
// Any code may. A setting cannot name a topic, since the drivers refuse those that would.
func (n Needs) bringsNames() bool {
	return len(n.Examples) > 0 || n.setting(func(name, value string) bool {
		return namingSetting.MatchString(name) && (value == "" || !slices.Contains(privateSettings, name))
	}) != ""
}

// foreignAddress is the name of a setting that gives a client another broker than the run's, or is empty.
func (n Needs) foreignAddress() string {
	return n.setting(func(name, value string) bool {
		return addressSetting.MatchString(name) && anyHost.MatchString(value)
	})
}
