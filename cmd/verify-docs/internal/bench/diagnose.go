package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/testenv"
)

// usage is what a command took: its wall time, and its peak resident size.
type usage struct{ seconds, megabytes float64 }

// medianUsage gives the median time of five runs of a shell command, and their highest peak. It must print want.
func (b *bench) medianUsage(command, want string) (usage, error) {
	var seconds []float64
	var peak uint64
	for range 5 {
		var out bytes.Buffer
		cmd, began := exec.CommandContext(b.Context, "sh", "-c", command), time.Now()
		cmd.Stdout, cmd.Stderr = &out, &out
		if err := cmd.Start(); err != nil {
			return usage{}, err
		}
		// The peak that the kernel reports for a child includes its parent's size at the fork.
		ended, child := make(chan error, 1), process.Process{Pid: int32(cmd.Process.Pid)}
		go func() { ended <- cmd.Wait() }()
		for tick := time.Tick(10 * time.Millisecond); len(ended) == 0; <-tick {
			if memory, err := child.MemoryInfo(); err == nil {
				peak = max(peak, memory.RSS)
			}
		}
		if seconds = append(seconds, time.Since(began).Seconds()); !strings.Contains(out.String(), want) {
			return usage{}, fmt.Errorf("%s did not print %q: %w\n%s", command, want, <-ended, &out)
		}
	}
	slices.Sort(seconds)
	return usage{seconds[2], float64(peak) / 1e6}, nil
}

// fill makes a topic of records with 100 bytes of value, whose keys count from 0, and a group that has read half of each
// partition, or all.
func (b *bench) fill(client *kgo.Client, topic string, partitions, records int, caughtUp bool) error {
	admin, value := kadm.NewClient(client), []byte(strings.Repeat("0123456789", 10))
	if _, err := admin.CreateTopic(b.Context, int32(partitions), 1, nil, topic); err != nil {
		return err
	}
	sent := kgo.AbortingFirstErrPromise(client)
	for i := range records {
		record := &kgo.Record{Topic: topic, Partition: int32(i % partitions), Key: fmt.Append(nil, i), Value: value}
		client.Produce(b.Context, record, sent.Promise())
	}
	var commits kadm.Offsets
	for p := range int32(partitions) {
		commits.AddOffset(topic, p, int64(records/partitions/map[bool]int{true: 1, false: 2}[caughtUp]), -1)
	}
	return cmp.Or(sent.Err(), admin.CommitAllOffsets(b.Context, topic, commits))
}

func (b *bench) diagnose() error {
	env := testenv.New(testenv.Options{Kafka: "local"})
	defer env.Close()
	session, err := env.Open(b.Context, testenv.Needs{Kafka: true})
	if err != nil {
		return err
	}
	client, err := kgo.NewClient(kgo.SeedBrokers(session.Bootstrap()), kgo.RecordPartitioner(kgo.ManualPartitioner()),
		kgo.ProducerBatchCompression(kgo.NoCompression()))
	if err != nil {
		return err
	}
	defer client.Close()
	err = cmp.Or(b.fill(client, "million", 4, 1e6, true), b.fill(client, "tenfold", 4, 1e7, true),
		b.fill(client, "wide", 1000, 1e6, false))
	names := strings.NewReplacer("DIAGNOSE", "exec "+b.Binary+" diagnose", "BROKER", session.Bootstrap())
	measure := func(want, format string) (u usage) {
		if err == nil {
			u, err = b.medianUsage(names.Replace(format), want)
		}
		return u
	}
	kcat := measure("3 249999 999999", `kcat -b BROKER -C -t million -e -q -f '%p %o %k\n' | grep ' 999999$'`)
	search := measure("partition 3 at offset 249999", "DIAGNOSE -b BROKER -t million -k 999999")
	withGroup := measure("has committed past it", "DIAGNOSE -b BROKER -t million -g million -k 999999")
	tenfold := measure("all 10,000,000 records", "DIAGNOSE -b BROKER -t tenfold -k 999999")
	wide := measure("of 1,000 partitions, and watched for 7", "DIAGNOSE -b BROKER -t wide -g wide")
	if err != nil {
		return err
	}
	b.row("`diagnose` finds a key among a million records", "As fast as `kcat -C \\| grep`, in under 200 MB",
		"%.1f s and %.0f MB, against %.1f s. With a group to watch, %.1f s",
		search.seconds, search.megabytes, kcat.seconds, withGroup.seconds)
	b.row("The same among ten million", "No more memory", "%.1f s and %.0f MB", tenfold.seconds, tenfold.megabytes)
	b.row("`diagnose` with no key, on 1,000 partitions that all lag", "Under 10 s",
		"%.1f s and %.0f MB", wide.seconds, wide.megabytes)
	return nil
}
