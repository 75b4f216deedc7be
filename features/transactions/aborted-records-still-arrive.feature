Feature: Aborted records still arrive
  Docs: guide/transactions.md#aborted-records-still-arrive

  Background:
    Given a Kafka topic

  Rule: The isolation level decides
    > When a transaction is rolled back, its records stay in the topic, and the consumer's `isolation.level` decides
    > whether it sees them. With `read_uncommitted` it reads them like any others, and with `read_committed` it leaves
    > them out.

    Background:
      Given records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction

    Scenario Outline: "`isolation.level` decides whether it sees them. With `read_uncommitted` it reads them like any others"
      When a <client> consumer starts with:
        | isolation.level | read_uncommitted |
      Then it reads 1-5

      Examples:
        | client   |
        | kcat     |
        | franz-go |

    Scenario Outline: "with `read_committed` it leaves them out"
      When a <client> consumer starts with:
        | isolation.level | read_committed |
      Then it reads 4-5

      Examples:
        | client   |
        | kcat     |
        | franz-go |

  Rule: A consumer gets records from outside a transaction at either isolation level
    > At either level, it reads the records that were sent outside any transaction.

    Scenario Outline: "At either level, it reads the records that were sent outside any transaction"
      Given records 1-3 are published
      When a kcat consumer starts with:
        # equivalent: the claim is that the level does not matter
        | isolation.level | <level> |
      Then it reads 1-3

      Examples:
        | level            |
        | read_uncommitted |
        | read_committed   |

  Rule: The default isolation levels differ
    > Set the level yourself, because the clients disagree about what to do with aborted records by default.

    Scenario: "the clients disagree about what to do with aborted records by default"
      Given records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction
      When a kcat consumer starts
      Then it reads 4-5
      When a franz-go consumer starts
      Then it reads 1-5

  Rule: Each client reads aborted records or leaves them out, by default and by its setting
    Table: 1

    Scenario Outline: By default, <Client> <Default>
      When a <Client> consumer starts
      And records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction
      Then it <Default>

      Examples:
        | Client                     | Default         |
        | librdkafka, kcat           | leaves them out |
        | Java, Flink                | reads them      |
        | kafka-python               | reads them      |
        | franz-go                   | reads them      |
        | Sarama                     | reads them      |
        | KafkaJS                    | leaves them out |
        | Spark Structured Streaming | reads them      |

    @step
    Scenario: it reads them
      Then it reads 1-5

    @step
    Scenario: it leaves them out
      Then it reads 4-5

    Scenario Outline: With <Value for committed only>, <Client> leaves them out
      When a <Client> consumer starts with:
        | <Setting> | <Value for committed only> |
      And records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction
      Then it reads 4-5

      Examples:
        | Client                     | Setting                 | Value for committed only |
        | librdkafka, kcat           | isolation.level         | read_committed           |
        | Java, Flink                | isolation.level         | read_committed           |
        | kafka-python               | isolation_level         | read_committed           |
        | franz-go                   | FetchIsolationLevel     | ReadCommitted()          |
        | Sarama                     | Consumer.IsolationLevel | ReadCommitted            |
        | KafkaJS                    | readUncommitted         | false                    |
        | Spark Structured Streaming | kafka.isolation.level   | read_committed           |

    Scenario Outline: With <Value for all records>, <Client> reads them
      When a <Client> consumer starts with:
        | <Setting> | <Value for all records> |
      And records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction
      Then it reads 1-5

      Examples:
        | Client                     | Setting                 | Value for all records |
        | librdkafka, kcat           | isolation.level         | read_uncommitted      |
        | Java, Flink                | isolation.level         | read_uncommitted      |
        | kafka-python               | isolation_level         | read_uncommitted      |
        | franz-go                   | FetchIsolationLevel     | ReadUncommitted()     |
        | Sarama                     | Consumer.IsolationLevel | ReadUncommitted       |
        | KafkaJS                    | readUncommitted         | true                  |
        | Spark Structured Streaming | kafka.isolation.level   | read_uncommitted      |

  Rule: One property makes Java leave aborted records out
    > In Java, for example, this line leaves aborted records out:
    Block: committed only
    # The block is one line, which sets isolation.level to read_committed.

    Scenario: "In Java, for example, this line leaves aborted records out"
      Given records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction
      And Java examples are wrapped in:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.KafkaConsumer;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Example {
          public static void main(String[] args) {
            var properties = new Properties();
            properties.put("bootstrap.servers", args[0]);
            {block}
            var partition = new TopicPartition(args[1], 0);
            try (var consumer = new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer())) {
              consumer.assign(List.of(partition));
              consumer.seek(partition, 0);
              var values = new StringJoiner(" ");
              while (consumer.position(partition) < 6) { // five records and the first marker
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
              }
              System.out.println(values);
            }
          }
        }
        """
      When the example runs with the arguments "{bootstrap} {topic}"
      Then it prints "4 5"
