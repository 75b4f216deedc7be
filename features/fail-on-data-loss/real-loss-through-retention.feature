Feature: Real loss through retention
  Docs: guide/fail-on-data-loss.md#real-loss-through-retention

  The query has read records 1-5 and stopped. Records 6-9 expire before it is back.

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: Retention is the loss that the option is for
    > Retention on Kafka is the loss that the option exists for. When it has removed records that the checkpoint
    > still needs, `true` stops the query and `false` skips them without an error.

    Scenario Outline: <spark> after four records expire
      Given a <spark> query starts with:
        | startingOffsets | earliest |
      And it reads 1-5
      And the query stops
      And records 6-15 are published
      When records before 10 expire
      And the query restarts
      Then it fails with "Some data may have been lost"
      When the query restarts with:
        | failOnDataLoss | false |
      Then it reads 10-15
      And the query has:
        | lost | 4 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |
