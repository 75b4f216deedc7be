Feature: Restart it if it stops
  Docs: guide/fail-on-data-loss.md#restart-it-if-it-stops

  Rule: Replicas that disagree can stop even a query with the recommended options
    > We infer that replicas can disagree about the latest offset. The options above usually get a query through that
    > too. The exception is a poll that brings only an ACK: if the query is then told the low offset, it fails with
    > `Some data may have been lost`. A restart after the recovery loses and repeats nothing, so once the query is tied
    > to the epoch, run it under something that restarts it.

    # A journal is a partition's log. A hand-off moves it to another broker, which lacks what was not flushed until it
    # recovers. Replicas that disagree give the last flush and the true end in turn. A query is tied to the epoch if
    # it takes a new checkpoint when the leader epoch rises, as that does when the topic is emptied.
    Background: The query has "the options above", and its checkpoint is at the last flush
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a Structured Streaming query starts with:
        # equivalent: the model's replicas take strict turns, so one retry is enough
        | fetchOffset.numRetries      | 900    |
        # equivalent: no read has to wait here
        | kafkaConsumer.pollTimeoutMs | 900000 |
      And the query stops

    Scenario: "replicas can disagree about the latest offset. The options above usually get a query through that too"
      Given records 6-10 are published
      When the journal is handed off, and its replicas disagree
      And the query restarts
      # The query goes on asking for the latest offset, and gets both answers.
      And consumers make 4 more requests
      Then it reads 6-10
      When the journal recovers
      Then it does not fail

    # A poll brings at most 500 records. So after these 1000, the third poll brings only the ACK, the control record
    # that ends them.
    Scenario: "if the query is then told the low offset, it fails with `Some data may have been lost`. A restart … loses and repeats nothing"
      Given records 6-1005 are published
      When the journal is handed off, and its replicas disagree
      And the query restarts
      Then it fails with "Some data may have been lost"
      # equivalent: every record can be read meanwhile, so an earlier restart can get through too
      When the journal recovers
      And the query restarts
      Then it loses nothing
      And it repeats nothing
      And it reads 6-1005
