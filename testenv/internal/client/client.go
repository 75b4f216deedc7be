// Package client has one descriptor for each client library: its names, pins and abilities,
// the settings that it translates, and how to start its driver. Nothing else knows a client by name.
package client

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/versions"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// All lists every client, in the order of reports.
func All() []Client { return append(builtIn(), Added()...) }

func builtIn() []Client {
	return []Client{
		franzGo, Librdkafka, Kcat, java, java44, java43, kafkaPython, saramaClient, kafkaJS, kafkaGo,
		flink, dStream, Spark4, spark3, fastavro, avroDeserializer, hamba, hambaRegistry,
	}
}

// Client is a client library that scenarios can run.
type Client struct {
	// Word is its name in steps, such as "Spark 4". Name is its name in results, such as "spark".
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
	// Module is the Go module of a client that runs in this process.
	Module string

	// aliases are its other names in steps, which several clients may share. family is the name for all of its kind.
	aliases []string
	family  string
	// decoderAliases are names that it has only as a decoder.
	decoderAliases []string
	// code has strings, any of which shows that a script uses the client. aliasCode replaces them for some aliases.
	code      []string
	aliasCode map[string][]string
	// forms are the words that a step may put after its name, as in "kcat -G", with what each says about the group.
	forms map[string]grouping

	// groupless is true when it can read without a group.
	groupless  bool
	membership membership
	// seeksOnRebalance is true when its driver can set an offset from the rebalance callback.
	seeksOnRebalance bool
	// hasHandler is true when its driver can pause after a poll and commit a given offset, as a Handler needs.
	// storesOffsets is true when it can also store an offset for the next automatic commit.
	hasHandler, storesOffsets bool
	// reportsDefaults is true when its driver can ask it for the defaults of its settings.
	reportsDefaults bool
	// checkpoints is true when it commits by taking a checkpoint.
	checkpoints bool
	// readsCommitted is true when read_committed is its default isolation level.
	readsCommitted bool
	// pemCASince and pemIdentitySince are its first releases that read a CA, and a client certificate, from a PEM file.
	pemCASince, pemIdentitySince string

	dialect  dialect
	decoding decoding
	// consumer, producer and decoder have its presets and checks in each role.
	consumer, producer, decoder role
	// process has the settings that a JVM driver takes as arguments. Scenarios share the JVM, so none can change them.
	process presets
	// vetCommit, if set, refuses a commit that the client, or its driver, cannot make.
	vetCommit func(Use) error

	// A client whose defaults cannot connect to Dekaf gets dekafPresets there, or is replaced by dekafRelease.
	dekafPresets presets
	dekafRelease *Client

	// app is the driver of a client on the JVM, with its pinned jars.
	app  *tools.JavaApp
	pace Pace
	// start starts its driver. Clients with the same driverName share one.
	start      func(context.Context, *host.Host) (driver.Driver, error)
	driverName string
	// own is set for a client of the repository's own, in place of start. can lists the abilities that its driver has
	// stated, and is nil until that has started.
	own *Own
	can []string
}

// Download is what a driver fetches into the cache, as doctor lists it.
type Download struct {
	Name   string
	Cached func(*host.Host) bool
}

// membership is how a consumer that subscribes takes part in its group.
type membership int

const (
	nonMember    membership = iota // reads every partition, whoever else is in the group
	member                         // gets a share, and its driver reports each assignment and revocation
	silentMember                   // gets a share, and its driver cannot tell which
)

// Pace is how to schedule a client's scenarios.
type Pace struct {
	// Queue names the queue in which they wait, and Workers is how many scenarios of that queue run at once.
	Queue   string
	Workers int
	// StartCost is roughly how long its JVM takes to start, and Cost how long a scenario takes, in tenths of a second.
	StartCost, Cost int
	// Patience multiplies the step deadline.
	Patience int
}

// Quick is the pace of whatever needs no JVM.
var Quick = Pace{Queue: "no JVM", Workers: 14, Cost: 1, Patience: 1}

// Pace is how to schedule its scenarios.
func (c Client) Pace() Pace { return cmp.Or(c.pace, Quick) }

// Serial is true when only one such consumer can run at a time.
func (c Client) Serial() bool { return c.pace.Workers == 1 }

// OnDekaf returns the client that runs when a scenario starts this one on a Dekaf topic. differs reports whether
// it is another release, or has other settings, than on Kafka.
func (c Client) OnDekaf() (_ Client, differs bool) {
	if !c.IsOwn() {
		c, _ = Named(c.Word)
	}
	if c.dekafRelease != nil {
		return *c.dekafRelease, true
	}
	return c, c.dekafPresets != nil
}

// Reaches returns a *blame.Unavailable when this release of the client cannot read the endpoint's PEM files.
func (c Client) Reaches(at driver.Endpoint, release string) error {
	what, since := "a CA", c.pemCASince
	if at.Identity != "" {
		what, since = "a client certificate", c.pemIdentitySince
	}
	if at.CAFile+at.Identity == "" || since == "" || versions.Compare(release, since) >= 0 {
		return nil
	}
	return blame.Needs(fmt.Sprintf("%s %s cannot read %s from a PEM file", c.Name, release, what),
		shell.Again("with", c.Name+"="+since)).Or("choose a local broker")
}

// Names lists each name by which a step or a page knows a client, in the order of the clients.
func Names() (names model.Clients) {
	for _, c := range All() {
		for _, word := range c.Words() {
			if i := slices.Index(names.Names(), word); i >= 0 {
				names[i].Runs = append(names[i].Runs, c.Word)
				continue
			}
			name := model.Client{Name: word, Runs: []string{c.Word}, Code: slices.Clone(c.code)}
			if word != c.family {
				name.Family = c.family
			}
			if own := c.aliasCode[word]; own != nil {
				name.Code = slices.Clone(own)
			}
			names = append(names, name)
		}
	}
	return names
}

// Words are all its names in steps.
func (c Client) Words() []string { return append(c.ConsumerWords(), c.decoderAliases...) }

// ConsumerWords are its names in steps that start a consumer or a producer.
func (c Client) ConsumerWords() []string { return append([]string{c.Word}, c.aliases...) }

// Named finds a client by a word that steps use. Of several that share the word, it gives the first.
func Named(word string) (Client, bool) {
	for _, c := range All() {
		if slices.Contains(c.Words(), word) {
			return c, true
		}
	}
	return Client{}, false
}

// Is reports whether a user's filter means this client: by its word in steps or its name in results, in any case.
func (c Client) Is(name string) bool {
	return strings.EqualFold(c.Word, name) || strings.EqualFold(c.Name, name)
}

// grouping is what a form of a client says about its group.
type grouping int

const (
	eitherWay grouping = iota
	alwaysInGroup
	neverInGroup
)

// Forms are the words that a step may put after its name, as in "kcat -G".
func (c Client) Forms() []string { return slices.Sorted(maps.Keys(c.forms)) }
