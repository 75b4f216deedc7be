package topic

import (
	"context"
	"net/http"

	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
	"verifydocs/testenv/internal/servers"
)

// WithData makes a topic on the model that has two transactions in it.
func WithData(ctx context.Context, s *scene.Scene) (*Topic, error) {
	t, err := Dekaf(ctx, s, DekafOptions{})
	if err == nil {
		err = t.Publish(ctx, []int{1, 2, 3}, 0, false)
	}
	if err == nil {
		err = t.Publish(ctx, []int{4, 5}, 0, false)
	}
	return t, err
}

// Live is DEKAF_TOPIC, to read and not to write. model is the version of the Dekaf model, if that is what answers.
func Live(ctx context.Context, s *scene.Scene) (t *Topic, model string, err error) {
	endpoint, name, err := servers.LiveEndpoint()
	if err != nil {
		return nil, "", err
	}
	s.Hide(endpoint.Password, endpoint.Username)
	t = &Topic{Name: name, Scene: s}
	if err := t.connect(endpoint); err != nil {
		return nil, "", err
	}
	reply, err := t.Registry(ctx, http.MethodGet, "/subjects", true)
	switch {
	case err != nil:
		return nil, "", host.Cannot("cannot use DEKAF_REGISTRY: %v", err)
	case reply.Status == http.StatusUnauthorized:
		return nil, "", host.Cannot("cannot use DEKAF_REGISTRY: it refuses DEKAF_USERNAME and DEKAF_PASSWORD")
	}
	if _, _, err := t.Shape(ctx); err != nil {
		return nil, "", host.Cannot("cannot read DEKAF_TOPIC at DEKAF_BOOTSTRAP: %v", err)
	}
	return t, reply.model, nil
}
