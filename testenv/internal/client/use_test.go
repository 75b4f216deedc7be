package client

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/testenv/internal/host"
)

func TestARowOfTheHandlerIsTakenWhole(t *testing.T) {
	for text, want := range map[string]int{"5": 5, "1 record": 1, "5 records": 5, Default: -1} {
		h, err := Use{Client: franzGo, Settings: map[string]string{stallsAfter: text}}.Handler()
		require.NoError(t, err)
		assert.Equal(t, want, h.StallsAfter)
	}
	for _, row := range [][2]string{
		{stallsAfter, "default5"}, {stallsAfter, "5s"}, {stallsAfter, "defaults"},
		{handlerRuns, "defaultin its own thread"}, {afterEach, "defaultcommit"},
	} {
		_, err := Use{Client: franzGo, Settings: map[string]string{row[0]: row[1]}}.Handler()
		assert.IsType(t, &host.Misuse{}, err, row)
	}
}

func TestAValueThatOurFranzGoDriverLacksIsNoMisuse(t *testing.T) {
	vet := func(value string) error {
		return Use{Client: franzGo, Settings: map[string]string{"MaxVersions": value}}.Vet()
	}
	assert.IsType(t, &host.Unavailable{}, vet("kversion.V4_2_0()"))
	assert.IsType(t, &host.Misuse{}, vet("kversion.Stabel()"))
}

func TestEachClientThatTakesTLSFromSettingsGetsTheAddressAndTheCA(t *testing.T) {
	for _, c := range consumers() {
		var values []string
		for _, value := range c.OverTLS("address", "ca.pem") {
			values = append(values, value)
		}
		if slices.Contains([]string{"franz-go", "Sarama", "kafka-go", "KafkaJS"}, c.Word) {
			assert.Empty(t, values, c.Word)
		} else {
			assert.Subset(t, values, []string{"address", "ca.pem"}, c.Word)
		}
	}
}
