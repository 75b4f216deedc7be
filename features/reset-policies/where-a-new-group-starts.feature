Feature: Where a new group starts
  Docs: guide/reset-policies.md#where-a-new-group-starts

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: The policy decides when there is no commit
    > Set `auto.offset.reset=earliest` when a new group must read what is already in the topic.
    > With `latest`, it skips all of that and reads only what comes later.

    Scenario Outline: "Set `auto.offset.reset=earliest` when a new group must read what is already in the topic"
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And records 21-30 are published
      Then it reads 10-30

      Examples:
        | client     |
        | librdkafka |
        | franz-go   |
        | Java       |

    Scenario Outline: "With `latest`, it skips all of that and reads only what comes later"
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And records 21-30 are published
      Then it skips 10-20
      And it reads 21-30

      Examples:
        | client     |
        | librdkafka |
        | franz-go   |
        | Java       |

  Rule: A commit wins over the policy
    > A group that has committed resumes from its commit, whatever `auto.offset.reset` says.

    Scenario Outline: "A group that has committed resumes from its commit, whatever `auto.offset.reset` says"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      # It has read 10-20 by the time it stops, and commits as it closes.
      And the consumer stops
      And group "billing" has committed past record 20
      And records 21-30 are published
      When the consumer restarts with:
        # equivalent: the claim is that the policy does not matter
        | auto.offset.reset | <policy> |
      Then it resumes at its commit

      Examples:
        | client         | policy   |
        | librdkafka     | earliest |
        | librdkafka     | latest   |
        | franz-go       | earliest |
        | franz-go       | latest   |
        | Java           | earliest |
        | Java           | latest   |
        | kafka-python   | earliest |
        | kafka-python   | latest   |
        | Sarama         | earliest |
        | Sarama         | latest   |
        | KafkaJS        | earliest |
        | KafkaJS        | latest   |
        | kcat -G        | latest   |
        | Spark DStreams | latest   |

  Rule: A commit wins over KafkaJS's fromBeginning, as over any reset policy
    > KafkaJS resumes too, even with `fromBeginning: true`.

    Scenario: "KafkaJS resumes too, even with `fromBeginning: true`"
      When a KafkaJS consumer in group "billing" starts with:
        | fromBeginning | true |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      And the consumer restarts
      Then it resumes at its commit

  @exempt
  Rule: Some readers ignore the commit
    > For the exceptions, see readers that ignore the commit.
    Reason: It points to a section that has its scenarios in readers-that-ignore-the-commit.feature.

  Rule: A new group starts over only under earliest
    > To start over, use a new group name together with `earliest`.
    > Under `latest`, the new group skips even the old one's backlog.

    Background: The old group has a backlog of records 21-30
      Given group "billing" commits past record 20
      And records 21-30 are published

    Scenario: "To start over, use a new group name together with `earliest`"
      When a librdkafka consumer in group "billing-2" starts with:
        | auto.offset.reset | earliest |
      Then it starts at the beginning

    Scenario: "Under `latest`, the new group skips even the old one's backlog"
      When a librdkafka consumer in group "billing-2" starts with:
        # equivalent: it is librdkafka's default
        | auto.offset.reset | latest |
      Then it skips 10-30

  Rule: An offset of your own leaves the group alone
    > To look at old records and leave the group as it is, choose the offset yourself, with `enable.auto.commit=false`.

    Background: The group has a backlog of records 21-30
      Given group "billing" commits past record 20
      And records 21-30 are published

    Scenario: "To look at old records and leave the group as it is, choose the offset yourself, with `enable.auto.commit=false`"
      When a librdkafka consumer in group "billing" is assigned partition 0 at BEGINNING with:
        | enable.auto.commit | false |
      And it reads 10-30
      And the consumer stops
      Then group "billing" has committed past record 20

    Scenario: With auto-commit left on, the look moves the group's commit
      When a librdkafka consumer in group "billing" is assigned partition 0 at BEGINNING
      And it reads 10-30
      And the consumer stops
      Then group "billing" has committed past record 30
