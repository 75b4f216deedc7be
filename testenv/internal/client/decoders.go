package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/hamba/avro/v2"
	"github.com/hamba/avro/v2/registry"

	"verifydocs/internal/avroguard"
	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/driver"
)

// The rows that give a decoder a schema, in JSON.
const (
	WriterSchema = "writer schema"
	ReaderSchema = "reader schema"
)

// decoding says where a decoder gets its schemas.
type decoding struct {
	// registry is true when it reads the header and asks the registry. Any other is given the writer's schema.
	registry bool
	// noReader is true when it takes no reader's schema. readerOption is its own setting for one, if any.
	noReader     bool
	readerOption string
}

// fastavro and avroDeserializer share a driver, and librdkafka's pins.
var (
	fastavro = inPython("decoders", "", Client{
		Word: "fastavro", Name: "fastavro", Decoder: true, code: []string{"fastavro"},
	})
	// avroDeserializer is confluent-kafka's.
	avroDeserializer = inPython("decoders", "", Client{
		Word: "AvroDeserializer", Name: "AvroDeserializer", Decoder: true, decoding: decoding{registry: true},
		code: []string{"AvroDeserializer"},
	})
)

// AsksRegistry reports whether the decoder reads the header itself.
func (c Client) AsksRegistry() bool { return c.decoding.registry }

// TakesSchema reports whether the value of this setting is a schema.
func (c Client) TakesSchema(setting string) bool {
	return setting == WriterSchema || setting == ReaderSchema || setting == c.decoding.readerOption
}

// VetDecoder is Vet for decoding with these settings.
func (c Client) VetDecoder(settings map[string]string) error {
	fixed := c.process.vet(Use{Client: c, Settings: settings})
	settings = model.WithoutDefaults(settings)
	has := func(name string) bool { _, has := settings[name]; return has }
	switch {
	case !c.Decoder:
		return blame.Misused("%s decodes no Avro", c.Word)
	case has(WriterSchema) && c.decoding.registry:
		return blame.Misused("%s asks the registry for the writer's schema", c.Word)
	case has(ReaderSchema) && c.decoding.noReader:
		return blame.Misused("%s takes no reader's schema", c.Word)
	case has(ReaderSchema) && has(c.decoding.readerOption):
		return blame.Misused("%s is the reader's schema, so the table has it twice", c.decoding.readerOption)
	}
	for name := range settings {
		if !c.Consumer && !c.TakesSchema(name) {
			return blame.Misused("%s takes no settings but %q and %q", c.Word, WriterSchema, ReaderSchema)
		}
	}
	return fixed
}

// DecoderPresets are all the settings that we give the decoder, when the scenario gives it these.
func (c Client) DecoderPresets(settings map[string]string) model.Presets {
	u := Use{Client: c, Settings: settings}
	return u.listed(model.AsDecoder, c.decoder.presets.of(u))
}

// DecodeRequest builds the request that decodes data, which is nil for a null.
func (c Client) DecodeRequest(data []byte, settings map[string]string) driver.Request {
	r := driver.Request{Op: driver.Decode, Client: c.Name, Value: data, Settings: model.WithoutDefaults(settings)}
	r.Connection = c.decoder.presets.of(Use{Client: c, Settings: settings})
	r.Schema, r.Reader = r.Settings[WriterSchema], r.Settings[ReaderSchema]
	maps.DeleteFunc(r.Settings, func(name, _ string) bool { return name == WriterSchema || name == ReaderSchema })
	if option := c.decoding.readerOption; option != "" && r.Reader != "" {
		r.Settings[option], r.Reader = r.Reader, ""
	}
	return r
}

// hamba and hambaRegistry run in this process, at the pin in go.mod. All that they are given passes avroguard first.
var (
	hamba         = hambaDecoder("hamba/avro", decoding{}, decodeWithHamba)
	hambaRegistry = hambaDecoder("hamba/avro/registry", decoding{registry: true, noReader: true}, decodeByRegistry)
)

// record is an Avro record as hamba/avro decodes it into untyped Go values.
type record = map[string]any

func hambaDecoder(word string, d decoding, decode func(context.Context, driver.Request, *record) error) Client {
	library := driver.Library{Decode: func(ctx context.Context, r driver.Request) ([]history.Field, error) {
		var decoded record
		err := decode(ctx, r, &decoded)
		return hambaFields(decoded), driver.Blame(history.Own, err)
	}}
	return inProcess("github.com/hamba/avro/v2", library, Client{
		Word: word, Name: word, Decoder: true, decoding: d, code: []string{word},
	})
}

// refuse marks an error as our driver's, so that it is not taken for the library's when the library passes it on.
func refuse(err error) error {
	if err == nil {
		return nil
	}
	return driver.Blame(history.Gap, fmt.Errorf("our hamba/avro driver does not decode this: %w", err))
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

// newAPI gives a request its own cache of decoders. The library's global cache would keep each one for ever.
func newAPI() avro.API { return avro.Config{}.Freeze() }

// guarded is an avro.API that decodes only the data that avroguard admits.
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

// RoundTrip fetches a schema from the registry, and lets the library have it only if avroguard accepts it.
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
	login := registry.WithBasicAuth(r.Registry.Username, r.Registry.Password)
	client, err := registry.NewClient(r.Registry.URL, login, registry.WithHTTPClient(&http.Client{Transport: g}))
	if err != nil {
		return refuse(err)
	}
	return registry.NewDecoder(client, registry.WithAPI(g)).Decode(ctx, r.Value, into)
}
