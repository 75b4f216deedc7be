package report

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/results"
)

func TestAFailureWithNoBrokerNamesOnlyItsClients(t *testing.T) {
	text := describeFailure(results.Scenario{Broker: results.NoBroker, Clients: []string{"java 4.4.0"}})
	assert.Regexp(t, `ran on: +java 4.4.0`, text)
}
