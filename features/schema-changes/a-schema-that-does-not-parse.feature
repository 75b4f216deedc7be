Feature: A schema that does not parse
  Docs: guide/schema-changes.md#a-schema-that-does-not-parse

  Background: The record's items are 3, and its schema has the id 1
    Given a Kafka topic
    And a record is published whose long field "items" has the default null
    And a franz-go consumer is assigned partition 0 at 0

  @exempt
  Rule: A registry can hold an invalid schema
    > A registry can hold an invalid schema, with a default that does not fit its field, such as null for a number. A
    > strict decoder then refuses every record of that schema, although the records are sound. Dekaf has served such
    > schemas.
    Reason: It introduces the table. The cures below show that the records are sound.

  Rule: Python's decoders refuse it
    > | Decoder | Error |
    > | fastavro, `AvroDeserializer` | `must match schema type` |

    # The plain decoder is given the schema that the registry holds.
    Scenario: "fastavro, `AvroDeserializer` | `must match schema type`"
      When fastavro decodes the value that the consumer read with:
        | writer schema | [{"name": "items", "type": "long", "default": null}] |
      Then it fails with "must match schema type"
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "must match schema type"

  Rule: hamba/avro refuses it
    > | Decoder | Error |
    > | hamba/avro | `invalid default for field` |

    Scenario: "hamba/avro | `invalid default for field`"
      When hamba/avro parses a field of the type "long" whose default is null
      Then it fails with "invalid default for field"

  Rule: hamba/avro looks only at a union's first branch
    > hamba/avro even refuses a default that fits only a later branch of a union, such as null for `["long", "null"]`.

    Scenario: "hamba/avro even refuses a default that fits only a later branch of a union, such as null for `["long", "null"]`"
      Given hamba/avro parses a field of the type ["null", "long"] whose default is null
      And it prints "parsed"
      When hamba/avro parses a field of the type ["long", "null"] whose default is null
      Then it fails with "invalid default for field"

  Rule: Java Avro is strict, unless it is told not to be
    > Java Avro's `Schema.Parser` fails with `Invalid default for field`.

    Scenario: "Java Avro's `Schema.Parser` fails with `Invalid default for field`"
      When Java Avro decodes the record with the arguments "strict"
      Then it fails with "Invalid default for field"

  Rule: Spark is not strict
    > Spark's `from_avro` does not check defaults, and reads the records.

    Scenario: "Spark's `from_avro` does not check defaults, and reads the records"
      When Spark's from_avro decodes the value that the consumer read with:
        | writer schema | [{"name": "items", "type": "long", "default": null}] |
      Then it decodes to "items: 3"

  Rule: The schema alone gives the error
    > To confirm this cause, parse the schema from the registry by itself, which gives the same error.

    Scenario: "parse the schema from the registry by itself, which gives the same error"
      When a Python script runs:
        """
        import json, urllib.request
        import fastavro

        fastavro.parse_schema(json.loads(json.load(urllib.request.urlopen("{registry}/schemas/ids/1"))["schema"]))
        """
      Then it fails with "must match schema type"

  Rule: A corrected schema helps only new records
    > Do not skip the records. Have the producer's schema corrected, but on Kafka that helps only new records, since the
    > old ones keep the old id.
    Unbound: Do not skip: it is advice

    # The consumer "old" has stopped after the first record.
    Scenario: "on Kafka that helps only new records, since the old ones keep the old id"
      Given a franz-go consumer "old" is assigned partition 0 at 0
      And "old" stops
      When a record is published whose long field "items" has the default 0
      And a franz-go consumer "new" is assigned partition 0 at 1
      And AvroDeserializer decodes the value that "new" read
      Then it decodes to "items: 3"
      When AvroDeserializer decodes the value that "old" read
      Then it fails with "must match schema type"

  Rule: fastavro reads the records without the defaults
    > A decoder never uses the defaults of the writer's schema. So take them out, and fastavro reads the old records:
    Block: without-defaults
    Unbound: reads: it prints the record

    Scenario: "So take them out, and fastavro reads the old records"
      Given the example is wrapped in:
        """
        import io, json
        import fastavro
        from confluent_kafka import Consumer, TopicPartition
        from confluent_kafka.schema_registry import SchemaRegistryClient

        registry = SchemaRegistryClient({"url": "{registry}"})
        {block}
        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}"})
        consumer.assign([TopicPartition("{topic}", 0, 0)])
        print(decode(consumer.poll().value()))
        consumer.close()
        """
      When the example runs
      Then it prints "{'items': 3}"

  Rule: Java Avro reads them without the check
    > In Java, parse the writer's schema with `setValidateDefaults(false)`, and Avro reads them too.
    Unbound: reads: it prints the record

    Scenario: "In Java, parse the writer's schema with `setValidateDefaults(false)`, and Avro reads them too"
      When Java Avro decodes the record with the arguments "lenient"
      Then it prints "{"items": 3}"

  @exempt
  Rule: The reader's defaults stay
    > Leave the defaults in your reader's schema, which needs them for new fields.
    Reason: It points to the section that tests it.
