package report

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/model"
)

func TestAFailureWithNoBrokerNamesOnlyItsClients(t *testing.T) {
	text := describeFailure(&model.Scenario{
		Broker: model.Software{Name: model.NoBroker}, Clients: []model.Software{{Name: "java", Version: "4.4.0"}},
	})
	assert.Regexp(t, `ran on: +java 4.4.0`, text)
}
