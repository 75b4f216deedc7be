Feature: Real loss through retention
  Docs: guide/fail-on-data-loss.md#real-loss-through-retention

  Rule: Retention is the loss that the option is for
    > Retention on Kafka is the loss that the option exists for. When it has removed records that the checkpoint still
    > needs, the query fails under `true`, and under `false` it skips them without an error.

    # Retention removes records 6-9, which the checkpoint still needs.
    Scenario: "the query fails under `true`, and under `false` it skips them without an error"
      Given a Kafka topic
      And records 1-5 are published
      And a Structured Streaming query starts with:
        | startingOffsets | earliest |
      And it reads 1-5
      And the query stops
      And records 6-15 are published
      When records before 10 expire
      And the query restarts with:
        # equivalent: true is the default
        | failOnDataLoss | true |
      Then it fails with "Some data may have been lost"
      When the query restarts with:
        | failOnDataLoss | false |
      Then it skips 6-9
      And it reads 10-15
