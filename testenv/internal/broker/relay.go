package broker

import (
	"context"
	"net"
	"regexp"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/framing"
	"verifydocs/testenv/internal/wait"
)

// Fault is something that the network does to a batch.
type Fault int

const (
	// LostAnswer closes the connection in place of passing on the broker's answer.
	LostAnswer Fault = iota + 1
	// Damage changes one byte, so that the broker finds the batch's checksum wrong.
	Damage
)

// Batch is some records that a producer has sent to one partition.
type Batch struct {
	Topic   string
	TopicID [16]byte
	// Acks is -1 for all.
	Acks    int16
	Records []*kgo.Record
}

const (
	largestFrame = 100 << 20
	// NextBatchWait is how long a damaged batch's refusal is kept back for a producer to send another batch.
	NextBatchWait = 3 * time.Second
)

// fetcherID is the client id with which a follower asks its leader for records.
var fetcherID = regexp.MustCompile(`^broker-\d+-fetcher-\d+$`)

// relay is the network in front of one broker, which advertises the relay's address. It passes each message on
// unchanged and in order, unless it has been told to delay, lose or damage one. It never answers for the broker.
type relay struct {
	broker string
	sees   func(Batch)
	// open ends when the relay closes.
	open context.Context
	end  context.CancelFunc

	mu       sync.Mutex
	listener net.Listener
	next     Fault
	// followersServed is open while the answers to followers are kept back, and otherwise nil.
	followersServed chan struct{}
}

func newRelay(broker string, sees func(Batch)) *relay {
	r := &relay{broker: broker, sees: sees}
	r.open, r.end = context.WithCancel(context.Background())
	return r
}

// listen takes connections for as long as the broker does, so that a client is refused where the broker would refuse
// it. It returns once the relay listens, or has been closed.
func (r *relay) listen(address string) error {
	_ = wait.Poll(r.open, func() error {
		probe, err := net.Dial("tcp", r.broker)
		if err == nil {
			_ = probe.Close()
		}
		return err
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open.Err() != nil {
		return nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	r.listener = listener
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go r.serve(client)
		}
	}()
	return nil
}

// close refuses new connections, and then ends those that it has.
func (r *relay) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.listener != nil {
		_ = r.listener.Close()
	}
	r.end()
}

// setFault says what happens to the next batch. Zero is nothing.
func (r *relay) setFault(f Fault) (was Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	was, r.next = r.next, f
	return was
}

// holdFollowers starts or ends keeping back all answers to followers.
func (r *relay) holdFollowers(hold bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if hold && r.followersServed == nil {
		r.followersServed = make(chan struct{})
	} else if !hold && r.followersServed != nil {
		close(r.followersServed)
		r.followersServed = nil
	}
}

// followersGate is nil, or is closed once followers get their answers again.
func (r *relay) followersGate() chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.followersServed
}

// link is one connection through a relay.
type link struct {
	*relay
	client, server net.Conn
	// beforeAnswer has, by correlation id, a func() bool to call before an answer is passed on. False loses it.
	beforeAnswer sync.Map
	// batchFollows, if set, is called at the next batch.
	batchFollows func()
}

func (r *relay) serve(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", r.broker)
	if err != nil {
		r.close()
		return
	}
	defer server.Close()
	defer context.AfterFunc(r.open, func() { _ = server.Close() })()
	l := &link{relay: r, client: client, server: server}
	go func() {
		// The broker must still get a request whose sender has not waited for an answer.
		defer func() { _ = server.(*net.TCPConn).CloseWrite() }()
		for l.passRequest() == nil {
		}
	}()
	for l.passAnswer() == nil {
	}
}

func (l *link) passRequest() error {
	request, err := framing.Read(l.client, largestFrame)
	if err != nil {
		return err
	}
	switch header, rest, _ := framing.ReadHeader(request); {
	case header.Key == kmsg.Fetch && fetcherID.MatchString(header.ClientID):
		l.beforeAnswer.Store(header.Correlation, l.awaitFollowersGate)
	case header.Key == kmsg.Produce:
		produce := &kmsg.ProduceRequest{Version: header.Version}
		if framing.ReadBody(produce, rest) == nil { // it is for the broker to refuse one that is malformed
			l.handleProduce(header.Correlation, produce)
		}
	}
	return framing.Write(l.server, request)
}

func (l *link) passAnswer() error {
	answer, err := framing.Read(l.server, largestFrame)
	if err != nil {
		return err
	}
	correlation := (&kbin.Reader{Src: answer}).Int32()
	if passes, has := l.beforeAnswer.LoadAndDelete(correlation); has && !passes.(func() bool)() {
		return net.ErrClosed
	}
	return framing.Write(l.client, answer)
}

func (l *link) awaitFollowersGate() (passes bool) {
	if gate := l.followersGate(); gate != nil {
		select {
		case <-gate:
		case <-l.open.Done():
		}
	}
	return l.open.Err() == nil
}

// handleProduce reports the request's batches, and applies any fault to the request's own bytes or to its answer.
func (l *link) handleProduce(correlation int32, produce *kmsg.ProduceRequest) {
	var lastBatch []byte
	for _, topic := range produce.Topics {
		for _, p := range topic.Partitions {
			served := &kmsg.FetchResponseTopicPartition{RecordBatches: p.Records}
			options := kgo.ProcessFetchPartitionOpts{Partition: p.Partition}
			parsed, _ := kgo.ProcessFetchPartition(options, served, kgo.DefaultDecompressor(), nil)
			l.sees(Batch{topic.Topic, topic.TopicID, produce.Acks, parsed.Records})
			lastBatch = p.Records
		}
	}
	if len(lastBatch) == 0 {
		return
	}
	if l.batchFollows != nil {
		l.batchFollows()
	}
	switch l.setFault(0) {
	case LostAnswer:
		l.beforeAnswer.Store(correlation, func() bool { return false })
	case Damage:
		// A producer that has several batches in flight always has them so here, however quick the broker is.
		followed, cancel := context.WithTimeout(l.open, NextBatchWait)
		l.batchFollows = cancel
		l.beforeAnswer.Store(correlation, func() bool { <-followed.Done(); return true })
		lastBatch[len(lastBatch)-1] ^= 0xff
	}
}
