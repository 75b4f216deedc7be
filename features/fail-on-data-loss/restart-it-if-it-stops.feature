Feature: Restart it if it stops
  Docs: guide/fail-on-data-loss.md#restart-it-if-it-stops

  Rule: A fetch of a lone ACK can stop even a query with the recommended options
    > We know of one case that the options above do not cover. When a whole fetch brings only an ACK, and a new replica
    > then gives the low offset, the query fails with `Some data may have been lost` in spite of these options. A
    > restart after the recovery loses and repeats nothing, so once the query is tied to the epoch, run it under
    > something that restarts it.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. Here that one and an old one answer in turn. An ACK is the control record that ends
    # each step's records, and the small fetches make it come alone.
    Scenario: "the query fails with `Some data may have been lost` in spite of these options. A restart after the recovery loses and repeats nothing"
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a Structured Streaming query starts with:
        # equivalent: the claim is that it does not help
        | fetchOffset.numRetries          | 900     |
        # equivalent: the same
        | kafkaConsumer.pollTimeoutMs     | 900000  |
        # equivalent: the same
        | kafka.max.poll.records          | 1000000 |
        | kafka.max.partition.fetch.bytes | 1       |
      And the query stops
      And records 6-7 are published
      When the journal is handed off, and its replicas disagree
      And the query restarts
      Then it fails with "Some data may have been lost"
      # equivalent: every record can be read meanwhile, so an earlier restart can get through too
      When the journal recovers
      And the query restarts
      Then it loses nothing
      And it repeats nothing
      And it reads 6-7
