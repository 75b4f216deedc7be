Feature: F
  Docs: page.md#page
  Rule: R
    > A new group reads everything.

    Scenario: held
      Given a Kafka topic
      And a librdkafka consumer in group "a" starts
      And a shell script runs:
        """
        cat GATE
        """
      Then it reads nothing

    Scenario: next
      Given a Kafka topic
      And a librdkafka consumer in group "a" starts
      When record 1 is published
      Then it reads 1
