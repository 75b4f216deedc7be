Feature: Start
  Docs: page.md#start

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: A new group
    > A new group reads 10-20, which were publised before it started.

    Scenario: "A new group reads 10-20, which were publised before it started"
      When a franz-go consumer in group "a" starts
      Then it reads 10-20

  Rule: Another group
    > A new group reads 10-20, which were publised before it started.
    > Groups are cheap.

    Scenario: "A new group reads 10-20"
      When a franz-go consumer in group "b" starts
      Then it reads 10-20
