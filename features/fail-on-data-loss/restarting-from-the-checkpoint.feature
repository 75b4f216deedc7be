Feature: Restarting from the checkpoint
  Docs: guide/fail-on-data-loss.md#restarting-from-the-checkpoint

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144.

  Rule: A restart fails again, until failOnDataLoss is false
    > [A query](<spark>) that stopped with [`offset was changed from`](<error>) has the low offset in its checkpoint,
    > so a restart [fails again](<outcome>) even after the recovery. One run with
    > [`failOnDataLoss=false`](<setting>) gets it going, and [repeats the records after the last flush](<records>).
    Means: <spark> A query = each of Spark 4; Spark 3.5
    Means: <outcome> fails again = fails with "offset was changed from 1144 to 572"
    Means: <outcome> resumes = reads nothing
    Means: <records> repeats the records after the last flush = 6-10
    Means: <records> repeats nothing = nothing

    Scenario: Two restarts after the recovery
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
      And it fails with "<error>"
      When the journal recovers
      And the query restarts
      Then it <outcome>
      When the query restarts with:
        | <setting> |
      Then it reads <records>
      And those records have:
        | offsets | 671, 771, 871, 971, 1071 |
      And the query has:
        | duplicates | 5 |
        | lost       | 0 |

  Rule: Repeats keep their offsets
    > A repeated record [keeps](<duplicates>) its partition and offset, so deduplicate on those. Do not use the key,
    > since a later change to the same document has [the same one](<keys>).
    Means: <duplicates> keeps = 2
    Means: <duplicates> changes = 0
    Means: <keys> the same one = 10, 10
    Means: <keys> another = 10, 11

    Scenario: A change has the same key and a new offset
      Given a Dekaf topic
      And record 10 is published
      When record 10 is deleted
      And a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads <keys>
      And the consumer has:
        | duplicates | 0 |
      When the consumer restarts
      Then the consumer has:
        | duplicates | <duplicates> |
