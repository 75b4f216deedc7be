package client

import (
	"maps"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// The rows that give a decoder a schema, in JSON.
const (
	WriterSchema = "writer schema"
	ReaderSchema = "reader schema"
)

// decoding is how a decoder comes by its schemas.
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
	fixed := c.processPresets.vet(Use{Client: c, Settings: settings})
	settings = given(settings)
	has := func(name string) bool { _, has := settings[name]; return has }
	switch {
	case !c.Decoder:
		return host.Misused("%s decodes no Avro", c.Word)
	case has(WriterSchema) && c.decoding.registry:
		return host.Misused("%s asks the registry for the writer's schema", c.Word)
	case has(ReaderSchema) && c.decoding.noReader:
		return host.Misused("%s takes no reader's schema", c.Word)
	case has(ReaderSchema) && has(c.decoding.readerOption):
		return host.Misused("%s is the reader's schema, so the table has it twice", c.decoding.readerOption)
	}
	for name := range settings {
		if !c.Consumer && !c.TakesSchema(name) {
			return host.Misused("%s takes no settings but %q and %q", c.Word, WriterSchema, ReaderSchema)
		}
	}
	return fixed
}

// DecodeRequest is what asks the driver to decode data, which is nil for a null.
func (c Client) DecodeRequest(data []byte, settings map[string]string) driver.Request {
	r := driver.Request{Op: driver.Decode, Client: c.Name, Value: data, Settings: given(settings)}
	r.Connection = c.decoderPresets.of(Use{Client: c, Settings: settings})
	r.Schema, r.Reader = r.Settings[WriterSchema], r.Settings[ReaderSchema]
	maps.DeleteFunc(r.Settings, func(name, _ string) bool { return name == WriterSchema || name == ReaderSchema })
	if option := c.decoding.readerOption; option != "" && r.Reader != "" {
		r.Settings[option], r.Reader = r.Reader, ""
	}
	return r
}
