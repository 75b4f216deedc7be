Feature: Where a new group starts
  Docs: guide/reset-policies.md#where-a-new-group-starts

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: The policy decides when there is no commit
    > Set `auto.offset.reset=[earliest](<policy>)` when a new group must [see](<records>) what is already in the topic.
    > With [`latest`](<other policy>), it [skips all of that and reads only what comes later](<other records>).
    Means: <records> see = 10-30
    Means: <records> skip = 21-30
    Means: <other records> skips all of that and reads only what comes later = 21-30
    Means: <other records> reads all of that too = 10-30

    Scenario Outline: <client> with <value> reads <reads>
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      And records 21-30 are published
      Then it reads <reads>

      Examples:
        | client     | value          | reads           |
        | librdkafka | <policy>       | <records>       |
        | librdkafka | <other policy> | <other records> |
        | franz-go   | <policy>       | <records>       |
        | franz-go   | <other policy> | <other records> |
        | Java       | <policy>       | <records>       |
        | Java       | <other policy> | <other records> |

  Rule: A commit wins over the policy
    > A group that [has committed](<commits>) [resumes from its commit](<records>), whatever `auto.offset.reset` says.
    Means: <commits> has committed = default
    Means: <commits> has not committed = false
    Means: <records> resumes from its commit = 21-30
    Means: <records> starts over = 10-30

    Scenario Outline: <client> resumes under <policy>
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset  | earliest  |
        | enable.auto.commit | <commits> |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When a <client> consumer in group "billing" starts with:
        # equivalent: the claim is that the policy does not matter
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | client       | policy   |
        | librdkafka   | earliest |
        | librdkafka   | latest   |
        | franz-go     | earliest |
        | franz-go     | latest   |
        | Java         | earliest |
        | Java         | latest   |
        | kafka-python | earliest |
        | kafka-python | latest   |
        | Sarama       | earliest |
        | Sarama       | latest   |
        | KafkaJS      | earliest |
        | KafkaJS      | latest   |
        | kcat         | latest   |
        | DStream      | latest   |

  Rule: A commit wins over fromBeginning
    > [So does](<records>) one on [KafkaJS](<client>), even with `fromBeginning: [true](<value>)`.
    > For the exceptions, see readers that ignore the commit.
    Means: <records> So does = 21-30
    Means: <records> Not so = 10-30

    Scenario: Two starts with the same setting
      Given a <client> consumer in group "billing" starts with:
        | fromBeginning | <value> |
      And it reads 10-20
      And the consumer stops
      When records 21-30 are published
      And the consumer restarts
      Then it reads <records>

  Rule: A new group starts over only under earliest
    > To [start over](<records>), use [a new group name](<group>) together with [`earliest`](<policy>), since under
    > [`latest`](<other policy>) the new group [skips](<other records>) even what the old one had yet to read.
    Means: <records> start over = 10-30
    Means: <records> resume = 21-30
    Means: <group> a new group name = billing-2
    Means: <group> the same group name = billing
    Means: <other records> skips = nothing
    Means: <other records> reads = 21-30

    Scenario Outline: The old group has a backlog, and the new one has <value>
      Given a franz-go consumer in group "billing" starts
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When a librdkafka consumer in group "<group>" starts with:
        | auto.offset.reset | <value> |
      Then it reads <reads>

      Examples:
        | value          | reads           |
        | <policy>       | <records>       |
        | <other policy> | <other records> |

  Rule: An offset of your own leaves the group alone
    > To look at old records and [leave the group as it is](<commit>), choose the offset yourself, with auto-commit
    > [off](<automatic>).
    Means: <commit> leave the group as it is = 11
    Means: <commit> move the group = 21
    Means: <automatic> off = false
    Means: <automatic> on = true

    Scenario: The group has a backlog
      Given a franz-go consumer in group "billing" starts
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at BEGINNING with:
        | enable.auto.commit | <automatic> |
      Then it reads 10-30
      When the consumer stops
      Then group "billing" has:
        | committed offset | <commit> |
