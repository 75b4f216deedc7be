package client

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

func TestARowOfTheHandlerIsTakenWhole(t *testing.T) {
	for text, want := range map[string]int{"5": 5, "1 record": 1, "5 records": 5, model.Default: -1} {
		h, err := Use{Client: franzGo, Settings: map[string]string{stallsAfter: text}}.Handler()
		require.NoError(t, err)
		assert.Equal(t, want, h.StallsAfter)
	}
	for _, row := range [][2]string{
		{stallsAfter, "default5"}, {stallsAfter, "5s"}, {stallsAfter, "defaults"},
		{handlerRuns, "defaultin its own thread"}, {afterEach, "defaultcommit"},
	} {
		_, err := Use{Client: franzGo, Settings: map[string]string{row[0]: row[1]}}.Handler()
		assert.IsType(t, &blame.Misuse{}, err, row)
	}
}

func TestAValueThatOurFranzGoDriverLacksIsNoMisuse(t *testing.T) {
	vet := func(value string) error {
		return Use{Client: franzGo, Settings: map[string]string{"MaxVersions": value}}.Vet()
	}
	assert.IsType(t, &blame.Unavailable{}, vet("kversion.V4_2_0()"))
	assert.IsType(t, &blame.Misuse{}, vet("kversion.Stabel()"))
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

func TestASettingMayBeWrittenAsTheClientsCodeHasIt(t *testing.T) {
	for _, c := range []struct {
		client        Client
		written, sent [2]string
	}{
		{Kcat, [2]string{"-X auto.offset.reset", "earliest"}, [2]string{"auto.offset.reset", "earliest"}},
		{flink, [2]string{"OffsetsInitializer", "latest()"}, [2]string{"startingOffsets", "latest()"}},
		{flink, [2]string{"setStartingOffsets", "OffsetsInitializer.committedOffsets(OffsetResetStrategy.EARLIEST)"},
			[2]string{"startingOffsets", "committedOffsets(EARLIEST)"}},
		{franzGo, [2]string{"kgo.AutoCommitMarks()", ""}, [2]string{"AutoCommitMarks", "true"}},
		{franzGo, [2]string{"AutoCommitMarks()", "false"}, [2]string{"AutoCommitMarks", "false"}},
		{franzGo, [2]string{"kgo.MaxVersions(kversion.V4_3_0())", ""}, [2]string{"MaxVersions", "kversion.V4_3_0()"}},
		{franzGo, [2]string{"kgo.ConsumeResetOffset", "kgo.NewOffset().AtEnd()"},
			[2]string{"ConsumeResetOffset", "NewOffset().AtEnd()"}},
		{saramaClient, [2]string{"Consumer.Offsets.Initial", "sarama.OffsetOldest"},
			[2]string{"Consumer.Offsets.Initial", "OffsetOldest"}},
	} {
		use := Use{Client: c.client, Settings: map[string]string{c.written[0]: c.written[1]}}
		require.NoError(t, use.Vet(), c.written)
		assert.NoError(t, c.client.VetName(c.written[0]), c.written)
		request, err := use.Request(driver.Endpoint{})
		require.NoError(t, err)
		assert.Equal(t, map[string]string{c.sent[0]: c.sent[1]}, request.Settings)
	}
}

func TestAHandlerStoresOnlyWhereTheClientDoesNot(t *testing.T) {
	vet := func(c Client, more ...string) error {
		settings := map[string]string{afterEach: "mark it"}
		for row := range slices.Chunk(more, 2) {
			settings[row[0]] = row[1]
		}
		return Use{Client: c, Settings: settings}.Vet()
	}
	assert.NoError(t, vet(saramaClient))
	assert.Error(t, vet(saramaClient, saramaMarks, "true"))
	assert.NoError(t, vet(franzGo, "AutoCommitMarks()", ""))
	assert.Error(t, vet(franzGo))
	assert.Error(t, vet(Librdkafka))
}

func TestOfTwoFaultsEachClientNamesTheSameOneFirst(t *testing.T) {
	type rows = map[string]string
	misuse, notRun := &blame.Misuse{}, &blame.Unavailable{}
	for _, c := range []struct {
		use  Use
		kind error
		says string
	}{
		{Use{Client: kafkaGo, Offset: "STORED"}, misuse, "kafka-go has no STORED"},
		{Use{Client: kafkaGo, Offset: "STORED", Group: "g"}, notRun, "joins no group"},
		{Use{Client: kafkaGo, Offset: "TAIL(2)", Settings: rows{"MinBytes": "1"}}, notRun, "translate MinBytes"},
		{Use{Client: franzGo, Offset: "STORED", Settings: rows{"fetch.min.bytes": "1"}}, notRun, "translate fetch"},
		{Use{Client: franzGo, Offset: "STORED", Settings: rows{"group.protocol": "classic"}}, misuse, "has no STORED"},
		{Use{Client: saramaClient, Offset: "TAIL(2)", Settings: rows{"Net.Proxy.Enable": "true"}}, misuse, "no TAIL(2)"},
		{Use{Client: java43, Offset: "TAIL(2)"}, misuse, "Java has no TAIL(2)"},
		{Use{Client: kafkaPython, Offset: "TAIL(2)"}, misuse, "kafka-python has no TAIL(2)"},
		{Use{Client: flink, Settings: rows{"key.deserializer": "K"}}, notRun, "sets key.deserializer itself"},
		{Use{Client: flink, Settings: rows{"key.deserializer": "K", "startingOffsets": "x"}}, misuse, "no startingOffsets"},
		{
			Use{Client: dStream, Settings: rows{"key.deserializer": "K", "spark.streaming.kafka.consumer.pol.ms": "1"}},
			misuse, "did you mean",
		},
	} {
		assert.IsType(t, c.kind, c.use.Vet(), c.says)
		assert.ErrorContains(t, c.use.Vet(), c.says)
	}
}

// A typo is an error and a gap in our driver is not-run, so the order in which rows are checked decides the verdict.
func TestOfTwoFaultyRowsTheSameOneIsAlwaysNamed(t *testing.T) {
	type rows = map[string]string
	for says, use := range map[string]Use{
		"no flag but -o":       {Client: Kcat, Offset: "1", Settings: rows{"-e": "", "-o": "end"}},
		"cannot set spark.a":   {Client: dStream, Settings: rows{"spark.a": "1", "spark.streaming.kafka.consumer.pol.ms": "1"}},
		"sets error_cb itself": {Client: Librdkafka, Settings: rows{"error_cb": "f", "logger": "l"}},
	} {
		for range 100 {
			require.ErrorContains(t, use.Vet(), says)
		}
	}
}
