package steps

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// vetNames holds a page that names both a client and a setting to the client's own name for it. A step may use
// Kafka's name for any client, but a reader who copies that name from the page has no driver to translate it.
func (p *plan) vetNames(c *call) error {
	client := c.client()
	if len(c.actors) > 0 && c.actor().consumer != nil {
		client = c.actor().consumer.spec.Client
	}
	if !slices.ContainsFunc(p.scenario.Ties, namesClient(client)) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.options())) {
		if err := client.VetName(name); err != nil && slices.ContainsFunc(p.scenario.Ties, namesSetting(name)) {
			return fmt.Errorf("%w: correct the page or, if it speaks of Kafka's setting, quote it without the client", err)
		}
	}
	return nil
}

func namesClient(client testenv.Client) func(model.Tie) bool {
	return func(t model.Tie) bool {
		return slices.ContainsFunc(client.Words(), func(word string) bool { return strings.Contains(t.Text, word) })
	}
}

func namesSetting(name string) func(model.Tie) bool {
	return func(t model.Tie) bool {
		setting, _, _ := model.CutSetting(t.Text)
		return cmp.Or(setting, t.Text) == name
	}
}
