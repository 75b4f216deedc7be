package steps

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/claims"
)

// These are only searched as text. Nothing connects to them.
func TestForeignAddresses(t *testing.T) {
	for code, want := range map[string]string{
		`Consumer({"bootstrap.servers": "localhost:9092"})`:     "localhost:9092",
		`KafkaConsumer(bootstrap_servers=["kafka"])`:            "kafka",
		`rd_kafka_conf_set(c, "bootstrap.servers", "kafka", 0)`: "kafka",
		`.option("kafka.bootstrap.servers", "OURS,b.invalid")`:  "b.invalid",
		`x = "192.0.2.1:19092"`:                                 "192.0.2.1:19092",
		`x = "[2001:db8::1]:9092"`:                              "[2001:db8::1]:9092",
		`BROKER=kafka:9092`:                                     "kafka:9092",
		`BROKER=${BROKER:-kafka:9092}`:                          "kafka:9092",
		`curl https://registry.invalid/subjects`:                "https://registry.invalid/subjects",
		`url = f"https://{user}:{token}@registry.invalid"`:      "https://{user}:{token}@registry.invalid",
		`kcat -b broker.invalid -L`:                             "broker.invalid",
		`kcat -Lb broker`:                                       "broker",
		"kcat -C \\\n  -b broker -t t":                          "broker",
		`kcat -b OURS -X bootstrap.servers=other`:               "other",

		`kcat -b OURS -C -t t -o beginning | sort -r x`: "",
		`kcat -b "$BROKER" -L`:                          "",
		`url = "OURS/subjects"`:                         "",
		`# See https://docs.invalid/consumers`:          "",
		`print(f"{total:1000}", rows[a:2000])`:          "",
		`at = "2024-01-01T10:30:00"`:                    "",
		`org.apache.spark:spark-avro_2.13:4.3.0`:        "",
		`conf->set("bootstrap.servers", argv[1], why)`:  "",
	} {
		got, _ := foreignAddress(strings.ReplaceAll(code, "OURS", ours))
		assert.Equal(t, want, got, code)
	}
}

func TestEveryLineOfAWrappedBlockMapsToThePage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		block := &claims.Block{Language: "python", Path: "page.md", Line: rapid.IntRange(2, 500).Draw(t, "line")}
		for i := range rapid.IntRange(1, 6).Draw(t, "lines") {
			block.Code += fmt.Sprintf("page %d\n", block.Line+i)
		}
		around := rapid.StringMatching(`(wrapper\n){0,3}`)
		r := recipe{wrapper: around.Draw(t, "before") + rapid.StringMatching(` {0,4}`).Draw(t, "indent") + "{block}\n" + around.Draw(t, "after")}
		c, _ := match(claims.Step{Text: "the example runs"})
		s, err := r.assemble(c, block, strings.ToUpper)
		require.NoError(t, err)
		for i, line := range strings.Split(s.Code, "\n") {
			assert.Equal(t, atoi(strings.TrimPrefix(strings.TrimSpace(line), "page ")), s.pageLine(i+1), line)
		}
	})
}
