@steps
Feature: A lag that never reaches 0
  Docs: guide/transactions.md#a-lag-that-never-reaches-0

  Scenario: a <client> group has read a transaction and stopped
    Given a Kafka topic
    And records 1-3 are published in a transaction
    And a <client> consumer in group "billing" starts with:
      | auto.offset.reset | earliest |
    And it reads 1-3
    And the consumer stops

  Rule: A commit after the last record leaves the marker as lag
    > A group that commits the offset after its last record stops just short of the marker. Monitors then show a lag
    > of [1](<lag>) in that partition, although [nothing](<lost>) is missing. The next record
    > [arrives as usual](<next>).
    Means: <lost> nothing = 0
    Means: <lost> one record = 1
    Means: <next> arrives as usual = 4
    Means: <next> is skipped = nothing

    Scenario: Three records and their marker
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 1-3 are published in a transaction
      And it reads 1-3
      When the consumer commits offset 3
      And the consumer stops
      Then group "billing" has:
        | lag  | <lag>  |
        | lost | <lost> |
      When record 4 is published in a transaction
      And the consumer restarts
      Then it reads <next>

  Rule: Clients differ
    > With auto-commit, it [depends on the client](<lag>).
    Means: <lag> depends on the client = 0
    Means: <lag> is the same in every client = 1

    Scenario: Sarama and librdkafka
      Given a Sarama group has read a transaction and stopped
      Then group "billing" has:
        | lag | 1 |
      When a librdkafka consumer in group "audit" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-3
      And the consumer stops
      Then group "audit" has:
        | lag | <lag> |

  Rule: What each client's auto-commit leaves
    Table: 1

    Scenario: <Client> reads three records and their marker
      Given a <Client> group has read a transaction and stopped
      Then group "billing" has:
        | lag | <Lag once it has read a transaction> |

  Rule: A commit at the end of the partition clears it
    > If an alert or an autoscaler needs the lag [to end](<lag>), also commit the offset at which the client reports
    > the end of the partition.
    Block: commit_the_end.py
    Means: <lag> to end = 0
    Means: <lag> to stay = 1

    Scenario Outline: With EOF events set to <events>
      Given a Kafka topic
      And records 1-2 are published in a transaction
      When the example starts with:
        | localhost:9092               | {bootstrap}                           |
        | orders                       | {topic}                               |
        | "billing"                    | "{group}", "session.timeout.ms": 6000 |
        | "enable.partition.eof": True | "enable.partition.eof": <events>      |
      Then it prints:
        """
        1
        2
        """
      And group "example" has:
        | lag | <left> |

      Examples:
        | events | left  |
        | True   | <lag> |
        | False  | 1     |

  Rule: An open transaction makes it grow
    > A lag that keeps growing has another cause. Behind an open transaction, it counts
    > [every record that is held back](<lag>).
    Means: <lag> every record that is held back = 5
    Means: <lag> only that transaction's records = 2

    Scenario: Two open records, and three behind them
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And record 1 is published
      And records 2-3 are published in an open transaction
      And records 4-6 are published
      When the consumer commits
      Then group "billing" has:
        | lag | <lag> |
