Feature: Logical offsets
  Docs: guide/start-offsets.md#logical-offsets

  The partition held records 0-29. Records 0-9 have expired, and the group "billing" has committed offset 20.

  Background:
    Given a Kafka topic
    And records 0-19 are published
    And a franz-go consumer in group "billing" starts
    And it reads 0-19
    And the consumer stops
    And records 20-29 are published
    And records before 10 expire

  Rule: BEGINNING is the oldest surviving record
    > | Offset | With offsets 10-29 in the log and a commit at 20, it reads |
    > | `BEGINNING` | 10-29 |

    Scenario: BEGINNING reads 10-29
      When a librdkafka consumer in group "billing" is assigned partition 0 at BEGINNING
      Then it reads 10-29

  Rule: END waits for new records
    > | Offset | With offsets 10-29 in the log and a commit at 20, it reads |
    > | `END` | only new records |

    Scenario: END reads nothing
      When a librdkafka consumer in group "billing" is assigned partition 0 at END
      Then it reads nothing
      And the topic has:
        | earliest offset | 10 |
      When record 30 is published
      Then it reads 30

  Rule: STORED is the commit, or else the policy
    > | Offset | With offsets 10-29 in the log and a commit at 20, it reads |
    > | `STORED` | 20-29, and without a commit what `auto.offset.reset` says |

    Scenario: STORED reads 20-29
      When a librdkafka consumer in group "billing" is assigned partition 0 at STORED
      Then it reads 20-29

    @real-kafka
    Scenario Outline: STORED with no commit and <policy> reads <records>
      When a librdkafka consumer in group "new" is assigned partition 0 at STORED with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | policy   | records |
        | earliest | 10-29   |
        | default  | nothing |

  Rule: TAIL counts back from the end
    > | Offset | With offsets 10-29 in the log and a commit at 20, it reads |
    > | `TAIL(5)` | 25-29 |

    Scenario: TAIL(5) reads 25-29
      When a librdkafka consumer in group "billing" is assigned partition 0 at TAIL(5)
      Then it reads 25-29
      And the topic has:
        | earliest offset | 10 |

  @real-kafka
  Rule: TAIL does not stop at the start of the log
    > `TAIL(n)` does not stop at the oldest surviving record. Here `TAIL(25)` is out of range, so under the default
    > policy it reads nothing at all.

    Scenario Outline: TAIL(<n>) reads <records>
      When a librdkafka consumer is assigned partition 0 at TAIL(<n>)
      Then it reads <records>

      Examples:
        | n  | records |
        | 20 | 10-29   |
        | 25 | nothing |
