Feature: A lag that never reaches 0
  Docs: guide/transactions.md#a-lag-that-never-reaches-0

  Background:
    Given a Kafka topic

  Rule: A commit after the last record leaves the marker as lag
    > A small lag that never clears may be only a transaction's marker. A group that commits the offset after its last
    > record stops just short of that marker. Monitors then show a lag of 1 in that partition, although nothing is
    > skipped or repeated.

    Scenario: "Monitors then show a lag of 1 in that partition, although nothing is skipped or repeated"
      Given a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 10-12 are published in a transaction
      And it reads 10-12
      # The records have the offsets 0 to 2, and their marker has 3.
      When the consumer commits offset 3
      And the consumer stops
      Then group "billing" has committed past record 12
      And group "billing" has:
        | lag | 1 |
      When record 13 is published in a transaction
      And the consumer restarts
      Then it skips nothing
      And it repeats nothing

  Rule: Whether auto-commit leaves the marker as lag depends on the client
    > With auto-commit, the lag that is left depends on the client.

    # Both consumers auto-commit as they stop. A lag of 1 is the transaction's marker.
    Scenario: "With auto-commit, the lag that is left depends on the client"
      Given a Sarama consumer "first" in group "billing" starts
      And a librdkafka consumer "second" in group "audit" starts
      When records 1-3 are published in a transaction
      And "first" stops
      And "second" stops
      Then group "billing" has:
        | lag | 1 |
      But group "audit" has:
        | lag | 0 |

  Rule: What each client's auto-commit leaves
    Table: 1

    # The consumer auto-commits as it stops. A lag of 1 is the transaction's marker.
    Scenario Outline: <Client> leaves a lag of <Lag after a transaction>
      Given records 1-3 are published in a transaction
      When a <Client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-3
      And the consumer stops
      Then group "billing" has:
        | lag | <Lag after a transaction> |

      Examples:
        | Client                         | Lag after a transaction |
        | librdkafka, Java, kafka-python | 0                       |
        | franz-go, Sarama, KafkaJS      | 1                       |

  Rule: A commit at the end of the partition clears the marker's lag
    > If an alert or an autoscaler needs the lag to reach 0, also commit the offset at which the client reports the end
    > of the partition.
    Block: commit_the_end.py
    # Its consume() calls handle for each record and commits it, and also commits the end of the partition.

    Background: The records have the offsets 0 and 1, and their marker has 2
      Given records 1-2 are published in a transaction
      And the example is wrapped in:
        """
        {block}

        class Consumer(Consumer):  # prints each commit that the broker has taken
            def commit(self, *arguments, **options):
                [done] = super().commit(*arguments, **options)
                print("committed", done.offset)

        def handle(record):
            pass

        config = {"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}", "auto.offset.reset": "earliest"}
        consume(config, ["{topic}"], handle)
        """

    Scenario: "If an alert … needs the lag to reach 0, also commit the offset at which the client reports the end"
      When the example starts
      Then it prints "committed 3" among other lines
      And group "billing" has:
        | lag | 0 |

    Scenario: If the client reports no end, the lag stays
      When the example starts with:
        | "enable.partition.eof": True | "enable.partition.eof": False |
      Then it prints "committed 2" among other lines
      And group "billing" has:
        | lag | 1 |

  Rule: A commit at the end of the partition covers records that are not finished
    > That commit covers every record before it, so `handle` must finish each record before it returns, or raise.
    Block: commit_the_end.py
    # Its consume() calls handle for each record and commits it, and also commits the end of the partition.

    Background: The records have the offsets 0 to 2, and their marker has 3
      Given records 1-3 are published in a transaction

    Scenario: "That commit covers every record before it, so `handle` must finish each record before it returns"
      Given the example is wrapped in:
        """
        {block}

        class Consumer(Consumer):  # prints each commit that the broker has taken
            def commit(self, *arguments, **options):
                [done] = super().commit(*arguments, **options)
                print("committed", done.offset)

        unfinished = []
        handle = unfinished.append  # it queues each record, and finishes none

        config = {"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}", "auto.offset.reset": "earliest"}
        consume(config, ["{topic}"], handle)
        """
      When the example starts
      Then it prints "committed 4" among other lines

    Scenario: "`handle` must finish each record before it returns, or raise"
      Given the example is wrapped in:
        """
        {block}

        class Consumer(Consumer):  # prints each commit that the broker has taken
            def commit(self, *arguments, **options):
                [done] = super().commit(*arguments, **options)
                print("committed", done.offset)

        def handle(record):
            if record.value() == b"2":
                raise RuntimeError("cannot handle 2")

        config = {"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}", "auto.offset.reset": "earliest"}
        consume(config, ["{topic}"], handle)
        """
      When the example runs
      Then it fails with "cannot handle 2"
      And group "billing" has committed past record 1

  Rule: A commit at the end of the partition does not pass an open transaction
    > Behind an open transaction, the commit stops short of the records that are held back.
    Block: commit_the_end.py
    # Its consume() calls handle for each record and commits it, and also commits the end of the partition.

    Scenario: "Behind an open transaction, the commit stops short of the records that are held back"
      # Record 1 has the offset 0, and its marker 1. Records 2 and 3 have the offsets 2 and 3.
      Given record 1 is published in a transaction
      And record 2 is published in an open transaction
      And record 3 is published
      And the example is wrapped in:
        """
        {block}

        class Consumer(Consumer):  # prints each commit that the broker has taken
            def commit(self, *arguments, **options):
                [done] = super().commit(*arguments, **options)
                print("committed", done.offset)

        def handle(record):
            print("handled", int(record.value()))

        config = {"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}", "auto.offset.reset": "earliest"}
        consume(config, ["{topic}"], handle)
        """
      When the example starts
      Then it prints:
        """
        handled 1
        committed 1
        committed 2
        """
      # Its marker takes the offset 4, so the partition then ends at 5.
      When the transaction commits
      Then it prints:
        """
        handled 2
        committed 3
        handled 3
        committed 4
        committed 5
        """

  Rule: An open transaction makes the lag grow
    > A lag that keeps growing has another cause. Behind an open transaction, the lag counts every record that is held
    > back.

    Scenario: "Behind an open transaction, the lag counts every record that is held back"
      Given a librdkafka consumer in group "billing" starts
      And record 1 is published
      When records 2-3 are published in an open transaction
      And records 4-6 are published
      And the consumer commits
      # librdkafka is read_committed by default, so records 2-6 are held back.
      Then group "billing" has:
        | lag | 5 |
