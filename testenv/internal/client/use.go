package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// Use says how to start a consumer, or a producer.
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
	// Crashes is how many of its lives, from the next on, need a driver of their own, which can be killed.
	Crashes int
	// NotesCommits puts its group's commits into the history before each start.
	NotesCommits bool

	// consumes and onDekaf are set by On.
	consumes, onDekaf bool
}

// given is the settings that are not left to the client.
func given(settings map[string]string) map[string]string {
	settings = maps.Clone(settings)
	maps.DeleteFunc(settings, func(_, value string) bool { return value == Default })
	return settings
}

// On is the use as a consumer, with what the client needs in order to connect to this endpoint.
func (u Use) On(at driver.Endpoint) Use {
	u.consumes, u.onDekaf = true, at.Dekaf
	if at.Dekaf {
		u.Client, _ = u.Client.OnDekaf()
	}
	return u
}

// Restarted is the use with these settings laid over its own. A stall of its handler does not come again.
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

// Label names the client in results: with its version, and any setting that decides whether it connects to Dekaf.
func (u Use) Label(version string) string {
	label := u.Client.Name + " " + version
	for _, p := range u.Client.dekafPresets {
		if value := cmp.Or(u.setting(p.name), u.ours()[p.name]); value != "" {
			label += fmt.Sprintf(" (%s %s)", p.name, value)
		}
	}
	return label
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
	return u.Client.membership != outsider && (u.Group != "" || u.NeedsGroup()) && (u.Offset == "" || u.Callback)
}

// Static reports whether it keeps its share after it has stopped.
func (u Use) Static() bool { return u.setting("group.instance.id") != "" }

// Vet returns a *host.Misuse for what the client cannot do, and a *host.Unavailable for what only its driver cannot.
func (u Use) Vet() error {
	c := u.Client
	_, unhandled := u.Handler()
	fixed := cmp.Or(u.vetForm(), slices.Concat(c.consumerPresets, c.processPresets).vet(u))
	native, err := c.dialect.native(u.Settings)
	u.Settings = native
	switch {
	case !c.Consumer:
		return host.Misused("%s reads no topics", c.Word)
	case err != nil || unhandled != nil || fixed != nil:
		return cmp.Or(err, unhandled, fixed)
	case u.Offset != "" && !c.Assigns:
		return host.Misused("%s cannot be assigned a partition: use its own settings, such as startingOffsets", c.Word)
	case c.groupless && u.Group != "" && u.InGroup() != u.Group:
		return host.Misused("the step already gives %s its group, so %s would have no effect", c.Word, c.GroupSetting())
	case u.Callback && !c.callback:
		return host.Cannot("our %s driver sets no offset from the rebalance callback", c.Word)
	case c.vet != nil:
		return c.vet(u)
	}
	return nil
}

// VetCommit is Vet for a commit.
func (u Use) VetCommit() error {
	var err error
	if u.Client.vetCommit != nil {
		err = u.Client.vetCommit(u)
	}
	if err == nil && u.InGroup() == "" && !u.NeedsGroup() {
		return host.Misused("only a consumer in a group can commit")
	}
	return err
}

// VetCheckpoint is VetCommit for a commit that is a checkpoint.
func (u Use) VetCheckpoint() error {
	if !u.Client.checkpoints {
		return host.Misused("%s takes no checkpoint on demand", u.Client.Word)
	}
	return u.VetCommit()
}

// VetCommitAt is Vet for a commit of a given offset.
func (u Use) VetCommitAt() error {
	if err := u.VetCommit(); err != nil || u.Client.steps {
		return err
	}
	return host.Cannot("our %s driver commits only what it has read", u.Client.Word)
}

// VetProducer is Vet for a producer.
func (u Use) VetProducer() (err error) {
	if i := slices.IndexFunc(handlerRows, func(row string) bool { return given(u.Settings)[row] != "" }); i >= 0 {
		return host.Misused("only a consumer has the row %q", handlerRows[i])
	}
	fixed := u.Client.producerPresets.vet(u)
	u.Settings, err = u.Client.dialect.native(u.Settings)
	err = cmp.Or(err, fixed)
	switch {
	case !u.Client.Producer:
		return host.Cannot("our %s driver has no producer", u.Client.Word)
	case err == nil && u.Client.vetProducer != nil:
		return u.Client.vetProducer(u)
	}
	return err
}

// VetShare is Vet for a step that depends on which partitions the consumer holds.
func (u Use) VetShare() error {
	if u.Offset == "" && (!u.Joins() || u.Client.membership == silentMember) {
		return host.Cannot("our %s driver cannot tell which partitions this consumer holds", u.Client.Word)
	}
	return nil
}

// Started is how the history begins a life of this consumer.
func (u Use) Started() history.Started {
	started := history.Started{Group: u.InGroup(), Member: u.Joins() && u.Client.membership == member}
	if u.Offset != "" && !u.Callback {
		started.Only = []int32{u.Partition}
	}
	started.SkipsOpen = u.has("isolation.level", "read_committed") ||
		u.setting("isolation.level") == "" && u.Client.readsCommitted
	handler, _ := u.Handler()
	started.Handler, started.Static, started.GivesUp = handler.Runs, u.Static(), u.givesUp()
	return started
}

// Request is what asks the driver to start the consumer at this endpoint.
func (u Use) Request(at driver.Endpoint) (driver.Request, error) {
	r, err := u.request(driver.Start, at, u.ours())
	r.Group, r.Stepped = u.Group, u.Started().Handler == history.InLoop
	if u.Offset != "" {
		r.Assign = &driver.Assignment{Partition: u.Partition, Offset: u.Offset, Callback: u.Callback}
	}
	return r, err
}

// ProduceRequest is Request for a producer.
func (u Use) ProduceRequest(at driver.Endpoint) (driver.Request, error) {
	return u.request(driver.Produce, at, u.Client.producerPresets.of(u))
}

func (u Use) request(op string, at driver.Endpoint, ours map[string]string) (driver.Request, error) {
	settings, err := u.Client.dialect.native(u.Settings)
	maps.DeleteFunc(settings, func(name, _ string) bool { _, fixed := ours[name]; return fixed })
	if theirs, set := settings[password]; set {
		if at.Mechanism == "" {
			err = host.Cannot("%s would have no effect, since this broker asks for no password", password)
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

// reserved refuses the settings that a driver gives an object of its own, or needs at their defaults.
func reserved(u Use, names ...string) error {
	for name := range u.Settings {
		for _, ours := range names {
			if strings.EqualFold(name, ours) {
				return host.Cannot("our %s driver sets %s itself, so a scenario cannot", u.Client.Word, name)
			}
		}
	}
	return nil
}

// slip gives the known word that word is a slip of the keyboard away from, or nothing.
func slip(word string, known []string) string {
	for _, candidate := range known {
		if levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)) <= 2 {
			return candidate
		}
	}
	return ""
}
