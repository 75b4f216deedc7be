Feature: Guard against a reset first
  Docs: guide/fail-on-data-loss.md#guard-against-a-reset-first

  Records 1-5 end at offset 572. Of the backfill, records 11-15 lie below that offset.

  Background:
    Given a Dekaf topic
    And records 1-5 are published

  Rule: Waiting hides a reset
    > On Dekaf the latest offset falls in a hand-off, which is over in minutes, and at a collection reset, after which
    > the old offsets name other records. [Spark](<spark>) cannot tell them apart. With its defaults, a running query
    > stops at a reset with [`offset was changed from`](<error>). One that is made to wait, or that was down meanwhile,
    > [skips the new records below its old offset](<records>) without an error.
    Means: <spark> Spark = each of Spark 4; Spark 3.5
    Means: <records> skips the new records below its old offset = 16-20
    Means: <records> reads the whole backfill = 11-20

    Scenario: With the defaults
      Given a <spark> query starts
      When the collection is reset
      And records 11-12 are published
      Then it fails with "<error>"

    Scenario: With the options that wait for a hand-off
      Given a <spark> query starts with:
        | startingOffsets             | earliest |
        | fetchOffset.numRetries      | 900      |
        # equivalent: no read has to wait here
        | kafkaConsumer.pollTimeoutMs | 900000   |
      And it reads 1-5
      When the collection is reset
      And records 11-12 are published
      And consumers make 6 more requests
      And records 13-20 are published
      Then it reads <records>

    Scenario: Down during the reset
      Given a <spark> query starts with:
        | startingOffsets | earliest |
      And it reads 1-5
      And the query stops
      When the collection is reset
      And records 11-20 are published
      And the query restarts
      Then it reads <records>

  Rule: The epoch tells them apart
    > Only a reset [raises](<epoch>) the leader epoch.
    Means: <epoch> raises = 2
    Means: <epoch> keeps = 1

    Scenario: A hand-off, a split and a reset
      Given the journal is flushed
      And records 6-10 are published
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
        | leader epoch  | 1   |
      When the journal recovers
      And the journal is split
      Then the topic has:
        | partitions    | 2    |
        | latest offset | 1144 |
        | leader epoch  | 1    |
      When the collection is reset
      Then the topic has:
        | leader epoch | <epoch> |

  Rule: A checkpoint for each epoch
    > Put the epoch in the names of the checkpoint directory and of any output directory, and set
    > `startingOffsets=[earliest](<start>)`. A restart after a reset then [reads the whole backfill](<records>). The
    > first run under a new name [reads the topic again](<first>), so the sink must cope with repeats.
    Means: <first> reads the topic again = 1-5
    Means: <first> reads only new records = nothing
    Means: <records> reads the whole backfill = 11-20
    Means: <records> skips the start of the backfill = 16-20

    # Each query that starts has a checkpoint directory of its own.
    Scenario: The queries of two epochs
      When a Spark query starts with:
        | startingOffsets | <start> |
      Then it reads <first>
      When the query stops
      And the collection is reset
      And records 11-20 are published
      And a Spark query starts with:
        | startingOffsets | <start> |
      Then it reads <records>

  @exempt
  Rule: The reader that does it
    > So tie the query to the epoch before you use any cure on this page, as the complete reader does:
    Reason: It points to the reader, which a-complete-reader-for-dekaf.feature runs through a reset.

  @exempt
  Rule: A lookup for each batch
    > Look the epoch up again after reading each batch, and stop before you write the batch if it has changed.
    Reason: It describes that reader's code.
