Feature: Java and Flink skip records meanwhile
  Docs: guide/dekaf.md#java-and-flink-skip-records-meanwhile

  Background: The document that does not fit goes to partition 0
    Given a Dekaf topic with 2 partitions
    And records 1-2 are published

  Rule: A poll that throws drops what it had gathered
    > When Java's `poll` throws on a stuck partition, it drops the records that it had gathered from other partitions,
    > and its position is already past them. So do not catch the `IllegalStateException` and poll on, and do not commit
    > that position: each such poll can lose records of a healthy partition.
    Unbound: lose: the script counts its records once its position has moved

    # The script polls on until its position in partition 1 has moved.
    Scenario: "When Java's `poll` throws on a stuck partition, it drops the records … do not catch the `IllegalStateException` and poll on"
      Given the script needs the Maven artifact "org.apache.kafka:kafka-clients:4.3.2"
      And record 3 is published with a number for its value
      When a Java script starts:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.*;

        public class PollOn {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", "{bootstrap}", "security.protocol", "SASL_PLAINTEXT", "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", "org.apache.kafka.common.security.plain.PlainLoginModule required "
                    + "username=\"{username}\" password=\"{password}\";");
            var other = new TopicPartition("{topic}", 1);
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.assign(List.of(new TopicPartition("{topic}", 0), other));
              consumer.assignment().forEach(partition -> consumer.seek(partition, 0));
              int errors = 0, records = 0;
              while (consumer.position(other) == 0) {
                try {
                  records += consumer.poll(Duration.ofMillis(100)).count();
                } catch (IllegalStateException error) {
                  if (++errors == 1) System.out.println("failed");
                }
              }
              System.out.println("got " + records + " records, and passed them");
            }
          }
        }
        """
      Then it prints "failed"
      When record 4 is published to partition 1
      Then it prints "got 0 records, and passed them"

  Rule: Flink skips them, and a job that starts earlier gets them
    > Flink's source catches that error and polls on. While one partition is stuck, it skips the new records of the same
    > reader's other partitions, and does not fail. It does not go back for them when the schema widens.
    > The records are still in the topic. Once Dekaf has the wider schema, drop the job's saved state and start it from
    > before the stall, and it reads them. It also repeats the rest from there, with its windows and counts begun
    > afresh, so its sink must cope with duplicates.
    Unbound: repeats: the second job reads 1-3 and 5, which the first had read

    Scenario: "Flink's source … skips the new records of the same reader's other partitions, and does not fail. … start it from before the stall, and it reads them"
      Given a Flink job "first" in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-2
      When record 3 is published with a number for its value
      And consumers make 5 more requests
      And record 4 is published to partition 1
      And it waits
      And Dekaf learns that the value is a string or a number
      # A fetch that began under the old schema still ends in the error, and would take record 5 with it.
      # equivalent: only a slow machine needs it
      And consumers make 5 more requests
      And record 5 is published to partition 1
      Then it skips 4
      And it reads 3, 5
      And it does not fail
      When "first" stops
      And a Flink job "second" in group "replay" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-5
