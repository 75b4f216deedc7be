package history

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestATextIsReadAsTheKindOfValueThatTheClientHas(t *testing.T) {
	for _, c := range []struct {
		setting, reported string
		is, isNot         []string
	}{
		{"session.timeout.ms", `45000`,
			[]string{"45000", "45,000", "45_000", "45s", "45 seconds", "45000 ms", "0.75m", "45000 (45 seconds)"},
			[]string{"45", "45.000", "4,5000", "45ms", "45 minutes", "45000 (46 seconds)", "46000 (45s)", "", `"45000"`}},
		{"maxWaitTimeInMs", `5000`, []string{"5s"}, []string{"5"}},
		{"max.items", `5000`, []string{"5000"}, []string{"5s", "5000 ms"}},
		{"linger.ms", `0`, []string{"0", "0s", "0 ms"}, []string{"", "none", "false"}},
		{"retries", `9223372036854775807`, []string{"9223372036854775807"}, []string{"9223372036854775806"}},
		{"ratio", `0.8`, []string{"0.8", "0.80"}, []string{"0,8", "8"}},
		{"Timeout", `"1m30s"`, []string{"90s", "1.5 minutes", "90000ms"}, []string{"90", "90000", "0", "1m"}},
		{"Linger", `"0s"`, []string{"0", "0ms"}, []string{"", "nil"}},
		{"version", `"2.10"`, []string{"2.10", `"2.10"`}, []string{"2.1"}},
		{"commit", `false`, []string{"false", "False"}, []string{"true", "0", "", "None", "no"}},
		{"group", `null`, []string{"", "null", "None", "nil"}, []string{"0", "false", `""`, "default"}},
		{"rack", `""`, []string{"", `""`}, []string{"null", "0"}},
		{"codec", `"none"`, []string{"none", "'none'"}, []string{"", "null", "None"}},
		{"acks", `[-1, "all"]`, []string{"-1", "all", "all (-1)"}, []string{"1", "ALL", "all (1)"}},
		{"callback", `{}`, nil, []string{"", "{}", "null", "map[]"}},
	} {
		var reply map[string]Default
		require.NoError(t, json.Unmarshal([]byte(`{"it": `+c.reported+`}`), &reply))
		assert.Equal(t, c.is != nil, reply["it"].Writable(), c.reported)
		for _, text := range c.is {
			assert.True(t, reply["it"].Is(c.setting, text), "%s is %q", c.reported, text)
		}
		for _, text := range c.isNot {
			assert.False(t, reply["it"].Is(c.setting, text), "%s is not %q", c.reported, text)
		}
	}
}

func TestNoSpellingOfOneTimePassesForAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seconds := rapid.Int64Range(0, 120)
		has, says := time.Duration(seconds.Draw(t, "has"))*time.Second, time.Duration(seconds.Draw(t, "says"))*time.Second
		if rapid.Bool().Draw(t, "true") {
			says = has
		}
		text := rapid.SampledFrom([]string{
			says.String(), fmt.Sprint(says.Seconds(), " seconds"), fmt.Sprint(says.Milliseconds(), " ms"),
		}).Draw(t, "text")
		assert.Equal(t, has == says, Default{json.Number(fmt.Sprint(has.Milliseconds()))}.Is("wait.ms", text))
		assert.Equal(t, has == says, Default{has.String()}.Is("Wait", text))
	})
}
