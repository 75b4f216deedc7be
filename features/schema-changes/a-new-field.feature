Feature: A new field
  Docs: guide/schema-changes.md#a-new-field

  Background:
    Given a Kafka topic
    And this Avro record "old" is published:
      | field | type | value |
      | total | long | 500   |

  Rule: A default is the reader's
    > [Without a reader's schema](<reader>), [`AvroDeserializer`](<decoder>) gives an old record
    > [without the new field](<fields>), even if that field has a default.
    Means: <reader> Without a reader's schema = default
    Means: <reader> With a reader's schema = new
    Means: <fields> without the new field = total: 500
    Means: <fields> with the new field = items: 0, total: 500

    Scenario: The registry has the new schema
      Given this Avro record "new" is published:
        | field | type | default | value |
        | items | long | 0       | 3     |
        | total | long |         | 700   |
      When <decoder> decodes "old" with the header left on with:
        | reader schema | <reader> |
      Then it decodes to "<fields>"
      When <decoder> decodes "old" with:
        | reader schema | new |
      Then it decodes to "items: 0, total: 500"

  Rule: Nullable is no default
    > With one, [the reader's default decides](<items>), and being nullable [is not enough](<outcome>).
    Means: <items> the reader's default decides = 1
    Means: <items> the registry's default decides = 0
    Means: <outcome> is not enough = fails with "No default value"
    Means: <outcome> is enough = decodes to "items: null"

    Scenario: The registry's schema has another default
      Given this Avro record is published:
        | field | type | default | value |
        | items | long | 0       | 3     |
      When AvroDeserializer decodes "old" with:
        | reader schema | [{"name": "items", "type": "long", "default": 1}] |
      Then it decodes to "items: <items>"
      When AvroDeserializer decodes "old" with:
        | reader schema | [{"name": "items", "type": ["null", "long"]}] |
      Then it <outcome>

  Rule: What an old record gets
    Table: 1
    Means: <In an old record> is 0 = decodes to "items: 0"
    Means: <In an old record> is null = decodes to "items: null"
    Means: <In an old record> is an error = fails with "field items"

    Scenario Outline: In <decoder>
      When <decoder> decodes it with:
        | reader schema | [<Field of the reader>] |
      Then it <In an old record>

      Examples:
        | decoder    |
        | fastavro   |
        | hamba/avro |
        | Spark 4    |
        | Spark 3.5  |

  Rule: The errors differ
    > Each decoder has [its own words](<error>) for that error, and for a type that does not match.
    Means: <error> its own words = has no default
    Means: <error> the same words = No default value

    Scenario: fastavro and hamba/avro
      When fastavro decodes it with:
        | reader schema | [{"name": "items", "type": "long"}] |
      Then it fails with "No default value"
      When hamba/avro decodes it with:
        | reader schema | [{"name": "items", "type": "long"}] |
      Then it fails with "<error>"

  Rule: Each decoder's words
    Table: 2
    Means: <Decoder> fastavro = fastavro
    Means: <Decoder> AvroDeserializer = AvroDeserializer
    Means: <Decoder> hamba/avro = hamba/avro
    Means: <Decoder> Spark = each of Spark 4; Spark 3.5

    Scenario: No default, and a string for a long
      When <Decoder> decodes it with:
        | reader schema | [{"name": "items", "type": "long"}] |
      Then it fails with "<No default>"
      When <Decoder> decodes it with:
        | reader schema | [{"name": "total", "type": "string"}] |
      Then it fails with "<Wrong type>"

  Rule: Dekaf's reads keep their schema
    > On [Dekaf](<broker>), a new field also [waits for the consumer to restart](<fields>).
    Means: <fields> waits for the consumer to restart = id: 2, value: 2
    Means: <fields> comes at once = id: 2, value: 2, note: ""

    Scenario: Before and after a restart
      Given a <broker> topic
      And a franz-go consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      And AvroDeserializer decodes the value that the consumer read
      Then it decodes to "<fields>"
      When the consumer restarts
      And record 3 is published
      And fastavro decodes the value that the consumer read
      Then it decodes to "id: 3, value: 3, note: """
