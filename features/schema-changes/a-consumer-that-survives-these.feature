Feature: A consumer that survives these
  Docs: guide/schema-changes.md#a-consumer-that-survives-these

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type   | value |
      | id    | string | a     |
      | total | long   | 500   |
    And examples use these replacements:
      | http://localhost:8081 | {registry}  |
      | localhost:9092        | {bootstrap} |
      | schema-trial          | {group}     |
      | "orders"              | "{topic}"   |

  Rule: It reads past all but a fault of the registry
    > This consumer reads old and new orders [as one shape](<reader>), and reports a deletion or a value without a
    > header. It commits [past all that it prints](<commit>), a skipped value included, so try it in a group of its
    > own. If many values lack a header, they need a decoder and not a skip.
    Block: consume.py
    Means: <reader> as one shape = json.dumps(READER)
    Means: <reader> as they were written = None
    Means: <commit> past all that it prints = 4
    Means: <commit> up to the first that it skips = 2

    Scenario: An old order, a new one, plain Avro and a deletion
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | b     |
        | items | long   | 3     |
        | total | long   | 700   |
      And this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      And record 7 is deleted
      When the example starts with:
        | json.dumps(READER) | <reader> |
      Then it prints block output
      When the example stops
      Then group "example" has:
        | committed offset | <commit> |

  Rule: It finds a schema that the Kafka headers name
    > A producer can also name the schema in the record's Kafka headers, as [`__value_schema_id`](<header>). Since
    > confluent-kafka 2.10.1, this consumer [reads](<line>) such a value too.
    Block: consume.py
    Versions: librdkafka since 2.10.1
    Means: <line> reads = order anchovies: items 1, total 700
    Means: <line> skips = skipped partition 0 offset 1: no header
    Unbound: confluent-kafka 2.10.1: the first release that looks at that header

    Scenario: A header holds the schema's GUID, and the value is plain Avro
      Given a Python script runs:
        """
        import io, json, urllib.request, uuid
        import fastavro
        from confluent_kafka import Producer

        known, value = json.load(urllib.request.urlopen("{registry}/schemas/ids/1")), io.BytesIO()
        fastavro.schemaless_writer(value, json.loads(known["schema"]), {"id": "anchovies", "total": 700})
        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", value.getvalue(), headers={"<header>": b"\1" + uuid.UUID(known["guid"]).bytes})
        producer.flush()
        """
      When the example starts
      Then it prints:
        """
        order a: items 1, total 500
        <line>
        """

  Rule: It loses nothing to the registry
    > On an error of the registry it [stops](<outcome>) and [commits nothing past that record](<commit>), since the
    > record itself may be sound.
    Block: consume.py
    Means: <outcome> stops = fails with "not found"
    Means: <outcome> goes on = prints "skipped partition 0 offset 1: no header"
    Means: <commit> commits nothing past that record = 1
    Means: <commit> commits that record too = 2

    Scenario: An id that the registry lacks
      Given this Avro record is published with the schema id 41:
        | field | type   | value |
        | id    | string | b     |
      When the example runs
      Then it prints "order a: items 1, total 500"
      And it <outcome>
      And group "example" has:
        | committed offset | <commit> |
