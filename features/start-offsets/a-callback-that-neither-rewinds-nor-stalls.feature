Feature: A callback that neither rewinds nor stalls
  Docs: guide/start-offsets.md#a-callback-that-neither-rewinds-nor-stalls

  Partition 3 holds records 0-1236, so each record carries its own offset.

  Background:
    Given a Kafka topic with 4 partitions
    And records 0-1236 are published to partition 3

  Rule: The recipe starts at 1234 once, under both protocols
    > Set the offset only where the group has [no commit](<test>), and use `incremental_assign` under
    > [`cooperative-sticky`](<cooperative>).
    Block: on_assign.py
    Means: <test> no commit = < 0
    Means: <test> a commit = >= 0

    Scenario Outline: on_assign.py under <strategy>
      When the example starts with:
        | localhost:9092                  | {bootstrap}             |
        | billing                         | {group}                 |
        | orders                          | {topic}                 |
        | STRATEGY = "cooperative-sticky" | STRATEGY = "<strategy>" |
        # equivalent: the block already says what the sentence does
        | == "cooperative-sticky"         | == "<cooperative>"      |
        # equivalent: the block already says what the sentence does
        | < 0                             | <test>                  |
      Then it prints:
        """
        partition 3 offset 1234
        partition 3 offset 1235
        partition 3 offset 1236
        """
      # equivalent: the claim is that a rebalance changes nothing
      When another member joins group "example"
      And record 1237 is published to partition 3
      Then it prints "partition 3 offset 1237"

      Examples:
        | strategy           |
        | range              |
        | cooperative-sticky |
