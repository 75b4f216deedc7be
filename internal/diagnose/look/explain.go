package look

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

// atBroker adds to the error of a request the address that the cluster gave for its broker, which may be the fault.
func (r *Run) atBroker(id int32, err error) error {
	if _, refused := errors.AsType[*kerr.Error](err); err == nil || refused {
		return err
	}
	return &brokerError{fmt.Sprintf("broker %d, which the cluster says is at %s", id, r.brokers[id]), err}
}

type brokerError struct {
	broker string
	cause  error
}

func (e *brokerError) Error() string { return e.broker + ": " + explain(e.cause) }
func (e *brokerError) Unwrap() error { return e.cause }

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

func closed(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) ||
		errors.Is(err, syscall.EPIPE)
}

// firstReply is set once a broker has answered anything.
type firstReply struct{ atomic.Bool }

func (f *firstReply) OnBrokerRead(_ kgo.BrokerMetadata, _ int16, _ int, _, _ time.Duration, err error) {
	f.CompareAndSwap(false, err == nil)
}

// explainConnecting is explain for the first request. A broker that closes the connection before any reply differs
// from us over TLS, and one that does so later over the login.
func (c Connection) explainConnecting(err error, replied bool) string {
	switch {
	case errors.Is(err, kerr.SaslAuthenticationFailed):
		return "it refused the username or password"
	case errors.Is(err, kerr.UnsupportedSaslMechanism):
		return "it does not offer the SASL mechanism " + c.Mechanism
	case errors.Is(err, kerr.IllegalSaslState):
		return "it does not use SASL on this port: check security.protocol"
	case strings.Contains(err.Error(), "tls alert record"): // franz-go has no type for it
		return "it wants TLS on this port: set security.protocol"
	case !closed(err):
		return explain(err)
	case replied && c.Mechanism == "":
		return "it closed the connection, so it probably wants SASL: set security.protocol"
	case replied:
		return "it closed the connection at the login, so it probably refused the username or password"
	case c.TLS == nil:
		return "it closed the connection, so it probably wants TLS: set security.protocol"
	}
	return "it closed the connection, so it may not use TLS on this port, or wants a client certificate"
}

// explain words an error of a broker, a registry or the network.
func explain(err error) string {
	refusal, refused := errors.AsType[*kerr.Error](err)
	network, _ := errors.AsType[net.Error](err)
	switch {
	case is[*brokerError](err):
		return err.Error()
	case refused && strings.HasSuffix(refusal.Message, "AUTHORIZATION_FAILED"):
		return "denied, with " + refusal.Message
	case refused:
		return refusal.Message
	case errors.Is(err, context.Canceled):
		return "interrupted"
	case is[*net.DNSError](err):
		return "its host name is not known here"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused: nothing listens there"
	case network != nil && network.Timeout():
		return "it did not answer in time"
	case is[x509.UnknownAuthorityError](err):
		return "its certificate is signed by an unknown authority: give that CA in ssl.ca.location"
	case is[*tls.CertificateVerificationError](err):
		return "its certificate is not valid: " + err.Error()
	case is[tls.RecordHeaderError](err):
		return "it does not use TLS on this port"
	case strings.Contains(err.Error(), "remote error: tls"): // crypto/tls has no type for the peer's alerts
		return "it wants a client certificate that it trusts, and ended the TLS handshake with " + err.Error()
	case closed(err):
		return "it closed the connection"
	}
	return err.Error()
}
