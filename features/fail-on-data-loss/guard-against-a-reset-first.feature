Feature: Guard against a reset first
  Docs: guide/fail-on-data-loss.md#guard-against-a-reset-first

  # A collection is what Dekaf serves as a topic. A reset empties it, and a backfill fills it again from offset 0.
  Background: Offsets count bytes, and records 1-5 end at offset 572
    Given a Dekaf topic
    And records 1-5 are published

  Rule: Two things lower the latest offset
    > On Dekaf the latest offset falls in a hand-off, which is over in minutes, and at a collection reset, after which
    > the old offsets name other records.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery.
    Scenario: "On Dekaf the latest offset falls in a hand-off"
      Given the journal is flushed
      And records 6-10 are published
      And the topic has:
        | latest offset | 1144 |
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |

    Scenario: "the latest offset falls … at a collection reset, after which the old offsets name other records"
      When the collection is reset
      And records 11-12 are published
      Then the topic has:
        | latest offset | 272 |
      When a fetch starts at offset 0
      Then the reply has:
        | records | 11-12 |

  Rule: A reset fails a Spark query, or makes it skip
    > The offsets do not tell them apart. With its defaults, a running Spark query that meets a reset fails with
    > `offset was changed from`. One that is set up to outlast a hand-off, or that was down meanwhile, skips the new
    > records below its old offset without an error.

    # A hand-off to another broker lowers the latest offset too, but only for a while.
    Scenario: "With its defaults, a running Spark query that meets a reset fails with `offset was changed from`"
      Given a Spark Structured Streaming query starts
      When the collection is reset
      And records 11-12 are published
      Then it fails with "offset was changed from"

    # Of the new records, the first five lie below offset 572.
    Scenario: "One that is set up to outlast a hand-off … skips the new records below its old offset without an error"
      Given a Spark Structured Streaming query starts with:
        | startingOffsets             | earliest |
        | fetchOffset.numRetries      | 900      |
        # equivalent: no read has to wait here
        | kafkaConsumer.pollTimeoutMs | 900000   |
      And it reads 1-5
      When the collection is reset
      And records 11-12 are published
      # The query asks again and again for the latest offset, which is still below its own.
      And consumers make 6 more requests
      And records 13-20 are published
      Then it skips 11-15
      And it reads 16-20

    # Of the new records, the first five lie below offset 572.
    Scenario: "One … that was down meanwhile, skips the new records below its old offset without an error"
      Given a Spark Structured Streaming query starts with:
        | startingOffsets | earliest |
      And it reads 1-5
      And the query stops
      When the collection is reset
      And records 11-20 are published
      And the query restarts
      Then it skips 11-15
      And it reads 16-20

  Rule: The epoch tells a reset from a hand-off
    > Only a reset raises the leader epoch.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. A split adds a partition.
    Scenario: "Only a reset raises the leader epoch"
      Given the journal is flushed
      And records 6-10 are published
      And the topic has:
        | leader epoch | 1 |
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
        | leader epoch | 2 |

  @exempt
  Rule: The complete reader is tied to the epoch
    > So tie the query to the epoch before you use any cure on this page, as the complete reader does:
    Reason: It points to the reader, which a-complete-reader-for-dekaf.feature runs through a reset.

  Rule: Each epoch gets a checkpoint of its own
    > Put the epoch in the names of the checkpoint directory and of any output directory, and set
    > `startingOffsets=earliest`. A restart after a reset then reads the whole backfill. The first run under a new name
    > reads the topic again, so the sink must cope with duplicates.

    # The epoch is the leader epoch, which a reset raises. Each query that starts has a new checkpoint directory, as it
    # would under a new epoch.
    Scenario: "set `startingOffsets=earliest`. A restart after a reset then reads the whole backfill"
      Given a Spark query "epoch 1" starts with:
        | startingOffsets | earliest |
      And it reads 1-5
      And the query stops
      When the collection is reset
      And records 11-20 are published
      And a Spark query "epoch 2" starts with:
        | startingOffsets | earliest |
      Then it reads 11-20

    Scenario: "The first run under a new name reads the topic again"
      Given a Spark query "old name" starts with:
        | startingOffsets | earliest |
      And it reads 1-5
      And the query stops
      When a Spark query "new name" starts with:
        | startingOffsets | earliest |
      Then it reads 1-5

  @exempt
  Rule: The epoch is looked up for each batch
    > Look the epoch up again after reading each batch, and stop before you write the batch if it has changed.
    Reason: It describes that reader's code.
