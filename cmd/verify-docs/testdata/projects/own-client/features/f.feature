Feature: F
  Docs: page.md#page
  Rule: R
    > With `earliest`, Acme starts at the beginning.

    Scenario: "With `earliest`, Acme starts at the beginning"
      Given a Kafka topic
      And records 10-20 are published
      When an Acme consumer in group "a" starts with:
        | auto.offset.reset | earliest |
      Then it starts at the beginning
