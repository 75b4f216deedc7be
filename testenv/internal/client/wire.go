package client

import (
	"net"
	"sync"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// wire stands between a Go client and its connections, and changes nothing that passes.
//
// It learns positions from outgoing Fetch requests: these clients have no call for them, and their callbacks
// fire before `latest` has become an offset. And it can be cut, which is all that a broker sees of a crash.
type wire struct {
	mu      sync.Mutex
	fetched map[int32]int64
	conns   []net.Conn
	isCut   bool
}

func newWire() *wire { return &wire{fetched: map[int32]int64{}} }

func (w *wire) wrap(conn net.Conn) net.Conn {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.conns = append(w.conns, conn)
	if w.isCut {
		_ = conn.Close()
	}
	return watchedConn{conn, w}
}

// cut closes every connection, and each that is made from now on.
func (w *wire) cut() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.isCut = true
	for _, conn := range w.conns {
		_ = conn.Close()
	}
}

// position is the offset of the last fetch from the partition, unless it was forgotten since.
func (w *wire) position(partition int32) (offset int64, known bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	offset, known = w.fetched[partition]
	return offset, known
}

func (w *wire) forget(partition int32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.fetched, partition)
}

// see takes a whole request frame, which is what these clients pass to each Write.
func (w *wire) see(frame []byte) {
	header := kbin.Reader{Src: frame}
	header.Int32() // size
	if header.Int16() != kmsg.Fetch.Int16() {
		return
	}
	request := kmsg.FetchRequest{Version: header.Int16()}
	header.Int32()          // correlation id
	header.NullableString() // client id
	if request.IsFlexible() {
		kmsg.SkipTags(&header)
	}
	if request.ReadFrom(header.Src) != nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, topic := range request.Topics {
		for _, p := range topic.Partitions {
			w.fetched[p.Partition] = p.FetchOffset
		}
	}
}

type watchedConn struct {
	net.Conn
	wire *wire
}

func (c watchedConn) Write(frame []byte) (int, error) {
	c.wire.see(frame)
	return c.Conn.Write(frame)
}
