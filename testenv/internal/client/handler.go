package client

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// The rows of a consumer's settings that describe the application around the client.
const (
	stallsAfter = "handler stalls after"
	handlerRuns = "handler runs"
	afterEach   = "after each record"
)

var handlerRows = []string{stallsAfter, handlerRuns, afterEach}

var recordsUnit = regexp.MustCompile(` records?$`)

// afterEachWords are the ways to say what the application does with a record that it has finished.
var afterEachWords = map[string]driver.Op{
	"commit": driver.Commit, "commit it": driver.Commit, "commit its offset plus one": driver.Commit,
	"store": driver.Store, "store its offset": driver.Store, "mark": driver.Store, "mark it": driver.Store,
	saramaMarks: driver.Store,
}

// afterEach is the operation that follows each record, or empty.
func (u Use) afterEach() driver.Op { return afterEachWords[u.Settings[afterEach]] }

// storesItself reports whether the client stores each offset as it delivers the record.
func (u Use) storesItself() bool {
	const stores = "enable.auto.offset.store"
	if u.Client.IsOwn() { // it may have no such setting, so it is its driver that must refuse
		return false
	}
	name, no := u.Client.dialect.spell(stores, "false")
	return !strings.EqualFold(cmp.Or(u.setting(stores), u.consumerPresets()[name]), no)
}

// HasHandler reports whether the client's driver can run a Handler.
func (c Client) HasHandler() bool { return c.hasHandler }

// Handler describes the application code that handles the records which the client delivers.
type Handler struct {
	Runs history.Handler
	// StallsAfter is how many records it finishes before it gets stuck, or -1.
	StallsAfter int
	// Then is the operation that follows each record, if any.
	Then driver.Op
}

// Handler parses the use's handler rows. Without any, each record is handled as soon as it is delivered.
func (u Use) Handler() (h Handler, err error) {
	rows := model.WithoutDefaults(u.Settings)
	h.StallsAfter = -1
	if rows[stallsAfter]+rows[handlerRuns]+rows[afterEach] == "" {
		return h, nil
	}
	if text := rows[stallsAfter]; text != "" {
		h.StallsAfter, err = strconv.Atoi(recordsUnit.ReplaceAllString(text, ""))
		if err != nil || h.StallsAfter < 0 {
			return h, blame.Misused("%q takes a number of records, and not %q", stallsAfter, text)
		}
	}
	const inLoop, ownThread = "in the poll loop", "in its own thread"
	places := map[string]history.Handler{"": history.InLoop, inLoop: history.InLoop, ownThread: history.OwnThread}
	h.Runs, h.Then = places[rows[handlerRuns]], u.afterEach()
	switch c := u.Client; {
	case h.Runs == history.Instant:
		return h, blame.Misused("%q is %q or %q", handlerRuns, inLoop, ownThread)
	case h.Then == "" && rows[afterEach] != "":
		return h, blame.Misused("%q is %q or %q, or in full %q, %q or %q", afterEach, driver.Store, driver.Commit,
			"store its offset", "mark it", "commit its offset plus one")
	case !c.hasHandler:
		return h, blame.Cannot("our %s driver has no handler", c.Word)
	case h.Runs == history.InLoop && c.Offers(driver.CanPause) != nil:
		return h, c.Offers(driver.CanPause)
	case h.Then == driver.Store && c.Offers(driver.CanStore) != nil:
		return h, c.Offers(driver.CanStore)
	case h.Then == driver.Store && !c.storesOffsets:
		return h, blame.Misused("%s has no call that stores an offset", c.Word)
	case h.Then == driver.Store && u.storesItself():
		return h, blame.Misused("%s stores every offset by itself, unless enable.auto.offset.store is false", c.Word)
	case h.Then != "":
		return h, u.VetCommit()
	}
	return h, nil
}
