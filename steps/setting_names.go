package steps

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/results"
	"verifydocs/testenv"
)

// vetNames holds a page that names both a client and a setting to the client's own name for it. A step may use
// Kafka's name for any client, but a reader who copies that name from the page has no driver to translate it.
func (p *plan) vetNames(c *call) error {
	client := c.client()
	if len(c.actors) > 0 && c.actor().consumer != nil {
		client = c.actor().consumer.spec.Client
	}
	if !slices.ContainsFunc(p.scenario.Marks, namesClient(client)) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.options())) {
		if err := client.VetName(name); err != nil && slices.ContainsFunc(p.scenario.Marks, namesSetting(name)) {
			return fmt.Errorf("%w: correct the page or, if it speaks of Kafka's setting, leave that name unmarked", err)
		}
	}
	return nil
}

func namesClient(client testenv.Client) func(results.Mark) bool {
	return func(m results.Mark) bool { return slices.Contains(strings.Fields(m.Value), client.Word) }
}

// namesSetting is true of a mark whose own words, and not only its meaning, give the name.
func namesSetting(name string) func(results.Mark) bool {
	return func(m results.Mark) bool {
		given, _, _ := strings.Cut(m.Value, "=")
		return strings.TrimSpace(given) == name && strings.Contains(m.Text, name)
	}
}
