package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// Kcat is the system's kcat, on the pinned librdkafka. The setting -o is that flag, and others become -X.
var Kcat = Client{
	Word: "kcat", Name: "kcat", Consumer: true, Assigns: true,
	code: []string{"kcat "}, forms: map[string]grouping{"-G": alwaysInGroup, "-C": neverInGroup},
	groupless: true, membership: member, readsCommitted: true,
	dialect: dialect{connection: driver.Endpoint.Librdkafka, fromCode: func(name, value string) (string, string) {
		return strings.TrimPrefix(name, "-X "), value
	}},
	consumer: role{checks: checks{vetKcat}, presets: librdkafkaPresets(
		preset{name: "-u", fixed: true}, preset{name: "-f", value: `%p %o %K %S\n%k%s`, fixed: true})},
	vetCommit: func(u Use) error {
		if u.setting("enable.auto.commit") == "false" {
			return blame.Misused("kcat has only the automatic commit, which enable.auto.commit=false turns off")
		}
		return nil
	},
	Download: Librdkafka.Download, driverName: "kcat", start: newKcatDriver,
}

func vetKcat(u Use) error {
	for _, name := range slices.Sorted(maps.Keys(u.Settings)) {
		switch {
		case name == "-o" && u.Offset != "":
			return blame.Misused("the step already gives kcat its -o")
		case name != "-o" && strings.HasPrefix(name, "-"):
			return blame.Cannot("our kcat driver passes no flag but -o: run kcat %s in a shell script", name)
		}
	}
	return nil
}

var kcatBanner = regexp.MustCompile(`Version (\S+) \((.*)librdkafka (\S+)`)

// installedKcat is the system's kcat.
type installedKcat struct {
	// releases are the version of kcat, and that of the librdkafka which it loads.
	releases []model.Software
	// extras is the part of its banner that lists what it was built with.
	extras string
	venv   tools.Venv
}

func (k installedKcat) command(args ...string) *exec.Cmd {
	cmd := tools.Kcat.Command(args...)
	cmd.Env = proc.Environ(k.venv.Librdkafka())
	return cmd
}

func findKcat(ctx context.Context, h *host.Host) (installedKcat, error) {
	return host.Once(ctx, h, "kcat -V", func(ctx context.Context) (k installedKcat, err error) {
		if err := h.Require(ctx, tools.Kcat); err != nil {
			return k, err
		}
		if k.venv, err = h.Venv(ctx); err != nil {
			return k, err
		}
		banner, err := proc.Run(ctx, "kcat", k.command("-V"))
		parts := kcatBanner.FindStringSubmatch(banner)
		if parts == nil {
			return k, cmp.Or(err, errors.New("kcat -V names no version"))
		}
		library := model.Software{Name: Librdkafka.Name, Version: parts[3]}
		k.releases = []model.Software{{Name: "kcat", Version: parts[1], Note: library.String()}, library}
		k.extras = parts[2]
		return k, err
	})
}

func newKcatDriver(ctx context.Context, h *host.Host) (driver.Driver, error) {
	k, err := findKcat(ctx, h)
	start := func(r driver.Request, emit func(driver.Event)) (driver.Running, error) {
		return startKcat(k.command, r, emit)
	}
	return &driver.Local{Software: k.releases, Library: driver.Library{Start: start}}, err
}

var (
	kcatCall = regexp.MustCompile(`\bkcat\b(?:\\\n|[^|;\n])*`)
	// kcatExtras are the parts that a kcat may be built without, with the flags that need them.
	kcatExtras = map[string]*regexp.Regexp{
		"Avro": regexp.MustCompile(`\s-[CPGqeuZO]*(?:s\s*["']?(?:\w+=)?avro\b|r\s)`),
		"JSON": regexp.MustCompile(`\s-[CPGLqeuZO]*J`),
	}
)

// KcatFor gives the releases of the kcat that a script would run and of its librdkafka. It returns a
// *blame.Unavailable if the script needs a part that this kcat was built without.
func KcatFor(ctx context.Context, h *host.Host, script string) ([]model.Software, error) {
	k, err := findKcat(ctx, h)
	if err != nil {
		return nil, err
	}
	for _, call := range kcatCall.FindAllString(script, -1) {
		for extra, flag := range kcatExtras {
			if flag.MatchString(call) && !strings.Contains(k.extras, extra) {
				return nil, &blame.Unavailable{
					Reason: fmt.Sprintf("this kcat was built without %s", extra),
					Remedy: fmt.Sprintf("install a kcat whose -V lists %s", extra),
				}
			}
		}
	}
	return k.releases, nil
}

var (
	kcatEnd       = regexp.MustCompile(`^% Reached end of topic \S+ \[(\d+)\] at offset (\d+)`)
	kcatRebalance = regexp.MustCompile(`^% Group .+ rebalanced.*(assign|revoke)`)
	kcatPartition = regexp.MustCompile(`\[(\d+)\]`)
	// kcatNotice matches a line that is no error: one of kcat's notices, or librdkafka's log below the error level.
	kcatNotice = regexp.MustCompile(`^(% (Reached end|Group |Waiting for|Reading conf|Auto-selecting)|%[4-7]\|)`)
	// kcatRefusal matches a complaint about a setting's name, and kcatRejection one about its value.
	kcatRefusal   = regexp.MustCompile(`No such configuration property|CONFWARN.*will be ignored`)
	kcatRejection = regexp.MustCompile(`(?i)configuration property|Failed to create`)
)

// kcat is a running kcat consumer.
type kcat struct {
	process  *proc.Process
	records  io.Reader
	unread   []byte
	emit     func(driver.Event)
	stopping atomic.Bool
	reported chan struct{}

	// mu keeps the events in order. assigned is false while its group has given it no partitions.
	mu       sync.Mutex
	assigned bool
	// next has the offset after each partition's last record, until a position has been reported for that record.
	next map[int32]int64
}

// KcatConfig writes properties to a private file for kcat, which keeps passwords off its command line.
func KcatConfig(dir string, props map[string]string) (string, error) {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(props)) {
		text = fmt.Appendf(text, "%s=%s\n", name, props[name])
	}
	path := filepath.Join(dir, "kcat.conf")
	return path, os.WriteFile(path, text, 0o600)
}

func isFlag(name, _ string) bool { return strings.HasPrefix(name, "-") }

func kcatArgs(r driver.Request) []string {
	args := []string{"-b", r.Connection["bootstrap.servers"]}
	for _, name := range slices.Sorted(maps.Keys(r.Connection)) {
		if value := r.Connection[name]; isFlag(name, value) && value == "" {
			args = append(args, name)
		} else if isFlag(name, value) {
			args = append(args, name, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Settings)) {
		if name == "-o" {
			args = append(args, "-o", r.Settings[name])
		} else {
			args = append(args, "-X", name+"="+r.Settings[name])
		}
	}
	switch {
	case r.Assign != nil:
		offset := strings.NewReplacer("tail(", "-", ")", "").Replace(strings.ToLower(r.Assign.Offset))
		if r.Group != "" {
			args = append(args, "-X", "group.id="+r.Group)
		}
		return append(args, "-C", "-t", r.Topic, "-p", fmt.Sprint(r.Assign.Partition), "-o", offset)
	case r.Group != "":
		return append(args, "-G", r.Group, r.Topic)
	}
	return append(args, "-C", "-t", r.Topic)
}

// startKcat starts a kcat that writes its records to a file. The driver reads the file whenever kcat's standard error
// reports the end of a partition. With a pipe instead of the file, that report could overtake the records before it.
func startKcat(command func(...string) *exec.Cmd, r driver.Request, emit func(driver.Event)) (driver.Running, error) {
	props := maps.Clone(r.Connection)
	maps.DeleteFunc(props, isFlag)
	config, err := KcatConfig(r.Checkpoint, props)
	if err != nil {
		return driver.Running{}, err
	}
	out, err := os.CreateTemp(r.Checkpoint, "records")
	if err != nil {
		return driver.Running{}, err
	}
	defer out.Close()
	in, err := os.Open(out.Name())
	if err != nil {
		return driver.Running{}, err
	}
	k := &kcat{records: in, emit: emit, reported: make(chan struct{}), next: map[int32]int64{}}
	k.assigned = r.Group == "" || r.Assign != nil
	cmd := command(append([]string{"-F", config}, kcatArgs(r)...)...)
	cmd.Stdout, cmd.Stderr = out, &proc.Lines{Each: k.readLog}
	k.process, err = proc.Start("kcat", cmd)
	if err != nil {
		return driver.Running{}, errors.Join(err, in.Close())
	}
	go func() {
		defer close(k.reported)
		defer in.Close()
		if r.Endpoint.Dekaf {
			k.reportProgress()
		}
		<-k.process.Done()
		k.mu.Lock()
		defer k.mu.Unlock()
		k.drain()
		if !k.stopping.Load() {
			emit(k.exitError())
		}
	}()
	ops := driver.Ops{driver.Commit: k.commit, driver.Ping: k.ping, driver.Stop: k.stop}
	return driver.Running{Kill: k.kill, Ops: ops}, nil
}

// reportProgress reports records and positions on a timer until kcat exits. On Dekaf, kcat can wait at a gap in the
// offsets, and then never reports the end of the partition.
func (k *kcat) reportProgress() {
	tick := time.NewTicker(250 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-k.process.Done():
			return
		case <-tick.C:
		}
		k.mu.Lock()
		if k.assigned {
			k.drain()
			for partition, next := range k.next {
				k.emit(driver.Event{Kind: driver.Position, Partition: partition, Offset: next})
			}
			clear(k.next)
		}
		k.mu.Unlock()
	}
}

// exitError is the error of a kcat that ended without our asking. Only a failing exit status is kcat's own error.
func (k *kcat) exitError() driver.Event {
	e := driver.Event{Kind: driver.Error, Error: k.process.Death().Error(), Blame: history.Own}
	lines := slices.DeleteFunc(strings.Split(k.process.Log.String(), "\n"), kcatNotice.MatchString)
	e.Words = fmt.Sprintf("exit status %d\n%s", k.process.ExitCode(), strings.Join(lines, "\n"))
	switch {
	case k.process.ExitCode() <= 0:
		e.Blame = history.Harness
	case kcatRejection.MatchString(e.Words):
		e.Blame = history.Rejected
	}
	return e
}

// readLog turns a line of kcat's standard error into events.
func (k *kcat) readLog(line []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if kcatRefusal.Match(line) {
		k.emit(driver.Event{Kind: driver.Error, Error: string(line), Blame: history.Refused})
	} else if found := kcatEnd.FindSubmatch(line); found != nil {
		k.drain()
		partition, _ := strconv.ParseInt(string(found[1]), 10, 32)
		offset, _ := strconv.ParseInt(string(found[2]), 10, 64)
		delete(k.next, int32(partition))
		k.emit(driver.Event{Kind: driver.Position, Partition: int32(partition), Offset: offset})
	} else if found := kcatRebalance.FindSubmatch(line); found != nil {
		e := driver.Event{Kind: driver.Assigned}
		if string(found[1]) == "revoke" {
			e.Kind = driver.Revoked
			k.drain()
			clear(k.next)
		}
		k.assigned = e.Kind == driver.Assigned
		for _, number := range kcatPartition.FindAllSubmatch(line, -1) {
			partition, _ := strconv.ParseInt(string(number[1]), 10, 32)
			e.Partitions = append(e.Partitions, int32(partition))
		}
		k.emit(e)
	}
}

// drain reports the records that kcat has written.
func (k *kcat) drain() {
	more, _ := io.ReadAll(k.records)
	k.unread = append(k.unread, more...)
	for {
		e, rest, whole := cutKcatRecord(k.unread)
		if !whole {
			return
		}
		k.unread, k.next[e.Partition] = rest, e.Offset+1
		k.emit(e)
	}
}

// cutKcatRecord takes "partition offset keysize valuesize\n", the key and the value
// off the front of data, unless kcat is still writing them. Size -1 is null.
func cutKcatRecord(data []byte) (e driver.Event, rest []byte, whole bool) {
	e.Kind = driver.Record
	header, rest, whole := bytes.Cut(data, []byte("\n"))
	var sizes [2]int
	if _, err := fmt.Sscan(string(header), &e.Partition, &e.Offset, &sizes[0], &sizes[1]); err != nil || !whole {
		return e, data, false
	}
	for i, field := range []*[]byte{&e.Key, &e.Value} {
		if sizes[i] > len(rest) {
			return e, data, false
		}
		if sizes[i] >= 0 {
			*field, rest = rest[:sizes[i]:sizes[i]], rest[sizes[i]:]
		}
	}
	return e, rest, true
}

// commit does nothing, since kcat cannot be asked to commit. The caller waits for the next automatic commit.
func (k *kcat) commit(context.Context, driver.Request) error { return nil }

// ping cannot reach kcat itself. It reports the records that kcat has written so far and, if kcat has exited, why.
func (k *kcat) ping(context.Context, driver.Request) error {
	if k.process.Exited() {
		<-k.reported
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.assigned {
		k.drain()
	}
	return nil
}

func (k *kcat) stop(ctx context.Context, _ driver.Request) error {
	k.stopping.Store(true)
	k.process.Interrupt()
	err := k.process.Await(ctx)
	<-k.reported
	return err
}

func (k *kcat) kill() {
	k.stopping.Store(true)
	k.process.Kill()
	<-k.reported
}
