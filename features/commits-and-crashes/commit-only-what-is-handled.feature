Feature: Commit only what is handled
  Docs: guide/commits-and-crashes.md#commit-only-what-is-handled

  Records 1-5 arrive in one batch. Each loop has auto-commit off, so its close commits nothing.

  Background:
    Given a Kafka topic
    And records 1-5 are published

  @exempt
  Rule: Two ways
    > The simplest cure is a loop that commits after each batch. To go record by record, you need two things:
    Reason: It introduces what follows, and the loop has scenarios of its own.

  Rule: A later record covers the earlier ones
    > Finish each partition's records in order. If a pool of threads reports [a later record](<reported>) first, that
    > covers the earlier ones, and a crash [loses them](<records>).
    Means: <reported> a later record = 2
    Means: <reported> the first record = 0
    Means: <records> loses them = 4-5
    Means: <records> repeats them = 1-5

    Scenario: Only the third record's offset is stored
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "earliest",
                             "enable.auto.offset.store": False})
        consumer.subscribe(["{topic}"])
        consumer.store_offsets(consumer.consume(5)[<reported>])
        consumer.close()
        """
      And a franz-go consumer in group "example" starts
      Then it reads <records>

  Rule: A commit with no offset covers the batch
    > Name the offset in each commit. Java's [`commitSync()`](<Java call>) and the [`commit()`](<Python call>) of
    > kafka-python and librdkafka commit [the whole batch](<commit>), even when you call them after its first record.
    Means: <commit> the whole batch = 5
    Means: <commit> that record = 1
    Unbound: Java's: it has a script
    Unbound: kafka-python and librdkafka: each has a script

    Scenario: Java
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Bare {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of("bootstrap.servers", "{bootstrap}", "group.id", "{group}",
                "auto.offset.reset", "earliest", "enable.auto.commit", false);
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.subscribe(List.of("{topic}"));
              while (true) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                  consumer.<Java call>;
                  return;
                }
              }
            }
          }
        }
        """
      Then group "example" has:
        | committed offset | <commit> |

    Scenario: kafka-python
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group}",
                                 auto_offset_reset="earliest", enable_auto_commit=False)
        consumer.partitions_for_topic("{topic}")  # a join before the metadata, or between two polls, can get nothing
        while not consumer.poll(30000):
            pass
        consumer.<Python call>
        consumer.close()
        """
      Then group "example" has:
        | committed offset | <commit> |

    Scenario: librdkafka
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "earliest",
                             "enable.auto.commit": False})
        consumer.subscribe(["{topic}"])
        consumer.consume(5)
        consumer.<Python call>
        consumer.close()
        """
      Then group "example" has:
        | committed offset | <commit> |

  Rule: The restart goes on with the stuck record
    > Then tell the client when each record is done, and a restart [goes on with the record that was stuck](<records>):
    Means: <records> goes on with the record that was stuck = 3-5
    Means: <records> skips the record that was stuck = 4-5

    Scenario: librdkafka stores each offset
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset        | earliest |
        | enable.auto.offset.store | false    |
        | after each record        | store    |
        | handler stalls after     | 2        |
      And it reads 1-3
      When the consumer restarts
      Then it reads <records>

  Rule: The cure in each client
    Table: 1
    Means: <Setting> `enable.auto.offset.store=false` = enable.auto.offset.store=false
    Means: <Setting> `enable.auto.commit=false` = enable.auto.commit=false
    Means: <Setting> `AutoCommitMarks()` = AutoCommitMarks=true
    Means: <Setting> `enable_auto_commit=False` = enable_auto_commit=False
    Means: <Setting> none = MarkMessage=false
    Means: <Setting> `autoCommit: false` = autoCommit=false
    Means: <Once a record is handled> store its offset = store
    Means: <Once a record is handled> mark it = store
    Means: <Once a record is handled> commit its offset plus one = commit
    Means: <Once a record is handled> do nothing = default

    Scenario: <Client>, with a handler in its own thread
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset       | earliest                   |
        # equivalent: it only shortens the wait for an auto-commit
        | auto.commit.interval.ms | 100                        |
        | <Setting>               |                            |
        | after each record       | <Once a record is handled> |
        | handler runs            | in its own thread          |
        | handler stalls after    | 2                          |
      And the consumer has:
        | handled | 1-2 |
      And record 6 is published
      And it reads 1-6
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then the consumer has:
        | handled | 1-6 |

  Rule: Java takes calls from one thread
    > In Java, commit from the thread that polls, since a call from another can fail with
    > [`ConcurrentModificationException`](<error>).
    Unbound: Java: it has a script

    Scenario: Another thread commits during a poll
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
                "bootstrap.servers", "{bootstrap}", "group.id", "{group}", "auto.offset.reset", "earliest");
            // A deserializer runs inside poll.
            Deserializer<Object> commitElsewhere = (topic, data) -> CompletableFuture.runAsync(consumer::commitSync).join();
            consumer = new KafkaConsumer<>(settings, commitElsewhere, commitElsewhere);
            consumer.subscribe(List.of("{topic}"));
            while (consumer.poll(Duration.ofMillis(100)).isEmpty()) {}
          }
        }
        """
      Then it fails with "<error>"

  Rule: Java commits one record
    Block: Commit.java

    Scenario: The rest of the batch comes again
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
      When the example runs with the arguments "{bootstrap} {group} {topic}"
      And a franz-go consumer in group "example" starts
      Then it reads 2-5

  Rule: kafka-python commits one record
    Block: commit.py

    Scenario: The rest of the batch comes again
      Given the example is wrapped in:
        """
        from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group}",
                                 auto_offset_reset="earliest", enable_auto_commit=False)
        consumer.partitions_for_topic("{topic}")  # a join before the metadata, or between two polls, can get nothing
        while not (batch := consumer.poll(30000)):
            pass
        record = batch.popitem()[1][0]
        {block}
        consumer.close()
        """
      When the example runs
      And a franz-go consumer in group "example" starts
      Then it reads 2-5

  Rule: KafkaJS commits one record
    > In KafkaJS an offset is [a string](<type>), so convert it before you add. Otherwise the offset after [4](<offset>)
    > comes out as [41](<sum>).
    Block: commit.js
    Means: <type> a string = string
    Means: <type> a number = number
    Unbound: KafkaJS: the example runs on it

    Scenario: The record at offset 4 is handled, and two more wait
      Given records 6-7 are published
      And the example is wrapped in:
        """
        const { Kafka } = require("kafkajs");

        const consumer = new Kafka({ brokers: ["{bootstrap}"] }).consumer({ groupId: "{group}" });
        await consumer.subscribe({ topics: ["{topic}"], fromBeginning: true });
        await consumer.run({ autoCommit: false, eachMessage: async ({ topic, partition, message }) => {
          if (message.offset != <offset>) return;
          {block}
          console.log(typeof message.offset, message.offset + 1);
          process.exit();
        } });
        """
      When the example runs
      Then it prints "<type> <sum>"
      And group "example" has:
        | committed offset | 5 |
