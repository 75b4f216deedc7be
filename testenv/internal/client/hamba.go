package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/hamba/avro/v2"
	"github.com/hamba/avro/v2/registry"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/avroguard"
	"verifydocs/testenv/internal/driver"
)

// hamba and hambaRegistry run in this process, at the pin in go.mod. All that they are given passes avroguard first.
var (
	hamba         = hambaDecoder("hamba/avro", decoding{}, decodeWithHamba)
	hambaRegistry = hambaDecoder("hamba/avro/registry", decoding{registry: true, noReader: true}, decodeByRegistry)
)

// record is what both decode into: untyped Go values.
type record = map[string]any

type hambaDecode func(context.Context, driver.Request, *record) error

func (decode hambaDecode) fields(ctx context.Context, r driver.Request) ([]history.Field, error) {
	var decoded record
	err := decode(ctx, r, &decoded)
	if refusal, is := errors.AsType[refused](err); is {
		return nil, driver.Blame(history.Gap, refusal)
	}
	return hambaFields(decoded), driver.Blame(history.Own, err)
}

func hambaDecoder(word string, d decoding, decode hambaDecode) Client {
	return Client{
		Word: word, Name: word, Decoder: true, decoding: d, code: []string{word},
		start: inProcess(word, func() *driver.Local {
			return &driver.Local{Release: driver.ModuleVersion("github.com/hamba/avro/v2"), Decode: decode.fields}
		}),
	}
}

// refused is an error of ours, and not the library's.
type refused struct{ error }

func refuse(err error) error {
	if err == nil {
		return nil
	}
	return refused{fmt.Errorf("our hamba/avro driver does not decode this: %w", err)}
}

func hambaFields(decoded record) []history.Field {
	if decoded == nil {
		return nil
	}
	fields := []history.Field{}
	for name, value := range decoded {
		text := fmt.Sprint(value)
		switch v := value.(type) {
		case nil:
			text = history.Null
		case time.Time:
			text = v.Format(time.RFC3339Nano)
		}
		fields = append(fields, history.Field{Name: name, Type: fmt.Sprintf("%T", value), Value: text})
	}
	return fields
}

func parseWriter(text string) (*avroguard.Schema, error) {
	writer, err := avroguard.Parse(text)
	if err == nil && writer.Avro.Type() != avro.Record {
		err = errors.New("the schema is no record")
	}
	return writer, refuse(err)
}

func decodeWithHamba(_ context.Context, r driver.Request, into *record) error {
	writer, err := parseWriter(r.Schema)
	if err != nil {
		return err
	}
	schema := writer.Avro
	if r.Reader != "" {
		if writer.Recursive {
			return refuse(errors.New("the library would never finish resolving a recursive schema"))
		}
		reader, err := avroguard.ParseOwn(r.Reader)
		if err != nil {
			return err
		}
		schema, err = avro.NewSchemaCompatibility().Resolve(reader, writer.Avro)
		if err != nil {
			return err
		}
	}
	return guarded{newAPI(), writer}.Unmarshal(schema, r.Value, into)
}

// newAPI shares no decoder with another request. The library's cache would keep them all for ever.
func newAPI() avro.API { return avro.Config{}.Freeze() }

// guarded decodes only what the writer's schema admits.
type guarded struct {
	avro.API
	writer *avroguard.Schema
}

func (g guarded) Unmarshal(schema avro.Schema, data []byte, into any) error {
	if err := g.writer.Admit(data); err != nil {
		return refuse(err)
	}
	return g.API.Unmarshal(schema, data, into)
}

// RoundTrip asks the registry for one schema, and passes on only one that is within the bounds.
func (g *guarded) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, refuse(err)
	}
	defer response.Body.Close()
	body, err := avroguard.ReadReply(response.Body)
	if err != nil {
		return nil, refuse(err)
	}
	if response.StatusCode < http.StatusBadRequest {
		g.writer, err = parseWriter(avroguard.SchemaIn(body))
		if err != nil {
			return nil, err
		}
		body, _ = json.Marshal(map[string]string{"schema": g.writer.Text})
	}
	return &http.Response{StatusCode: response.StatusCode, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

func decodeByRegistry(ctx context.Context, r driver.Request, into *record) error {
	g := &guarded{API: newAPI()}
	client, err := registry.NewClient(r.Registry.URL,
		registry.WithBasicAuth(r.Registry.Username, r.Registry.Password), registry.WithHTTPClient(&http.Client{Transport: g}))
	if err != nil {
		return refuse(err)
	}
	return registry.NewDecoder(client, registry.WithAPI(g)).Decode(ctx, r.Value, into)
}
