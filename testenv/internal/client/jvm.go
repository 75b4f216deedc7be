package client

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/tools"
)

// These are Apache Kafka's own KafkaConsumer. Release 4.4 cannot connect to Dekaf, so java is 4.3 there.
var (
	java   = javaClient("Java", javaApp("Java", "java"), &java43)
	java44 = javaClient("Java 4.4", javaApp("Java", "java"), nil)
	java43 = javaClient("Java 4.3", javaApp("Java 4.3", "java43"), nil)
)

func javaApp(name, dir string) tools.JavaApp {
	return tools.JavaApp{
		Name: name, Dir: dir, Sources: []string{"common", "logging", "java"},
		Main: "verifydocs.JavaDriver", Flags: []string{"-Xms32m", "-Xmx256m"},
	}
}

func javaClient(word string, app tools.JavaApp, onDekaf *Client) Client {
	return onJVM(app, Client{
		Word: word, Name: "java", Consumer: true, Assigns: true, Producer: true, reportsDefaults: true,
		family: "Java", code: []string{"org.apache.kafka", "new KafkaConsumer", "new KafkaProducer"},
		membership: member, hasHandler: true, dekafRelease: onDekaf, pemCASince: "2.7", pemIdentitySince: "3.2",
		dialect: javaDialect(""), consumer: role{checks: checks{lacksOffsets("TAIL")}, presets: javaPresets("")},
		pace: Pace{Queue: "Java", Workers: 4, StartCost: 10, Cost: 2, Patience: 1},
	})
}

var reservesDeserializers = reserves("key.deserializer", "value.deserializer")

// javaDialect serves KafkaConsumer, and the clients that wrap it.
func javaDialect(prefix string) dialect {
	return dialect{connection: driver.Endpoint.Java, prefix: prefix}
}

func javaPresets(prefix string, more ...preset) presets {
	return append(presets{
		fetchWait(prefix+"fetch.max.wait.ms", ""), backoff(prefix+"retry.backoff.ms", ""),
		heartbeat(prefix+"heartbeat.interval.ms", ""), crashSession(prefix+"session.timeout.ms", ""),
		{name: prefix + "metric.reporters"},
	}, more...)
}

// flink is KafkaSource on a local mini-cluster.
var flink = onJVM(tools.JavaApp{
	Name: "Flink", Dir: "flink", Sources: []string{"common", "logging", "flink"},
	Main: "verifydocs.FlinkDriver", Flags: []string{"-Xms128m", "-Xmx512m"},
}, Client{
	Word: "Flink", Name: "flink", Consumer: true,
	code: []string{"org.apache.flink", "pyflink", "KafkaSource"}, forms: map[string]grouping{"KafkaSource": eitherWay},
	groupless: true, checkpoints: true, dialect: dialect{connection: driver.Endpoint.Java, fromCode: flinkFromCode},
	consumer: role{checks: checks{vetFlink, reservesDeserializers}, presets: javaPresets("",
		preset{name: "parallelism.default", value: "1", fixed: true},
		// A job that restarts would never show its error.
		preset{name: "restart-strategy.type", value: "none", fixed: true},
		// No checkpoint happens unless a commit asks for one.
		preset{name: "execution.checkpointing.interval", value: "1d", fixed: true},
		preset{name: "execution.checkpointing.min-pause", value: "1d", fixed: true})},
	process: presets{
		{name: "taskmanager.numberOfTaskSlots", value: "32", fixed: true},
		{name: "taskmanager.memory.network.min", value: "4m", fixed: true},
		{name: "taskmanager.memory.network.max", value: "4m", fixed: true},
	},
})

// flinkStart matches the calls of OffsetsInitializer that our driver can make, and flinkOtherStart Flink's other ones.
var (
	flinkStart = regexp.MustCompile(
		`^(earliest\(\)|latest\(\)|timestamp\(\d{1,18}L?\)|committedOffsets\((EARLIEST|LATEST|NONE)?\))$`)
	flinkOtherStart = regexp.MustCompile(`^(offsets|timestamp|committedOffsets)\(.+\)$`)
)

// flinkFromCode gives the three names of startingOffsets one spelling, and drops class names from its value.
func flinkFromCode(name, value string) (string, string) {
	if name != "OffsetsInitializer" && name != "setStartingOffsets" && name != "startingOffsets" {
		return name, value
	}
	return "startingOffsets", strings.NewReplacer("OffsetsInitializer.", "", "OffsetResetStrategy.", "").Replace(value)
}

func vetFlink(u Use) error {
	const starts = "earliest(), latest(), timestamp(MILLISECONDS) and committedOffsets([EARLIEST|LATEST|NONE])"
	switch start, set := u.Settings["startingOffsets"]; {
	case !set || flinkStart.MatchString(start):
		return nil
	case flinkOtherStart.MatchString(start):
		return blame.Cannot("our Flink driver cannot start at %s: it has %s", start, starts)
	default:
		return blame.Misused("Flink has no startingOffsets %q: use one of %s", start, starts)
	}
}

// Spark4 and spark3 are Structured Streaming, and from_avro.
var (
	Spark4 = onJVM(Spark4App, spark("Spark 4", "streaming.checkpointing", "Spark"))
	spark3 = onJVM(tools.JavaApp{
		Name: "Spark 3.5", Dir: "spark3", Sources: []string{"common", "spark"},
		Main: "verifydocs.SparkDriver", Flags: sparkFlags(), OldJDK: true,
	}, spark("Spark 3.5", "streaming"))
)

// Spark4App is the driver for Spark 4 and for DStreams. PySpark examples use its connector jars too.
var Spark4App = tools.JavaApp{
	Name: "Spark 4", Dir: "spark4", Sources: []string{"common", "spark", "spark4"},
	Main: "verifydocs.Spark4Driver", Flags: sparkFlags(),
}

// sparkProcess are the settings that Spark takes only as it starts.
var sparkProcess = presets{
	{name: "spark.master", value: "local[6]", fixed: true},
	// On a slow machine, an executor's heartbeat can come before Spark has started, and then the start never finishes.
	{name: "spark.executor.heartbeatInterval", value: "110s", fixed: true},
	{name: "spark.ui.enabled", value: "false", fixed: true},
	{name: "spark.sql.streaming.ui.enabled", value: "false", fixed: true},
	{name: "spark.sql.ui.retainedExecutions", value: "5", fixed: true},
	{name: "spark.hadoop.fs.file.impl", value: "verifydocs.QuickFileSystem", fixed: true},
}

// sparkSession are the settings of each session. They avoid work that pays off only on much data.
var sparkSession = presets{
	{name: "spark.sql.shuffle.partitions", value: "1"},
	{name: "spark.sql.ui.explainMode", value: "simple"},
	{name: "spark.sql.codegen.wholeStage", value: "false"},
	{name: "spark.sql.codegen.factoryMode", value: "NO_CODEGEN"},
	{name: "spark.sql.artifact.isolation.enabled", value: "false"},
}

// spark describes one release. checkpoints is the package in which that release keeps its writers of checkpoints.
func spark(word, checkpoints string, aliases ...string) Client {
	query := javaPresets("kafka.",
		preset{name: "trigger", value: "100 milliseconds", fixed: true},
		preset{name: "spark.sql.streaming.noDataProgressEventInterval", value: "200ms"},
		preset{
			name:  "spark.sql.streaming.checkpointFileManagerClass",
			value: "org.apache.spark.sql.execution." + checkpoints + ".FileSystemBasedCheckpointFileManager",
		})
	subscriptions := reserves("subscribe", "subscribePattern", "assign")
	streams, decodes := []string{"readStream"}, []string{"from_avro"}
	return Client{
		Word: word, Name: "spark", Consumer: true, Decoder: true, Batches: true,
		aliases: append(aliases, "Structured Streaming", "Spark Structured Streaming"), family: "Spark",
		code:           []string{"pyspark", "SparkSession", "org.apache.spark", "spark.read"},
		decoderAliases: []string{"from_avro", "Spark's from_avro"},
		aliasCode: map[string][]string{
			"Structured Streaming": streams, "Spark Structured Streaming": streams,
			"from_avro": decodes, "Spark's from_avro": decodes,
		},
		groupless: true, dialect: javaDialect("kafka."), decoding: decoding{readerOption: "avroSchema"},
		consumer: role{presets: append(query, sparkSession...), checks: checks{subscriptions}},
		decoder:  role{presets: sparkSession}, process: sparkProcess,
		vetCommit: func(Use) error {
			return blame.Misused("Structured Streaming has no commit call; its position is in its checkpoint")
		},
	}
}

// sparkFlags also open the modules that Spark's own launcher opens.
func sparkFlags() []string {
	flags := append([]string{"-Xms256m", "-Xmx768m", "-Dlog4j2.configurationFile=errors-only.properties"}, tools.BusyJVM...)
	for _, pkg := range []string{
		"java.lang", "java.lang.invoke", "java.lang.reflect", "java.io", "java.net", "java.nio", "java.util",
		"java.util.concurrent", "java.util.concurrent.atomic", "jdk.internal.ref", "sun.nio.ch", "sun.nio.cs",
		"sun.util.calendar",
	} {
		flags = append(flags, "--add-opens=java.base/"+pkg+"=ALL-UNNAMED")
	}
	return flags
}

// dStream is Spark's kafka-0-10 connector. A JVM runs one at a time.
var dStream = onJVM(Spark4App, Client{
	Word: "DStream", Name: "spark-dstream", Consumer: true, Batches: true,
	aliases: []string{"DStreams", "Spark DStreams"}, family: "Spark",
	code:       []string{"createDirectStream", "org.apache.spark.streaming"},
	membership: silentMember, dialect: javaDialect(""), process: sparkProcess,
	consumer: role{checks: checks{vetDStream, reservesDeserializers}, presets: javaPresets("",
		preset{name: "batchDuration", value: "100ms", fixed: true},
		// After ten batch intervals, a stop would otherwise close the consumer under the batches that are still queued.
		preset{name: "spark.streaming.gracefulStopTimeout", value: "60s", fixed: true})},
	pace: Pace{Queue: "DStream", Workers: 1, StartCost: 80, Cost: 8, Patience: 1},
})

// dStreamSettings are the "spark." settings that the driver can change in a running JVM.
var dStreamSettings = []string{
	"spark.streaming.kafka.allowNonConsecutiveOffsets",
	"spark.streaming.kafka.consumer.poll.ms",
	"spark.streaming.kafka.maxRatePerPartition",
}

func vetDStream(u Use) error {
	for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
		if !strings.HasPrefix(name, "spark.") || slices.Contains(dStreamSettings, name) {
			continue
		}
		if meant := typoOf(name, dStreamSettings); meant != "" {
			return blame.Misused("unknown setting %s: did you mean %s?", name, meant)
		}
		return blame.Cannot("our DStream driver cannot set %s: it has %s", name, strings.Join(dStreamSettings, ", "))
	}
	return nil
}
