package testenv

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/example"
)

type (
	// Client is a client library that scenarios can run.
	Client = client.Client
	// Pace is how to schedule a scenario.
	Pace = client.Pace
)

// Clients lists every client.
func Clients() []Client { return client.All() }

// ClientNames lists, each once, the names by which a step or a page knows a client.
func ClientNames() model.Clients { return client.Names() }

// ClientNamed finds a client by the word that steps use.
func ClientNamed(word string) (Client, bool) { return client.Named(word) }

// Needs is what a scenario will use.
type Needs struct {
	Kafka, Dekaf bool
	// RealKafka keeps it off the embedded broker.
	RealKafka bool
	// Cluster says that it has topics with replicas. Broker, unless nil, has the settings of a new broker for it alone.
	Cluster bool
	Broker  map[string]string
	// Live says that it only reads a topic with data, so a live endpoint can stand in for the model.
	Live bool
	// Diagnoses says that it runs diagnose, which takes seconds and no processor time.
	Diagnoses bool
	Clients   []Client
	Examples  []Example
	// Limits are the releases that its claim is about, and Settings what its steps set, each as name=value.
	Limits   []versions.Limit
	Settings []string
}

// allClients lists the clients of the scenario's steps, and those that its examples call.
func (n Needs) allClients() []Client {
	all := slices.Clone(n.Clients)
	for _, x := range n.Examples {
		all = append(all, x.Clients()...)
	}
	return all
}

// drivenClients lists the clients whose drivers the steps need. On a Dekaf topic, another release may stand in for the
// one that a step names.
func (n Needs) drivenClients() (all []Client) {
	for _, c := range n.Clients {
		if onDekaf, differs := c.OnDekaf(); differs && n.Dekaf {
			all = append(all, onDekaf)
			if !n.Kafka {
				continue
			}
		}
		all = append(all, c)
	}
	return all
}

// ClientNames lists the scenario's clients as results name them.
func (n Needs) ClientNames() (names []string) {
	for _, c := range n.allClients() {
		names = append(names, c.Name)
	}
	for _, x := range n.Examples {
		names = append(names, x.PipClients()...)
	}
	return names
}

// Uses reports whether the scenario runs a client. The name may be its word in steps or its name in results.
func (n Needs) Uses(name string) bool {
	return slices.ContainsFunc(n.allClients(), func(c Client) bool { return c.Is(name) })
}

// JVM names a JVM that one of the scenario's clients or examples needs, or is empty.
func (n Needs) JVM() string {
	for _, c := range n.Clients {
		if c.JVM != "" {
			return c.JVM
		}
	}
	if n.Pace() == example.Heavy {
		return example.Heavy.Queue
	}
	return ""
}

// Pace is the pace of the scenario's slowest client or example.
func (n Needs) Pace() Pace {
	paces := []Pace{client.Quick}
	if n.Diagnoses {
		paces[0] = watching
	}
	if n.hasOwnBrokers() {
		paces = append(paces, ownBrokers)
	}
	for _, x := range n.Examples {
		paces = append(paces, x.Pace())
	}
	for _, c := range n.Clients {
		paces = append(paces, c.Pace())
	}
	return slices.MaxFunc(paces, func(a, b Pace) int { return cmp.Compare(a.Cost, b.Cost) })
}

// Runs reports whether a scenario runs the broker or client that a limit names.
func (n Needs) Runs(name string) bool {
	named := func(client string) bool { return strings.EqualFold(client, name) }
	return name == kafkaName && n.Kafka || slices.ContainsFunc(n.ClientNames(), named) ||
		name == client.Librdkafka.Name && n.Uses(client.Kcat.Name)
}

// These match settings in every client's spelling.
var (
	namingSetting        = regexp.MustCompile(`(?i)(group|transaction|transactional)[._]?id(prefix)?$`)
	addressSetting       = regexp.MustCompile(`(?i)(bootstrap[._](servers|controllers)|metadata\.broker\.list)$`)
	setsConsumerProtocol = regexp.MustCompile(`(?i)group[._]protocol\w*\W{1,8}consumer\b|\bServerSideBalancer\(`)
	// anyHost finds a host in a value. A placeholder for the run's own address has none.
	anyHost = regexp.MustCompile(`[\w:]`)
)

// privateSettings are those whose values the steps replace with a name of the run's own.
var privateSettings = []string{"group.id", "kafka.group.id"}

// setting returns the name of the first setting that passes the test, or "". It skips those that ask for the client's
// default.
func (n Needs) setting(test func(name, value string) bool) string {
	for _, setting := range n.Settings {
		if name, value, _ := strings.Cut(setting, "="); value != model.Default && test(name, value) {
			return name
		}
	}
	return ""
}

// mayUseSharedNames reports whether the scenario may use a topic, group or transactional id that is not private to the
// run. Any example or own client may, since those are a repository's code. Settings can name only the last two, since
// our drivers refuse one that names a topic.
func (n Needs) mayUseSharedNames() bool {
	return n.RunsOwnCode() || n.setting(func(name, value string) bool {
		return namingSetting.MatchString(name) && (value == "" || !slices.Contains(privateSettings, name))
	}) != ""
}

// foreignAddress is the name of a setting that gives a client another broker than the run's, or is empty.
func (n Needs) foreignAddress() string {
	return n.setting(func(name, value string) bool {
		return addressSetting.MatchString(name) && anyHost.MatchString(value)
	})
}

// consumerProtocol reports whether a step or an example asks for the group protocol of KIP-848.
func (n Needs) consumerProtocol() bool {
	return slices.ContainsFunc(n.Settings, setsConsumerProtocol.MatchString) ||
		slices.ContainsFunc(n.Examples, func(x Example) bool { return setsConsumerProtocol.MatchString(x.Code) })
}
