package testenv

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"verifydocs/testenv/internal/dekaf"
)

// registryBytes bounds a reply of the registry.
const registryBytes = 8 << 20

// TopicWithData is a Dekaf topic to read and not to write: DEKAF_TOPIC in a live
// session, and otherwise a topic on the model with two transactions in it.
func (s *Session) TopicWithData(ctx context.Context) (*Topic, error) {
	if s.model == nil {
		return s.liveTopic(ctx)
	}
	t, err := s.DekafTopic(ctx, DekafOptions{})
	if err == nil {
		err = t.Publish(ctx, []int{1, 2, 3}, 0, false)
	}
	if err == nil {
		err = t.Publish(ctx, []int{4, 5}, 0, false)
	}
	return t, err
}

func (s *Session) liveTopic(ctx context.Context) (*Topic, error) {
	endpoint, name, err := liveEndpoint()
	if err != nil {
		return nil, err
	}
	s.secrets = append(s.secrets, endpoint.Password, endpoint.Username)
	t := &Topic{Name: name, session: s, live: true}
	if err := t.connect(endpoint); err != nil {
		return nil, err
	}
	reply, err := t.Registry(ctx, http.MethodGet, "/subjects", true)
	if err == nil && reply.Status == http.StatusUnauthorized {
		err = fmt.Errorf("it refuses DEKAF_USERNAME and DEKAF_PASSWORD")
	}
	if err != nil {
		return nil, &Unavailable{Reason: "cannot use DEKAF_REGISTRY: " + err.Error()}
	}
	if s.label = "dekaf-live"; reply.model != "" {
		s.label = "dekaf-model " + reply.model
	}
	if _, _, err := t.Shape(ctx); err != nil {
		return nil, &Unavailable{Reason: "cannot read DEKAF_TOPIC at DEKAF_BOOTSTRAP: " + err.Error()}
	}
	return t, nil
}

// RegistryReply is an answer of the schema registry.
type RegistryReply struct {
	Status int
	Body   []byte

	model string // the model's version, when the model answered
}

// Registry sends the topic's schema registry a request, with the right password or a wrong one.
func (t *Topic) Registry(ctx context.Context, method, path string, rightPassword bool) (RegistryReply, error) {
	if t.endpoint.Registry == "" || t.live && method != http.MethodGet {
		return RegistryReply{}, fmt.Errorf("only a Dekaf topic has a registry, and a live one gets only GET")
	}
	request, err := http.NewRequestWithContext(ctx, method, t.endpoint.Registry+"/"+strings.TrimPrefix(path, "/"), nil)
	if err != nil {
		return RegistryReply{}, err
	}
	password := "wrong"
	if rightPassword {
		password = t.endpoint.Password
	}
	request.SetBasicAuth(t.endpoint.Username, password)
	config, err := t.endpoint.TLSConfig()
	if err != nil {
		return RegistryReply{}, err
	}
	// A bare transport follows no redirect, so the credentials go nowhere else.
	response, err := (&http.Transport{TLSClientConfig: config, DisableKeepAlives: true, Proxy: http.ProxyFromEnvironment}).RoundTrip(request)
	if err != nil {
		return RegistryReply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, registryBytes))
	return RegistryReply{response.StatusCode, body, response.Header.Get(dekaf.ModelHeader)}, err
}
