Feature: A gap stops both
  Docs: guide/fail-on-data-loss.md#a-gap-stops-both

  Spark plans a batch of records 6-10. The hand-off hides them, and records 11-12 restore the latest offset.

  Rule: A gap that outlasts the poll time-out stops the query
    > We infer that [a query](<spark>) on a busy topic can reach a gap. If such a gap outlasts
    > `kafkaConsumer.pollTimeoutMs`, the query stops with [`Cannot fetch record`](<error>), whether `failOnDataLoss`
    > is [`true`](<value>) or [`false`](<value>). A restart after the recovery [loses and repeats nothing](<records>).
    Means: <spark> a query = each of Spark 4; Spark 3.5
    Means: <records> loses and repeats nothing = 6-12
    Means: <records> skips the gap = 11-12

    Scenario: A batch waits at the gap
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And a <spark> query starts with:
        | kafkaConsumer.pollTimeoutMs | 5000    |
        # equivalent: the claim is that it makes no difference
        | failOnDataLoss              | <value> |
      When the next fetch meets a hand-off
      And records 6-10 are published
      And consumers make 1 more request
      And records 11-12 are published
      Then it fails with "<error>"
      When the journal recovers
      And the query restarts
      Then it reads <records>
