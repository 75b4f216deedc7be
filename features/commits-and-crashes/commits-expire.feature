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
    > A strict policy gives [an error](<outcome>) in place of either.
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

  Rule: One partition with no commit is enough to fail
    > It [fails](<outcome>) at any partition that has no commit, even a quiet or added one. So first check that every
    > partition has a commit. If one has none, or you may add partitions, use [`earliest`](<policy>), which
    > [skips nothing](<records>).
    Means: <outcome> fails = fails with "NoOffsetForPartitionException"
    Means: <outcome> reads on = reads 4-7
    Means: <records> skips nothing = 4-7
    Means: <records> skips the new partition = 4-5

    Scenario Outline: An added partition, under <value>
      Given the topic grows to 2 partitions
      And records 6-7 are published to partition 1
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      Then it <does>

      Examples:
        | value    | does            |
        | none     | <outcome>       |
        | <policy> | reads <records> |

  Rule: That policy in each client
    Table: 1

    Scenario: <Client> after the expiry
      When the commits of group "billing" expire
      And a <Client> consumer in group "billing" starts with:
        | <Setting> |
      Then it fails with "<The error>"

  Rule: librdkafka stops only that partition
    > [librdkafka](<client>) gives that error once, as the result of a poll, and [reads on](<records>) in its other
    > partitions. A loop that ignores errors therefore leaves that partition [unread](<lost>).
    Means: <records> reads on = 4-5
    Means: <records> stops = nothing
    Means: <lost> unread = none
    Means: <lost> read = 2

    Scenario: An added partition has no commit
      Given the topic grows to 2 partitions
      And records 6-7 are published to partition 1
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"
      And it reads <records>
      When the consumer stops
      Then group "billing" has in partition 1:
        | committed offset | <lost> |

  Rule: Clients that cannot be told to fail
    > [Sarama](<client>) and [KafkaJS](<client>) have no such policy. By default they [skip the backlog](<records>),
    > with no error.
    Means: <records> skip the backlog = nothing
    Means: <records> read the backlog = 4-5

    Scenario: <client> after the expiry
      When the commits of group "billing" expire
      And a <client> consumer in group "billing" starts
      Then it reads <records>
