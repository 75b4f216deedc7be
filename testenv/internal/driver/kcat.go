package driver

import (
	"bytes"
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
	"sync/atomic"

	"verifydocs/testenv/internal/proc"
)

var (
	kcatVersion   = regexp.MustCompile(`Version (\S+) .*librdkafka (\S+)`)
	kcatEnd       = regexp.MustCompile(`^% Reached end of topic \S+ \[(\d+)\] at offset (\d+)`)
	kcatRebalance = regexp.MustCompile(`^% Group .+ rebalanced.*(assign|revoke)`)
	kcatPartition = regexp.MustCompile(`\[(\d+)\]`)
)

// Kcat runs one kcat process for each consumer, with the environment env.
func Kcat(ctx context.Context, env []string) (Driver, error) {
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command("kcat", args...)
		cmd.Env = env
		return cmd
	}
	banner, err := proc.Run(ctx, "kcat", command("-V"))
	if err != nil {
		return nil, err
	}
	found := kcatVersion.FindStringSubmatch(banner)
	if found == nil {
		return nil, errors.New("kcat -V names no version")
	}
	return &local{
		version: func(string) string { return fmt.Sprintf("%s (librdkafka %s)", found[1], found[2]) },
		start:   func(r Request, emit func(Event)) (running, error) { return startKcat(command, r, emit) },
	}, nil
}

type kcat struct {
	process  *proc.Process
	records  io.Reader
	unread   []byte
	emit     func(Event)
	stopping atomic.Bool
	reported chan struct{}
}

// KcatConfig writes properties to a private file for kcat, which keeps passwords off its command line.
func KcatConfig(dir string, props map[string]string) (string, error) {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(props)) {
		fmt.Fprintf(&text, "%s=%s\n", name, props[name])
	}
	path := filepath.Join(dir, "kcat.conf")
	return path, os.WriteFile(path, []byte(text.String()), 0o600)
}

func kcatArgs(r Request) []string {
	args := []string{"-b", r.Connection["bootstrap.servers"], "-u", "-f", `%p %o %K %S\n%k%s`}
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

// startKcat sends records to a file, which it reads whenever kcat reports the end of
// a partition. With two pipes, that report could overtake the records before it.
func startKcat(command func(...string) *exec.Cmd, r Request, emit func(Event)) (running, error) {
	config, err := KcatConfig(r.Checkpoint, r.Connection)
	if err != nil {
		return nil, err
	}
	out, err := os.CreateTemp(r.Checkpoint, "records")
	if err != nil {
		return nil, err
	}
	defer out.Close()
	in, err := os.Open(out.Name())
	if err != nil {
		return nil, err
	}
	k := &kcat{records: in, emit: emit, reported: make(chan struct{})}
	cmd := command(append([]string{"-F", config}, kcatArgs(r)...)...)
	cmd.Stdout, cmd.Stderr = out, &proc.Lines{Each: k.notice}
	if k.process, err = proc.Start("kcat", cmd); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	go func() {
		defer close(k.reported)
		defer in.Close()
		<-k.process.Done()
		k.drain()
		switch code := k.process.ExitCode(); {
		case k.stopping.Load():
		case code > 0:
			emit(Event{Kind: Error, Error: k.process.Death().Error()})
		default:
			emit(Event{Kind: Died, Error: k.process.Death().Error()})
		}
	}()
	return k, nil
}

func (k *kcat) notice(line []byte) {
	if found := kcatEnd.FindSubmatch(line); found != nil {
		k.drain()
		partition, _ := strconv.ParseInt(string(found[1]), 10, 32)
		offset, _ := strconv.ParseInt(string(found[2]), 10, 64)
		k.emit(Event{Kind: Position, Partition: int32(partition), Offset: offset})
	} else if found := kcatRebalance.FindSubmatch(line); found != nil {
		e := Event{Kind: Assigned}
		if string(found[1]) == "revoke" {
			e.Kind = Revoked
		}
		for _, number := range kcatPartition.FindAllSubmatch(line, -1) {
			partition, _ := strconv.ParseInt(string(number[1]), 10, 32)
			e.Partitions = append(e.Partitions, int32(partition))
		}
		k.emit(e)
	}
}

func (k *kcat) drain() {
	more, _ := io.ReadAll(k.records)
	k.unread = append(k.unread, more...)
	for {
		e, rest, whole := cutKcatRecord(k.unread)
		if !whole {
			return
		}
		k.unread = rest
		k.emit(e)
	}
}

// cutKcatRecord takes "partition offset keysize valuesize\n", the key and the value
// off the front of data, unless kcat is still writing them. Size -1 is null.
func cutKcatRecord(data []byte) (e Event, rest []byte, whole bool) {
	e.Kind = Record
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

// commit leaves it to the automatic commit, every five seconds: kcat has no call for it.
func (k *kcat) commit(context.Context) error { return nil }

func (k *kcat) stop(ctx context.Context) error {
	k.stopping.Store(true)
	k.process.Interrupt()
	err := k.process.Await(ctx)
	<-k.reported
	return err
}
