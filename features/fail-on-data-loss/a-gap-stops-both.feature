Feature: A gap stops both
  Docs: guide/fail-on-data-loss.md#a-gap-stops-both

  Rule: A gap that outlasts the poll time-out stops the query
    > A query on a busy topic can reach a gap. If the gap outlasts `kafkaConsumer.pollTimeoutMs`, the
    > query fails with `Cannot fetch record`, whether `failOnDataLoss` is `true` or `false`. A restart after the
    > recovery loses and repeats nothing.

    # A journal is a partition's log. Spark plans a batch of records 6-10, and a hand-off to another broker hides them,
    # since they are not flushed. The next write leaves them as a gap until the recovery.
    Scenario Outline: "If the gap outlasts `kafkaConsumer.pollTimeoutMs`, the query fails with `Cannot fetch record`, whether `failOnDataLoss` is <value>. A restart … loses and repeats nothing"
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a Structured Streaming query starts with:
        | kafkaConsumer.pollTimeoutMs | 5000    |
        # equivalent: the claim is that it makes no difference
        | failOnDataLoss              | <value> |
      When the next fetch meets a hand-off
      And records 6-10 are published
      # That is the fetch which meets the hand-off.
      And consumers make 1 more request
      And records 11-12 are published
      # equivalent: it does wait at first, until the time-out
      Then it fails with "Cannot fetch record"
      When the journal recovers
      And the query restarts
      Then it loses nothing
      And it repeats nothing
      And it reads 6-12

      Examples:
        | value |
        | true  |
        | false |
