Feature: When false loses records
  Docs: guide/fail-on-data-loss.md#when-false-loses-records

  Spark plans a batch up to the latest offset. The hand-off begins before an executor fetches it.

  Rule: false skips a batch that it cannot read
    > `false` can also lose records. If the hand-off begins between the planning of a batch and its fetch, and
    > outlasts the poll time-out, Spark skips the rest of that batch. When latest is back before Spark has moved its
    > checkpoint down, those records are never read.

    Scenario Outline: <spark> skips a planned batch
      Given a Dekaf topic
      And a <spark> query starts with:
        | failOnDataLoss              | false |
        | kafkaConsumer.pollTimeoutMs | 5000  |
        # equivalent: it only widens the time in which the recovery can come
        | fetchOffset.numRetries      | 900   |
      When the next fetch meets a hand-off
      And records 1-5 are published
      Then it reads nothing
      When the journal recovers
      And records 6-7 are published
      Then it reads 6-7
      And the query has:
        | lost | 5 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |
