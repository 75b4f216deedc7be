Feature: Unknown magic byte
  Docs: guide/schema-changes.md#unknown-magic-byte

  Background:
    Given a Kafka topic

  @exempt
  Rule: Confluent's Java deserializer gives the error its name
    > Confluent's Java deserializer says `Unknown magic byte!` when data does not begin with the registry's header.
    Reason: Its jars are not on Maven Central. The words are from its source.

  Rule: Short data has an error of its own
    > Other deserializers word that error differently, and have a separate one for data that is shorter than a header.
    Versions: AvroDeserializer since 2.10.1

    Background: A record's value is its number, as text
      Given a franz-go consumer starts

    # That is, other than Confluent's Java deserializer, which says "Unknown magic byte!".
    Scenario: "Other deserializers word that error differently"
      # Six bytes are long enough for a header, but these do not begin with its zero byte.
      When record 100043 is published
      And AvroDeserializer decodes the value that the consumer read
      Then it fails with "Invalid magic byte"

    Scenario: "and have a separate one for data that is shorter than a header"
      When record 7 is published
      And AvroDeserializer decodes the value that the consumer read
      Then it fails with "Expecting data framing"

  Rule: Each deserializer has its own words
    Table: 1
    Versions: AvroDeserializer since 2.10.1

    Scenario Outline: <Deserializer> meets plain Avro, long and short
      Given this Avro record "long" is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      And this Avro record "short" is published without a header:
        | field | type   | value |
        | id    | string | a     |
      When <Deserializer> decodes "long"
      Then it fails with "<No header>"
      When <Deserializer> decodes "short"
      Then it fails with "<Too short>"

      Examples:
        | Deserializer        | No header          | Too short                                        |
        | AvroDeserializer    | Invalid magic byte | Expecting data framing of length 6 bytes or more |
        | hamba/avro/registry | invalid magic byte | data too short                                   |

  Rule: An older AvroDeserializer has other words for a missing header
    > Up to confluent-kafka 2.10.0, `AvroDeserializer` fails with `Unexpected magic byte`.

    Scenario: "Up to confluent-kafka 2.10.0, `AvroDeserializer` fails with `Unexpected magic byte`"
      Given the script needs the pip package "confluent-kafka[avro]==2.10.0"
      When a Python script runs:
        """
        from confluent_kafka.schema_registry import SchemaRegistryClient
        from confluent_kafka.schema_registry.avro import AvroDeserializer
        from confluent_kafka.serialization import SerializationContext

        decode = AvroDeserializer(SchemaRegistryClient({"url": "{registry}"}))
        decode(b"anchovies", SerializationContext("{topic}", "value"))
        """
      Then it fails with "Unexpected magic byte"

  @exempt
  Rule: The Kafka headers come first
    > A magic byte error has several causes, and the records' Kafka headers are the first thing to check.
    Reason: It introduces the table.

  @exempt
  Rule: The id can be in a Kafka header
    > | Check | Cause |
    > | A Kafka header names the schema | The schema id is in that header, and the record is sound |
    Reason: It points to the section that tests it.

  Rule: Three kinds of data have no header
    > | Check | Cause |
    > | None does, and the count shows first bytes other than 0 | The producer wrote text, JSON or plain Avro, with no magic byte |
    Unbound: 0: the section that has the count tests what it shows

    # In Avro, the byte 022 (octal) is the length of the string that follows.
    Scenario Outline: "The producer wrote … <kind>"
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And a shell script runs:
        """
        printf '<bytes>' | kcat -b {bootstrap} -P -t {topic}
        """
      And a franz-go consumer starts
      # That is the last value that it got, which is the script's.
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "magic byte"

      Examples:
        | kind       | bytes          |
        | text       | anchovies      |
        | JSON       | {"id": "a"}    |
        | plain Avro | \\022anchovies |

  Rule: The key can be to blame for a magic byte error
    > | Check | Cause |
    > | Every value begins with 0 | The key is to blame: a key that is text fails in the same way, whatever the value holds |
    Unbound: 0: the value decodes, so it has the header and its zero byte

    # The script publishes the same value again, under a key of text. That last record is the one to be decoded.
    Scenario: "a key that is text fails in the same way, whatever the value holds"
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic} -c 1 -D '' | kcat -b {bootstrap} -P -t {topic} -k order-a
        """
      And a franz-go consumer starts
      And AvroDeserializer decodes the value that the consumer read
      And it decodes to "id: a"
      When AvroDeserializer decodes the key that the consumer read
      Then it fails with "magic byte"

  Rule: A plain decoder ruins the values that have a header
    > Before you change your deserializer, count the values that do have the registry's header, since a plain decoder
    > can turn those into wrong records, with no error.

    Scenario: "a plain decoder can turn those into wrong records, with no error"
      Given this Avro record is published:
        | field | type   | value     |
        | id    | string | anchovies |
      When fastavro decodes it with the header left on
      # The header's zero byte passes for the length of the string.
      Then it decodes to "id: """

  Rule: Plain Avro needs a plain decoder
    > A plain decoder such as fastavro reads Avro that has no header, if you give it all the bytes and the producer's
    > schema.

    # "With the header left on" means that no bytes are cut off.
    Scenario: "A plain decoder such as fastavro reads Avro that has no header, if you give it all the bytes and the producer's schema"
      Given this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      # equivalent: any plain decoder reads it
      When fastavro decodes it with the header left on
      Then it decodes to "id: anchovies"

  Rule: Java cannot poll past a bad record
    > The Java consumer runs its deserializer inside `poll`, so one bad record makes it fail with `Error deserializing`,
    > and after a restart it fails on that record again.
    Unbound: `poll`: it is the call in which every Java consumer of these steps gets its records

    # A record's value is its number, as text. IntegerDeserializer takes only four bytes, so the one at offset 0 is bad.
    Scenario: "The Java consumer runs its deserializer inside `poll`, so one bad record makes it fail with `Error deserializing`, and after a restart it fails"
      Given records 1, 1000-1001 are published
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset  | earliest                                                  |
        | value.deserializer | org.apache.kafka.common.serialization.IntegerDeserializer |
      Then it fails with "Error deserializing"
      And the consumer has:
        | delivered | 0 |
      When the consumer restarts
      Then it fails with "at offset 0"

  Rule: A sound record can give "Error deserializing" too
    > Check that error's cause before you give up on the record. A deserializer that cannot reach its registry gives the
    > same error for a sound record, which a later poll reads.

    # The script's deserializer stands for one whose registry is down until the first error.
    Scenario: "A deserializer that cannot reach its registry gives the same error for a sound record, which a later poll reads"
      Given records 1-2 are published
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.errors.RecordDeserializationException;
        import org.apache.kafka.common.serialization.*;

        public class Outage {
          static boolean down = true;

          public static void main(String[] args) {
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", "{bootstrap}", "group.id", "{group}", "auto.offset.reset", "earliest");
            Deserializer<String> values = (topic, data) -> {
              if (down) throw new IllegalStateException("the registry is down");
              return new String(data);
            };
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), values)) {
              consumer.subscribe(List.of("{topic}"));
              while (true) {
                try {
                  for (var record : consumer.poll(Duration.ofMillis(100))) {
                    System.out.println(record.value());
                    return;
                  }
                } catch (RecordDeserializationException error) {
                  System.out.println(error.getMessage() + "\n" + error.getCause());
                  down = false;
                }
              }
            }
          }
        }
        """
      Then it prints lines matching:
        """
        Error deserializing .* at offset 0.*
        .*the registry is down
        1
        """
      And the script reads 1

  Rule: A seek gets past a bad record
    > Only if the record itself is bad, seek to the offset after it, and the consumer reads the rest.

    # A record's value is its number, as text. IntegerDeserializer takes only four bytes, so the one at offset 0 is bad.
    Scenario: "seek to the offset after it, and the consumer reads the rest"
      Given records 1, 1000-1001 are published
      # This assigns the partition, and seeks to offset 1.
      When a Java consumer is assigned partition 0 at 1 with:
        | value.deserializer | org.apache.kafka.common.serialization.IntegerDeserializer |
      Then it reads 1000-1001
