// Package client has one descriptor for each client library: its names, pins and abilities,
// the settings that it translates, and how to start its driver. Nothing else knows a client by name.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// All lists every client, in the order of reports.
func All() []Client {
	return []Client{
		franzGo, Librdkafka, Kcat, java, java44, java43, kafkaPython, saramaClient, kafkaJS, kafkaGo,
		flink, dStream, Spark4, spark3, fastavro, avroDeserializer, hamba, hambaRegistry,
	}
}

// Client is a client library that scenarios can run.
type Client struct {
	// Word names it in steps, and Name in results.
	Word, Name string
	// Consumer is true when it reads topics, Producer when it writes to them, and Decoder when it decodes Avro.
	Consumer, Producer, Decoder bool
	// Assigns is true when it can take one partition at an offset, without a rebalance.
	Assigns bool
	// Batches is true when it delivers records in micro-batches.
	Batches bool
	// JVM names the JVM that it runs in, if any.
	JVM string
	// Download is what its driver fetches on first use, if anything.
	Download Download

	// aliases are its other names in steps, which several clients may share. family is the name that covers its kind.
	aliases []string
	family  string
	// decoderAliases are names that it has only as a decoder.
	decoderAliases []string
	// code shows that a script uses it. aliasCode takes its place for a name that says more, or less.
	code      []string
	aliasCode map[string][]string
	forms     map[string]grouping

	// groupless is true when it can read without a group.
	groupless  bool
	membership membership
	// callback is true when its driver can set an offset from the rebalance callback.
	callback bool
	// steps is true when its driver can pause after a poll, and commit a given offset. stores, when it can store one.
	steps, stores bool
	// checkpoints is true when it commits by taking a checkpoint.
	checkpoints bool
	// readsCommitted is its default isolation level.
	readsCommitted bool
	// trustsSince and certifiesSince are its first releases that read our files of CAs and of a client certificate.
	trustsSince, certifiesSince string

	dialect  dialect
	decoding decoding
	// These refuse what the client, or its driver, cannot do. Any may be nil.
	vet, vetCommit, vetProducer func(Use) error

	// These are the settings that we give it in each role. Those of its process are fixed, hold for every role,
	// and are the arguments of a driver on the JVM.
	consumerPresets, producerPresets, decoderPresets, processPresets presets

	// A consumer that cannot connect to Dekaf as it is gets dekafPresets there, or gives way to dekafRelease.
	dekafPresets presets
	dekafRelease *Client

	// app has the pins of a client on the JVM.
	app   *tools.JavaApp
	pace  Pace
	start starter
}

// starter starts a driver, which the clients whose starters have the same name share.
type starter struct {
	name  string
	start func(context.Context, *host.Host) (driver.Driver, error)
}

// Download is something that is kept in the cache.
type Download struct {
	Name   string
	Cached func(*host.Host) bool
}

// membership is how a consumer that subscribes takes part in its group.
type membership int

const (
	// outsider reads every partition, whoever else is in the group.
	outsider membership = iota
	// member gets its share, and its driver reports each assignment and revocation.
	member
	// silentMember gets its share, and its driver cannot tell which.
	silentMember
)

// Pace is how to schedule a client's scenarios.
type Pace struct {
	// Queue names the scenarios that share Workers.
	Queue   string
	Workers int
	// StartCost and Cost are rough tenths of a second: to start its JVM, and for each scenario.
	StartCost, Cost int
	// Patience multiplies the step deadline.
	Patience int
}

// Quick is the pace of whatever needs no JVM.
var Quick = Pace{Queue: "no JVM", Workers: 8, Cost: 1, Patience: 1}

// Pace is how to schedule its scenarios.
func (c Client) Pace() Pace {
	if c.pace.Workers == 0 {
		return Quick
	}
	return c.pace
}

// Serial is true when only one such consumer can run at a time.
func (c Client) Serial() bool { return c.pace.Workers == 1 }

// OnDekaf is the client that runs when a scenario starts this one on a Dekaf topic, and whether that is
// another release or has other settings.
func (c Client) OnDekaf() (_ Client, differs bool) {
	c, _ = Named(c.Word)
	if c.dekafRelease != nil {
		return *c.dekafRelease, true
	}
	return c, c.dekafPresets != nil
}

// Reaches returns a *host.Unavailable when this release of the client cannot use the endpoint's files.
func (c Client) Reaches(at driver.Endpoint, release string) error {
	what, since := "a CA", c.trustsSince
	if at.Identity != "" {
		what, since = "a client certificate", c.certifiesSince
	}
	if at.CAFile+at.Identity == "" || since == "" || versions.Compare(release, since) >= 0 {
		return nil
	}
	return &host.Unavailable{
		Reason: fmt.Sprintf("%s %s cannot read %s from a PEM file", c.Name, release, what),
		Remedy: fmt.Sprintf("verify-docs --with %s=%s, or --kafka local", c.Name, since),
	}
}

// Start gives the client's driver, which it starts if it is not running.
func Start(ctx context.Context, h *host.Host, c Client) (driver.Driver, error) {
	listed, known := Named(c.Word)
	if !known {
		return nil, host.Misused("there is no client %q", c.Word)
	}
	return host.Shared(ctx, h, listed.start.name, func(ctx context.Context) (driver.Driver, error) {
		return listed.start.start(ctx, h)
	})
}

// StartAlone starts a driver that nothing shares, so that it may be killed. The caller closes it.
func StartAlone(ctx context.Context, h *host.Host, c Client) (driver.Driver, error) {
	d, err := c.start.start(ctx, h)
	if err != nil {
		return nil, host.AsUnavailable(err)
	}
	return d, nil
}

// JavaApps lists the drivers on the JVM, each once.
func JavaApps() (apps []tools.JavaApp) {
	for _, c := range All() {
		if c.app != nil && !slices.ContainsFunc(apps, func(app tools.JavaApp) bool { return app.Name == c.JVM }) {
			apps = append(apps, *c.app)
		}
	}
	return apps
}

// onJVM completes the descriptor of a client whose driver is a Java program.
func onJVM(app tools.JavaApp, c Client) Client {
	c.JVM, c.app = app.Name, &app
	if c.pace.Workers == 0 {
		c.pace = Pace{Queue: app.Name, Workers: 4, StartCost: 80, Cost: 6, Patience: 1}
	}
	c.Download = Download{app.Name + " jars", func(h *host.Host) bool { return h.HasJars(app) }}
	c.start = starter{app.Name, func(ctx context.Context, h *host.Host) (driver.Driver, error) {
		built, err := host.Once(ctx, h, "build "+app.Name, func(ctx context.Context) (tools.Built, error) {
			return h.Build(ctx, app)
		})
		if err != nil {
			return nil, err
		}
		return host.Launch(ctx, h, app.Name, func(ctx context.Context, dir string) (driver.Driver, error) {
			jvm := built.Launch(dir, c.processPresets.pairs()...)
			return driver.Spawn(ctx, app.Name, jvm.Cmd, jvm.Stop)
		})
	}}
	return c
}

// inPython completes the descriptor of a client whose driver is drivers/python/SCRIPT.py. It gets the packages
// of requirements.txt, and those of the file that pins names, if any.
func inPython(script, pins string, c Client) Client {
	packages := func(h *host.Host) []string { return h.Pins(pins) }
	c.Download = Download{cmp.Or(strings.TrimSuffix(pins, ".txt"), "confluent-kafka"), func(h *host.Host) bool {
		return h.HasVenv(packages(h)...)
	}}
	name := strings.ReplaceAll(script, "_", "-")
	c.start = starter{name, func(ctx context.Context, h *host.Host) (driver.Driver, error) {
		venv, err := h.Venv(ctx, packages(h)...)
		if err != nil {
			return nil, err
		}
		return host.Launch(ctx, h, name, func(ctx context.Context, dir string) (driver.Driver, error) {
			_, unpacked := h.Unpack("python/protocol.py", dir)
			path, err := h.Unpack("python/"+script+".py", dir)
			if err := errors.Join(unpacked, err); err != nil {
				return nil, err
			}
			cmd := exec.Command(venv.Python(), path)
			cmd.Env = proc.Environ()
			return driver.Spawn(ctx, name, cmd, nil)
		})
	}}
	return c
}

// inProcess starts a driver that is Go code of ours.
func inProcess(name string, create func() *driver.Local) starter {
	return starter{name, func(context.Context, *host.Host) (driver.Driver, error) { return create(), nil }}
}
