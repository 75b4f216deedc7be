package view

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/model"
)

func TestOnlyTheModelsOfModelledClaimsAreNamed(t *testing.T) {
	claim := func(status model.Status, broker string, clients ...model.Software) *model.Claim {
		return &model.Claim{Status: status, Scenarios: []*model.Scenario{
			{Status: model.Passed, Broker: model.Software{Name: broker}, Clients: clients},
		}}
	}
	registry := claim(model.Modelled, model.ApacheKafka, model.Software{Name: model.RegistryModel})
	dekaf := claim(model.Modelled, model.DekafModel)
	assert.Equal(t, "the stand-in registry", Models(registry, claim(model.Failed, model.EmbeddedBroker)))
	assert.Equal(t, "the Dekaf model and the stand-in registry", Models(registry, dekaf, dekaf))
	assert.Equal(t, "an unknown broker", Models(claim(model.Modelled, "<b>")))
	assert.Contains(t, Meaning(model.Modelled, registry, dekaf), "used the Dekaf model or the stand-in registry. ")
}
