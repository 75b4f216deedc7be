package look

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"verifydocs/internal/blame"
)

// Connection says how to reach a cluster.
type Connection struct {
	Brokers []string
	// TLS is nil for none.
	TLS *tls.Config
	// Mechanism is PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, or empty for no SASL.
	Mechanism, Username, Password string
	Registry                      Registry
}

const (
	dialTimeout    = 4 * time.Second
	connectTimeout = 6 * time.Second
	requestTimeout = 10 * time.Second
	dekafClusterID = "estuary-dekaf"
)

func (c Connection) newClient(seed string) (*kgo.Client, error) {
	newest := kversion.V4_3_0()                          // Dekaf closes the connection on a newer ApiVersions
	newest.SetMaxKeyVersion(kmsg.Fetch.Int16(), 12)      // the last that names a topic
	newest.SetMaxKeyVersion(kmsg.OffsetFetch.Int16(), 7) // the last for a single group
	newest.SetMaxKeyVersion(kmsg.FindCoordinator.Int16(), 3)
	oldest := new(kversion.Versions)
	oldest.SetMaxKeyVersion(kmsg.Metadata.Int16(), 4) // an older one may make the topic that it asks for
	options := []kgo.Opt{
		kgo.SeedBrokers(seed), kgo.ClientID("verify-docs-diagnose"), kgo.MaxVersions(newest), kgo.MinVersions(oldest),
		kgo.DisableClientMetrics(), kgo.RequestRetries(0), kgo.DialTimeout(dialTimeout),
		kgo.RequestTimeoutOverhead(fetchTimeout),
		kgo.ConnIdleTimeout(10 * time.Second), // Dekaf drops a connection after 30
	}
	if c.TLS != nil {
		options = append(options, kgo.DialTLSConfig(c.TLS))
	}
	switch login := (scram.Auth{User: c.Username, Pass: c.Password}); c.Mechanism {
	case "PLAIN":
		options = append(options, kgo.SASL(plain.Auth{User: c.Username, Pass: c.Password}.AsMechanism()))
	case "SCRAM-SHA-256":
		options = append(options, kgo.SASL(login.AsSha256Mechanism()))
	case "SCRAM-SHA-512":
		options = append(options, kgo.SASL(login.AsSha512Mechanism()))
	}
	return kgo.NewClient(options...)
}

// connect tries all the bootstrap servers at once, and keeps the first that answers.
func (r *Run) connect(ctx context.Context) error {
	type attempt struct {
		client *kgo.Client
		reply  *kmsg.MetadataResponse
		err    error
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	ended := make(chan attempt)
	for _, seed := range r.Brokers {
		go func() {
			var a attempt
			if a.client, a.err = r.newClient(seed); a.err == nil {
				if a.reply, a.err = metadataRequest(r.Topic).RequestWith(ctx, a.client); a.err != nil {
					a.client.Close()
				}
			}
			if a.err != nil {
				a.err = fmt.Errorf("cannot use the broker at %s: %s", seed, r.explainConnecting(a.err))
			}
			ended <- a
		}()
	}
	var failures []error
	for range r.Brokers {
		switch a := <-ended; {
		case a.err != nil:
			failures = append(failures, a.err)
		case r.client != nil:
			a.client.Close()
		default:
			cancel()
			r.client, r.home = a.client, a.client.SeedBrokers()[0]
			r.noteBrokers(a.reply)
			// A Dekaf that sends its clients on to another describes each topic as having one partition.
			if r.seen.Dekaf = *cmp.Or(a.reply.ClusterID, new("")) == dekafClusterID; r.seen.Dekaf {
				r.home = r.broker(a.reply.ControllerID)
			}
		}
	}
	if r.client == nil {
		return blame.Cannot("%v", errors.Join(failures...))
	}
	return nil
}

func (r *Run) broker(id int32) *kgo.Broker { return r.client.Broker(int(id)) }

func (r *Run) noteBrokers(reply *kmsg.MetadataResponse) {
	clear(r.brokers)
	for _, b := range reply.Brokers {
		r.brokers[b.NodeID] = net.JoinHostPort(b.Host, fmt.Sprint(b.Port))
	}
}

// request is a request whose reply has the type R.
type request[R kmsg.Response] interface {
	RequestWith(context.Context, kmsg.Requestor) (R, error)
}

// ask sends a request to one broker, once.
func ask[R kmsg.Response](ctx context.Context, to kmsg.Requestor, req request[R]) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return req.RequestWith(ctx, to)
}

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

// explainConnecting is explain for the first request, where a closed connection means that the protocols differ.
func (c Connection) explainConnecting(err error) string {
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
	case c.TLS == nil && c.Mechanism == "":
		return "it closed the connection, so it probably wants TLS or SASL: set security.protocol"
	case c.TLS == nil:
		return "it closed the connection, so it probably wants TLS, or refused the login: check security.protocol"
	}
	return "it closed the connection, so it may not use TLS on this port, or wants SASL or a client certificate: " +
		"check security.protocol"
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
