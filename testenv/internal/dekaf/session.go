package dekaf

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/framing"
)

const (
	maxFrame = 128 << 20
	// pipelineDepth is how many requests are read ahead of the one in hand.
	pipelineDepth = 16
)

// A session is one client connection. It handles one request at a time, and
// any error drops it without a reply.
//
// The size limit of a request, the idle timeout and the dropping follow main.rs and lib.rs. Dekaf closes the connection
// in good order, and does not reset it.
type session struct {
	server *Server
	conn   net.Conn
	ctx    context.Context // ends with the connection

	authenticated bool
	bareToken     bool // the next frame is a SASL token without a header

	clientID string   // from the header of the current request
	observed []*Topic // the topics whose latest offsets the current reply reveals

	preview     previewState
	bookmarks   map[partitionKey]bookmark
	turns       map[partitionKey]turn // which replica answered last, where replicas disagree
	coordinator net.Conn              // to the upstream broker, opened on first use
}

// An arrival is a request's frame. Its number orders it among the requests of all connections.
type arrival struct {
	frame  []byte
	number int64
}

func (s *Server) serve(conn net.Conn) {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	c := &session{server: s, conn: conn, ctx: ctx, turns: map[partitionKey]turn{}}
	c.bookmarks = map[partitionKey]bookmark{}
	s.closeAfter(ctx, conn)

	// Frames are read in another goroutine, so that a request that is waiting notices when the client hangs up.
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

func (c *session) receive(arrivals chan<- arrival) {
	for {
		frame, err := framing.Read(c.conn, maxFrame)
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
	header, body, err := framing.ReadHeader(frame)
	key, version := header.Key, header.Version
	c.clientID = header.ClientID
	api := apis[key]
	switch {
	case err != nil:
		return nil, err
	case api.handle == nil || version < 0 || version > api.max:
		return nil, fmt.Errorf("no handler for %s v%d", key.Name(), version)
	case !api.anonymous && !c.authenticated:
		return nil, fmt.Errorf("%s before authentication", key.Name())
	}

	req := key.Request()
	req.SetVersion(version)
	if err := framing.ReadBody(req, body); err != nil {
		return nil, err
	}
	resp, err := api.handle(c, req)
	if err != nil {
		return nil, err
	}
	resp.SetVersion(version)
	return responseFrame(header.Correlation, resp), nil
}

// observe notes, for [Topic.AwaitRequest], that the current reply reveals t's latest offsets.
func (c *session) observe(t *Topic) {
	if t != nil {
		c.observed = append(c.observed, t)
	}
}

func responseFrame(correlation int32, resp kmsg.Response) []byte {
	frame := kbin.AppendInt32(make([]byte, 4), correlation)
	// ApiVersions keeps the old header, so that any client can read it.
	if resp.IsFlexible() && kmsg.Key(resp.Key()) != kmsg.ApiVersions {
		frame = append(frame, 0)
	}
	frame = resp.AppendTo(frame)
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-4))
	return frame
}

const (
	mechanism = "PLAIN"
	// sessionLifetime tells clients when to authenticate again (KIP-368).
	sessionLifetime = time.Hour
)

// saslHandshake offers PLAIN only. After version 0 the token is a bare frame.
func (c *session) saslHandshake(req *kmsg.SASLHandshakeRequest) (kmsg.Response, error) {
	resp := &kmsg.SASLHandshakeResponse{SupportedMechanisms: []string{mechanism}}
	if req.Mechanism != mechanism {
		resp.ErrorCode = kerr.UnsupportedSaslMechanism.Code
	}
	c.bareToken = req.Version == 0 && resp.ErrorCode == 0
	return resp, nil
}

// saslAuthenticate answers a wrong name and a wrong password alike.
//
// The source is session.rs, and the snapshot of the crate's test e2e/auth.rs.
func (c *session) saslAuthenticate(req *kmsg.SASLAuthenticateRequest) (kmsg.Response, error) {
	ok, err := c.authenticate(req.SASLAuthBytes)
	if !ok {
		return &kmsg.SASLAuthenticateResponse{
			ErrorCode:    kerr.SaslAuthenticationFailed.Code,
			ErrorMessage: new(badCredentials),
		}, err
	}
	return &kmsg.SASLAuthenticateResponse{SessionLifetimeMillis: sessionLifetime.Milliseconds()}, nil
}

// authenticateBare answers with an empty frame. It has no way to carry an error.
func (c *session) authenticateBare(token []byte) ([]byte, error) {
	c.bareToken = false
	if ok, err := c.authenticate(token); !ok {
		return nil, errors.Join(kerr.SaslAuthenticationFailed, err)
	}
	return make([]byte, 4), nil
}

// authenticate checks a PLAIN token (RFC 4616).
func (c *session) authenticate(token []byte) (bool, error) {
	parts := strings.Split(string(token), "\x00")
	if len(parts) < 3 {
		return false, errors.New("malformed SASL token")
	}
	ok := c.server.accepts(parts[1], parts[2])
	if ok {
		c.authenticated = true
	}
	return ok, nil
}
