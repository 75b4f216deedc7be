# Claims in every state, for the site to show. Some fail on purpose.
Feature: Reading
  Docs: reading.md#policies

  Rule: Everything is read
    > With `ConsumeResetOffset` at `NewOffset().AtStart()`, a new group reads everything.

    Scenario: "With `ConsumeResetOffset` at `NewOffset().AtStart()`, a new group reads everything"
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer starts with:
        | ConsumeResetOffset | NewOffset().AtStart() |
      Then it reads 10-20

    Scenario: From the end, it does not
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer starts with:
        | ConsumeResetOffset | NewOffset().AtEnd() |
      Then it reads nothing

  Rule: Later records are read
    > With `AtEnd`, it reads only what comes later (really?)

    Scenario: From the end
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer starts with:
        | ConsumeResetOffset | NewOffset().AtEnd() |
      Then it reads nothing

  Rule: Half true
    > A new group reads 10-20 under `earliest` and `latest`.

    Scenario Outline: "A new group reads 10-20 under <policy>"
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer starts with:
        | auto.offset.reset | <policy> |
      Then it reads 10-20

      Examples:
        | policy   |
        | earliest |
        | latest   |

  @known-wrong
  Rule: Everything twice
    > A new group reads every record twice.
    Reason: It reads each once.

    Scenario: Twice
      Given a Kafka topic
      And record 10 is published
      When a franz-go consumer starts
      Then it reads 10, 10

  @real-kafka
  Rule: A real broker
    > A real broker does the same.

    Scenario: On Apache Kafka
      Given a Kafka topic
      When a franz-go consumer starts
      Then it reads nothing

  Rule: No policy
    Docs: reading.md#errors
    > On `OFFSET_OUT_OF_RANGE`, a consumer with no policy stops.

    Scenario: Past the end
      Given a Kafka topic
      When a franz-go consumer is assigned partition 0 at 99 with:
        | ConsumeResetOffset | NoResetOffset() |
      Then it fails with "OFFSET_OUT_OF_RANGE"

  @exempt
  Rule: Counting
    Docs: reading.md#errors
    Block: "count.sh"
    Reason: It is only there to be copied.

  Rule: The position holds
    Docs: reading.md#hand-offs
    > A consumer keeps its position in a hand-off.

    Scenario: Through a hand-off
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When a franz-go consumer starts
      Then it reads 1-10
      When the journal is handed off
      And the journal recovers
      And records 11-12 are published
      Then it reads 11-12

  Rule: Offsets
    Docs: reading.md#offsets
    > Offsets count records on Kafka and bytes on Dekaf.

    Scenario Outline: On <broker>
      Given a <broker> topic
      And records 1-5 are published
      When a franz-go consumer starts
      Then it reads 1-5

      Examples:
        | broker |
        | Kafka  |
        | Dekaf  |

  Rule: The last
    Docs: reading.md#the-end
    > The last sentence of the page holds too.

    Scenario: An empty topic
      Given a Kafka topic
      When a franz-go consumer starts
      Then it reads nothing
