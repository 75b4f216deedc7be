package look

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"time"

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

func (c Connection) newClient(seed string, hook kgo.Hook) (*kgo.Client, error) {
	newest := kversion.V4_3_0()                          // Dekaf closes the connection on a newer ApiVersions
	newest.SetMaxKeyVersion(kmsg.Fetch.Int16(), 12)      // the last that names a topic
	newest.SetMaxKeyVersion(kmsg.OffsetFetch.Int16(), 7) // the last for a single group
	newest.SetMaxKeyVersion(kmsg.FindCoordinator.Int16(), 3)
	oldest := new(kversion.Versions)
	oldest.SetMaxKeyVersion(kmsg.Metadata.Int16(), 4) // an older one may make the topic that it asks for
	options := []kgo.Opt{
		kgo.SeedBrokers(seed), kgo.ClientID("verify-docs-diagnose"), kgo.MaxVersions(newest), kgo.MinVersions(oldest),
		kgo.DisableClientMetrics(), kgo.RequestRetries(0), kgo.DialTimeout(dialTimeout),
		kgo.RequestTimeoutOverhead(fetchTimeout), kgo.WithHooks(hook),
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
			var heard firstReply
			if a.client, a.err = r.newClient(seed, &heard); a.err == nil {
				if a.reply, a.err = metadataRequest(r.Topic).RequestWith(ctx, a.client); a.err != nil {
					a.client.Close()
				}
			}
			if a.err != nil {
				a.err = fmt.Errorf("cannot use the broker at %s: %s", seed, r.explainConnecting(a.err, heard.Load()))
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
