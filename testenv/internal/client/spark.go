package client

import (
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// Spark4 and spark3 are Structured Streaming, and from_avro.
var (
	Spark4 = onJVM(Spark4App, spark("Spark 4", "Spark"))
	spark3 = onJVM(tools.JavaApp{
		Name: "Spark 3.5", Dir: "spark3", Sources: []string{"common", "spark"},
		Main: "verifydocs.SparkDriver", Flags: sparkFlags(), OldJDK: true,
	}, spark("Spark 3.5", ""))
)

// Spark4App also runs DStreams, and lends its connectors to PySpark.
var Spark4App = tools.JavaApp{
	Name: "Spark 4", Dir: "spark4", Sources: []string{"common", "spark", "spark4"},
	Main: "verifydocs.Spark4Driver", Flags: sparkFlags(),
}

func spark(word, alias string) Client {
	return Client{
		Word: word, Alias: alias, Name: "spark", Consumer: true, Decoder: true, Batches: true,
		groupless: true, dialect: javaDialect("kafka."), decoding: decoding{readerOption: "avroSchema"},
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
