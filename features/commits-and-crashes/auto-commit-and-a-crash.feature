Feature: Auto-commit and a crash
  Docs: guide/commits-and-crashes.md#auto-commit-and-a-crash

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: Auto-commit goes by what was delivered
    > Auto-commit goes by what the client has delivered, and not by what you have handled, so its safety depends on
    > where your handler runs.

    Scenario: "Auto-commit goes by what the client has delivered"
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And the consumer has time to auto-commit
      Then it reads 1-5
      And it has handled 1-2
      But group "billing" has committed past record 5

    Scenario: With the handler in the poll loop, nothing beyond the stuck record is delivered or committed
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest         |
        | handler runs         | in the poll loop |
        | handler stalls after | 2 records        |
      And the consumer has time to auto-commit
      Then it reads 1-3
      And group "billing" has committed past record 3

  @exempt
  Rule: How the table's crashes come about
    > The table shows what a crash costs when the handler has been stuck partway through a batch, the records of one
    > poll, for longer than the auto-commit interval.
    Reason: It describes the set-up of the table's scenarios, which are in the next Rule.

  Rule: What a crash costs on each client
    Table: 1

    # The handler finishes records 1 and 2, and is stuck on 3. After the restart it is not stuck again.
    # Sarama has no poll: its loop marks each record once the handler has finished it, or has queued it for its thread.
    Scenario Outline: With a handler in the poll loop, <Client> <Handler in the poll loop>
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest         |
        | handler runs         | in the poll loop |
        | handler stalls after | 2 records        |
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then it <Handler in the poll loop>

      Examples:
        | Client       | Handler in the poll loop    |
        | librdkafka   | loses the stuck record      |
        | Java         | repeats the batch           |
        | franz-go     | repeats the batch           |
        | kafka-python | repeats the batch           |
        | Sarama       | resumes at the stuck record |
        | KafkaJS      | repeats the batch           |

    Scenario Outline: With a handler in its own thread, <Client> <Handler in its own thread>
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then it <Handler in its own thread>

      Examples:
        | Client       | Handler in its own thread    |
        | librdkafka   | loses all that is unfinished |
        | Java         | loses all that is unfinished |
        | franz-go     | loses all that is unfinished |
        | kafka-python | loses all that is unfinished |
        | Sarama       | loses all that is unfinished |
        | KafkaJS      | loses all that is unfinished |

    @step
    Scenario: it loses the stuck record
      Then it loses 3
      And it has handled 1-2, 4-5

    @step
    Scenario: it repeats the batch
      Then it repeats 1-2
      And it has handled 1-2, 1-5

    @step
    Scenario: it resumes at the stuck record
      Then it resumes at 3
      And it has handled 1-5

    @step
    Scenario: it loses all that is unfinished
      Then it loses 3-5
      And it has handled 1-2

  Rule: Only librdkafka commits a batch while the handler is stuck in it
    > librdkafka differs because it counts a record as done once it has delivered it, and commits in the background
    > while your handler is stuck. Java, franz-go, kafka-python and KafkaJS commit a batch only when you come back for
    > the next.

    Scenario: "librdkafka … counts a record as done once it has delivered it, and commits in the background while your handler is stuck"
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | handler stalls after | 2 records |
      And the consumer has time to auto-commit
      Then it has handled 1-2
      But group "billing" has committed past record 3
      When the handler resumes
      And the consumer has time to auto-commit
      Then group "billing" has committed past record 5

    Scenario Outline: "<client> commit a batch only when you come back for the next"
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | handler stalls after | 2 records |
      And the consumer has time to auto-commit
      Then group "billing" has no commit
      When the handler resumes
      And the consumer has time to auto-commit
      Then group "billing" has committed past record 5

      Examples:
        | client       |
        | Java         |
        | franz-go     |
        | kafka-python |
        | KafkaJS      |

  Rule: consume puts a whole batch at risk
    > librdkafka's `poll()` gives one record at a time. With a call such as `consume(5)`, a whole batch can be committed
    > before any of it is handled.

    Background:
      Given records 6-8 are published

    Scenario: "librdkafka's `poll()` gives one record at a time"
      When a librdkafka program calls "poll()", handles nothing, and crashes after an auto-commit
      Then group "billing" has committed past record 1

    Scenario: "With a call such as `consume(5)`, a whole batch can be committed before any of it is handled"
      When a librdkafka program calls "consume(5)", handles nothing, and crashes after an auto-commit
      Then group "billing" has committed past record 5

    @step
    Scenario Outline: a librdkafka program calls "<call>", handles nothing, and crashes after an auto-commit
      When a Python script runs:
        """
        import os
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "auto.commit.interval.ms": 100})
        consumer.subscribe(["{topic}"])
        consumer.<call>
        partitions = [TopicPartition("{topic}", 0)]
        while consumer.committed(partitions)[0].offset < consumer.position(partitions)[0].offset:
            pass
        os._exit(0)
        """

      Examples:
        | call   |
        | poll() |

  Rule: A close commits what is unfinished
    > A normal close commits too. So if the handler has its own thread, librdkafka, Java and franz-go lose whatever is
    > still queued for it. Even in the poll loop, Java and kafka-python lose the rest of the batch if they are closed
    > partway through it.

    Scenario Outline: "A normal close commits too. So if the handler has its own thread, <client> lose whatever is still queued for it"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And it reads 1-5
      When the consumer stops
      And the consumer restarts
      Then it loses 3-5

      Examples:
        | client     |
        | librdkafka |
        | Java       |
        | franz-go   |

    Scenario Outline: "Even in the poll loop, <client> lose the rest of the batch if they are closed partway through it"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest         |
        | handler runs         | in the poll loop |
        | handler stalls after | 2 records        |
      And it reads 1-5
      When the consumer stops
      And the consumer restarts
      Then it loses 3-5

      Examples:
        | client       |
        | Java         |
        | kafka-python |

  Rule: A close after an exception commits the batch
    > That is easy to do by accident: when a handler throws, a try-with-resources in Java or a `finally` that closes
    > kafka-python commits the whole batch on the way out.

    Scenario: "when a handler throws, a try-with-resources in Java … commits the whole batch on the way out"
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Throws {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", "{bootstrap}", "group.id", "{group:billing}", "auto.offset.reset", "earliest");
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.subscribe(List.of("{topic}"));
              while (true) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                  throw new IllegalStateException("cannot handle " + record.key());
                }
              }
            }
          }
        }
        """
      Then it fails with "cannot handle 1"
      But group "billing" has committed past record 5

    Scenario: "a `finally` that closes kafka-python commits the whole batch on the way out"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group:billing}",
                                 auto_offset_reset="earliest")
        consumer.partitions_for_topic("{topic}")  # a join before the metadata, or between two polls, can get nothing
        try:
            while True:
                for records in consumer.poll(30000).values():
                    raise RuntimeError("cannot handle " + records[0].key.decode())
        finally:
            consumer.close()
        """
      Then it fails with "cannot handle 1"
      But group "billing" has committed past record 5
