package driver

import (
	"maps"
	"net"
	"sync"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// fetchWatch learns franz-go's positions from its outgoing Fetch requests. The client
// has no call for them, and its callbacks fire before `latest` has become an offset.
type fetchWatch struct {
	mu   sync.Mutex
	last map[int32]int64
}

func (w *fetchWatch) wrap(conn net.Conn) net.Conn { return watchedConn{conn, w} }

func (w *fetchWatch) offsets() map[int32]int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.last)
}

// see takes a whole request frame, which is what franz-go passes to each Write.
func (w *fetchWatch) see(frame []byte) {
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
	if w.last == nil {
		w.last = map[int32]int64{}
	}
	for _, topic := range request.Topics {
		for _, p := range topic.Partitions {
			w.last[p.Partition] = p.FetchOffset
		}
	}
}

type watchedConn struct {
	net.Conn
	watch *fetchWatch
}

func (c watchedConn) Write(frame []byte) (int, error) {
	c.watch.see(frame)
	return c.Conn.Write(frame)
}
