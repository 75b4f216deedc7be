Feature: Empty
  Docs: page.md#empty

  Rule: An empty topic
    > An empty topic gives a consumer nothing.

    Scenario: "An empty topic gives a consumer nothing"
      Given a Kafka topic
      When a franz-go consumer in group "a" starts
      Then it reads nothing
