Feature: Six steps on one topic
  Docs: guide/reset-policies.md#six-steps-on-one-topic

  Background:
    Given a Kafka topic

  Rule: Six steps go the same way on every client
    > Follow one topic through these steps, which go the same way on every client here and on Spark DStreams.

    Scenario Outline: "these steps … go the same way on every client here and on Spark DStreams"
      Given records 10-20 are published
      When a <client> consumer in group "first" starts with:
        | auto.offset.reset  | earliest |
        # equivalent: it leaves the commit to the next step
        | enable.auto.commit | false    |
      Then it reads 10-20

      When the consumer commits
      And the consumer stops
      And records 21-30 are published
      And the consumer restarts
      Then it reads 21-30

      When the consumer stops
      And a <client> consumer in group "second" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-30

      When records 31-40 are published
      Then it reads 31-40

      When the consumer stops
      And a <client> consumer in group "third" starts with:
        | auto.offset.reset | latest |
      Then it reads nothing

      When records 41-50 are published
      Then it reads 41-50

      Examples:
        | client         |
        | librdkafka     |
        | Java           |
        | franz-go       |
        | kafka-python   |
        | Sarama         |
        | KafkaJS        |
        | Spark DStreams |

  Rule: The first group reads each record once
    > Records 10-20 are published, and a new group starts with `earliest`. It reads 10-20.
    > It commits and stops, 21-30 are published, and it starts again. It reads 21-30.

    Scenario: "Records 10-20 are published, and a new group starts with `earliest`. It reads 10-20"
      When records 10-20 are published
      And a Java consumer in group "first" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-20

    Scenario: "It commits and stops, 21-30 are published, and it starts again. It reads 21-30"
      Given records 10-20 are published
      And a Java consumer in group "first" starts with:
        | auto.offset.reset  | earliest |
        # equivalent: it leaves the commit to the next step
        | enable.auto.commit | false    |
      And it reads 10-20
      When the consumer commits
      And the consumer stops
      And records 21-30 are published
      And the consumer restarts
      Then it reads 21-30

  Rule: A second group reads every record, whatever the first has committed
    > Another group starts with `earliest`. It reads 10-30.
    > While that one runs, 31-40 are published. It reads 31-40.

    Background:
      Given records 10-30 are published
      And group "first" commits past record 30

    Scenario: "Another group starts with `earliest`. It reads 10-30"
      When a Java consumer in group "second" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-30

    Scenario: "While that one runs, 31-40 are published. It reads 31-40"
      Given a Java consumer in group "second" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-30
      When records 31-40 are published
      Then it reads 31-40

  Rule: A group under latest reads only what is new
    > One more group starts with `latest`. It reads nothing.
    > While that one runs, 41-50 are published. It reads 41-50.

    Background:
      Given records 10-40 are published

    Scenario: "One more group starts with `latest`. It reads nothing"
      When a franz-go consumer in group "third" starts with:
        | auto.offset.reset | latest |
      Then it reads nothing

    Scenario: "While that one runs, 41-50 are published. It reads 41-50"
      Given a franz-go consumer in group "third" starts with:
        | auto.offset.reset | latest |
      When records 41-50 are published
      Then it reads 41-50

  Rule: The restart depends on a commit
    > The restart in the second step depends on the commit. That is easy to overlook, because by default, all of these
    > clients commit by the time they have closed. With `enable.auto.commit=false` and no commit of your own, the
    > restart repeats every record.

    Background:
      Given records 10-20 are published

    Scenario Outline: "by default, all of these clients commit by the time they have closed"
      Given a <client> consumer in group "first" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-20
      When the consumer stops
      Then group "first" has committed past record 20
      When records 21-30 are published
      And the consumer restarts
      Then it resumes at its commit

      Examples:
        | client         |
        | librdkafka     |
        | Java           |
        | franz-go       |
        | kafka-python   |
        | Sarama         |
        | KafkaJS        |
        | Spark DStreams |

    Scenario Outline: "With `enable.auto.commit=false` and no commit of your own, the restart repeats every record"
      When a <client> consumer in group "first" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 10-20
      And the consumer restarts
      Then it repeats 10-20

      Examples:
        | client         |
        | librdkafka     |
        | Java           |
        | franz-go       |
        | kafka-python   |
        | Sarama         |
        | KafkaJS        |
        | Spark DStreams |

  Rule: After a restart, Sarama repeats the records that were never marked
    > Sarama also repeats them if your handler never calls `MarkMessage`.

    Scenario: "Sarama also repeats them if your handler never calls `MarkMessage`"
      Given records 10-20 are published
      When a Sarama consumer in group "first" starts with:
        | auto.offset.reset | earliest |
        # This is no setting of Sarama's: it makes the handler leave that call out.
        | MarkMessage       | false    |
      And it reads 10-20
      And the consumer restarts
      Then it repeats 10-20
