Feature: Symptoms
  Docs: start.md#symptoms

  Rule: Nothing is read
    > | Symptom | Likely cause |
    > | A new consumer reads nothing at all, though the topic has records | It started at the end |

    Scenario: At the end
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer starts with:
        | ConsumeResetOffset | NewOffset().AtEnd() |
      Then it reads nothing
