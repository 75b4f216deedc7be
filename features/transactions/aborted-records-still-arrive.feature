@steps
Feature: Aborted records still arrive
  Docs: guide/transactions.md#aborted-records-still-arrive

  Scenario: a topic where 1-3 were aborted and 4-5 committed
    Given a Kafka topic
    And records 1-3 are published in an aborted transaction
    And records 4-5 are published in a transaction

  Rule: The isolation level decides
    > When a transaction is rolled back, its records stay in the topic, and the consumer's `isolation.level` decides
    > whether it sees them. With [`read_uncommitted`](<level>) they [arrive like any others](<records>), and with
    > [`read_committed`](<other level>) they [are left out](<other records>).
    Means: <records> arrive like any others = 1-5
    Means: <records> are left out = 4-5
    Means: <other records> arrive like any others = 1-5
    Means: <other records> are left out = 4-5

    Scenario Outline: At <isolation>
      Given a topic where 1-3 were aborted and 4-5 committed
      When a kcat consumer starts with:
        | isolation.level | <isolation> |
      Then it reads <reads>

      Examples:
        | isolation     | reads           |
        | <level>       | <records>       |
        | <other level> | <other records> |

  Rule: Records outside a transaction always arrive
    > Records that were sent outside any transaction [arrive at both levels](<records>).
    Means: <records> arrive at both levels = 6
    Means: <records> arrive only at the first = nothing

    Scenario Outline: A plain record at <isolation>
      Given a topic where 1-3 were aborted and 4-5 committed
      And a kcat consumer starts with:
        | isolation.level | <isolation> |
      And it reads <before>
      When record 6 is published
      Then it reads <records>

      Examples:
        | isolation        | before |
        | read_uncommitted | 1-5    |
        | read_committed   | 4-5    |

  Rule: The defaults differ
    > Set the level yourself, because the clients [disagree](<records>) about the default.
    Means: <records> disagree = 1-5
    Means: <records> agree = 4-5

    Scenario: Two clients with no settings
      Given a topic where 1-3 were aborted and 4-5 committed
      When a kcat consumer starts
      Then it reads 4-5
      When a franz-go consumer starts
      Then it reads <records>

  Rule: Each client's default
    Table: 1
    Means: <By default, aborted records> arrive = 1-5
    Means: <By default, aborted records> are left out = 4-5

    Scenario Outline: <Client> with <value>
      Given a Kafka topic
      And a <Client> consumer starts with:
        | <Setting> | <value> |
      When records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction
      Then it reads <records>

      Examples:
        | value               | records                       |
        | default             | <By default, aborted records> |
        | <To leave them out> | 4-5                           |
        | <To get them>       | 1-5                           |

  Rule: The cure in Java
    > In [Java](<language>), one more property [leaves them out](<records>).
    Means: <records> leaves them out = 4 5
    Means: <records> lets them through = 1 2 3 4 5
    Block: committed only

    Scenario: A consumer with that line
      Given a topic where 1-3 were aborted and 4-5 committed
      And <language> examples are wrapped in:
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
              while (consumer.position(partition) < 6) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
              }
              System.out.println(values);
            }
          }
        }
        """
      When the example runs with the arguments "{bootstrap} {topic}"
      Then it prints "<records>"
