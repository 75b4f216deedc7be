Feature: Collection resets
  Docs: guide/dekaf.md#collection-resets

  Background:
    Given a Dekaf topic
    And records 1-5 are published

  Rule: A reset raises the epoch and starts the offsets again
    > A reset empties the topic, starts its offsets again from 0 and raises its leader epoch. A fetch with the old
    > epoch gets `FENCED_LEADER_EPOCH`.

    Scenario: Before and after a reset
      Given the topic has:
        | leader epoch  | 1   |
        | latest offset | 572 |
      When the collection is reset
      Then the topic has:
        | leader epoch  | 2 |
        | latest offset | 0 |
      When a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | FENCED_LEADER_EPOCH |

  Rule: librdkafka follows a reset
    > | A running consumer on | After a reset it |
    > | librdkafka, kcat | starts again at the beginning, even under `latest` |

    Scenario Outline: <client> runs through a reset
      Given a <client> consumer in group "billing" starts
      And record 6 is published
      And it reads 6
      When the collection is reset
      And records 11-20 are published
      Then it reads 11-20
      And the topic has:
        | latest offset | 1072 |

      Examples:
        | client     |
        | librdkafka |
        | kcat       |

  Rule: franz-go reports the reset and follows it
    > | A running consumer on | After a reset it |
    > | franz-go | reports lost records, then starts again at the beginning |

    Scenario: franz-go runs through a reset
      Given a franz-go consumer in group "billing" starts
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it fails with "lost records"
      And it reads 11-20

  Rule: Java and Flink keep their old offset
    > | A running consumer on | After a reset it |
    > | Java, Flink | keeps its old offset, and skips the new records below it without an error |

    Scenario Outline: <client> runs through a reset
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it reads 16-20
      And the consumer has:
        | lost | 5 |

      Examples:
        | client |
        | Java   |
        | Flink  |

  Rule: Commits do not survive a reset
    > Commits do not survive a reset. A group that was stopped meanwhile needs `earliest`, or it skips the backfill.

    Scenario Outline: A stopped group with <policy> reads <records>
      Given a franz-go consumer in group "billing" starts
      And it reads 1-5
      And the consumer stops
      When the collection is reset
      And records 11-20 are published
      Then group "billing" has:
        | committed offset | none |
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | policy   | records |
        | earliest | 11-20   |
        | latest   | nothing |
