Feature: F
  Docs: page.md#page
  Rule: R
    > With `latest`, a new group skips what is waiting.

    Scenario: "With `latest`, a new group skips what is waiting"
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | latest |
      Then it skips 10-20
