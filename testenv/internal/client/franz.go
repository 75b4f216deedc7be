package client

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// franzGo runs in this process, at the pin in go.mod.
var franzGo = Client{
	Word: "franz-go", Name: "franz-go", Consumer: true, Assigns: true, Producer: true,
	code:       []string{"kgo.", "twmb/franz-go"},
	membership: member, steps: true, stores: true, vet: vetFranz, vetProducer: franzProducerOptions.vet,
	dialect: dialect{options: true, written: franzWritten, own: synonyms{
		"isolation.level": {name: "FetchIsolationLevel",
			values: map[string]string{"read_committed": "ReadCommitted()", "read_uncommitted": "ReadUncommitted()"}},
		"enable.auto.offset.store": {name: "AutoCommitMarks", values: map[string]string{"true": "false", "false": "true"}},
	}.translate},
	consumerPresets: presets{
		fetchWait("FetchMaxWait", "ms"), backoff("RetryBackoffFn", "ms"),
		heartbeat("HeartbeatInterval", "ms"), crashSession("SessionTimeout", "ms"),
		{name: "MetadataMinAge", value: "10ms"},
		{name: "DisableClientMetrics", kafka: "enable.metrics.push"},
		// In a session, a fetch names only the partitions that have changed, and our driver reads positions from it.
		{name: "DisableFetchSessions", fixed: true},
	},
	producerPresets: presets{
		{name: "RecordPartitioner", value: "ManualPartitioner()", fixed: true},
		// Kafka's own producer gives up idempotence by itself for fewer acks. franz-go refuses to start.
		{name: "DisableIdempotentWrite", kafka: "enable.idempotence", only: func(u Use) bool {
			return u.has("acks", "0") || u.has("acks", "1")
		}},
	},
	dekafPresets: presets{{name: "MaxVersions", value: "kversion.V4_3_0()"}},
	vetCommit: func(u Use) error {
		if u.Offset != "" {
			return host.Misused("franz-go has no group to commit to when it is assigned a partition")
		}
		return nil
	},
	start: inProcess("franz-go", func() *driver.Local {
		release := driver.ModuleVersion("github.com/twmb/franz-go")
		return &driver.Local{Release: release, Start: startFranz, Produce: produceFranz}
	}),
}

// franzCall is an option with its argument, if it takes one.
var franzCall = regexp.MustCompile(`^([A-Z]\w*)\((.*)\)$`)

// franzWritten drops the package's name, and takes a whole call in place of a name and a value.
func franzWritten(name, value string) (string, string) {
	name, value = strings.ReplaceAll(name, "kgo.", ""), strings.ReplaceAll(value, "kgo.", "")
	if call := franzCall.FindStringSubmatch(name); call != nil && (value == "" || call[2] == "") {
		return call[1], cmp.Or(call[2], value, "true")
	}
	return name, value
}

// franzOptions translates settings for franz-go, which has options in their place.
type franzOptions struct {
	chosen map[string]map[string][]kgo.Opt
	// timed take milliseconds.
	timed map[string]func(time.Duration) kgo.Opt
}

func timed[O kgo.Opt](option func(time.Duration) O) func(time.Duration) kgo.Opt {
	return func(d time.Duration) kgo.Opt { return option(d) }
}

var franzProducerOptions = franzOptions{
	timed: map[string]func(time.Duration) kgo.Opt{"linger.ms": timed(kgo.ProducerLinger)},
	chosen: map[string]map[string][]kgo.Opt{
		"acks": {
			"all": nil,
			"-1":  nil,
			"1":   {kgo.RequiredAcks(kgo.LeaderAck())},
			"0":   {kgo.RequiredAcks(kgo.NoAck())},
		},
		"enable.idempotence": {"true": nil, "false": {kgo.DisableIdempotentWrite()}},
	},
}

var franzConsumerOptions = franzOptions{
	timed: map[string]func(time.Duration) kgo.Opt{
		"auto.commit.interval.ms": timed(kgo.AutoCommitInterval),
		"heartbeat.interval.ms":   timed(kgo.HeartbeatInterval),
		"metadata.max.age.ms":     kgo.MetadataMaxAge,
		"session.timeout.ms":      timed(kgo.SessionTimeout),
	},
	chosen: map[string]map[string][]kgo.Opt{
		"auto.offset.reset": {
			"earliest": {kgo.ConsumeResetOffset(kgo.NewOffset().AtStart())},
			"latest":   {kgo.ConsumeResetOffset(kgo.NewOffset().AtEnd())},
		},
		"ConsumeResetOffset": {
			"NewOffset().AtStart()":     {kgo.ConsumeResetOffset(kgo.NewOffset().AtStart())},
			"NewOffset().AtEnd()":       {kgo.ConsumeResetOffset(kgo.NewOffset().AtEnd())},
			"NewOffset().AtCommitted()": {kgo.ConsumeResetOffset(kgo.NewOffset().AtCommitted())},
			"NoResetOffset()":           {kgo.ConsumeResetOffset(kgo.NoResetOffset())},
			"NoResetOffset().AtStart()": {kgo.ConsumeResetOffset(kgo.NoResetOffset().AtStart())},
		},
		"MaxVersions": {
			"kversion.V4_3_0()": {kgo.MaxVersions(kversion.V4_3_0())},
			"kversion.V4_4_0()": {kgo.MaxVersions(kversion.V4_4_0())},
			"kversion.Stable()": {kgo.MaxVersions(kversion.Stable())},
		},
		"enable.auto.commit": {"true": nil, "false": {kgo.DisableAutoCommit()}},
		"DisableAutoCommit":  {"false": nil, "true": {kgo.DisableAutoCommit()}},
		"FetchIsolationLevel": {
			"ReadCommitted()":   {kgo.FetchIsolationLevel(kgo.ReadCommitted())},
			"ReadUncommitted()": {kgo.FetchIsolationLevel(kgo.ReadUncommitted())},
		},
		"group.protocol": {"classic": nil, "consumer": {kgo.ServerSideBalancer()}},
		"partition.assignment.strategy": {
			"range":              {kgo.Balancers(kgo.RangeBalancer())},
			"roundrobin":         {kgo.Balancers(kgo.RoundRobinBalancer())},
			"cooperative-sticky": {kgo.Balancers(kgo.CooperativeStickyBalancer())},
		},
		"AutoCommitMarks": {"false": nil, "true": {kgo.AutoCommitMarks()}},
	},
}

// franzPresetOptions give the option for each of our presets that no scenario can set. Some take its value as a time.
var franzPresetOptions = map[string]func(time.Duration) kgo.Opt{
	"FetchMaxWait":      timed(kgo.FetchMaxWait),
	"HeartbeatInterval": timed(kgo.HeartbeatInterval),
	"SessionTimeout":    timed(kgo.SessionTimeout),
	"MetadataMinAge":    kgo.MetadataMinAge,
	"RetryBackoffFn": func(d time.Duration) kgo.Opt {
		return kgo.RetryBackoffFn(func(int) time.Duration { return d })
	},
	"DisableClientMetrics":   func(time.Duration) kgo.Opt { return kgo.DisableClientMetrics() },
	"DisableFetchSessions":   func(time.Duration) kgo.Opt { return kgo.DisableFetchSessions() },
	"DisableIdempotentWrite": func(time.Duration) kgo.Opt { return kgo.DisableIdempotentWrite() },
	"RecordPartitioner":      func(time.Duration) kgo.Opt { return kgo.RecordPartitioner(kgo.ManualPartitioner()) },
}

// of gives the options for a request that has passed vet.
func (o franzOptions) of(r driver.Request) (opts []kgo.Opt) {
	for _, settings := range []map[string]string{r.Connection, r.Settings} {
		for name, value := range settings {
			opts = append(opts, o.chosen[name][value]...)
			if option := o.timed[name]; option != nil {
				n, _ := strconv.Atoi(value)
				opts = append(opts, option(time.Duration(n)*time.Millisecond))
			}
			if option := franzPresetOptions[name]; option != nil {
				d, _ := time.ParseDuration(value)
				opts = append(opts, option(d))
			}
		}
	}
	return opts
}

// franzMayHave is what franz-go may well have an option for: a Go name, or a family of Kafka's consumer settings.
var franzMayHave = regexp.MustCompile(`^[A-Z]\w+$|^(allow|auto\.commit|check|client|connections|fetch|group|heartbeat|` +
	`batch|buffer|compression|delivery|max|metadata|reconnect|request|retry|sasl|security|session|ssl)\.`)

// franzRelease is a call that names a release of Kafka. One that we lack is no slip, however like ours it looks.
var franzRelease = regexp.MustCompile(`^kversion\.V\d+(_\d+){2}\(\)$`)

// vet tells a slip, which is the feature's fault, from a real setting that we do not translate.
func (o franzOptions) vet(u Use) error {
	names := slices.AppendSeq(slices.Collect(maps.Keys(o.timed)), maps.Keys(o.chosen))
	slices.Sort(names)
	for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
		value, values := u.Settings[name], slices.Sorted(maps.Keys(o.chosen[name]))
		switch {
		case name == password || slices.Contains(values, value):
		case o.timed[name] != nil:
			if _, err := strconv.ParseUint(value, 10, 31); err != nil {
				return host.Misused("%s takes milliseconds, and not %q", name, value)
			}
		case values == nil && (slip(name, names) != "" || !franzMayHave.MatchString(name)):
			return host.Misused("unknown setting %s: franz-go takes %s", name, strings.Join(names, ", "))
		case values == nil:
			return host.Cannot("our franz-go driver does not translate %s: it has %s", name, strings.Join(names, ", "))
		case slip(value, values) != "" && !franzRelease.MatchString(value):
			return host.Misused("unknown value %q for %s: use %s", value, name, strings.Join(values, ", "))
		default:
			return host.Cannot("our franz-go driver does not translate %s=%s: it has %s",
				name, value, strings.Join(values, ", "))
		}
	}
	return nil
}

func vetFranz(u Use) error {
	if err := franzConsumerOptions.vet(u); err != nil {
		return err
	}
	ofGroup := u.Settings["enable.auto.commit"] + u.Settings["DisableAutoCommit"] +
		u.Settings["group.protocol"] + u.Settings["partition.assignment.strategy"]
	switch {
	case u.Offset == "STORED":
		return host.Misused("franz-go has no STORED")
	case u.Offset != "" && ofGroup != "":
		return host.Misused("franz-go is in no group when it is assigned a partition, so it takes no group's settings")
	case u.Settings["auto.offset.reset"] != "" && u.Settings["ConsumeResetOffset"] != "":
		return host.Misused("auto.offset.reset and ConsumeResetOffset are one option of franz-go: give only one")
	case u.Settings["enable.auto.commit"] != "" && u.Settings["DisableAutoCommit"] != "":
		return host.Misused("enable.auto.commit and DisableAutoCommit are one option of franz-go: give only one")
	}
	return nil
}
