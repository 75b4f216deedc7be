package site

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/versions"
)

// A Client is a client's name in results, and its title: the one word by which readers know it.
type Client struct{ Name, Title string }

// A Roster lists clients in the order that the site shows them. Any other follows, as results name it.
type Roster []Client

var brokerTitles = map[string]string{model.ApacheKafka: "Apache Kafka", model.DekafLive: "Dekaf"}

// title is the name of a client or a broker for readers.
func (r Roster) title(name string) string {
	if at := slices.IndexFunc(r, func(known Client) bool { return known.Name == name }); at >= 0 {
		return r[at].Title
	}
	return cmp.Or(brokerTitles[name], capital(strings.TrimPrefix(view.ModelTitles[name], "the ")), name)
}

// titled gives software with its title in the place of its name.
func (r Roster) titled(software model.Software) model.Software {
	software.Name = r.title(software.Name)
	return software
}

// sorted gives clients by title, in the roster's order and then by version, each once.
func (r Roster) sorted(clients []model.Software) []model.Software {
	rank := func(client model.Software) int {
		if at := slices.IndexFunc(r, func(known Client) bool { return known.Title == client.Name }); at >= 0 {
			return at
		}
		return len(r)
	}
	return slices.Compact(slices.SortedFunc(slices.Values(lists.Map(clients, r.titled)), func(a, b model.Software) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.Name, b.Name),
			versions.Compare(a.String(), b.String()), strings.Compare(a.String(), b.String()))
	}))
}

// software lists, by title, the brokers and the clients that some scenarios ran on.
func (r Roster) software(scenarios []*model.Scenario) (brokers, clients []model.Software) {
	brokers, clients = view.Software(scenarios)
	return lists.Map(brokers, r.titled), r.sorted(clients)
}
