Feature: Commit only what is handled
  Docs: guide/commits-and-crashes.md#commit-only-what-is-handled

  Background: One poll can return all five records
    Given a Kafka topic
    And records 1-5 are published

  @exempt
  Rule: Two ways
    > The simplest cure is a loop that commits after each batch. To go record by record, you need two things:
    Reason: It introduces what follows, and the loop has scenarios of its own.

  Rule: A later record covers the earlier ones
    > Finish each partition's records in order. If a pool of threads reports a later record first, that covers the
    > earlier ones, and a crash loses them.

    Scenario: "If a pool of threads reports a later record first, that covers the earlier ones"
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "enable.auto.offset.store": False})
        consumer.subscribe(["{topic}"])
        first, second, third = consumer.consume(3)
        consumer.store_offsets(third)
        consumer.close()
        """
      Then group "billing" has committed past record 3

    Scenario: "a later record … covers the earlier ones, and a crash loses them"
      Given a franz-go consumer in group "billing" starts with:
        # equivalent: it only keeps an auto-commit from racing with ours
        | enable.auto.commit   | false             |
        | handler runs         | in its own thread |
        | handler stalls after | 0 records         |
      And it reads 1-5
      And it has handled nothing
      # Record 3 has offset 2, so this reports it as done.
      When the consumer commits offset 3
      And the consumer crashes
      And the consumer restarts
      Then it loses 1-3

  Rule: A commit with no offset covers the batch
    > Name the offset in each commit. Java's `commitSync()` and the `commit()` of kafka-python and librdkafka commit
    > the whole batch, even when you call them after its first record.

    Scenario: "Java's `commitSync()` … commit the whole batch, even when you call them after its first record"
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Bare {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of("bootstrap.servers", "{bootstrap}", "group.id", "{group:billing}",
                "auto.offset.reset", "earliest", "enable.auto.commit", false);
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.subscribe(List.of("{topic}"));
              while (true) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                  consumer.commitSync();
                  return;
                }
              }
            }
          }
        }
        """
      Then group "billing" has committed past record 5

    Scenario: "the `commit()` of kafka-python … commit the whole batch"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group:billing}",
                                 auto_offset_reset="earliest", enable_auto_commit=False)
        consumer.partitions_for_topic("{topic}")  # a join before the metadata, or between two polls, can get nothing
        while not consumer.poll(30000):
            pass
        consumer.commit()
        consumer.close()
        """
      Then group "billing" has committed past record 5

    Scenario: "the `commit()` of … librdkafka commit the whole batch"
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "enable.auto.commit": False})
        consumer.subscribe(["{topic}"])
        consumer.consume(5)
        consumer.commit()
        consumer.close()
        """
      Then group "billing" has committed past record 5

  Rule: The restart resumes at the stuck record
    > Then tell the client when each record is done, and a restart resumes at the first one that is unfinished:

    Scenario: "tell the client when each record is done, and a restart resumes at the first one that is unfinished"
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset        | earliest         |
        | enable.auto.offset.store | false            |
        | after each record        | store its offset |
        | handler stalls after     | 2 records        |
      And it reads 1-3
      And it has handled 1-2
      When the consumer restarts
      Then it resumes at 3
      And it reads 3-5

  Rule: Each client has a way to commit only what is handled
    Table: 1

    Scenario Outline: With a handler in its own thread, <Client> resumes at the stuck record
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset       | earliest                   |
        # equivalent: it only shortens the wait for an auto-commit
        | auto.commit.interval.ms | 100                        |
        # The cell has both the setting's name and its value.
        | <Setting>               |                            |
        | after each record       | <Action after each record> |
        | handler runs            | in its own thread          |
        | handler stalls after    | 2 records                  |
      And it has handled 1-2
      # Another poll gives an auto-commit its chance to pass the stuck record.
      And record 6 is published
      And it reads 1-6
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then it resumes at 3
      And it has handled 1-6

      Examples:
        | Client       | Setting                        | Action after each record   |
        | librdkafka   | enable.auto.offset.store=false | store its offset           |
        | Java         | enable.auto.commit=false       | commit its offset plus one |
        | franz-go     | AutoCommitMarks()              | mark it                    |
        | kafka-python | enable_auto_commit=False       | commit its offset plus one |
        | Sarama       | none                           | mark it                    |
        | KafkaJS      | autoCommit: false              | commit its offset plus one |

  Rule: Java takes calls from one thread
    > In Java, commit from the thread that polls, since a call from another thread can fail with
    > `ConcurrentModificationException`.

    # The script commits from a second thread while the first is inside poll.
    Scenario: "In Java … a call from another thread can fail with `ConcurrentModificationException`"
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import java.util.concurrent.CompletableFuture;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.Deserializer;

        public class Threads {
          static KafkaConsumer<Object, Object> consumer;

          public static void main(String[] args) {
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", "{bootstrap}", "group.id", "{group:billing}", "auto.offset.reset", "earliest");
            // A deserializer runs inside poll.
            Deserializer<Object> commitElsewhere =
                (topic, data) -> CompletableFuture.runAsync(consumer::commitSync).join();
            consumer = new KafkaConsumer<>(settings, commitElsewhere, commitElsewhere);
            consumer.subscribe(List.of("{topic}"));
            while (consumer.poll(Duration.ofMillis(100)).isEmpty()) {}
          }
        }
        """
      Then it fails with "ConcurrentModificationException"

  Rule: Java commits one record
    Block: Commit.java

    # The block commits the offset of `record` plus one, with commitSync.
    Scenario: After the first record of a batch, it commits that record alone
      Given the example is wrapped in:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class First {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of("bootstrap.servers", args[0], "group.id", args[1],
                "auto.offset.reset", "earliest", "enable.auto.commit", false);
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.subscribe(List.of(args[2]));
              while (true) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                  {block}
                  return;
                }
              }
            }
          }
        }
        """
      When the example runs with the arguments "{bootstrap} {group:billing} {topic}"
      Then group "billing" has committed past record 1

  Rule: kafka-python commits one record
    Block: commit.py

    # The block commits the offset of `record` plus one, with commit.
    Scenario: After the first record of a batch, it commits that record alone
      Given the example is wrapped in:
        """
        from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group:billing}",
                                 auto_offset_reset="earliest", enable_auto_commit=False)
        consumer.partitions_for_topic("{topic}")  # a join before the metadata, or between two polls, can get nothing
        while not (batch := consumer.poll(30000)):
            pass
        record = batch.popitem()[1][0]
        {block}
        consumer.close()
        """
      When the example runs
      Then group "billing" has committed past record 1

  Rule: KafkaJS commits one record
    > In KafkaJS an offset is a string, so convert it before you add. Otherwise the offset after 4 comes out as 41.
    Block: commit.js

    # The block converts the offset of `message` to a number, adds one, and commits that.
    Scenario: "In KafkaJS an offset is a string, so convert it before you add. Otherwise the offset after 4 comes out as 41"
      Given records 6-7 are published
      And the example is wrapped in:
        """
        const { Kafka } = require("kafkajs");

        const consumer = new Kafka({ brokers: ["{bootstrap}"] }).consumer({ groupId: "{group:billing}" });
        await consumer.subscribe({ topics: ["{topic}"], fromBeginning: true });
        await consumer.run({ autoCommit: false, eachMessage: async ({ topic, partition, message }) => {
          if (message.offset != 4) return;
          {block}
          console.log(`${typeof message.offset} ${message.offset} plus one is ${message.offset + 1}`);
          process.exit();
        } });
        """
      When the example runs
      Then it prints "string 4 plus one is 41"
      And group "billing" has:
        | committed offset | 5 |
