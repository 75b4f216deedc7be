package client

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// Use is one use of a client: how a scenario starts a consumer or a producer.
type Use struct {
	Client Client
	// Form is one of the client's Forms, or empty.
	Form string
	// Group is a name from Session.Group, or empty.
	Group string
	// Settings go to the client, except sasl.password, which replaces the topic's.
	Settings map[string]string
	// Offset, when set, starts Partition at a number, BEGINNING, END, STORED or TAIL(n):
	// from the rebalance callback with Callback, and otherwise by direct assignment.
	Offset    string
	Partition int32
	Callback  bool
	// Crashes is how many of its starts, from the next on, need a driver of their own, which can be killed.
	Crashes int
	// NotesCommits puts its group's commits into the history before each start.
	NotesCommits bool

	// consumes and onDekaf are set by On.
	consumes, onDekaf bool
}

// On returns the use for a consumer of this endpoint. On Dekaf, that may have another release or further presets.
func (u Use) On(at driver.Endpoint) Use {
	u.consumes, u.onDekaf = true, at.Dekaf
	if at.Dekaf {
		u.Client, _ = u.Client.OnDekaf()
	}
	return u
}

// Restarted returns the use with these settings overriding its own. Its handler does not stall a second time.
func (u Use) Restarted(settings map[string]string) Use {
	merged := map[string]string{}
	maps.Copy(merged, u.Settings)
	delete(merged, stallsAfter)
	for changed := range settings {
		maps.DeleteFunc(merged, func(name, _ string) bool { return u.Client.OwnName(name) == u.Client.OwnName(changed) })
	}
	maps.Copy(merged, settings)
	u.Settings = merged
	return u
}

// Software names the client in results, with any setting that decides whether it connects to Dekaf.
func (u Use) Software(d driver.Driver) model.Software {
	software := d.Releases(u.Client.Name)[0]
	for _, p := range u.Client.dekafPresets {
		if value := cmp.Or(u.setting(p.name), u.consumerPresets()[p.name]); value != "" {
			software.Note = p.name + " " + value
		}
	}
	return software
}

// setting is the value of one of Kafka's settings as the client has it, or empty when it is left to the client.
func (u Use) setting(name string) string {
	native, _ := u.Client.dialect.native(u.Settings)
	return native[u.Client.OwnName(u.Client.dialect.prefix+name)]
}

// has reports whether the scenario gives a setting this value, in either spelling.
func (u Use) has(name, value string) bool {
	_, theirs := u.Client.dialect.spell(name, value)
	return strings.EqualFold(u.setting(name), theirs)
}

// consumerPresets are the presets that apply to the use as a consumer.
func (u Use) consumerPresets() map[string]string {
	if u.onDekaf {
		return slices.Concat(u.Client.consumer.presets, u.Client.dekafPresets).of(u)
	}
	return u.Client.consumer.presets.of(u)
}

// Presets are all the settings that we give the consumer or the producer, beyond its address and credentials.
func (u Use) Presets() model.Presets {
	if u.consumes {
		return u.listed(model.AsConsumer, u.consumerPresets())
	}
	return u.listed(model.AsProducer, u.Client.producer.presets.of(u))
}

func (u Use) listed(role string, ours map[string]string) model.Presets {
	maps.Copy(ours, u.Client.process.of(u))
	return model.Presets{Software: u.Client.Name, Role: role, Settings: ours}
}

// GroupSetting is the name of the setting with which the client takes its group.
func (c Client) GroupSetting() string { return c.dialect.prefix + "group.id" }

// Kip848 reports whether it asks for the group protocol in which the broker assigns partitions.
func (u Use) Kip848() bool { return u.has("group.protocol", "consumer") }

// CommitsNothing reports whether the scenario has told a client that commits at its checkpoints not to.
func (u Use) CommitsNothing() bool { return u.has("commit.offsets.on.checkpoint", "false") }

// InGroup is its group, which a setting may have replaced.
func (u Use) InGroup() string { return cmp.Or(u.setting("group.id"), u.Group) }

// NeedsGroup reports whether the consumer must be given a group, since it has none and cannot do without.
func (u Use) NeedsGroup() bool {
	return u.Group == "" && (!u.Client.groupless || u.Client.forms[u.Form] == alwaysInGroup)
}

// Joins reports whether the consumer takes a share of the topic from its group.
func (u Use) Joins() bool {
	return u.Client.membership != nonMember && (u.Group != "" || u.NeedsGroup()) && (u.Offset == "" || u.Callback)
}

// Static reports whether it is a static member, whose group keeps its partitions for it after it has stopped.
func (u Use) Static() bool { return u.setting("group.instance.id") != "" }

// Vet returns a *blame.Misuse for what the client cannot do, and a *blame.Unavailable for what only its driver cannot.
func (u Use) Vet() error {
	c := u.Client
	_, twice := c.dialect.native(u.Settings)
	_, unhandled := u.Handler()
	fixed := slices.Concat(c.consumer.presets, c.process).vet(u)
	grouping, hasForm := c.forms[u.Form]
	switch {
	case !c.Consumer:
		return blame.Misused("%s reads no topics", c.Word)
	case twice != nil || unhandled != nil:
		return cmp.Or(twice, unhandled)
	case u.Form != "" && !hasForm:
		return blame.Misused("%s has no %s", c.Word, u.Form)
	case grouping == neverInGroup && u.InGroup() != "":
		return blame.Misused("%s %s joins no group", c.Word, u.Form)
	case grouping == alwaysInGroup && u.Offset != "":
		return blame.Misused("%s %s gets its partitions from its group", c.Word, u.Form)
	case fixed != nil:
		return fixed
	case u.Offset != "" && !c.Assigns:
		return blame.Misused("%s cannot be assigned a partition: use its own settings, such as startingOffsets", c.Word)
	case c.groupless && u.Group != "" && u.InGroup() != u.Group:
		return blame.Misused("the step already gives %s its group, so %s would have no effect", c.Word, c.GroupSetting())
	case u.Callback && !c.seeksOnRebalance:
		return blame.Cannot("our %s driver sets no offset from the rebalance callback", c.Word)
	}
	return c.consumer.checks.run(u)
}

// VetCommit is Vet for a commit.
func (u Use) VetCommit() error {
	err := u.Client.Offers(driver.CanCommit)
	if u.Client.vetCommit != nil {
		err = u.Client.vetCommit(u)
	}
	if err == nil && u.InGroup() == "" && !u.NeedsGroup() {
		return blame.Misused("only a consumer in a group can commit")
	}
	return err
}

// VetCheckpoint is VetCommit for a commit that is a checkpoint.
func (u Use) VetCheckpoint() error {
	if !u.Client.checkpoints {
		return blame.Misused("%s takes no checkpoint on demand", u.Client.Word)
	}
	return u.VetCommit()
}

// VetCommitAt is Vet for a commit of a given offset.
func (u Use) VetCommitAt() error {
	if err := u.VetCommit(); err != nil || u.Client.hasHandler {
		return err
	}
	return blame.Cannot("our %s driver commits only what it has read", u.Client.Word)
}

// VetProducer is Vet for a producer.
func (u Use) VetProducer() error {
	c, rows := u.Client, model.WithoutDefaults(u.Settings)
	if i := slices.IndexFunc(handlerRows, func(row string) bool { return rows[row] != "" }); i >= 0 {
		return blame.Misused("only a consumer has the row %q", handlerRows[i])
	} else if !c.Producer {
		return blame.Cannot("our %s driver has no producer", c.Word)
	}
	_, twice := c.dialect.native(u.Settings)
	return cmp.Or(twice, c.Offers(driver.CanProduce), c.producer.presets.vet(u), c.producer.checks.run(u))
}

// VetShare is Vet for a step that depends on which partitions the consumer holds.
func (u Use) VetShare() error {
	if u.Offset == "" && (!u.Joins() || u.Client.membership == silentMember) {
		return blame.Cannot("our %s driver cannot tell which partitions this consumer holds", u.Client.Word)
	}
	return nil
}

// Started is the event with which the history records each start of this consumer.
func (u Use) Started() history.Started {
	started := history.Started{Group: u.InGroup(), Member: u.Joins() && u.Client.membership == member}
	if u.Offset != "" && !u.Callback {
		started.Only = []int32{u.Partition}
	}
	started.SkipsOpen = u.has("isolation.level", "read_committed") ||
		u.setting("isolation.level") == "" && u.Client.readsCommitted
	handler, _ := u.Handler()
	started.Handler, started.Static, started.GivesUp = handler.Runs, u.Static(), u.givesUp()
	retries, _ := strconv.Atoi(u.sparkOption("fetchOffset.numRetries"))
	started.Retries = retries > sparkRetries
	return started
}

// Request builds the request that starts the consumer at this endpoint.
func (u Use) Request(at driver.Endpoint) (driver.Request, error) {
	r, err := u.request(driver.Start, at, u.consumerPresets())
	r.Group, r.Stepped = u.Group, u.Started().Handler == history.InLoop
	if u.Offset != "" {
		r.Assign = &driver.Assignment{Partition: u.Partition, Offset: u.Offset, Callback: u.Callback}
	}
	return r, err
}

// ProduceRequest is Request for a producer.
func (u Use) ProduceRequest(at driver.Endpoint) (driver.Request, error) {
	return u.request(driver.Produce, at, u.Client.producer.presets.of(u))
}

func (u Use) request(op driver.Op, at driver.Endpoint, ours map[string]string) (driver.Request, error) {
	settings, err := u.Client.dialect.native(u.Settings)
	// A row that repeats a fixed preset is dropped, since a driver may refuse it as a setting of the scenario's.
	maps.DeleteFunc(settings, func(name, _ string) bool { _, fixed := ours[name]; return fixed })
	if theirs, set := settings[password]; set {
		if at.Mechanism == "" {
			err = blame.Cannot("%s would have no effect, since this broker asks for no password", password)
		}
		at.Password = theirs
		delete(settings, password)
	}
	if connection := u.Client.dialect.connection; connection != nil {
		for name, value := range connection(at) {
			ours[u.Client.dialect.prefix+name] = value
		}
	}
	return driver.Request{Op: op, Client: u.Client.Name, Settings: settings, Endpoint: at, Connection: ours}, err
}

// HoldingLinger is the shortest linger that a scenario can rely on to hold records back until its last step.
const HoldingLinger = 5 * time.Second

// Lingers reports whether the scenario gives a producer a linger that holds its records back.
// A shorter one is waited out.
func (u Use) Lingers() bool {
	return duration(cmp.Or(u.setting("linger.ms"), u.setting("queue.buffering.max.ms"))) >= HoldingLinger
}

// givesUp reports whether the scenario sets Spark's poll time-out low enough for a step to wait for it. A query then
// fails, instead of waiting, when the records that it has planned for a batch do not come.
func (u Use) givesUp() bool {
	timeout := duration(u.sparkOption("kafkaConsumer.pollTimeoutMs"))
	return timeout > 0 && timeout < time.Minute
}

// sparkRetries is the default of fetchOffset.numRetries.
const sparkRetries = 3

// sparkOption is the scenario's value for an option of Spark, which takes its names in any case.
func (u Use) sparkOption(option string) string {
	for name, value := range u.Settings {
		if strings.EqualFold(name, option) {
			return value
		}
	}
	return ""
}

// AutoCommitInterval is the longest that any client has by default.
const AutoCommitInterval = 5 * time.Second

// AutoCommitEvery is the interval that the scenario sets, or else AutoCommitInterval.
func (u Use) AutoCommitEvery() time.Duration {
	return cmp.Or(duration(u.setting("auto.commit.interval.ms")), AutoCommitInterval)
}

// duration reads a setting that has a unit, or is in milliseconds. It is 0 for any other text.
func duration(text string) time.Duration {
	withUnit, _ := time.ParseDuration(text)
	milliseconds, _ := time.ParseDuration(text + "ms")
	return cmp.Or(withUnit, milliseconds)
}
