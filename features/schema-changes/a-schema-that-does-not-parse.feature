Feature: A schema that does not parse
  Docs: guide/schema-changes.md#a-schema-that-does-not-parse

  Rule: A default that does not fit stops a strict decoder
    > A registry can hold a schema whose default does not fit its field. `AvroDeserializer` then fails with
    > `must match schema type`, although the records are sound: fastavro reads them with the same schema less that default.
    > So have the schema corrected, and do not skip the records.
    Unbound: do not skip: it is advice

    Background:
      Given a Kafka topic
      And a record is published whose long field "items" has the default "none"
      And a librdkafka consumer is assigned partition 0 at 0

    Scenario: "`AvroDeserializer` then fails with `must match schema type`"
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "must match schema type"

    Scenario: "fastavro reads them with the same schema less that default"
      When fastavro decodes the value that the consumer read with:
        # equivalent: this step leaves the defaults out of any writer's schema
        | writer schema | [{"name": "items", "type": "long"}] |
      Then it decodes to "items: 3"
