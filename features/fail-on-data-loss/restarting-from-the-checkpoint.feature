Feature: Restarting from the checkpoint
  Docs: guide/fail-on-data-loss.md#restarting-from-the-checkpoint

  Background: Offsets count bytes, so records 1-5 would end at offset 572, and 6-10 at 1144
    Given a Dekaf topic

  Rule: A restart fails again
    > A query that fails with `offset was changed from` keeps the low offset in its checkpoint, so a restart fails again
    > even after the recovery.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery.
    Scenario: "A query that fails with `offset was changed from` keeps the low offset … so a restart fails again even after the recovery"
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a Structured Streaming query starts with:
        | startingOffsets             | earliest |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-10
      When the journal is handed off
      Then it fails with "offset was changed from 1144 to 572"
      When the journal recovers
      And the topic has:
        | latest offset | 1144 |
      And the query restarts
      Then it fails with "offset was changed from 1144 to 572"

  @exempt
  Rule: The check comes first
    > Look up the partition's offsets and epoch before you turn `failOnDataLoss` off, and take the first case that fits.
    Reason: It introduces the cases, each of which has a scenario.

  Rule: After a reset, false skips the start of the backfill
    > The epoch has gone up, or you do not know what it was. Treat it as a reset: with `failOnDataLoss=false` the query
    > would skip the start of the backfill. Give it a new checkpoint directory and `startingOffsets=earliest`, and it
    > reads all of it.

    # A reset empties the topic and raises its leader epoch from 1, and a backfill fills it again from offset 0.
    # The query is down until records 11-12 are there, so that the low offset in its checkpoint is always 272.
    Background: The query stopped while the backfill, records 11-20, was under way
      Given a Spark query starts with:
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20 |
      And records 1-5 are published
      And it reads 1-5
      And the query stops
      And the collection is reset
      And records 11-12 are published
      And the query restarts
      And it fails with "offset was changed from 572 to 272"
      And records 13-20 are published

    Scenario: "with `failOnDataLoss=false` the query would skip the start of the backfill. Give it … `startingOffsets=earliest`, and it reads all"
      Given the topic has:
        | leader epoch | 2 |
      When the query restarts with:
        | failOnDataLoss | false |
      Then it skips 11-12
      And it reads 13-20
      When a Spark query "with a new checkpoint" starts with:
        | startingOffsets | earliest |
      Then it reads 11-20

  Rule: After an expiry, false skips what has expired
    > The earliest offset is above the first offset in the error. Records have expired before the query got to them, and
    > `failOnDataLoss=false` skips them without an error. Get those from their source before you go on.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery.
    Background: A hand-off has stopped the query
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a Spark query starts with:
        | startingOffsets             | earliest |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-10
      And the journal is handed off
      And it fails with "offset was changed from 1144 to 572"
      # equivalent: the expiry would end the hand-off too
      And the journal recovers

    # Records 11-12 end at offset 1416, which is above the error's 1144.
    Scenario: "Records have expired before the query got to them, and `failOnDataLoss=false` skips them without an error"
      Given records 11-12 are published
      And the journal is flushed
      And records 13-14 are published
      When records before 13 expire
      # The epoch is still the first, so the topic has not been reset.
      Then the topic has:
        | leader epoch    | 1    |
        | earliest offset | 1416 |
      When the query restarts with:
        | failOnDataLoss | false |
      Then it skips 11-12
      And it reads 13-14

  Rule: After a hand-off, one run with false gets the query going
    > Otherwise it was a hand-off. After the recovery, one run with `failOnDataLoss=false` gets the query going, and
    > repeats the records after the second offset in the error. Go back to `failOnDataLoss=true` as soon as the query
    > has caught up, and it reads on.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery.
    Background: A hand-off has stopped the query
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a Structured Streaming query starts with:
        | startingOffsets             | earliest |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-10
      And the journal is handed off
      And it fails with "offset was changed from 1144 to 572"

    Scenario: "one run with `failOnDataLoss=false` … repeats the records after the second offset in the error. Go back to `failOnDataLoss=true` … and it reads on"
      When the journal recovers
      # "Otherwise": the epoch is still the first, so there was no reset, and nothing has expired.
      Then the topic has:
        | leader epoch    | 1 |
        | earliest offset | 0 |
      When the query restarts with:
        | failOnDataLoss | false |
      Then it repeats 6-10
      And it reads 6-10
      # They come at the offsets that they had before.
      And those records have:
        | offsets | 671, 771, 871, 971, 1071 |
      When the query restarts with:
        | failOnDataLoss | true |
      And records 11-12 are published
      Then it reads 11-12
      And the query has:
        | duplicates | 5 |
        | lost       | 0 |
      # The guard is back: the next hand-off stops the query again.
      When the journal is handed off
      Then it fails with "offset was changed from"

  Rule: A record is known by its epoch, partition and offset
    > Deduplicate on the epoch, partition and offset together, which a repeated record keeps. Without the epoch you
    > would drop new records, since a backfill uses the same offsets again. Do not use the key, since a later change to
    > the same document has the same one.

    Background: A record takes 100 bytes, and its offset is that of the last one
      Given records 1-2 are published
      And a librdkafka consumer is assigned partition 0 at BEGINNING
      And it reads 1-2
      And those records have:
        | offsets | 99, 199 |

    Scenario: "Deduplicate on the epoch, partition and offset together, which a repeated record keeps"
      # It is assigned the beginning again, so it repeats both records.
      When the consumer restarts
      Then it reads 1-2
      And those records have:
        | offsets | 99, 199 |
      And the topic has:
        | leader epoch | 1 |

    Scenario: "Without the epoch you would drop new records, since a backfill uses the same offsets again"
      When the consumer stops
      # A reset empties the topic and raises its leader epoch, and a backfill fills it again from offset 0.
      And the collection is reset
      And records 11-12 are published
      And the consumer restarts
      Then it reads 11-12
      And those records have:
        | offsets | 99, 199 |
      And the topic has:
        | leader epoch | 2 |

    # A record's number is its key, and a deletion is a change to its document.
    Scenario: "Do not use the key, since a later change to the same document has the same one"
      When record 2 is deleted
      Then it reads 2
      # Key 2 has come twice, and the second is no duplicate.
      And the consumer has:
        | duplicates | 0 |
