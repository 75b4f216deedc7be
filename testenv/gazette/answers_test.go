package gazette

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	pb "go.gazette.dev/core/broker/protocol"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"verifydocs/testenv/internal/dekaf/replicas"
)

// A replica answers the three requests that Dekaf sends to Gazette. One kind is real, and the other is the model's.
type replica interface {
	// head reads at offset 0 without waiting, and gives the head in the reply, and whether anything was found.
	head() (head int64, found bool, err error)
	// since lists one fragment that is not older than a Unix second.
	since(second int64) (string, error)
	read(offset int64) (got replicas.Range, fails bool, err error)
}

// The answers of a lookup of fragments, besides a fragment.
const (
	noFragment = "none"
	waits      = "waits"
)

// ask returns a line for each answer of each replica.
func ask(route []replica, offsets []int64) (answers []string, err error) {
	for i, r := range route {
		note := func(failure error, format string, args ...any) {
			answers = append(answers, fmt.Sprintf("replica %d: ", i)+fmt.Sprintf(format, args...))
			err = errors.Join(err, failure)
		}
		head, found, failure := r.head()
		note(failure, "latest is %d, and offset 0 is served: %t", head, found)
		fragment, failure := r.since(0)
		note(failure, "the earliest fragment: %s", fragment)
		fragment, failure = r.since(math.MaxInt64)
		note(failure, "the fragment for a time to come: %s", fragment)
		for _, offset := range offsets {
			got, fails, failure := r.read(offset)
			note(failure, "a read at %d gets [%d, %d), and fails: %t", offset, got.From, got.To, fails)
		}
	}
	return answers, err
}

func describe(begin, end int64, persisted bool) string {
	return fmt.Sprintf("[%d, %d), known to be in storage: %t", begin, end, persisted)
}

func suspendedAt(offset int64) []string { return []string{fmt.Sprint("suspended at ", offset)} }

// interestingOffsets are 0, and both sides of the end of each write.
func (c *cluster) interestingOffsets() []int64 {
	offsets := []int64{0}
	for _, end := range c.ends {
		offsets = append(offsets, max(end-1, 0), end)
	}
	slices.Sort(offsets)
	return slices.Compact(offsets)
}

func (c *cluster) answers(offsets []int64) ([]string, error) {
	if spec := c.spec(); len(c.route) == 0 {
		return suspendedAt(spec.Suspend.GetOffset()), nil
	}
	var route []replica
	for _, p := range c.route {
		route = append(route, realReplica{c.ctx, p})
	}
	return ask(route, offsets)
}

type realReplica struct {
	ctx context.Context
	*process
}

func (r realReplica) head() (int64, bool, error) {
	stream, err := r.Read(r.ctx, &pb.ReadRequest{Journal: journalName, MetadataOnly: true, DoNotProxy: true})
	if err != nil {
		return 0, false, err
	}
	reply, err := stream.Recv()
	if err != nil {
		return 0, false, err
	}
	return reply.WriteHead, reply.Status == pb.Status_OK, refusal(reply.Status)
}

func (r realReplica) since(second int64) (string, error) {
	patience := scriptTime
	if !r.listed { // its listing is held, so if it waits for that, it would wait for any length of time
		patience = 20 * time.Millisecond
	}
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	reply, err := r.ListFragments(ctx, &pb.FragmentsRequest{
		Journal: journalName, BeginModTime: second, PageLimit: 1, DoNotProxy: true,
	})
	switch {
	case status.Code(err) == codes.DeadlineExceeded && !r.listed:
		return waits, nil
	case err != nil:
		return "", err
	case len(reply.Fragments) == 0:
		return noFragment, refusal(reply.Status)
	}
	f := reply.Fragments[0].Spec
	return describe(f.Begin, f.End, f.ModTime != 0), nil
}

func (r realReplica) read(offset int64) (got replicas.Range, fails bool, err error) {
	stream, err := r.Read(r.ctx, &pb.ReadRequest{Journal: journalName, Offset: offset})
	for first := true; err == nil; first = false {
		var reply *pb.ReadResponse
		if reply, err = stream.Recv(); err != nil {
			break
		}
		if first {
			got = replicas.Range{From: reply.Offset, To: reply.Offset}
		}
		if err = refusal(reply.Status); reply.Offset != got.To {
			err = fmt.Errorf("the read at %d jumps from %d to %d", offset, got.To, reply.Offset)
		}
		got.To += int64(len(reply.Content))
	}
	if fails = strings.Contains(err.Error(), "no such file"); fails || errors.Is(err, io.EOF) {
		err = nil
	}
	return got, fails, err
}

func refusal(s pb.Status) error {
	if s == pb.Status_OK || s == pb.Status_OFFSET_NOT_YET_AVAILABLE {
		return nil
	}
	return fmt.Errorf("the broker answers %s", s)
}

func modelAnswers(j *replicas.Journal, replication int, offsets []int64) []string {
	if j.Suspended() {
		return suspendedAt(j.Head())
	}
	var route []replica
	for i := range replication {
		route = append(route, modelReplica{j.Replica(i)})
	}
	answers, _ := ask(route, offsets)
	return answers
}

type modelReplica struct{ replicas.Index }

func (r modelReplica) head() (int64, bool, error) {
	got, fails := r.Read(0)
	return r.Head(), fails || !got.Empty(), nil
}

func (r modelReplica) since(second int64) (string, error) {
	switch f, found := r.Since(second); {
	case !r.Listed:
		return waits, nil
	case !found:
		return noFragment, nil
	default:
		return describe(f.Begin, f.End, !f.Persisted.IsZero()), nil
	}
}

func (r modelReplica) read(offset int64) (replicas.Range, bool, error) {
	got, fails := r.Read(offset)
	return got, fails, nil
}
