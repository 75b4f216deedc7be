package client

import (
	"regexp"
	"strings"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// flink is KafkaSource on a local mini-cluster.
var flink = onJVM(tools.JavaApp{
	Name: "Flink", Dir: "flink", Sources: []string{"common", "logging", "flink"},
	Main: "verifydocs.FlinkDriver", Flags: []string{"-Xms128m", "-Xmx512m"},
}, Client{
	Word: "Flink", Name: "flink", Consumer: true,
	code: []string{"org.apache.flink", "pyflink", "KafkaSource"}, forms: map[string]grouping{"KafkaSource": eitherWay},
	groupless: true, checkpoints: true, dialect: dialect{connection: driver.Endpoint.Java, written: flinkWritten}, vet: vetFlink,
	consumerPresets: javaPresets("",
		preset{name: "parallelism.default", value: "1", fixed: true},
		// A job that restarts would never show its error.
		preset{name: "restart-strategy.type", value: "none", fixed: true},
		// No checkpoint happens unless a commit asks for one.
		preset{name: "execution.checkpointing.interval", value: "1d", fixed: true},
		preset{name: "execution.checkpointing.min-pause", value: "1d", fixed: true}),
	processPresets: presets{
		{name: "taskmanager.numberOfTaskSlots", value: "32", fixed: true},
		{name: "taskmanager.memory.network.min", value: "4m", fixed: true},
		{name: "taskmanager.memory.network.max", value: "4m", fixed: true},
	},
})

// flinkStart is the calls of OffsetsInitializer that startingOffsets takes, and flinkOtherStart is the rest.
var (
	flinkStart = regexp.MustCompile(
		`^(earliest\(\)|latest\(\)|timestamp\(\d{1,18}L?\)|committedOffsets\((EARLIEST|LATEST|NONE)?\))$`)
	flinkOtherStart = regexp.MustCompile(`^(offsets|timestamp|committedOffsets)\(.+\)$`)
)

// flinkWritten takes the start by the name of its class or of its call, with or without the classes in its value.
func flinkWritten(name, value string) (string, string) {
	if name != "OffsetsInitializer" && name != "setStartingOffsets" && name != "startingOffsets" {
		return name, value
	}
	return "startingOffsets", strings.NewReplacer("OffsetsInitializer.", "", "OffsetResetStrategy.", "").Replace(value)
}

func vetFlink(u Use) error {
	const starts = "earliest(), latest(), timestamp(MILLISECONDS) and committedOffsets([EARLIEST|LATEST|NONE])"
	switch start, set := u.Settings["startingOffsets"]; {
	case !set || flinkStart.MatchString(start):
		return reserved(u, "key.deserializer", "value.deserializer")
	case flinkOtherStart.MatchString(start):
		return host.Cannot("our Flink driver cannot start at %s: it has %s", start, starts)
	default:
		return host.Misused("Flink has no startingOffsets %q: use one of %s", start, starts)
	}
}
