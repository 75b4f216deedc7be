@real-kafka
Feature: Commits expire
  Docs: guide/commits-and-crashes.md#commits-expire

  The scenarios shorten the retention of one group's commits, since none can wait for a week.

  Background:
    Given a Kafka topic
    And records 1-3 are published
    And a franz-go consumer in group "billing" starts
    And it reads 1-3
    And the consumer stops
    And records 4-5 are published

  Rule: The broker drops old commits
    > Kafka [drops](<commit>) the commits of a group that has had no members for
    > [`offsets.retention.minutes`](<setting>), which is [10080](<minutes>) by default: [a week](<span>).
    Means: <commit> drops = none
    Means: <commit> keeps = 3
    Means: <span> a week = 10080
    Means: <span> a day = 1440

    Scenario: The default, and an expiry
      Given Kafka has these defaults:
        | <setting> | <minutes> |
      And Kafka has these defaults:
        | <setting> | <span> |
      When the commits of group "billing" expire
      Then group "billing" has:
        | committed offset | <commit> |

  Rule: The policy applies again
    > The group then starts as if it were new.
    > With [`latest`](<policy>) it [skips its backlog](<records>), and with [`earliest`](<other policy>) it
    > [reads everything again](<other records>).
    Means: <records> skips its backlog = nothing
    Means: <records> reads its backlog = 4-5
    Means: <other records> reads everything again = 1-5
    Means: <other records> reads its backlog = 4-5

    Scenario Outline: With <value>
      When the commits of group "billing" expire
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      Then it reads <reads>

      Examples:
        | value          | reads           |
        | <policy>       | <records>       |
        | <other policy> | <other records> |

  Rule: A policy that refuses to guess
    > To get [an error](<outcome>) in place of either, set the policy as follows once the group has its first commits:
    Means: <outcome> an error = fails with "NoOffsetForPartitionException"
    Means: <outcome> the backlog = reads 4-5

    Scenario: Java, before and after the expiry
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset | none |
      And it reads 4-5
      And the consumer stops
      When the commits of group "billing" expire
      And the consumer restarts
      Then it <outcome>

  Rule: That policy in each client
    Table: 1

    Scenario: <Client> after the expiry
      When the commits of group "billing" expire
      And a <Client> consumer in group "billing" starts with:
        | <Setting> |
      Then it fails with "<The error>"

  Rule: Clients that cannot be told to fail
    > [Sarama](<client>) and [KafkaJS](<client>) have no such policy. By default they [skip the backlog](<records>),
    > with no error.
    Means: <records> skip the backlog = nothing
    Means: <records> read the backlog = 4-5

    Scenario: <client> after the expiry
      When the commits of group "billing" expire
      And a <client> consumer in group "billing" starts
      Then it reads <records>
