package testenv

import (
	"context"
	"strings"

	"verifydocs/internal/diagnose"
	"verifydocs/internal/diagnose/look"
)

// watching is the pace of scenarios that mostly wait for diagnose.
var watching = Pace{Queue: "diagnose", Workers: 12, Cost: 1, Patience: 1}

// Diagnose starts the look of verify-docs diagnose at the topic. The group and the key may be empty.
func (t *Topic) Diagnose(ctx context.Context, group, key string, withRegistry bool) (*look.Run, error) {
	at := t.endpoint
	options := look.Options{Topic: t.Name, Group: group, Key: key, Watch: diagnose.Watch}
	options.Brokers = strings.Split(at.Bootstrap, ",")
	options.Mechanism, options.Username, options.Password = at.Mechanism, at.Username, at.Password
	config, err := at.TLSConfig()
	if err != nil {
		return nil, err
	}
	if at.TLS {
		options.TLS = config
	}
	if withRegistry {
		options.Registry = look.Registry{URL: at.Registry, TLS: config}
	}
	run, err := look.Start(ctx, options)
	if err == nil {
		t.session.onClose(run.Close)
	}
	return run, err
}
