Feature: F
  Docs: page.md#page
  Rule: R
    > A new group reads everything.

    Scenario: reads everything
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts
      Then it reads 10-20
