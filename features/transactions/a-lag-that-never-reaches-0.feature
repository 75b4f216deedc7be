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

  Scenario: the example's consumer is given the handler <handler>
    It prints each commit that the broker has taken, and leaves its group when it is interrupted.
    Given the example is wrapped in:
      """
      {block}

      class Consumer(Consumer):
          def commit(self, *arguments, **options):
              [done] = super().commit(*arguments, **options)
              print("committed", done.offset)

      config = {"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "earliest"}
      consume(config, ["{topic}"], lambda record: <handler>)
      """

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
      And the example's consumer is given the handler None
      When the example starts with:
        | "enable.partition.eof": True | "enable.partition.eof": <events> |
      Then it prints "committed <last>" among other lines
      And group "example" has:
        | lag | <left> |

      Examples:
        | events | last | left  |
        | True   | 3    | <lag> |
        | False  | 2    | 1     |

  Rule: That commit covers a record whose handler only returned
    > That commit covers [every record before it](<returned>), so `handle` must finish each record before it returns, or
    > [raise](<raised>).
    Block: commit_the_end.py
    Means: <returned> every record before it = 4
    Means: <returned> only the records that were handled = 0
    Means: <raised> raise = 1
    Means: <raised> skip it = 4
    Unbound: handle: a parameter of the block

    Background:
      Given a Kafka topic
      And records 1-3 are published in a transaction

    Scenario: The handler only queues its records
      Given the example's consumer is given the handler [].append(record)
      When the example starts
      Then it prints "committed <returned>" among other lines

    Scenario: The handler raises at the second record
      Given the example's consumer is given the handler 1 / (int(record.value()) - 2)
      When the example runs
      Then it fails with "ZeroDivisionError"
      And group "example" has:
        | committed offset | <raised> |

  Rule: That commit does not pass an open transaction
    > Behind an open transaction, it [stops short of](<commit>) the records that are held back.
    Block: commit_the_end.py
    Means: <commit> stops short of = 2
    Means: <commit> passes = 4

    Scenario: A transaction, an open one and a plain record
      Given a Kafka topic
      And record 1 is published in a transaction
      And record 2 is published in an open transaction
      And record 3 is published
      And the example's consumer is given the handler print("handled", int(record.value()))
      When the example starts
      Then it prints:
        """
        handled 1
        committed 1
        committed <commit>
        """
      When the transaction commits
      Then it prints:
        """
        handled 2
        committed 3
        handled 3
        committed 4
        committed 5
        """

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
