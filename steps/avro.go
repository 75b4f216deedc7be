package steps

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/testenv"
)

func avroPhrases() []*phrase {
	return []*phrase{
		{
			usage: "this Avro record is published [without a header]:",
			meaning: "Encodes a record with hamba/avro, behind the five-byte registry header. " +
				"Types are `string`, `long`, `uuid`, `date`, `timestamp-millis` and `timestamp-micros`. On Dekaf its schema becomes the topic's, and its key is `id` or the first field.",
			example:  "this Avro record is published:\n| field | type | value      |\n| day   | date | 1582-10-14 |",
			pattern:  `this Avro record is published(?P<bare> without a header)?:`,
			argument: claims.Table, needs: aTopic,
			plan: func(p *plan, c call) error {
				p.makes(aRecord)
				_, err := c.avroRecord()
				return err
			},
			run: func(ctx context.Context, w *World, c call) error {
				record, _ := c.avroRecord()
				return w.topic.PublishAvro(ctx, record, !c.has("bare"))
			},
		},
		{
			usage: "DECODER decodes it [with the header left on] [with:]",
			meaning: "Fetches that record, cuts off five bytes, and gives it to `Spark 4`, `Spark 3.5`, `fastavro` or `hamba/avro`. " +
				"Spark calls `from_avro` in UTC, and takes its options and `spark.` settings from the table.",
			example:  "Spark 4 decodes it with:\n| mode | PERMISSIVE |",
			pattern:  clientWords(func(c testenv.Client) bool { return c.Decoder }) + ` decodes it(?P<whole> with the header left on)?(?: with:)?`,
			argument: claims.TableAfterColon, settings: true, needs: aRecord,
			plan: func(p *plan, c call) error {
				p.makes(aDecoder, anActor)
				if client := p.uses(c); client.Name != "spark" && len(c.options()) > 0 {
					return fmt.Errorf("%s takes no settings", client.Word)
				}
				return nil
			},
			run: func(ctx context.Context, w *World, c call) error {
				fields, failure, err := w.topic.Decode(ctx, c.client(), !c.has("whole"), c.options())
				w.decoded = fields
				w.decoder = &actor{
					failure: func() (string, bool) { return failure, strings.Contains(failure, "unknown setting") },
					settle:  func(context.Context) error { return nil },
				}
				w.actors = append(w.actors, w.decoder)
				return err
			},
		},
		{
			usage:    "the decoded record has:",
			meaning:  "These fields have these values, written as the decoder's language prints them. The `type` column, in that language's terms, is optional.",
			example:  "the decoded record has:\n| field | type | value      |\n| day   | date | 1582-10-04 |",
			pattern:  `the decoded record has:`,
			argument: claims.Table, needs: aDecoder, spoil: spoilFields,
			plan: func(_ *plan, c call) error { _, err := c.fields(); return err },
			run:  compareDecoded,
		},
	}
}

// fields reads a table headed "field, type, value" or "field, value".
func (c call) fields() (fields []testenv.Field, err error) {
	if len(c.Table) < 2 || !slices.Contains([]string{"field type value", "field value"}, strings.Join(c.Table[0], " ")) {
		return nil, errors.New("the table needs the header | field | type | value | and at least one field")
	}
	for _, row := range c.Table[1:] {
		field := testenv.Field{Name: row[0], Value: row[len(row)-1]}
		if len(row) == 3 {
			field.Type = row[1]
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func (c call) avroRecord() (testenv.AvroRecord, error) {
	fields, err := c.fields()
	if err != nil {
		return testenv.AvroRecord{}, err
	}
	return testenv.NewAvroRecord(fields)
}

func compareDecoded(_ context.Context, w *World, c call) error {
	describe := func(f testenv.Field) string {
		return strings.TrimSpace(fmt.Sprintf("%s = %q %s", f.Name, f.Value, f.Type))
	}
	wanted, _ := c.fields()
	var expected, observed []string
	for _, want := range wanted {
		got := "no field " + want.Name
		for _, f := range w.decoded {
			if want.Type == "" {
				f.Type = ""
			}
			if f.Name == want.Name {
				got = describe(f)
			}
		}
		expected, observed = append(expected, describe(want)), append(observed, got)
	}
	if err := w.decoder.unexpected(strings.Join(expected, "; ")); err != nil {
		return err
	}
	return w.compare(slices.Equal(expected, observed), strings.Join(expected, "; "), strings.Join(observed, "; "))
}
