package topic

import (
	"context"
	"net/http"
	"strings"

	"verifydocs/testenv/internal/avroguard"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/registry"
)

// useRegistry gives a Kafka topic its scene's registry, which the first such topic starts.
func (t *Topic) useRegistry() (err error) {
	s := t.Scene
	if s.Registry == nil {
		s.Registry, err = registry.Start()
		if err != nil {
			return host.Cannot("the schema registry did not start: %v", err)
		}
		s.Later(func(context.Context) error { return s.Registry.Close() })
	}
	t.Endpoint.Registry = s.Registry.URL
	return nil
}

// RegistryReply is an answer of the schema registry.
type RegistryReply struct {
	Status int
	Body   []byte

	model string // the model's version, when the model answered
}

// Registry sends the topic's schema registry a request, with the right password or a wrong one.
func (t *Topic) Registry(ctx context.Context, method, path string, rightPassword bool) (RegistryReply, error) {
	if t.live() && method != http.MethodGet {
		return RegistryReply{}, host.Misused("a live registry gets only GET")
	}
	address := t.Endpoint.Registry + "/" + strings.TrimPrefix(path, "/")
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return RegistryReply{}, err
	}
	password := "wrong"
	if rightPassword {
		password = t.Endpoint.Password
	}
	if t.log == nil { // a Kafka topic's credentials are its broker's alone
		request.SetBasicAuth(t.Endpoint.Username, password)
	}
	config, err := t.Endpoint.TLSConfig()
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
