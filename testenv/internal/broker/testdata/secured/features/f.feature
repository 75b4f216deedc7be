Feature: F
  Docs: page.md#page

  Rule: R
    > A new group reads everything.

    @one
    Scenario: A group that commits
      Given a Kafka topic
      And records 1-3 are published
      When a franz-go consumer in group "a" starts
      Then it reads 1-3
      When the consumer commits
      Then group "a" has:
        | committed offset | 3 |

    Scenario Outline: <client> gets in
      Given a Kafka topic
      And records 1-3 are published
      When a <client> consumer in group "a" starts with:
        | <setting> | earliest |
      Then it reads 1-3

      Examples:
        | client       | setting           |
        | librdkafka   | auto.offset.reset |
        | kcat         | auto.offset.reset |
        | Java         | auto.offset.reset |
        | kafka-python | auto.offset.reset |
        | Sarama       | auto.offset.reset |
        | KafkaJS      | auto.offset.reset |

      @heavy
      Examples:
        | client    | setting           |
        | Spark 4   | startingOffsets   |
        | Spark 3.5 | startingOffsets   |
        | DStream   | auto.offset.reset |
        | Flink     | auto.offset.reset |

    Scenario: kafka-go gets in
      Given a Kafka topic
      And records 1-3 are published
      When a kafka-go consumer is assigned partition 0 at BEGINNING
      Then it reads 1-3

    Scenario: A producer, a transaction, and a topic that grows and is made again
      Given a Kafka topic
      And the topic is deleted and made again
      And a librdkafka producer sends records 1-2
      And the producer flushes
      And records 3-4 are published in a transaction
      And the topic grows to 2 partitions
      When a franz-go consumer in group "a" starts
      Then it reads 1-4

    Scenario: Settings of the topic and of the broker
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-3 are published
      When the broker compacts the topic
      Then the topic has these settings:
        | cleanup.policy | compact |

    Scenario: Records and commits that expire
      Given a Kafka topic
      And records 1-3 are published
      And a franz-go consumer in group "a" starts
      And it reads 1-3
      And the consumer commits
      And the consumer stops
      When records before 2 expire
      And the commits of group "a" expire
      And the consumer restarts
      Then it reads 2-3
