Feature: Where a new group starts
  Docs: guide/reset-policies.md#where-a-new-group-starts

  Rule: The policy decides when there is no commit
    > Set `auto.offset.reset=earliest` when a new group must see what is already in the topic. With `latest`, it
    > skips all of that and reads only what comes later.

    Scenario Outline: <client> with <policy> reads <records>
      Given a Kafka topic
      And records 10-20 are published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | client     | policy   | records |
        | librdkafka | earliest | 10-30   |
        | librdkafka | latest   | 21-30   |
        | franz-go   | earliest | 10-30   |
        | franz-go   | latest   | 21-30   |
        | Java       | earliest | 10-30   |
        | Java       | latest   | 21-30   |
        | kcat       | earliest | 10-30   |
        | kcat       | latest   | 21-30   |
        | DStream    | earliest | 10-30   |
        | DStream    | latest   | 21-30   |

  Rule: The reset policy applies only when there is no commit
    > A group that has committed resumes from its commit, whatever `auto.offset.reset` says.

    Scenario Outline: <client> resumes from its commit under <policy>
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "billing" starts with:
        | auto.offset.reset  | earliest    |
        | enable.auto.commit | <automatic> |
      And it reads 10-20
      And the consumer commits
      And the consumer stops
      And records 21-30 are published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      Then it reads 21-30

      Examples:
        | client     | automatic | policy   |
        | librdkafka | false     | earliest |
        | librdkafka | false     | latest   |
        | franz-go   | false     | earliest |
        | franz-go   | false     | latest   |
        | Java       | false     | earliest |
        | Java       | false     | latest   |
        | kcat       | default   | latest   |
        | DStream    | false     | latest   |

    Scenario: Without a commit, the policy decides again
      Given a Kafka topic
      And records 10-20 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      Then it reads nothing
