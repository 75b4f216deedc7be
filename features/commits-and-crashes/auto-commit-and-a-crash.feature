Feature: Auto-commit and a crash
  Docs: guide/commits-and-crashes.md#auto-commit-and-a-crash

  A handler stalls only in its consumer's first life, so "handled" lists both lives.
  Sarama has no poll: its loop marks each record once the handler has finished it, or has taken it for its own thread.
  Our librdkafka consumer calls poll, so its batch is the one record in hand.

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: Auto-commit goes by what was delivered
    > Auto-commit goes by what the client has [delivered](<commit>), so its safety depends on where your handler runs.
    > In this table, the handler gets stuck [partway through](<handled>) a batch, which is what one poll returned.
    > There is time for an auto-commit, and then the process crashes.
    Means: <commit> delivered = 5
    Means: <commit> handled = 2
    Means: <handled> partway through = 1-2
    Means: <handled> at the end of = 1-4

    Scenario: Two of five are handled
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2                 |
      And the consumer has time to auto-commit
      Then it reads 1-5
      And the consumer has:
        | handled | <handled> |
      And group "billing" has:
        | committed offset | <commit> |

  Rule: What each client loses
    Table: 1
    Means: <Handler in the poll loop> loses the rest of the batch = 1-2, 4-5
    Means: <Handler in the poll loop> repeats the batch = 1-2, 1-5
    Means: <Handler in the poll loop> resumes at the stuck record = 1-5
    Means: <Handler in its own thread> loses all that is unfinished = 1-2
    Means: <Handler in its own thread> repeats the batch = 1-2, 1-5

    Scenario Outline: <Client>, with a handler <where>
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | handler runs         | <where>  |
        | handler stalls after | 2        |
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then the consumer has:
        | handled | <handled> |

      Examples:
        | where             | handled                     |
        | in the poll loop  | <Handler in the poll loop>  |
        | in its own thread | <Handler in its own thread> |

  Rule: librdkafka commits while the handler is stuck
    > [librdkafka](<eager>) differs because it counts a record as done [once it has delivered it](<commit>), and commits
    > in the background while your handler is stuck. [Java](<client>), [franz-go](<client>), [kafka-python](<client>)
    > and [KafkaJS](<client>) commit a batch [only when you come back for the next](<other commit>).
    Means: <commit> once it has delivered it = 3
    Means: <commit> once it is handled = 2
    Means: <other commit> only when you come back for the next = none
    Means: <other commit> at once = 5

    Scenario Outline: <reader> is stuck on the third record
      Given a <reader> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | handler stalls after | 2        |
      When the consumer has time to auto-commit
      Then group "billing" has:
        | committed offset | <while stuck> |
      When the handler resumes
      And the consumer has time to auto-commit
      Then group "billing" has:
        | committed offset | 5 |

      Examples:
        | reader   | while stuck    |
        | <eager>  | <commit>       |
        | <client> | <other commit> |

  Rule: consume puts a whole batch at risk
    > librdkafka's `poll` gives a batch of [one record](<single>). With `consume([5](<count>))`, [all five](<commit>)
    > can be committed before any is handled.
    Means: <single> one record = 1
    Means: <single> every record = 5
    Means: <commit> all five = 5
    Means: <commit> only the first = 1
    Unbound: librdkafka: the script runs it, as confluent_kafka

    Scenario Outline: A crash after <call>, with nothing handled
      When a Python script runs:
        """
        import os
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "earliest",
                             "auto.commit.interval.ms": 100})
        consumer.subscribe(["{topic}"])
        consumer.<call>
        partitions = [TopicPartition("{topic}", 0)]
        while consumer.committed(partitions)[0].offset < consumer.position(partitions)[0].offset:
            pass
        os._exit(0)
        """
      Then group "example" has:
        | committed offset | <committed> |

      Examples:
        | call             | committed |
        | poll()           | <single>  |
        | consume(<count>) | <commit>  |

  Rule: A close commits too
    > A normal close commits too, so on [librdkafka](<client>), [Java](<client>) and [franz-go](<client>) it
    > [loses](<lost>) whatever still waits for a handler in its own thread.
    Means: <lost> loses = 3
    Means: <lost> keeps = 0

    Scenario: It closes before an auto-commit is due
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2                 |
      And it reads 1-5
      When the consumer restarts
      Then the consumer has:
        | never handled | <lost> |

  Rule: A close after an exception commits the batch
    > Even in the poll loop, Java and kafka-python [lose the rest of the batch](<records>) if the handler throws and the
    > consumer is closed on the way out.
    Means: <records> lose the rest of the batch = nothing
    Means: <records> repeat the batch = 1-5
    Unbound: Java and kafka-python: each has a script

    Scenario: Java throws at the first record
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Throws {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", "{bootstrap}", "group.id", "{group}", "auto.offset.reset", "earliest");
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
      When a franz-go consumer in group "example" starts
      Then it reads <records>

    Scenario: kafka-python throws at the first record
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group}",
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
      When a franz-go consumer in group "example" starts
      Then it reads <records>
