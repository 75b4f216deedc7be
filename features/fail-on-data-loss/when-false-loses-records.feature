Feature: When false loses records
  Docs: guide/fail-on-data-loss.md#when-false-loses-records

  Rule: false skips a batch that it cannot fetch
    > `false` can also skip records, with no error. If the hand-off begins between the planning of a batch
    > and its fetch, and the latest offset stays low past the poll time-out, Spark gives that batch up. If the offset
    > then comes back before the query has moved its checkpoint down, the query never gets those records.

    # A journal is a partition's log. Spark plans a batch of records 6-10, and a hand-off to another broker hides them,
    # since they are not flushed. The next write brings the latest offset back.
    Scenario: "`false` can also skip records, with no error. … Spark gives that batch up. … the query never gets those records"
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a Spark Structured Streaming query starts with:
        | startingOffsets             | earliest |
        | failOnDataLoss              | false    |
        | kafkaConsumer.pollTimeoutMs | 5000     |
        # equivalent: it only widens the time in which the write can come
        | fetchOffset.numRetries      | 900      |
      And it reads 1-5
      When the next fetch meets a hand-off
      And records 6-10 are published
      # This step outlasts the poll time-out.
      Then it reads nothing
      When records 11-12 are published
      And the journal recovers
      Then it skips 6-10
      And it reads 11-12
      # The topic has them all the same, from the offset at which records 1-5 end.
      When a fetch starts at offset 572
      Then the reply has:
        | records | 6-12 |
