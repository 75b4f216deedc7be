// Package registry gives Kafka topics a schema registry. It is franz-go's srfake, a model of Confluent's that
// stores and serves schemas, and checks no compatibility. A scenario that asks it anything is only modelled.
package registry

import (
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/sr"
	"github.com/twmb/franz-go/pkg/sr/srfake"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// Model is one scenario's registry, so its ids count from 1.
type Model struct {
	URL string

	fake   *srfake.Registry
	server *http.Server
	asked  atomic.Bool
}

// Start serves an empty registry on loopback.
func Start() (*Model, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	m := &Model{URL: "http://" + listener.Addr().String(), fake: srfake.NewRegistry()}
	m.fake.Intercept(func(http.ResponseWriter, *http.Request) bool { m.asked.Store(true); return false })
	m.server = &http.Server{Handler: m.fake.Handler(), ReadHeaderTimeout: time.Minute}
	go func() { _ = m.server.Serve(listener) }()
	return m, nil
}

// Register adds a schema for a topic's values, as a serializer would, and gives its id.
func (m *Model) Register(topic, schema string) (uint32, error) {
	id, _, err := m.fake.RegisterSchema(topic+"-value", sr.Schema{Schema: schema})
	return uint32(id), err
}

// Used gives its name and version for results, once it has answered a request. m may be nil.
func (m *Model) Used() []string {
	if m == nil || !m.asked.Load() {
		return nil
	}
	return []string{model.RegistryModel + " " + driver.ModuleVersion("github.com/twmb/franz-go/pkg/sr")}
}

// Close stops it.
func (m *Model) Close() error { return m.server.Close() }
