package client

import (
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// Spark4 and spark3 are Structured Streaming, and from_avro.
var (
	Spark4 = onJVM(Spark4App, spark("Spark 4", "streaming.checkpointing", "Spark"))
	spark3 = onJVM(tools.JavaApp{
		Name: "Spark 3.5", Dir: "spark3", Sources: []string{"common", "spark"},
		Main: "verifydocs.SparkDriver", Flags: sparkFlags(), OldJDK: true,
	}, spark("Spark 3.5", "streaming"))
)

// Spark4App also runs DStreams, and lends its connectors to PySpark.
var Spark4App = tools.JavaApp{
	Name: "Spark 4", Dir: "spark4", Sources: []string{"common", "spark", "spark4"},
	Main: "verifydocs.Spark4Driver", Flags: sparkFlags(),
}

// sparkProcess are the settings that Spark takes only as it starts.
var sparkProcess = presets{
	{name: "spark.master", value: "local[6]", fixed: true},
	// A heartbeat that comes before a slow start has finished keeps it from finishing.
	{name: "spark.executor.heartbeatInterval", value: "110s", fixed: true},
	{name: "spark.ui.enabled", value: "false", fixed: true},
	{name: "spark.sql.streaming.ui.enabled", value: "false", fixed: true},
	{name: "spark.sql.ui.retainedExecutions", value: "5", fixed: true},
	{name: "spark.hadoop.fs.file.impl", value: "verifydocs.QuickFileSystem", fixed: true},
}

// sparkSession are the settings of each session. They save work that a few rows never repay.
var sparkSession = presets{
	{name: "spark.sql.shuffle.partitions", value: "1"},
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
		consumerPresets: append(query, sparkSession...), decoderPresets: sparkSession, processPresets: sparkProcess,
		vet: func(u Use) error { return reserved(u, "subscribe", "subscribePattern", "assign") },
		vetCommit: func(Use) error {
			return host.Misused("Structured Streaming has no commit call; its position is in its checkpoint")
		},
	}
}

// sparkFlags open the modules that Spark's own launcher opens.
func sparkFlags() []string {
	flags := []string{"-Xms256m", "-Xmx768m"}
	for _, pkg := range []string{
		"java.lang", "java.lang.invoke", "java.lang.reflect", "java.io", "java.net", "java.nio", "java.util",
		"java.util.concurrent", "java.util.concurrent.atomic", "jdk.internal.ref", "sun.nio.ch", "sun.nio.cs",
		"sun.util.calendar",
	} {
		flags = append(flags, "--add-opens=java.base/"+pkg+"=ALL-UNNAMED")
	}
	return flags
}
