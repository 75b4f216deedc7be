Feature: Acknowledged records are lost
  Docs: guide/replicas.md#acknowledged-records-are-lost

  Followers are always a moment behind their leader. "Its followers fall behind" makes that moment last.

  @exempt
  Rule: What the page is about
    Docs: guide/replicas.md#when-a-broker-fails
    Reason: It explains two words, and says what the page was observed on.

  Rule: The leader alone is not enough
    > With `acks=1`, the leader answers before any follower has the record. If the leader dies at that moment, the
    > producer loses records that its reports count as sent, even with `min.insync.replicas=2`. A consumer sees no gap
    > and no error.

    Scenario: "With `acks=1` … the producer loses records that its reports count as sent, even with `min.insync.replicas=2`"
      Given a Kafka topic with 3 replicas with:
        # equivalent: the sentence says that it does not help
        | min.insync.replicas | 2 |
      And records 1-3 are published
      And a franz-go consumer starts
      When its followers fall behind
      And a librdkafka producer sends records 4-6 with:
        | acks | 1 |
      And its leader crashes
      And record 7 is published
      Then the producer loses 4-6
      And the producer has:
        | sent | 4-6 |
      And the consumer reads 1-3, 7
      And those records have:
        | offsets | 0, 1, 2, 3 |
      And the consumer does not fail

  Rule: A rolling restart is no safer
    > The producer loses them even if the leader is stopped cleanly, as in a rolling restart.

    Scenario: "The producer loses them even if the leader is stopped cleanly"
      Given a Kafka topic with 3 replicas
      When its followers fall behind
      And a librdkafka producer sends records 4-6 with:
        | acks | 1 |
      And its leader stops
      Then the producer loses 4-6
      And the producer has:
        | sent | 4-6 |

  Rule: With all replicas, an answer means that the record is safe
    > With `acks=all`, the leader answers only once its followers have the record. The producer sends to the new leader
    > whatever had no answer, and loses nothing.

    Scenario: "With `acks=all` … The producer sends to the new leader whatever had no answer, and loses nothing"
      Given a Kafka topic with 3 replicas
      When its followers fall behind
      And a librdkafka producer sends records 4-6 with:
        # equivalent: it is librdkafka's default
        | acks | all |
      And its leader crashes
      Then the producer loses nothing

  Rule: The answer needs the followers
    > Each answer takes longer, since it needs the slowest follower that is in sync.

    Scenario: "it needs the slowest follower that is in sync"
      Given a Kafka topic with 3 replicas
      When its followers fall behind
      And a librdkafka producer sends record 1 with:
        | request.timeout.ms | 500 |
        | retries            | 0   |
      Then its deliveries fail with "Request timed out"

  @exempt
  Rule: Its limits, and why to set it
    > That holds only if more than one replica is in sync and the producer's retries outlast the election. So still
    > check its reports.
    >
    > Set `acks` yourself, since the default depends on the client. The clients also differ in whether a retry writes a
    > second copy.
    Reason: It points to sections that have scenarios, and introduces the table.

  Rule: Each client's default
    Table: 1

    @step
    Scenario: the producer repeats the batch
      Then the producer repeats 1

    Scenario Outline: <Client> with its defaults
      Given a Kafka topic with 3 replicas
      When the next batch loses its answer
      And a <Client> producer sends record 1
      Then the producer has:
        | acks | <Default acks> |
        | sent | 1              |
      And the producer <Default effect of a retry>

      Examples:
        | Client       | Default acks | Default effect of a retry |
        | Java         | all          | repeats nothing           |
        | franz-go     | all          | repeats nothing           |
        | kafka-python | all          | repeats nothing           |
        | librdkafka   | all          | repeats the batch         |
        | KafkaJS      | all          | repeats the batch         |
        | Sarama       | 1            | repeats the batch         |

  Rule: Older releases
    > In Java 2.8 and kafka-python 2.3, the default is `1`.
    Unbound: 2.8: it is in the name of the script's artifact
    Unbound: 2.3: it is in the name of the script's package

    Scenario: "In Java 2.8 … the default is `1`"
      Given the script needs the Maven artifact "org.apache.kafka:kafka-clients:2.8.2"
      When a Java script runs:
        """
        import org.apache.kafka.clients.producer.*;

        public class Acks {
          // What a KafkaProducer takes when it is given nothing.
          public static void main(String[] args) {
            System.out.println(ProducerConfig.configDef().defaultValues().get("acks"));
          }
        }
        """
      Then it prints "1"

    Scenario: "kafka-python 2.3, the default is `1`"
      Given the script needs the pip package "kafka-python==2.3.3"
      When a Python script runs:
        """
        from kafka import KafkaProducer

        print(KafkaProducer.DEFAULT_CONFIG["acks"])
        """
      Then it prints "1"
