package dekaf

import (
	"context"
	"fmt"
	"net"
	"time"
)

const (
	maxFrame = 128 << 20
	// pipelineDepth is how many requests are read ahead of the one in hand.
	pipelineDepth = 16
)

// A session is one client connection. It handles one request at a time, and
// any error drops it without a reply.
type session struct {
	server *Server
	conn   net.Conn
	ctx    context.Context // ends with the connection

	authenticated bool
	bareToken     bool // the next frame is a SASL token without a header

	clientID string   // of the request in hand
	observed []*Topic // whose ends the request in hand has asked about

	fetches     fetchState
	turns       map[source]turn // the last of each partition whose replicas disagree
	coordinator net.Conn        // to the upstream broker, opened on first use
}

// An arrival is a frame, numbered among those of the whole server.
type arrival struct {
	frame  []byte
	number int64
}

func (s *Server) serve(conn net.Conn) {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	c := &session{server: s, conn: conn, ctx: ctx, turns: map[source]turn{}}
	c.fetches.last = map[source]bookmark{}
	c.closeAtEnd(conn)

	// Reading apart from handling lets a waiting request notice a hang-up.
	arrivals := make(chan arrival, pipelineDepth)
	s.running.Go(func() {
		defer cancel()
		c.receive(arrivals)
	})
	for {
		select {
		case a := <-arrivals:
			if c.answer(a) != nil {
				return
			}
		case <-time.After(idleTimeout):
			return
		case <-ctx.Done():
			return
		}
	}
}

func (c *session) closeAtEnd(conn net.Conn) {
	c.server.running.Go(func() {
		<-c.ctx.Done()
		conn.Close()
	})
}

func (c *session) receive(arrivals chan<- arrival) {
	for {
		frame, err := readFrame(c.conn, maxFrame)
		if err != nil {
			return
		}
		select {
		case arrivals <- arrival{frame, c.server.arrivals.Add(1)}:
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *session) answer(a arrival) error {
	c.observed = nil
	reply, err := c.reply(a.frame)
	if err == nil {
		_, err = c.conn.Write(reply)
	}
	for _, t := range c.observed {
		t.markAnswered(a.number)
	}
	return err
}

func (c *session) reply(frame []byte) ([]byte, error) {
	if c.bareToken {
		return c.authenticateBare(frame)
	}
	h, rest, err := splitRequest(frame)
	if err != nil {
		return nil, err
	}
	api := apis[h.key]
	switch {
	case api.handle == nil || h.version < 0 || h.version > api.max:
		return nil, fmt.Errorf("no handler for %s v%d", h.key.Name(), h.version)
	case !api.anonymous && !c.authenticated:
		return nil, fmt.Errorf("%s before authentication", h.key.Name())
	}

	req := h.key.Request()
	req.SetVersion(h.version)
	if err := readBody(req, rest); err != nil {
		return nil, err
	}
	c.clientID = h.clientID
	resp, err := api.handle(c, req)
	if err != nil {
		return nil, err
	}
	resp.SetVersion(h.version)
	return responseFrame(h.correlation, resp), nil
}

// observe notes, for [Topic.AwaitRequest], that the reply tells of t's ends.
func (c *session) observe(t *Topic) {
	if t != nil {
		c.observed = append(c.observed, t)
	}
}
