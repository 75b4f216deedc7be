package testenv

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/sr/srfake"

	"verifydocs/internal/avroguard"
	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/dekaf"
)

// registryModel is the schema registry of one session's Kafka topics, so its ids count from 1. It is franz-go's
// srfake, a model of Confluent's that stores and serves schemas, and checks no compatibility.
type registryModel struct {
	*srfake.Registry
	url string
	// asked is set by its first request. The scenario then relies on a model, and its result says so.
	asked atomic.Bool
}

// startRegistry starts the session's registry, unless that runs already.
func (s *Session) startRegistry() error {
	if s.registry != nil {
		return nil
	}
	r := &registryModel{Registry: srfake.NewRegistry()}
	r.Intercept(func(http.ResponseWriter, *http.Request) bool { r.asked.Store(true); return false })
	url, stop, err := serveLoopback(r.Handler())
	if err != nil {
		return blame.Cannot("the schema registry did not start: %v", err)
	}
	s.registry, r.url = r, url
	s.onClose(stop)
	return nil
}

// RegistryReply is an answer of the schema registry.
type RegistryReply struct {
	Status int
	Body   []byte
	// modelVersion is set when the Dekaf model answered.
	modelVersion string
}

// Registry sends the topic's schema registry a request, with the right password or a wrong one.
func (t *Topic) Registry(ctx context.Context, method, path string, rightPassword bool) (RegistryReply, error) {
	if t.live() && method != http.MethodGet {
		return RegistryReply{}, blame.Misused("a live registry gets only GET")
	}
	request, err := http.NewRequestWithContext(ctx, method, t.endpoint.Registry+"/"+strings.TrimPrefix(path, "/"), nil)
	if err != nil {
		return RegistryReply{}, err
	}
	password := "wrong"
	if rightPassword {
		password = t.endpoint.Password
	}
	if t.log == nil { // a Kafka topic's credentials are its broker's alone
		request.SetBasicAuth(t.endpoint.Username, password)
	}
	config, err := t.endpoint.TLSConfig()
	if err != nil {
		return RegistryReply{}, err
	}
	// A bare transport follows no redirect, so the credentials go nowhere else.
	transport := &http.Transport{TLSClientConfig: config, DisableKeepAlives: true, Proxy: http.ProxyFromEnvironment}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return RegistryReply{}, err
	}
	defer response.Body.Close()
	body, err := avroguard.ReadReply(response.Body)
	return RegistryReply{response.StatusCode, body, response.Header.Get(dekaf.ModelHeader)}, pastLimit(err)
}

// The faults of a key or value that does not fit the registry's framing.
var (
	ErrNoHeader      = errors.New("no header")
	ErrUnknownSchema = errors.New("a schema id that the registry lacks")
	ErrMisfit        = avroguard.ErrMisfit
)

// maxSchemas bounds how many schemas of one topic are fetched and kept.
const maxSchemas = 64

// SchemaOf asks the registry for the schema that the header of a key or value names, and returns the data after it.
func (t *Topic) SchemaOf(ctx context.Context, framed []byte) (schema *avroguard.Schema, data []byte, err error) {
	if len(framed) < headerSize || framed[0] != 0 {
		return nil, nil, ErrNoHeader
	}
	id, data := binary.BigEndian.Uint32(framed[1:]), framed[headerSize:]
	if schema := t.schemas[id]; schema != nil {
		return schema, data, nil
	}
	if len(t.schemas) == maxSchemas {
		return nil, nil, blame.Cannot("the topic's records name over %d schemas, which is past our limit", maxSchemas)
	}
	found, err := t.Registry(ctx, http.MethodGet, fmt.Sprint("/schemas/ids/", id), true)
	if err != nil {
		return nil, nil, err
	}
	switch schema, err = avroguard.Parse(avroguard.SchemaIn(found.Body)); {
	case errors.Is(err, avroguard.ErrLimit):
		return nil, nil, pastLimit(err)
	case err != nil:
		return nil, nil, ErrUnknownSchema
	}
	t.schemas[id] = schema
	return schema, data, nil
}

// CheckFraming returns nil if a key or value is a header and exactly one value of the schema that it names.
func (t *Topic) CheckFraming(ctx context.Context, framed []byte) error {
	schema, data, err := t.SchemaOf(ctx, framed)
	if err != nil {
		return err
	}
	return cmp.Or(context.Cause(ctx), pastLimit(schema.Fit(data)))
}

// pastLimit blames the machine for data that is past avroguard's limits, since that says nothing about the page.
func pastLimit(err error) error {
	if errors.Is(err, avroguard.ErrLimit) {
		return blame.Cannot("%v", err)
	}
	return err
}
