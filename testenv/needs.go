package testenv

import (
	"slices"

	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/example"
)

type (
	// Client is a client library that scenarios can run.
	Client = client.Client
	// Example is a program from a page or a feature.
	Example = example.Example
	// Pace is how to schedule a scenario.
	Pace = client.Pace
)

// Clients lists every client.
func Clients() []Client { return client.All() }

// ClientName is a name by which a step or a page knows a client.
type ClientName = client.Name

// ClientNames lists every such name once.
func ClientNames() []ClientName { return client.Names() }

// ClientNamed finds a client by the word that steps use.
func ClientNamed(word string) (Client, bool) { return client.Named(word) }

// Language reports whether examples in this language, as a code fence names it, can run.
func Language(name string) bool { return example.Language(name) }

// Needs is what a scenario will use.
type Needs struct {
	Kafka, Dekaf bool
	// RealKafka keeps it off the embedded broker.
	RealKafka bool
	// Live says that it only reads a topic with data, so a live endpoint can stand in for the model.
	Live     bool
	Clients  []Client
	Examples []Example
	// Limits are the releases that its claim is about, and Settings what its steps set, each as name=value.
	Limits   []versions.Limit
	Settings []string
}

// allClients includes those that its examples call.
func (n Needs) allClients() []Client {
	all := slices.Clone(n.Clients)
	for _, x := range n.Examples {
		all = append(all, x.Clients()...)
	}
	return all
}

// releases are its clients as they can run on its kinds of topic.
func (n Needs) releases() (all []Client) {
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

// ClientNames are the names that results will give its clients.
func (n Needs) ClientNames() (names []string) {
	for _, c := range n.allClients() {
		names = append(names, c.Name)
	}
	for _, x := range n.Examples {
		names = append(names, x.PipClients()...)
	}
	return names
}

// Uses reports whether it runs the client that a user names, by its word in steps or its name in results.
func (n Needs) Uses(name string) bool {
	return slices.ContainsFunc(n.allClients(), func(c Client) bool { return c.Is(name) })
}

// JVM names a client JVM that it needs, or is empty.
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

// Serial is true when no two such scenarios can run at once.
func (n Needs) Serial() bool { return slices.ContainsFunc(n.Clients, Client.Serial) }

// Pace is that of its slowest part.
func (n Needs) Pace() Pace {
	pace := client.Quick
	for _, x := range n.Examples {
		if x.Pace().Cost > pace.Cost {
			pace = x.Pace()
		}
	}
	for _, c := range n.Clients {
		if c.Pace().Cost > pace.Cost {
			pace = c.Pace()
		}
	}
	return pace
}
