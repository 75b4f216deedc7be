Feature: From the rebalance callback
  Docs: guide/start-offsets.md#from-the-rebalance-callback

  Partition 3 holds records 0-1236, so each record carries its own offset.

  Background:
    Given a Kafka topic with 4 partitions
    And records 0-1236 are published to partition 3

  Rule: A callback sets the offset at every rebalance
    > A consumer that subscribes [can](<records>) set the offset in its rebalance callback. Under
    > [the default, eager protocol](<strategy>) the callback gets all its partitions again at every rebalance, so it
    > [rewinds](<again>) whenever another member joins.
    Means: <records> can = 1234-1236
    Means: <records> cannot = nothing
    Means: <strategy> the default, eager protocol = each of default; range
    Means: <strategy> the cooperative protocol = cooperative-sticky
    Means: <again> rewinds = 1234-1236
    Means: <again> carries on = nothing

    Scenario: The callback rewinds when a member joins
      Given a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback with:
        # equivalent: the default is an eager protocol
        | partition.assignment.strategy | <strategy> |
      And it reads <records>
      # equivalent: the claim is that the callback wins over a commit
      And the consumer commits
      When another member joins group "billing"
      Then it reads <again>

    Scenario: Without the callback it carries on
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 0-1236
      When another member joins group "billing"
      Then it reads nothing

  Rule: A callback skips a backlog
    > That offset also wins over a commit that lies before it, so the group [skips](<records>) the records in between.
    Means: <records> skips = 1234-1236
    Means: <records> reads = 1230-1236

    Scenario: The group had committed offset 1230
      Given a Kafka topic "single"
      And records 0-1229 are published
      And a franz-go consumer in group "billing" starts
      And it reads 0-1229
      And the consumer stops
      And records 1230-1236 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 1234 by its rebalance callback
      Then it reads <records>

  Rule: One offset does not suit every partition
    > Give each partition an offset of its own. In one that is too short for the offset,
    > [the default policy](<policy>) [skips every record](<records>).
    Means: <policy> the default policy = default
    Means: <policy> earliest = earliest
    Means: <records> skips every record = nothing
    Means: <records> reads from the beginning = 0-9

    Scenario: Offset 1234 in a partition of ten records
      Given a Kafka topic "short"
      And records 0-9 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 1234 by its rebalance callback with:
        # equivalent: the default is the claim
        | auto.offset.reset | <policy> |
      Then it reads <records>

  Rule: assign stalls under cooperative-sticky
    > Under [`cooperative-sticky`](<strategy>), calling [`assign`](<how>) there [fails with `_STATE`](<outcome>), and
    > leaves the consumer with [no partitions](<partitions>) to read. The callbacks below make the incremental call in
    > its place.
    Means: <how> `assign` = by its rebalance callback
    Means: <outcome> fails with `_STATE` = fails with "_STATE"
    Means: <outcome> works = reads 1234-1236
    Means: <partitions> no partitions = none
    Means: <partitions> all its partitions = 0, 1, 2, 3

    Scenario: The consumer stalls
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 <how> with:
        | partition.assignment.strategy | <strategy> |
      Then it <outcome>
      And the consumer has:
        | assigned partitions | <partitions> |
        | delivered           | 0            |

    Scenario: Under the eager protocol the same callback works
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback
      Then the consumer has:
        | assigned partitions | 0, 1, 2, 3 |
        | delivered           | 3          |
