Feature: Unknown magic byte
  Docs: guide/schema-changes.md#unknown-magic-byte

  Background:
    Given a Kafka topic

  @exempt
  Rule: Confluent's Java deserializer
    > Confluent's Java deserializer says `Unknown magic byte!` when data does not begin with the registry's header.
    Reason: Its jars are not on Maven Central. The words are from its source.

  Rule: Short data has an error of its own
    > Other deserializers have [other words](<error>) for it, and [others again](<short>) for data that is shorter than
    > a header.
    Versions: AvroDeserializer since 2.10.1
    Means: <error> other words = Invalid magic byte
    Means: <error> the same words = Unknown magic byte
    Means: <short> others again = framing
    Means: <short> the same again = magic byte

    Scenario: Text of six bytes, and of one
      Given a franz-go consumer starts
      When record 100043 is published
      And AvroDeserializer decodes the value that the consumer read
      Then it fails with "<error>"
      When record 7 is published
      And AvroDeserializer decodes the value that the consumer read
      Then it fails with "<short>"

  Rule: Each deserializer's words
    Table: 1
    Versions: AvroDeserializer since 2.10.1

    Scenario: Plain Avro, long and short
      Given this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      When <Deserializer> decodes it
      Then it fails with "<No header>"
      Given this Avro record is published without a header:
        | field | type   | value |
        | id    | string | a     |
      When <Deserializer> decodes it
      Then it fails with "<Too short>"

  Rule: An older AvroDeserializer has other words
    > Up to confluent-kafka [2.10.0](<release>), [`AvroDeserializer`](<class>) says
    > [`Unexpected magic byte`](<error>).

    Scenario: The last release with those words
      Given the script needs the pip package "confluent-kafka[avro]==<release>"
      When a Python script runs:
        """
        from confluent_kafka.schema_registry import SchemaRegistryClient
        from confluent_kafka.schema_registry.avro import <class>
        from confluent_kafka.serialization import SerializationContext

        decode = <class>(SchemaRegistryClient({"url": "{registry}"}))
        decode(b"anchovies", SerializationContext("{topic}", "value"))
        """
      Then it fails with "<error>"

  Rule: Three kinds of data have no header
    > The producer wrote [text](<data>), [JSON](<data>) or [plain Avro](<data>).
    Means: <data> text = anchovies
    Means: <data> JSON = {"id": "a"}
    Means: <data> plain Avro = \022anchovies
    Means: <data> Avro with a header = \0\0\0\0\1\022anchovies

    Scenario: From kcat
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And a shell script runs:
        """
        printf '<data>' | kcat -b {bootstrap} -P -t {topic}
        """
      And a franz-go consumer starts
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "magic byte"

  Rule: The key can be to blame
    > Look at [the key](<part>) too: a key that is text [fails in the same way](<outcome>), whatever the value holds.
    Means: <part> the key = the key
    Means: <part> the value = the value
    Means: <outcome> fails in the same way = fails with "magic byte"
    Means: <outcome> is passed over = decodes to "id: a"

    Scenario: A key of text, on a value that decodes
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic} -c 1 -D '' | kcat -b {bootstrap} -P -t {topic} -k order-a
        """
      And a franz-go consumer starts
      When AvroDeserializer decodes the value that the consumer read
      Then it decodes to "id: a"
      When AvroDeserializer decodes <part> that the consumer read
      Then it <outcome>

  Rule: A plain decoder ruins the values that have a header
    > Count the headers before you change your deserializer, since a plain decoder can turn the values that do have one
    > into [wrong records](<record>), with no error.
    Means: <record> wrong records = id: ""
    Means: <record> the right records = id: anchovies

    Scenario: A value with a header
      Given this Avro record is published:
        | field | type   | value     |
        | id    | string | anchovies |
      When fastavro decodes it with the header left on
      Then it decodes to "<record>"

  Rule: Plain Avro needs a plain decoder
    > A plain decoder such as [fastavro](<decoder>) [reads](<outcome>) Avro that has no header, if you give it
    > [all the bytes](<it>) and the producer's schema.
    Means: <outcome> reads = decodes to
    Means: <outcome> refuses = fails with
    Means: <it> all the bytes = it with the header left on
    Means: <it> all but five bytes = it

    Scenario: Nothing is cut off
      Given this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      # equivalent: any plain decoder reads it
      When <decoder> decodes <it>
      Then it <outcome> "id: anchovies"

  Rule: Java cannot poll past a bad record
    > The [Java](<client>) consumer runs its deserializer inside `poll`, so one bad record [stops it](<read>) with
    > [`Error deserializing`](<error>), and a restart [meets that record again](<restarted>).
    Means: <read> stops it = 0
    Means: <read> is skipped = 2
    Means: <restarted> meets that record again = fails with "at offset 0"
    Means: <restarted> goes past that record = reads 1000-1001
    Unbound: poll: the call in which our driver meets the error

    # Apache Kafka's own IntegerDeserializer refuses any value but one of four bytes.
    Scenario: One byte, and then two values of four
      Given records 1, 1000-1001 are published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset  | earliest                                                  |
        | value.deserializer | org.apache.kafka.common.serialization.IntegerDeserializer |
      Then it fails with "<error>"
      And the consumer has:
        | delivered | <read> |
      When the consumer restarts
      Then it <restarted>

  Rule: A sound record can give the same error
    > Read that error's cause before you skip anything. A deserializer that cannot reach its registry gives
    > [the same error](<error>) for a sound record, which a later poll [reads](<record>).
    Means: <error> the same error = Error deserializing
    Means: <error> another error = Error connecting
    Means: <record> reads = 1
    Means: <record> skips = 2

    # The script's deserializer stands for one whose registry is away for a moment.
    Scenario: The deserializer fails once
      Given records 1-2 are published
      When a Java script runs:
        """
        import java.io.UncheckedIOException;
        import java.net.ConnectException;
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
              if (down) throw new UncheckedIOException(new ConnectException("the registry is down"));
              return new String(data);
            };
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), values)) {
              consumer.subscribe(List.of("{topic}"));
              while (true) {
                try {
                  for (var record : consumer.poll(Duration.ofMillis(100))) {
                    System.out.println("read " + record.value());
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
        <error> .* at offset 0.*
        .*the registry is down
        read <record>
        """

  Rule: A seek gets past a bad record
    > Only if the record itself is bad, seek to [the offset after it](<offset>), and the consumer
    > [reads the rest](<rest>).
    Means: <offset> the offset after it = 1
    Means: <offset> its offset = 0
    Means: <rest> reads the rest = 1000-1001
    Means: <rest> reads nothing = nothing

    Scenario: One byte, and then two values of four
      Given records 1, 1000-1001 are published
      When a Java consumer is assigned partition 0 at <offset> with:
        | value.deserializer | org.apache.kafka.common.serialization.IntegerDeserializer |
      Then it reads <rest>
