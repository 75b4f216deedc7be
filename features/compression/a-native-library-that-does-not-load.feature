@real-kafka
Feature: A native library that does not load
  Docs: guide/compression.md#a-native-library-that-does-not-load

  Rule: Java needs a directory to unpack Snappy and zstd into
    > Java's client has the codecs, but unpacks native libraries for Snappy and zstd into `java.io.tmpdir`. If it cannot
    > write there, as in a container with a read-only file system, a poll fails with `UnsatisfiedLinkError` for Snappy,
    > and with `Cannot unpack libzstd-jni` for zstd. Point `java.io.tmpdir` at a directory where it may write and run
    > files, and it reads both codecs.

    Background: Records 3-4 are in Snappy, from offset 2, and 7-8 are in zstd, from offset 6
      Given a Kafka topic
      And kcat publishes records 1-8 in "gzip snappy lz4 zstd"

    # Nobody can make a file under /dev/null, not even root.
    Scenario: "Java's client … unpacks native libraries for Snappy and zstd into `java.io.tmpdir`. If it cannot write there … a poll fails with `UnsatisfiedLinkError`"
      When Java reads from offset 2, with the temporary directory "/dev/null/tmp"
      Then it fails with "UnsatisfiedLinkError"

    Scenario: "a poll fails … with `Cannot unpack libzstd-jni` for zstd"
      When Java reads from offset 6, with the temporary directory "/dev/null/tmp"
      Then it fails with "Cannot unpack libzstd-jni"

    Scenario: "Point `java.io.tmpdir` at a directory where it may write and run files, and it reads both codecs"
      When Java reads from offset 0, with the temporary directory "."
      Then the script reads 1-8

    @step
    Scenario Outline: Java reads from offset <offset>, with the temporary directory "<directory>"
      When a Java script runs with the arguments "<offset> <directory>":
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.KafkaConsumer;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Unpack {
          public static void main(String[] args) {
            System.setProperty("java.io.tmpdir", args[1]);
            Map<String, Object> settings = Map.of("bootstrap.servers", "{bootstrap}");
            var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
            var partition = new TopicPartition("{topic}", 0);
            consumer.assign(List.of(partition));
            consumer.seek(partition, Long.parseLong(args[0]));
            while (consumer.position(partition) < 8) {
              consumer.poll(Duration.ofMillis(100)).forEach(record -> System.out.println(record.value()));
            }
          }
        }
        """

      Examples:
        | offset | directory |
        | 0      | .         |
