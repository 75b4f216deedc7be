package client

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/IBM/sarama"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// secured has a word in each of its parts that no list of presets may show. Nothing connects to it.
var secured = driver.Endpoint{
	Bootstrap: "private.invalid:9092", TLS: true, CAFile: "private.pem", Identity: "private.key",
	Mechanism: "PLAIN", Username: "private", Password: "private",
}

// consumerOf is a consumer that gets each of its client's presets that can apply at once.
func consumerOf(c Client, settings map[string]string) Use {
	u := Use{Client: c, Group: "private", Crashes: 1, Settings: settings}
	if c.Word == kafkaGo.Word {
		u.Group, u.Offset = "", "0"
	}
	return u.On(secured)
}

func consumers() []Client {
	return slices.DeleteFunc(All(), func(c Client) bool { return !c.Consumer })
}

// sent is what a request gives the driver beyond the address and credentials, with the settings of its process.
func sent(c Client, r driver.Request) map[string]string {
	all := maps.Clone(r.Connection)
	if c.dialect.connection != nil {
		for name := range c.dialect.connection(r.Endpoint) {
			delete(all, c.dialect.prefix+name)
		}
	}
	for _, p := range c.process {
		all[p.name] = p.value
	}
	return all
}

func TestWhatIsListedIsWhatTheDriverGets(t *testing.T) {
	for _, c := range consumers() {
		for _, dekaf := range []bool{false, true} {
			at := secured
			at.Dekaf = dekaf
			u := consumerOf(c, nil).On(at)
			r, err := u.Request(at)
			require.NoError(t, err)
			assert.Empty(t, r.Settings, c.Word)
			assert.Equal(t, model.Presets{Software: c.Name, Role: "consumer", Settings: sent(c, r)}, u.Presets())
			assert.NotEmpty(t, u.Presets().Settings, c.Word)
			for _, pair := range u.Presets().Pairs() {
				assert.NotContains(t, pair, "private")
			}
		}
		if c.Producer {
			u := Use{Client: c, Settings: map[string]string{"acks": "1"}}
			r, err := u.ProduceRequest(secured)
			require.NoError(t, err)
			assert.Equal(t, model.Presets{Software: c.Name, Role: "producer", Settings: sent(c, r)}, u.Presets())
		}
		if c.Decoder {
			assert.Equal(t, sent(c, c.DecodeRequest(nil, nil)), c.DecoderPresets(nil).Settings)
		}
	}
}

func TestDefaultIsNeverOurs(t *testing.T) {
	for _, c := range consumers() {
		for _, p := range slices.Concat(c.consumer.presets, c.process) {
			if _, applies := consumerOf(c, nil).Presets().Settings[p.name]; !applies {
				continue
			}
			for _, name := range slices.DeleteFunc([]string{p.name, p.kafka}, func(name string) bool { return name == "" }) {
				u := consumerOf(c, map[string]string{name: model.Default})
				if p.fixed {
					assert.IsType(t, &blame.Unavailable{}, u.Vet(), "%s, %s", c.Word, name)
					continue
				}
				require.NoError(t, u.Vet())
				r, err := u.Request(secured)
				require.NoError(t, err)
				assert.NotContains(t, r.Connection, p.name, "%s, %s", c.Word, name)
				assert.NotContains(t, u.Presets().Settings, p.name, "%s, %s", c.Word, name)
			}
		}
	}
}

func TestARestartUnsetsASettingInEitherSpelling(t *testing.T) {
	u := Use{Client: kafkaPython, Settings: map[string]string{"auto_offset_reset": "earliest"}}
	assert.Empty(t, u.Restarted(map[string]string{"auto.offset.reset": model.Default}).setting("auto.offset.reset"))
}

func TestFranzGoHasItsOwnDefaultsWhereWeListNothing(t *testing.T) {
	nowhere := driver.Endpoint{Bootstrap: "private.invalid:9092"}
	plain, err := kgo.NewClient(kgo.SeedBrokers(nowhere.Bootstrap))
	require.NoError(t, err)
	defer plain.Close()
	with := func(settings map[string]string) *kgo.Client {
		r, err := consumerOf(franzGo, settings).Request(nowhere)
		require.NoError(t, err)
		client, err := nowhere.BareClient(nowhere.Dial, franzConsumerOptions.of(r)...)
		require.NoError(t, err)
		t.Cleanup(client.Close)
		return client
	}
	for _, name := range []string{"FetchMaxWait", "HeartbeatInterval", "SessionTimeout", "MetadataMinAge"} {
		listed, err := time.ParseDuration(consumerOf(franzGo, nil).Presets().Settings[name])
		require.NoError(t, err)
		assert.Equal(t, listed, with(nil).OptValue(name))
		assert.Equal(t, plain.OptValue(name), with(map[string]string{name: model.Default}).OptValue(name))
	}
	for _, p := range slices.Concat(franzGo.consumer.presets, franzGo.producer.presets) {
		assert.Contains(t, franzPresetOptions, p.name)
	}
}

func TestSaramaRetriesARebalanceAsItsDefaultsSay(t *testing.T) {
	r, err := consumerOf(saramaClient, nil).Request(secured)
	require.NoError(t, err)
	config := sarama.NewConfig()
	require.NoError(t, configureSarama(config, r.Connection))
	assert.Equal(t, sarama.NewConfig().Consumer.Group.Rebalance.Retry, config.Consumer.Group.Rebalance.Retry)
}

func TestTheManualListsSaramasPresets(t *testing.T) {
	page, err := os.ReadFile("../../../docs/clients.md")
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(page)
	require.NotNil(t, block)
	var shown model.Scenario
	require.NoError(t, json.Unmarshal(block[1], &shown))
	assert.Equal(t, []model.Presets{Use{Client: saramaClient}.On(secured).Presets()}, shown.Presets)
}
