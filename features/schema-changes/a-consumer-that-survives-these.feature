Feature: A consumer that survives these
  Docs: guide/schema-changes.md#a-consumer-that-survives-these

  Background: The block prints a line for each record, and gives an order without items the default of 1
    Given a Kafka topic
    And this Avro record is published:
      | field | type   | value |
      | id    | string | a     |
      | total | long   | 500   |
    And examples use these replacements:
      | http://localhost:8081 | {registry}    |
      | localhost:9092        | {bootstrap}   |
      | schema-trial          | {group:trial} |
      | "orders"              | "{topic}"     |

  Rule: It gets past a new schema, a value without a header, and a deletion
    > This consumer decodes old and new orders to one shape, and reports a deletion or a value without a header. It
    > commits past all that it prints, a skipped value included, so try it in a group of its own. If many values lack a
    > header, find the right decoder for them, since this consumer would drop them all.
    Block: consume.py

    # The page's output has both orders with their items and total, then a skipped value, and then the deletion.
    Scenario: "This consumer decodes old and new orders to one shape, and reports a deletion or a value without a header"
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | b     |
        | items | long   | 3     |
        | total | long   | 700   |
      And this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      And record 7 is deleted
      When the example starts
      Then it prints block output

    Scenario: "It commits past all that it prints, a skipped value included"
      Given this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      When the example starts
      Then it prints:
        """
        order a: items 1, total 500
        skipped partition 0 offset 1: no header
        """
      When the example stops
      Then group "trial" has committed offset 2

    Scenario: It commits past a deletion too
      Given record 7 is deleted
      When the example starts
      Then it prints:
        """
        order a: items 1, total 500
        deleted: b'7'
        """
      When the example stops
      Then group "trial" has committed offset 2

  Rule: It finds a schema that the Kafka headers name
    > A producer can also name the schema in the record's Kafka headers, as `__value_schema_id`. Since confluent-kafka
    > 2.10.1, this consumer decodes such a value too.
    Block: consume.py
    Versions: librdkafka since 2.10.1

    # The script publishes plain Avro, with the GUID of its schema in a Kafka header.
    Scenario: "A producer can also name the schema … as `__value_schema_id`. Since confluent-kafka 2.10.1, this consumer decodes such a value"
      Given a Python script runs:
        """
        import io, json, urllib.request, uuid
        import fastavro
        from confluent_kafka import Producer

        known, value = json.load(urllib.request.urlopen("{registry}/schemas/ids/1")), io.BytesIO()
        fastavro.schemaless_writer(value, json.loads(known["schema"]), {"id": "anchovies", "total": 700})
        headers = {"__value_schema_id": b"\1" + uuid.UUID(known["guid"]).bytes}
        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", value.getvalue(), headers=headers)
        producer.flush()
        """
      When the example starts
      Then it prints:
        """
        order a: items 1, total 500
        order anchovies: items 1, total 700
        """

  Rule: It does not skip a record of Apicurio's
    > On a value with Apicurio's headers it fails, and commits nothing past that sound record.
    Block: consume.py

    Scenario: "On a value with Apicurio's headers it fails, and commits nothing past that sound record"
      # In Avro, the byte 022 (octal) is the length of the string that follows.
      Given a shell script runs:
        """
        printf '\022anchovies' | kcat -b {bootstrap} -P -t {topic} -H apicurio.value.globalId=1
        """
      When the example runs
      Then it prints "order a: items 1, total 500"
      And it fails with "Invalid magic byte"
      And group "trial" has committed offset 1

  Rule: It loses nothing to the registry
    > If the registry gives an error, the consumer fails, and commits nothing past that record, since the record itself
    > may be sound.
    Block: consume.py

    # The second record, at offset 1, has an id that the registry lacks.
    Scenario: "If the registry gives an error, the consumer fails, and commits nothing past that record"
      Given this Avro record is published with the schema id 41:
        | field | type   | value |
        | id    | string | b     |
      When the example runs
      Then it prints "order a: items 1, total 500"
      And it fails with "not found"
      And group "trial" has committed offset 1
