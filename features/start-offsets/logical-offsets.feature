Feature: Logical offsets
  Docs: guide/start-offsets.md#logical-offsets

  The partition held records 0-29, each at its own offset. Records 0-9 have expired.

  Background:
    Given a Kafka topic
    And records 0-19 are published
    And a franz-go consumer in group "billing" starts
    And it reads 0-19
    And the consumer stops
    And records 20-29 are published
    # equivalent: a start above offset 10 cannot tell
    And records before 10 expire

  Rule: The log that the table is about
    > In place of a number, [librdkafka](<client>) takes a logical offset. Say that the log holds offsets
    > [10-29](<log>), and the group has committed offset [20](<commit>).

    Scenario: The log and the commit
      When a <client> consumer is assigned partition 0 at TAIL(20)
      Then it reads <log>
      When a <client> consumer is assigned partition 0 at BEGINNING
      Then it reads <log>
      When a <client> consumer in group "billing" is assigned partition 0 at STORED
      Then it reads <commit>-29

  Rule: Where each logical offset starts
    Table: 1

    Scenario: <Offset> reads <Of those, it reads>
      When a librdkafka consumer in group "billing" is assigned partition 0 at <Offset>
      Then it reads <Of those, it reads>

  Rule: END waits for new records
    > [`END`](<offset>) [waits for](<records>) new records.
    Means: <records> waits for = 30
    Means: <records> ignores = nothing

    Scenario: A record that comes later
      Given a librdkafka consumer in group "billing" is assigned partition 0 at <offset>
      When record 30 is published
      Then it reads <records>

  @real-kafka
  Rule: STORED falls back on the policy
    > [Without](<group>) a commit, [`STORED`](<offset>) starts where `auto.offset.reset` says.
    Means: <group> Without = new
    Means: <group> With = billing

    Scenario Outline: <offset> with <policy> reads <records>
      When a librdkafka consumer in group "<group>" is assigned partition 0 at <offset> with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | policy   | records |
        | earliest | 10-29   |
        | default  | nothing |

  @real-kafka
  Rule: TAIL does not stop at the start of the log
    > [`TAIL(20)`](<offset>) reads [this whole log](<records>). Once records have expired, a [larger](<count>) count
    > does not stop at the oldest surviving record: it is out of range, so under [the default policy](<policy>) it
    > reads [nothing at all](<other records>).
    Means: <records> this whole log = 10-29
    Means: <records> nothing = nothing
    Means: <count> larger = each of 21; 25
    Means: <count> smaller = 19
    Means: <policy> the default policy = default
    Means: <policy> `earliest` = earliest
    Means: <other records> nothing at all = nothing
    Means: <other records> the whole log = 10-29

    Scenario: A count that fits
      When a librdkafka consumer is assigned partition 0 at <offset>
      Then it reads <records>

    Scenario: A count of <count>
      When a librdkafka consumer is assigned partition 0 at TAIL(<count>) with:
        | auto.offset.reset | <policy> |
      Then it reads <other records>

  Rule: TAIL counts offsets
    > `TAIL` counts offsets, and some offsets hold no record. After a transaction, [`TAIL(1)`](<offset>) reads
    > [nothing](<records>), which does not mean that the partition is empty.
    Unbound: `TAIL`: the next sentence names it with a count

    Scenario: The last offset is a marker
      Given records 30-32 are published in a transaction
      When a librdkafka consumer is assigned partition 0 at <offset>
      Then it reads <records>
      When a librdkafka consumer is assigned partition 0 at TAIL(2)
      Then it reads 32
