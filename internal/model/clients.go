package model

import (
	"slices"
	"strings"
)

// Client is one name by which steps and pages know a client.
type Client struct {
	Name string
	// Runs lists the clients that a step with this name runs. "Structured Streaming" runs on two releases of Spark.
	Runs []string
	// Family is a more general name for the client: the family of "Spark 3.5" is "Spark".
	Family string
	// Code lists strings, such as import paths, that show that a program uses the client.
	Code []string
}

// Clients are all the names of clients.
type Clients []Client

// Names lists the names alone.
func (all Clients) Names() []string {
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.Name
	}
	return names
}

// Named finds a client by its name, in any case and perhaps in the plural.
func (all Clients) Named(name string) (Client, bool) {
	for _, name := range []string{name, strings.TrimSuffix(name, "s")} {
		if i := slices.IndexFunc(all, func(c Client) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
			return all[i], true
		}
	}
	return Client{}, false
}

// Covers reports whether a sentence about the client is about another name too.
func (c Client) Covers(other Client) bool {
	return strings.EqualFold(c.Name, other.Name) || strings.EqualFold(c.Name, other.Family) ||
		slices.ContainsFunc(c.Runs, func(run string) bool { return slices.Contains(other.Runs, run) })
}
