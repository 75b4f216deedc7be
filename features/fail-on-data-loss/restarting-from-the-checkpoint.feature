Feature: Restarting from the checkpoint
  Docs: guide/fail-on-data-loss.md#restarting-from-the-checkpoint

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144. In a hand-off the latest
  offset reads 572.

  Rule: A restart fails again, until failOnDataLoss is false
    > Restarting does not cure a query that stopped with `offset was changed from`. The low offset is already in its
    > checkpoint, so it fails again even after the recovery. One run with `failOnDataLoss=false` gets it going, and
    > repeats the records after the last flush.

    Scenario Outline: <spark> restarts after the recovery
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a <spark> query starts with:
        | startingOffsets             | earliest |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-10
      And the journal is handed off
      And it fails with "offset was changed from 1144 to 572"
      When the journal recovers
      And the query restarts
      Then it fails with "offset was changed from 1144 to 572"
      When the query restarts with:
        | failOnDataLoss | false |
      Then it reads 6-10
      And those records have:
        | offsets | 671, 771, 871, 971, 1071 |
      And the query has:
        | duplicates | 5 |
        | lost       | 0 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: Repeats keep their offsets
    > A repeated record keeps its partition and offset, so deduplicate on those. Do not use the key, which a later
    > change to the same document shares.

    Scenario: A change has the same key and a new offset
      Given a Dekaf topic
      And record 10 is published
      When record 10 is deleted
      And a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 10, 10
      And the consumer has:
        | duplicates | 0 |
      When the consumer restarts
      Then it reads 10, 10
      And the consumer has:
        | duplicates | 2 |
