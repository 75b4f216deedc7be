package client

import (
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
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
		Word: word, Name: "java", Consumer: true, Assigns: true, Producer: true,
		family: "Java", code: []string{"org.apache.kafka", "new KafkaConsumer", "new KafkaProducer"},
		membership: member, steps: true, dialect: javaDialect(""), consumerPresets: javaPresets(""), dekafRelease: onDekaf,
		trustsSince: "2.7", certifiesSince: "3.2",
		vet: func(u Use) error {
			if strings.HasPrefix(u.Offset, "TAIL") {
				return host.Misused("Java has no %s", u.Offset)
			}
			return nil
		},
		pace: Pace{Queue: "Java", Workers: 3, StartCost: 10, Cost: 2, Patience: 1},
	})
}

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
