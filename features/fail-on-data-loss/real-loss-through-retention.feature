Feature: Real loss through retention
  Docs: guide/fail-on-data-loss.md#real-loss-through-retention

  The query has read records 1-5 and stopped. Records 6-9 expire before it is back.

  Background:
    Given a <broker> topic
    And records 1-5 are published

  Rule: Retention is the loss that the option is for
    > Retention on [Kafka](<broker>) is the loss that the option exists for. When it has removed records that the
    > checkpoint still needs, [`true`](<one value>) [stops](<one>) [the query](<spark>) and
    > [`false`](<other value>) [skips them without an error](<other>).
    Means: <spark> the query = each of Spark 4; Spark 3.5
    Means: <one> stops = fails with "Some data may have been lost"
    Means: <one> does not stop = reads 10-15
    Means: <other> skips them without an error = reads 10-15
    Means: <other> stops it too = fails with "Some data may have been lost"

    Scenario: Four records expire
      Given a <spark> query starts with:
        | startingOffsets | earliest    |
        # equivalent: true is the default
        | failOnDataLoss  | <one value> |
      And it reads 1-5
      And the query stops
      And records 6-15 are published
      When records before 10 expire
      And the query restarts
      Then it <one>
      When the query restarts with:
        | failOnDataLoss | <other value> |
      Then it <other>
