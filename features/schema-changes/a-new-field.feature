Feature: A new field
  Docs: guide/schema-changes.md#a-new-field

  Background: A record's name also stands for its schema
    Given a Kafka topic
    And this Avro record "old" is published:
      | field | type | value |
      | total | long | 500   |

  Rule: A default in the writer's new schema does nothing
    > Without a reader's schema, `AvroDeserializer` gives an old record without the new field, even if that field has a
    > default.

    Background: The registry has the new schema
      Given this Avro record "new" is published:
        | field | type | default | value |
        | items | long | 0       | 3     |
        | total | long |         | 700   |

    Scenario: "Without a reader's schema, `AvroDeserializer` gives an old record without the new field, even if that field has a default"
      When AvroDeserializer decodes "old"
      Then it decodes to "total: 500"

    Scenario: With the new schema as the reader's, the field is there
      When AvroDeserializer decodes "old" with:
        | reader schema | new |
      Then it decodes to "items: 0, total: 500"

  Rule: Only the reader's default fills a field in
    > With a reader's schema, the field gets that schema's default. Making the field nullable is not enough.

    Background: The registry's new schema has a default of 0
      Given this Avro record "new" is published:
        | field | type | default | value |
        | items | long | 0       | 3     |

    Scenario: "With a reader's schema, the field gets that schema's default"
      When AvroDeserializer decodes "old" with:
        | reader schema | [{"name": "items", "type": "long", "default": 1}] |
      Then it decodes to "items: 1"

    Scenario: "Making the field nullable is not enough"
      When AvroDeserializer decodes "old" with:
        | reader schema | [{"name": "items", "type": ["null", "long"]}] |
      Then it fails with "No default value"

  Rule: An old record gets the reader's default, or an error
    Table: 1

    Scenario Outline: A reader with <Field of the reader> <Result for an old record>
      When fastavro decodes "old" with:
        | reader schema | [<Field of the reader>] |
      Then it <Result for an old record>
      When hamba/avro decodes "old" with:
        | reader schema | [<Field of the reader>] |
      Then it <Result for an old record>
      When Spark's from_avro decodes "old" with:
        | reader schema | [<Field of the reader>] |
      Then it <Result for an old record>

      Examples:
        | Field of the reader                                          | Result for an old record |
        | {"name": "items", "type": "long", "default": 0}              | gets 0                   |
        | {"name": "items", "type": ["null", "long"], "default": null} | gets null                |
        | {"name": "items", "type": "long"}                            | fails                    |
        | {"name": "items", "type": ["null", "long"]}                  | fails                    |

    @step
    Scenario: it gets 0
      Then it decodes to "items: 0"

    @step
    Scenario: it gets null
      Then it decodes to "items: null"

    @step
    Scenario: it fails
      Then it fails with "field items"

  Rule: The errors differ
    > Each decoder has its own words for a missing default, and for a type that does not match.

    Scenario: "Each decoder has its own words for a missing default"
      When fastavro decodes "old" with:
        | reader schema | [{"name": "items", "type": "long"}] |
      Then it fails with "No default value"
      When hamba/avro decodes "old" with:
        | reader schema | [{"name": "items", "type": "long"}] |
      Then it fails with "has no default"

    Scenario: "Each decoder has its own words … for a type that does not match"
      When fastavro decodes "old" with:
        | reader schema | [{"name": "total", "type": "string"}] |
      Then it fails with "Schema mismatch"
      When hamba/avro decodes "old" with:
        | reader schema | [{"name": "total", "type": "string"}] |
      Then it fails with "not compatible"

  Rule: Each decoder has its own words
    Table: 2

    Scenario Outline: <Decoder> meets a field with no default, and a string for a long
      When <Decoder> decodes "old" with:
        | reader schema | [{"name": "items", "type": "long"}] |
      Then it fails with "<No default>"
      When <Decoder> decodes "old" with:
        | reader schema | [{"name": "total", "type": "string"}] |
      Then it fails with "<Wrong type>"

      Examples:
        | Decoder                    | No default                                           | Wrong type                                    |
        | fastavro, AvroDeserializer | No default value for field items                     | Schema mismatch: long is not string           |
        | hamba/avro                 | items is missing in writer schema and has no default | string not compatible with writer schema long |
        | Spark's from_avro          | missing required field items                         | Found long, expecting string                  |

  Rule: On Dekaf a running consumer keeps its schema
    > On Dekaf, a running consumer gets a new field only after a restart.

    # Only the Dekaf topic is used. Each of its records has the fields id and value, which both hold its number.
    Scenario: "On Dekaf, a running consumer gets a new field only after a restart"
      Given a Dekaf topic
      And a franz-go consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      And AvroDeserializer decodes the value that the consumer read
      Then it decodes to "id: 2, value: 2"
      When the consumer restarts
      And record 3 is published
      And fastavro decodes the value that the consumer read
      Then it decodes to "id: 3, value: 3, note: """
