package steps

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
	"verifydocs/testenv"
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
		`props.put(BOOTSTRAP_SERVERS_CONFIG, "kafka")`:          "kafka",
		`builder().setBootstrapServers("kafka")`:                "kafka",
		`curl https://OURS:OURS@registry.invalid`:               "registry.invalid",
		`kgo.SeedBrokers("kafka")`:                              "kafka",
		`sarama.NewConsumer([]string{"kafka"}, nil)`:            "kafka",
		`new Kafka({ brokers: ['kafka'] })`:                     "kafka",
		`OPTIONS (kafka.bootstrap.servers 'kafka')`:             "kafka",
		`"bootstrap.servers" -> "kafka"`:                        "kafka",
		`kafka-topics.sh --bootstrap-server kafka`:              "kafka",

		`new Kafka({ brokers: ['OURS'] })`:              "",
		`kcat -b OURS -C -t t -o beginning | sort -r x`: "",
		`kcat -b "$BROKER" -L`:                          "",
		`url = "OURS/subjects"`:                         "",
		`# See https://docs.invalid/consumers`:          "",
		`print(f"{total:1000}", rows[a:2000])`:          "",
		`at = "2024-01-01T10:30:00"`:                    "",
		`org.apache.spark:spark-avro_2.13:4.3.0`:        "",
		`conf->set("bootstrap.servers", argv[1], why)`:  "",
	} {
		got, _ := foreignAddress(strings.ReplaceAll(code, "OURS", runValue))
		assert.Equal(t, want, got, code)
	}
}

func TestEveryLineOfAWrappedBlockMapsToThePage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		block := &model.Block{Language: "python", Path: "page.md", Line: rapid.IntRange(2, 500).Draw(t, "line")}
		for i := range rapid.IntRange(1, 6).Draw(t, "lines") {
			block.Code += fmt.Sprintf("%spage %d\n", rapid.SampledFrom([]string{"", "import "}).Draw(t, "kind"), block.Line+i)
		}
		around := rapid.StringMatching(`(wrapper\n){0,3}`)
		wrapper := around.Draw(t, "before") + rapid.SampledFrom([]string{"", "{imports}\n"}).Draw(t, "imports") +
			rapid.StringMatching(` {0,4}`).Draw(t, "indent") + "{block}\n" + around.Draw(t, "after")
		x := &program{setup: setup{wrappers: map[string]string{"": wrapper}, replacements: map[string]string{
			fmt.Sprint("page ", block.Line): fmt.Sprintf("page %d\npage %[1]d", block.Line),
		}}}
		s, err := x.assemble(block, strings.ToUpper)
		require.NoError(t, err)
		for i, line := range strings.Split(s.Code, "\n") {
			assert.Equal(t, atoi(line[strings.LastIndex(line, " ")+1:]), s.pageLine(i+1), line)
		}
	})
}

func TestAFragmentNeedsAWrapper(t *testing.T) {
	for _, c := range []struct {
		language, code, wrapper string
		refused                 bool
	}{
		{"java", "consumer.close();", "", true},
		{"java", "consumer.close();", "{block}", false},
		{"java", "class A { public static void main(String[] a) {} }", "", false},
		{"scala", "val n = 1", "", true},
		{"scala", "object A extends IOApp.Simple {}", "", false},
		{"go", "client.Close()", "", true},
		{"c", "rd_kafka_destroy(c);", "", true},
		{"python", "consumer.close()", "", false},
	} {
		x := &program{setup: setup{wrappers: map[string]string{"": c.wrapper}}}
		_, err := x.assemble(&model.Block{Language: c.language, Code: c.code, Path: "page.md", Line: 4}, strings.ToUpper)
		if c.refused {
			assert.ErrorContains(t, err, "page.md:4 is no whole", c.code)
		} else {
			assert.NoError(t, err, c.code)
		}
	}
}

func TestAnotherEnginesSQLDoesNotRunOnSpark(t *testing.T) {
	for code, dialect := range map[string]string{
		"CREATE TABLE orders (id INT) WITH (\n  'connector' = 'kafka'\n)": "Flink SQL",
		"CREATE STREAM orders (id INT)":                                   "ksqlDB",
		"SELECT id FROM orders EMIT CHANGES;":                             "ksqlDB",
		"WITH a AS (SELECT 'connector' = kind FROM b) SELECT * FROM a":    "",
		"SELECT 1 -- no EMIT CHANGES here":                                "",
	} {
		block := &model.Block{Language: "sql", Code: code + "\n", Line: 1}
		if _, err := new(program).assemble(block, strings.ToUpper); dialect == "" {
			assert.NoError(t, err, code)
		} else {
			assert.ErrorContains(t, err, "looks like "+dialect, code)
		}
		_, err := (&program{setup: setup{language: "Spark SQL"}}).assemble(block, strings.ToUpper)
		assert.NoError(t, err, "the scenario has the last word")
	}
}

func TestAnAddressInACommentIsNotInUse(t *testing.T) {
	for _, c := range []struct {
		language, code string
		refused        bool
	}{
		{"python", `x = 1  # see b.invalid:9092`, false},
		{"python", `x = "# b.invalid:9092"`, true},
		{"sh", `echo hi # https://docs.invalid`, false},
		{"sh", `echo a#b ${#x} b.invalid:9092`, true},
		{"sh", `x=#; echo b.invalid:9092`, true},
		{"c", "/* at\n b.invalid:9092 */ int a; // b.invalid:9092", false},
		{"c", `#define BROKER "b.invalid:9092"`, true},
		{"java", `f("a"); // b.invalid:9092`, false},
		{"java", `f("//", "b.invalid:9092");`, true},
		{"go", "f(`/*`, \"b.invalid:9092\", `*/`)", true},
		{"go", `kgo.NewClient() // kgo.SeedBrokers(x)`, true},
		{"js", "f(`https://b.invalid`)", true},
		{"sql", `SELECT 1 -- b.invalid:9092`, false},
	} {
		err := runnable{Example: testenv.Example{Language: c.language, Code: c.code + "\n"}}.checkAddresses()
		assert.Equal(t, c.refused, err != nil, "%s: %v", c.code, err)
	}
}

func TestATranscriptSplitsIntoItsCommandsAndTheirOutput(t *testing.T) {
	commands := []string{
		"echo a", "echo a \\\n  b", "echo a |\n  sort", "echo 'a\n$ b'", "cat <<'END'\n$ a\nEND", "echo a # it's",
		`echo "it's"`, "cat <<< word", "echo a \\\n> file",
	}
	rapid.Check(t, func(t *rapid.T) {
		var page, script string
		var shown []string
		for _, command := range rapid.SliceOfN(rapid.SampledFrom(commands), 1, 4).Draw(t, "commands") {
			output := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "> b", "it's", "$5", "c \\"}), 0, 3).Draw(t, "output")
			page += strings.Join(append([]string{"$ " + command}, output...), "\n") + "\n"
			script, shown = script+testenv.ShowPrompt+command+"\n", append(append(shown, testenv.Prompt), output...)
		}
		s, err := new(program).assemble(&model.Block{Language: "sh", Code: page, Line: 1}, strings.ToUpper)
		require.NoError(t, err)
		assert.Equal(t, script, s.Code)
		assert.Equal(t, shown, s.shown)
	})
}

// These are only searched as text. Nothing runs them.
func TestEachClientNeedsAnAddress(t *testing.T) {
	const python = "from kafka import *\nKafkaProducer(bootstrap_servers=B)\n"
	const golang = "seeds := kgo.SeedBrokers(b)\nkgo.NewClient(seeds)\n"
	for code, refused := range map[string]bool{
		python + `KafkaConsumer()`:                                      true,
		python + `kafka.KafkaAdminClient(client_id=name(1, 2))`:         true,
		python + `AIOKafkaConsumer("t", group_id="a**")`:                true,
		python + `KafkaConsumer("t"); f(bootstrap_servers=B)`:           true,
		golang + `kgo.NewClient()`:                                      true,
		golang + "kgo.NewClient(\n  kgo.ConsumeTopics(a, b...),\n)":     true,
		golang + `kgo.NewClient(kgo.ClientID("a"), kgo.MaxVersions(v))`: true,

		python + `KafkaConsumer(topic(")"), bootstrap_servers = B)`:            false,
		python + `KafkaConsumer(max_poll_records=n // 2, bootstrap_servers=B)`: false,
		python + `KafkaConsumer("t", **settings)`:                              false,
		python + `print("KafkaConsumer() failed")`:                             false,
		python + "'''Make one with\nKafkaConsumer().'''":                       false,
		python + `class OurKafkaConsumer(Base): pass`:                          false,
		golang + `kgo.NewClient(options...)`:                                   false,
		golang + `kgo.NewClient(kgo.ClientID("a"), seeds)`:                     false,
		golang + "kgo.NewClient(kgo.ClientID(`)`),\n kgo.SeedBrokers(b))":      false,
		golang + `kgo.NewClient(kgo.ClientID("a"),`:                            false,
	} {
		cure, line := unaddressedClient(code)
		if assert.Equal(t, refused, cure != "", code) && refused {
			assert.Equal(t, 3, line, code)
		}
	}
}
