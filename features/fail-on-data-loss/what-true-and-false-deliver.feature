Feature: What true and false deliver
  Docs: guide/fail-on-data-loss.md#what-true-and-false-deliver

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144. In a hand-off the latest
  offset reads 572.

  Background:
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: true stops the query
    > | `failOnDataLoss` | The query | Duplicates | Lost |
    > | `true`, the default | stops with `offset was changed from` | 0 | 0 |

    Scenario Outline: <spark> with failOnDataLoss at <value>
      Given a <spark> query starts with:
        | startingOffsets | earliest |
        # equivalent: true is the default
        | failOnDataLoss  | <value>  |
      And it reads 1-10
      When the journal is handed off
      Then it fails with "offset was changed from 1144 to 572"
      And the query has:
        | duplicates | 0 |
        | lost       | 0 |

      Examples:
        | spark     | value   |
        | Spark 4   | true    |
        | Spark 3.5 | default |

  Rule: false rewinds and repeats
    > | `failOnDataLoss` | The query | Duplicates | Lost |
    > | `false` | moves its checkpoint back, and reads 6-10 again after the recovery | 5 | 0 |

    Scenario Outline: <spark> with failOnDataLoss at false
      Given a <spark> query starts with:
        | startingOffsets | earliest |
        | failOnDataLoss  | false    |
      And it reads 1-10
      When the journal is handed off
      Then its position falls back to 572
      When the journal recovers
      And records 11-12 are published
      Then it reads 6-12
      And the query has:
        | duplicates | 5 |
        | lost       | 0 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: A short hand-off goes unnoticed
    > A hand-off that is over by the time Spark asks again goes unnoticed.

    Scenario: Latest is back by the second try
      Given a Spark 4 query starts
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers
      And records 11-12 are published
      Then it reads 11-12
