// Package dekaf is a model of Dekaf, Estuary's Kafka-compatible endpoint, that
// real Kafka clients can read.
//
// A [Server] answers Metadata, ListOffsets and Fetch from journals of JSON
// lines held in memory, serves a read-only schema registry, and passes group
// requests on to a Kafka broker. A [Topic] is where a test writes documents and
// stages hand-offs, splits and resets. Both are safe for concurrent use.
//
// The terms are those of Gazette, the broker behind Dekaf. A journal is the byte
// stream of one partition, and a document's offset is the position of its
// newline. New bytes sit in the journal's spool until a flush persists them as a
// fragment. An ACK is the line that ends a transaction. In a hand-off, one of a
// journal's three brokers is replaced by one that knows only the fragments.
//
// The model follows Dekaf's public source and has not been compared with a
// running Dekaf. Its journals, in package replicas, are compared with real
// Gazette. docs/dekaf-model.md lists what it leaves out.
//
// Comments here give the source of each behaviour. A file that ends in .rs is
// under crates/dekaf/src of github.com/estuary/flow, as of mid-2026, and a PR or
// an issue is that repository's. "Inferred" marks what follows from several
// sources together, and is stated or tested in none.
package dekaf

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Version identifies the model's behaviour in reports.
	Version = "3"
	// ModelHeader is on every registry reply, with [Version] as its value, so
	// that a client can tell the model from a real Dekaf.
	ModelHeader = "X-Dekaf-Model"
)

const (
	host           = "127.0.0.1"
	username       = "acme/sandbox/dekaf-generic"
	badCredentials = "Invalid username or password"
	idleTimeout    = 30 * time.Second
)

// Options configure a [Server].
type Options struct {
	// Upstream is the address of a plaintext, single-node Kafka that keeps
	// groups and commits. It is first contacted when a client uses a group.
	Upstream string
	// Port fixes the port of one Kafka listener. Zero takes any free port.
	Port int
	// TLS gives Port to the SASL_SSL listener, not the SASL_PLAINTEXT one.
	TLS bool
}

// An Endpoint is what a client needs in order to connect.
type Endpoint struct {
	Bootstrap, Registry, Username, Password string
	// CA is the PEM certificate to trust. Only the TLS endpoint has one.
	CA []byte
}

// A Server is a running model. It listens on loopback only.
type Server struct {
	password      string
	plain, secure Endpoint
	upstream      string
	schemas       schemaStore
	arrivals      atomic.Int64 // numbers the requests of all connections

	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	topics map[string]*Topic
}

// Start serves the model at two endpoints, which share their topics: SASL_PLAINTEXT
// with an HTTP registry, and SASL_SSL with an HTTPS registry.
func Start(o Options) (*Server, error) {
	config, ca, err := newCertificates()
	if err != nil {
		return nil, fmt.Errorf("making the Dekaf model's certificates: %w", err)
	}
	s := newServer(o.Upstream)

	// The fixed port is taken first, before a free choice can land on it.
	if o.TLS {
		if s.secure, err = s.listen(o.Port, config); err == nil {
			s.plain, err = s.listen(0, nil)
		}
	} else if s.plain, err = s.listen(o.Port, nil); err == nil {
		s.secure, err = s.listen(0, config)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("starting the Dekaf model: %w", err)
	}
	s.secure.CA = ca
	return s, nil
}

func newServer(upstream string) *Server {
	s := &Server{password: rand.Text(), upstream: upstream, topics: map[string]*Topic{}}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s
}

// Endpoint returns the addresses and credentials, with TLS or without.
func (s *Server) Endpoint(tls bool) Endpoint {
	if tls {
		return s.secure
	}
	return s.plain
}

// Close drops every connection and returns once the ports are free.
func (s *Server) Close() {
	s.cancel()
	s.running.Wait()
}

// listen starts a Kafka listener and a registry, with TLS if config is set.
func (s *Server) listen(port int, config *tls.Config) (Endpoint, error) {
	kafka, err := s.bind(port, config)
	if err != nil {
		return Endpoint{}, err
	}
	s.running.Go(func() { s.accept(kafka) })

	registry, err := s.bind(0, config)
	if err != nil {
		return Endpoint{}, err
	}
	web := &http.Server{Handler: s.registry(), ReadHeaderTimeout: idleTimeout, ErrorLog: log.New(io.Discard, "", 0)}
	s.running.Go(func() {
		_ = web.Serve(registry)
		web.Close()
	})

	scheme := "http://"
	if config != nil {
		scheme = "https://"
	}
	return Endpoint{
		Bootstrap: kafka.Addr().String(),
		Registry:  scheme + registry.Addr().String(),
		Username:  username,
		Password:  s.password,
	}, nil
}

// bind opens a loopback listener that closes with the server.
func (s *Server) bind(port int, config *tls.Config) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	s.closeAfter(s.ctx, listener)
	if config != nil {
		return tls.NewListener(listener, config), nil
	}
	return listener, nil
}

// closeAfter closes something when ctx ends. [Server.Close] waits for that.
func (s *Server) closeAfter(ctx context.Context, c io.Closer) {
	s.running.Go(func() {
		<-ctx.Done()
		c.Close()
	})
}

func (s *Server) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(50 * time.Millisecond) // out of descriptors until a connection ends
		default:
			s.running.Go(func() { s.serve(conn) })
		}
	}
}

func (s *Server) accepts(user, password string) bool {
	return user == username && subtle.ConstantTimeCompare([]byte(password), []byte(s.password)) == 1
}

// newCertificates returns a TLS configuration for loopback, and the PEM
// certificate of the authority that signed it. The authority's key is
// discarded, so trusting it extends to no other host.
func newCertificates() (*tls.Config, []byte, error) {
	authority, err := issue(&x509.Certificate{
		Subject:               pkix.Name{CommonName: "Dekaf model CA"},
		KeyUsage:              x509.KeyUsageCertSign,
		IsCA:                  true,
		BasicConstraintsValid: true,
	}, nil)
	if err != nil {
		return nil, nil, err
	}
	server, err := issue(&x509.Certificate{
		Subject:     pkix.Name{CommonName: "localhost"},
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.ParseIP(host)},
	}, authority)
	if err != nil {
		return nil, nil, err
	}
	config := &tls.Config{Certificates: []tls.Certificate{*server}, MinVersion: tls.VersionTLS12}
	return config, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Leaf.Raw}), nil
}

// issue makes a key and a certificate for it, self-signed if issuer is nil.
func issue(template *x509.Certificate, issuer *tls.Certificate) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template.NotBefore = time.Now().Add(-time.Hour)
	template.NotAfter = time.Now().AddDate(1, 0, 0)
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}
