package client

import (
	"regexp"

	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// flink is KafkaSource on a local mini-cluster.
var flink = onJVM(tools.JavaApp{
	Name: "Flink", Dir: "flink", Sources: []string{"common", "logging", "flink"},
	Main: "verifydocs.FlinkDriver", Flags: []string{"-Xms128m", "-Xmx512m"},
}, Client{
	Word: "Flink", Name: "flink", Consumer: true,
	groupless: true, dialect: javaDialect(""), vet: vetFlink,
})

// flinkStart is the calls of OffsetsInitializer that startingOffsets takes, and flinkOtherStart is the rest.
var (
	flinkStart = regexp.MustCompile(
		`^(earliest\(\)|latest\(\)|timestamp\(\d{1,18}L?\)|committedOffsets\((EARLIEST|LATEST|NONE)?\))$`)
	flinkOtherStart = regexp.MustCompile(`^(offsets|timestamp|committedOffsets)\(.+\)$`)
)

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
