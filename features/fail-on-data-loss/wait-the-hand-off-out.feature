Feature: Wait the hand-off out
  Docs: guide/fail-on-data-loss.md#wait-the-hand-off-out

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144. In a hand-off the latest
  offset reads 572.

  Rule: The recommended options lose nothing and repeat nothing
    > On Dekaf, leave `failOnDataLoss` at `true` and let Structured Streaming wait. With these options a query gets
    > through a hand-off with no loss and no duplicates.

    Scenario Outline: <spark> gets through a hand-off, and a restart
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a <spark> query starts with:
        | startingOffsets             | earliest |
        | fetchOffset.numRetries      | 900      |
        # equivalent: this batch is read before the hand-off; the row for this option has its own contrast
        | kafkaConsumer.pollTimeoutMs | 900000   |
      And it reads 1-10
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 3 more requests
      And records 11-12 are published
      And it reads 11-12
      And the query restarts
      Then the query has:
        | delivered  | 12 |
        | duplicates | 0  |
        | lost       | 0  |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: Retries wait for the latest offset
    > | Option | Value | What it waits for |
    > | `fetchOffset.numRetries` | `900` | the latest offset to come back, asking again after each `fetchOffset.retryIntervalMs` |

    Scenario Outline: <spark> with 900 retries outlasts a long hand-off
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a <spark> query starts with:
        | fetchOffset.numRetries      | 900 |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20  |
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 20 more requests
      And records 11-12 are published
      Then it reads 11-12

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

    Scenario: The default retries do not
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a Spark 4 query starts with:
        | fetchOffset.retryIntervalMs | 20 |
      When the journal is handed off
      Then it fails with "offset was changed from"

  Rule: The poll time-out waits for planned records
    > | Option | Value | What it waits for |
    > | `kafkaConsumer.pollTimeoutMs` | `900000` | the records of a batch that was planned just before the hand-off |

    Scenario Outline: <spark> waits for a batch that it has planned
      Given a Dekaf topic
      And a <spark> query starts with:
        | kafkaConsumer.pollTimeoutMs | 900000 |
      When the next fetch meets a hand-off
      And records 1-5 are published
      And the journal recovers after 30 more requests
      Then it reads 1-5

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

    Scenario: With a time-out shorter than the hand-off, the query stops
      Given a Dekaf topic
      And a Spark 4 query starts with:
        | kafkaConsumer.pollTimeoutMs | 5000 |
      When the next fetch meets a hand-off
      And records 1-5 are published
      Then it fails with "Could not read records in offset [0, 572)"

  @exempt
  Rule: How long that waits
    > At the default interval of one second, both values allow fifteen minutes.
    Reason: It is arithmetic on the values above, and no scenario waits that long.
