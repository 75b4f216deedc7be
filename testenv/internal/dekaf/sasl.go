package dekaf

import (
	"errors"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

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
