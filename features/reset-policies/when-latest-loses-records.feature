Feature: When latest loses records
  Docs: guide/reset-policies.md#when-latest-loses-records

  Rule: A latest group that has read nothing may have no commit
    > librdkafka and franz-go commit nothing until they have read a record. A `latest` group that stops before its
    > first record therefore skips whatever is published while it is down. The Java consumer commits its position as
    > it closes, and misses nothing.

    Scenario Outline: <client> restarts before its first record
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And the consumer stops
      And group "billing" has:
        | committed offset | <commit> |
      And records 21-30 are published
      When the consumer restarts
      Then it reads <records>

      Examples:
        | client     | commit | records |
        | librdkafka | none   | nothing |
        | franz-go   | none   | nothing |
        | Java       | 11     | 21-30   |

  Rule: An expired commit counts as none
    > When retention has passed a group's commit, the policy applies again. On librdkafka and Java, `latest` then
    > skips even the records that survive, while `earliest` reads them.

    Scenario Outline: <client> with <policy> after retention
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      And records before 25 expire
      When the consumer restarts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | client     | policy   | records |
        | librdkafka | latest   | nothing |
        | librdkafka | earliest | 25-30   |
        | Java       | latest   | nothing |
        | Java       | earliest | 25-30   |
