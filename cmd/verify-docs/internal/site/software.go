package site

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
	"verifydocs/internal/versions"
)

// A Client is a client's name in results, and its title: the one word by which readers know it.
type Client struct{ Name, Title string }

// A Roster lists clients in the order that the site shows them. Any other follows, as results name it.
type Roster []Client

// entitle gives a copy of the claim whose scenarios have their clients, and what we set on them, by title.
func (r Roster) entitle(c *model.Claim) *model.Claim {
	c = new(*c)
	c.Scenarios = slices.Clone(c.Scenarios)
	for i, s := range c.Scenarios {
		c.Scenarios[i] = new(*s)
		titled := slices.Clone(s.Clients)
		for j, client := range titled {
			titled[j] = r.title(client)
		}
		c.Scenarios[i].Clients = slices.SortedFunc(slices.Values(titled), r.compare)
		c.Scenarios[i].Presets = slices.Clone(s.Presets)
		for j, p := range s.Presets {
			c.Scenarios[i].Presets[j].Software = brokerTitle(r.title(p.Software))
		}
	}
	return c
}

// title puts a client's title in the place of its name. A version may follow the name.
func (r Roster) title(client string) string {
	if at := slices.IndexFunc(r, func(known Client) bool { return known.Name == view.Name(client) }); at >= 0 {
		return r[at].Title + strings.TrimPrefix(client, r[at].Name)
	}
	return client
}

// compare orders clients, each a title and then a version.
func (r Roster) compare(a, b string) int {
	rank := func(client string) int {
		if at := slices.IndexFunc(r, func(known Client) bool { return known.Title == view.Name(client) }); at >= 0 {
			return at
		}
		return len(r)
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(view.Name(a), view.Name(b)), versions.Compare(a, b), strings.Compare(a, b))
}

// software lists the brokers and the clients that some scenarios ran on.
func (r Roster) software(scenarios []*model.Scenario) (brokers, clients []string) {
	brokers, clients = view.Software(&model.Claim{Scenarios: scenarios})
	for i, broker := range brokers {
		brokers[i] = brokerTitle(broker)
	}
	slices.SortFunc(clients, r.compare)
	return brokers, clients
}

const dekafModel = "dekaf-model"

var brokerTitles = map[string]string{"apache-kafka": "Apache Kafka", dekafModel: "Dekaf model", "dekaf-live": "Dekaf"}

// brokerTitle names a broker and its version for readers.
func brokerTitle(broker string) string {
	name := view.Name(broker)
	return cmp.Or(brokerTitles[name], name) + strings.TrimPrefix(broker, name)
}

// brokerLabel names a broker on a picture, and never lets a stand-in pass for the real thing.
func brokerLabel(broker string) string {
	switch name := view.Name(broker); name {
	case dekafModel, "dekaf-live":
		return brokerTitles[name]
	case "embedded":
		return "Embedded broker"
	}
	return "Kafka"
}
