@steps
Feature: Restarting from the checkpoint
  Docs: guide/fail-on-data-loss.md#restarting-from-the-checkpoint

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144.

  Scenario: a <spark> query has read 1-10, and a hand-off has stopped it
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

  Rule: A restart fails again
    > [A query](<spark>) that stopped with [`offset was changed from`](<error>) has the low offset in its checkpoint,
    > so a restart [fails again](<outcome>) even after the recovery.
    Means: <spark> A query = each of Spark 4; Spark 3.5
    Means: <outcome> fails again = fails with "offset was changed from 1144 to 572"
    Means: <outcome> resumes = reads nothing

    Scenario: A restart after the recovery
      Given a <spark> query has read 1-10, and a hand-off has stopped it
      When the journal recovers
      And the query restarts
      Then it <outcome>
      And it fails with "<error>"

  @exempt
  Rule: The check comes first
    > Look up the partition's offsets and epoch before you turn `failOnDataLoss` off, and take the first case that fits.
    Reason: It introduces the cases, each of which has a scenario.

  Rule: After a reset, false skips the start of the backfill
    > The epoch [has gone up](<epoch>), or you do not know what it was. Treat it as a reset: with
    > [`failOnDataLoss=false`](<setting>) the query would [skip the start of the backfill](<old>). Give it a new
    > checkpoint directory and `startingOffsets=[earliest](<start>)`, and it [reads all of it](<new>).
    Means: <epoch> has gone up = 2
    Means: <epoch> is as it was = 1
    Means: <old> skip the start of the backfill = 13-20
    Means: <old> read the whole backfill = 11-20
    Means: <new> reads all of it = 11-20
    Means: <new> skips the start too = 13-20

    # The query is down until records 11-12 are there, so that the low offset in its checkpoint is always 272.
    Scenario: The query stopped while the backfill was under way
      Given a Dekaf topic
      And a Spark query starts with:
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
      Then the topic has:
        | leader epoch | <epoch> |
      When the query restarts with:
        | <setting> |
      Then it reads <old>
      When a Spark query starts with:
        | startingOffsets | <start> |
      Then it reads <new>

  Rule: After an expiry, false skips what was not read
    > The earliest offset is [above](<earliest>) the first offset in the error. Records that the query had not read
    > have expired, and [`failOnDataLoss=false`](<setting>) [skips them without an error](<outcome>). Get those from
    > their source before you go on.
    Means: <earliest> above = 1416
    Means: <earliest> below = 0
    Means: <outcome> skips them without an error = reads 13-14
    Means: <outcome> still stops = fails with "Some data may have been lost"

    Scenario: Records 11-12 expire while the query is down
      Given a Spark query has read 1-10, and a hand-off has stopped it
      And the journal recovers
      And records 11-12 are published
      And the journal is flushed
      And records 13-14 are published
      When records before 13 expire
      Then the topic has:
        | leader epoch    | 1          |
        | earliest offset | <earliest> |
      When the query restarts with:
        | <setting> |
      Then it <outcome>

  Rule: After a hand-off, one run with false gets it going
    > Otherwise it was a hand-off. After the recovery, one run with [`failOnDataLoss=false`](<setting>) gets
    > [the query](<spark>) going, and [repeats the records after the last flush](<records>). Set it back to
    > [`true`](<value>) as soon as the query has caught up, and it [reads on](<later>).
    Means: <spark> the query = each of Spark 4; Spark 3.5
    Means: <records> repeats the records after the last flush = 6-10
    Means: <records> repeats nothing = nothing
    Means: <later> reads on = reads 11-12
    Means: <later> stops again = fails with "offset was changed from"

    Scenario: A run with false, and then one with true
      Given a <spark> query has read 1-10, and a hand-off has stopped it
      When the journal recovers
      Then the topic has:
        | leader epoch    | 1 |
        | earliest offset | 0 |
      When the query restarts with:
        | <setting> |
      Then it reads <records>
      And those records have:
        | offsets | 671, 771, 871, 971, 1071 |
      When the query restarts with:
        # equivalent: the claim is that the query no longer needs false
        | failOnDataLoss | <value> |
      And records 11-12 are published
      Then it <later>
      And the query has:
        | duplicates | 5 |
        | lost       | 0 |

  Rule: A record is known by its epoch, partition and offset
    > Deduplicate on the epoch, partition and offset together, which a repeated record [keeps](<repeated>). Without the
    > epoch you would drop new records, since a backfill uses [the same offsets again](<backfill>). Do not use the key,
    > since a later change to the same document has [the same one](<keys>).
    Means: <repeated> keeps = 99, 199
    Means: <repeated> changes = 371, 471
    Means: <backfill> the same offsets again = 99, 199
    Means: <backfill> new offsets = 371, 471
    Means: <keys> the same one = 10, 10
    Means: <keys> another = 10, 11

    Background:
      Given a Dekaf topic

    Scenario: A repeat, and then a backfill
      Given records 1-2 are published
      And a librdkafka consumer is assigned partition 0 at BEGINNING
      And it reads 1-2
      And those records have:
        | offsets | 99, 199 |
      When the consumer restarts
      Then it reads 1-2
      And those records have:
        | offsets | <repeated> |
      And the topic has:
        | leader epoch | 1 |
      When the consumer stops
      And the collection is reset
      And records 11-12 are published
      And the consumer restarts
      Then it reads 11-12
      And those records have:
        | offsets | <backfill> |
      And the topic has:
        | leader epoch | 2 |

    Scenario: A change has the same key and a new offset
      Given record 10 is published
      When record 10 is deleted
      And a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads <keys>
      And the consumer has:
        | duplicates | 0 |
