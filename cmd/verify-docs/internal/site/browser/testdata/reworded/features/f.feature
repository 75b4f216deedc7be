Feature: F
  Docs: page.md#page

  Rule: Reads
    > A new group reads the records that are there.

    Scenario: It reads them
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts
      Then it reads 10-20

  Rule: Commits
    > The commits of a group with members do not expire.

    Scenario: It has a commit
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts
      Then it reads 10-20

  Rule: Skips
    > With `latest`, a new group skips what is waiting.

    Scenario: "With `latest`, a new group skips what is waiting"
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | latest |
      Then it skips 10-20
