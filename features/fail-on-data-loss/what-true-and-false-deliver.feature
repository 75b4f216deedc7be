Feature: What true and false deliver
  Docs: guide/fail-on-data-loss.md#what-true-and-false-deliver

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144.

  Background:
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: Only unflushed records matter
    > A hand-off [does no harm](<outcome>) if everything had been flushed. Otherwise, without those options, this is
    > what happens to a query on a quiet topic.
    Means: <outcome> does no harm = reads 11-12
    Means: <outcome> stops a query even = fails with "offset was changed from"

    Scenario: A flush just before the hand-off
      Given the journal is flushed
      And a Spark 4 query starts with:
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20 |
      # equivalent: the claim is that it changes nothing
      When the journal is handed off
      And consumers make 10 more requests
      And records 11-12 are published
      Then it <outcome>

  Rule: true stops the query, and false rewinds it
    Table: 1
    Means: <failOnDataLoss> true, the default = each of true; default
    Means: <failOnDataLoss> false = false
    Means: <The query> stops with offset was changed from = it fails with "offset was changed from 1144 to 572"
    Means: <The query> moves its checkpoint back to the last flush = its position falls back to 572
    Means: <Duplicates> none = 0
    Means: <Duplicates> every record since that flush = 5
    Means: <Lost> none = 0
    Means: <Lost> every record since that flush = 5

    Scenario Outline: <spark> in a hand-off
      Given a <spark> query starts with:
        | startingOffsets             | earliest         |
        | failOnDataLoss              | <failOnDataLoss> |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20               |
      And it reads 1-10
      When the journal is handed off
      Then <The query>
      When the journal recovers
      Then the query has:
        | duplicates | <Duplicates> |
        | lost       | <Lost>       |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: A short fall goes unnoticed
    > If the recovery brings the latest offset back before [Spark](<spark>) asks again, the query
    > [reads on](<outcome>). We infer that a write [does the same](<after a write>).
    Means: <outcome> reads on = reads 11-12
    Means: <outcome> still stops = fails with "offset was changed from"
    Means: <after a write> does the same = reads 11-12
    Means: <after a write> does not help = fails with "offset was changed from"

    Background:
      Given a <spark> query starts
      And the journal is handed off
      And the topic has:
        | latest offset | 572 |

    Scenario: A recovery
      When the journal recovers
      Then the topic has:
        | latest offset | 1144 |
      When records 11-12 are published
      Then it <outcome>

    Scenario: A write
      When records 11-12 are published
      Then it <after a write>
