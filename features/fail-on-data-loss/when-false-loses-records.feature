Feature: When false loses records
  Docs: guide/fail-on-data-loss.md#when-false-loses-records

  Spark plans a batch of records 6-10. The hand-off begins before an executor fetches it.

  Rule: false skips a batch that it cannot read
    > We infer that [`false`](<value>) can also lose records. If the hand-off begins between the planning of a batch
    > and its fetch, and the latest offset stays low past the poll time-out, [Spark](<spark>) [skips](<outcome>) that
    > batch. If the offset then comes back before the query has moved its checkpoint down, those records
    > [are never read](<records>).
    Means: <spark> Spark = each of Spark 4; Spark 3.5
    Means: <outcome> skips = reads nothing
    Means: <outcome> fails on = fails with "Some data may have been lost"
    Means: <records> are never read = 11-12
    Means: <records> are read after all = 6-12

    Scenario: A planned batch times out, and a write restores the latest offset
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a <spark> query starts with:
        | failOnDataLoss              | <value> |
        | kafkaConsumer.pollTimeoutMs | 5000    |
        # equivalent: it only widens the time in which the write can come
        | fetchOffset.numRetries      | 900     |
      When the next fetch meets a hand-off
      And records 6-10 are published
      Then it <outcome>
      When records 11-12 are published
      And the journal recovers
      Then it reads <records>
      When a fetch starts at offset 572
      Then the reply has:
        | records | 6-12 |
