Feature: Restart it if it stops
  Docs: guide/fail-on-data-loss.md#restart-it-if-it-stops

  A poll brings at most 500 records. So of 1000 records and their ACK, the third poll brings the ACK alone.

  Rule: Replicas that disagree can stop a query that waits
    > We infer that replicas can disagree about the latest offset. These options usually [get](<usually>)
    > [a query](<spark>) through that too. The exception is a poll that brings only an ACK: if the query is then told
    > the low offset, it stops with [`Some data may have been lost`](<error>). A restart after the recovery
    > [loses and repeats nothing](<restarted>), so once the query is tied to the epoch, run it under something that
    > restarts it.
    Means: <spark> a query = each of Spark 4; Spark 3.5
    Means: <usually> get = reads 6-10
    Means: <usually> do not get = fails with "Some data may have been lost"
    Means: <restarted> loses and repeats nothing = reads 6-1005
    Means: <restarted> fails again = fails with "Some data may have been lost"

    Background:
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a <spark> query starts with:
        # equivalent: the model's replicas take strict turns, so one retry is enough
        | fetchOffset.numRetries      | 900    |
        # equivalent: no read has to wait here
        | kafkaConsumer.pollTimeoutMs | 900000 |
      And the query stops

    Scenario: The ACK comes with its records
      Given records 6-10 are published
      When the journal is handed off, and its replicas disagree
      And the query restarts
      And consumers make 4 more requests
      Then it <usually>

    Scenario: The ACK comes alone
      Given records 6-1005 are published
      When the journal is handed off, and its replicas disagree
      And the query restarts
      Then it fails with "<error>"
      # equivalent: every record can be read meanwhile, so an earlier restart can get through too
      When the journal recovers
      And the query restarts
      Then it <restarted>
