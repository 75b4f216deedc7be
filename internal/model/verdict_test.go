package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVerdicts(t *testing.T) {
	var (
		onKafka  = &Scenario{Status: Passed, Broker: Software{Name: "apache-kafka", Version: "4.4.0"}}
		onModel  = &Scenario{Status: Passed, Broker: Software{Name: "dekaf-model", Version: "1"}}
		onTeams  = &Scenario{Status: Passed, Broker: Software{Name: "external", Version: "v3.9"}}
		onDekaf  = &Scenario{Status: Passed, Broker: Software{Name: "dekaf-live"}}
		wrong    = &Scenario{Status: Failed, Failure: &Failure{Assertion: true}}
		broken   = &Scenario{Status: Failed, Failure: &Failure{}}
		lacking  = &Scenario{Status: NotRun}
		filtered = &Scenario{Status: NotRun, Cause: NotSelected}
	)
	registry := []Software{{Name: "fastavro", Version: "1"}, {Name: RegistryModel, Version: "1"}}
	for name, c := range map[string]struct {
		tag       Status
		scenarios []*Scenario
		status    Status
		exit      int
	}{
		"real software":           {"", []*Scenario{onKafka, onKafka}, Verified, 0},
		"one on a model":          {"", []*Scenario{onKafka, onModel}, Modelled, 0},
		"an unknown broker":       {"", []*Scenario{onKafka, {Status: Passed, Broker: Software{Name: "kfake", Version: "1"}}}, Modelled, 0},
		"a model of a registry":   {"", []*Scenario{{Status: Passed, Broker: onKafka.Broker, Clients: registry}}, Modelled, 0},
		"no broker":               {"", []*Scenario{{Status: Passed}}, Modelled, 0},
		"other real brokers":      {"", []*Scenario{onTeams, onDekaf}, Verified, 0},
		"one could not run":       {"", []*Scenario{onModel, lacking}, NotRun, 3},
		"one filtered out":        {"", []*Scenario{onKafka, filtered}, NotRun, 0},
		"failure beats all":       {"", []*Scenario{lacking, wrong, onKafka}, Failed, 1},
		"exempt":                  {Exempt, nil, Exempt, 0},
		"still wrong":             {KnownWrong, []*Scenario{onKafka, wrong}, KnownWrong, 0},
		"no longer wrong":         {KnownWrong, []*Scenario{onKafka}, Failed, 1},
		"wrong, but set-up broke": {KnownWrong, []*Scenario{wrong, broken}, Failed, 1},
		"wrong part filtered out": {KnownWrong, []*Scenario{onKafka, filtered}, NotRun, 0},
	} {
		run := Result{Claims: []*Claim{{Tag: c.tag, Scenarios: c.scenarios}}}
		run.Judge()
		assert.Equal(t, c.status, run.Claims[0].Status, name)
		assert.Equal(t, c.exit, run.ExitCode(false), name)
		assert.Equal(t, c.exit%3, run.ExitCode(true), name)
	}
}
