package consumer

import (
	"context"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/topic"
)

// Decoding says how to decode a key or a value.
type Decoding struct {
	Client   client.Client
	Settings map[string]string
	// Whole leaves the header on. A decoder that asks the registry always gets it.
	Whole bool
}

// Decode runs a decoder. It returns the name under which the history has the fields, or the error.
func Decode(ctx context.Context, t *topic.Topic, how Decoding, what topic.Encoded) (who string, err error) {
	d, err := driverOf(t.Scene, how.Client)
	if err != nil {
		return "", err
	}
	how.Client, _ = client.Named(how.Client.Word)
	request, err := how.request(ctx, t, what)
	if err != nil {
		return "", err
	}
	t.Scene.NotePresets(how.Client.DecoderPresets(how.Settings))
	reply, err := d.Call(ctx, request, nil)
	if err != nil {
		return "", host.AsUnavailable(err)
	}
	outcome := history.Event{Who: t.Scene.Who("decoder"), What: history.Decoded(reply.Fields)}
	if reply.Error != "" {
		outcome.What = reply.Failure()
	}
	t.Scene.Record(outcome)
	return outcome.Who, nil
}

func (how Decoding) request(ctx context.Context, t *topic.Topic, what topic.Encoded) (r driver.Request, err error) {
	c := how.Client
	if err := c.VetDecoder(how.Settings); err != nil {
		return r, err
	}
	r = c.DecodeRequest(what.Data, how.Settings)
	if c.AsksRegistry() {
		r.Topic, r.IsKey, r.Registry = t.Name, what.Key, &driver.Registry{URL: t.Endpoint.Registry}
		if t.OnModel() {
			r.Registry.Username, r.Registry.Password = t.Endpoint.Username, t.Endpoint.Password
		}
		return r, nil
	}
	if !how.Whole {
		r.Value = what.WithoutHeader()
	}
	if r.Schema == "" {
		r.Schema, err = t.WriterSchema(ctx, what)
	}
	return r, err
}
