Feature: F
  Docs: page.md#page
  Rule: R
    > A new group reads everything.

    Scenario: reads everything
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts
      Then it reads 10-20
      And a shell script runs:
        """
        cat GATE
        """
      Then it succeeds

    # The Dekaf model keeps its groups in the container too.
    Scenario Outline: resumes on <kind>
      Given a <kind> topic
      And records 1-3 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-3
      And the consumer commits
      And records 4-6 are published
      And it reads 4-6
      When the consumer restarts
      Then it reads nothing

      Examples:
        | kind  |
        | Kafka |
        | Dekaf |
