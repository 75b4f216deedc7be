@real-kafka
Feature: Commits expire
  Docs: guide/commits-and-crashes.md#commits-expire

  Background: The group has handled records 1-3, and has a backlog of 4-5
    Given a Kafka topic
    And records 1-3 are published
    And a librdkafka consumer in group "billing" starts with:
      | auto.offset.reset | earliest |
    And it has handled 1-3
    And the consumer stops
    And group "billing" has committed past record 3
    And records 4-5 are published

  Rule: The broker drops old commits
    > Kafka drops the commits of a group that has had no members for `offsets.retention.minutes`, which is 10080 by
    > default: a week.

    Scenario: "Kafka drops the commits of a group that has had no members"
      # No scenario can wait a week, so this shortens that group's retention, and the broker drops its commits.
      When the commits of group "billing" expire
      Then group "billing" has no commit

    Scenario: "`offsets.retention.minutes`, which is 10080 by default: a week"
      Then Kafka has these defaults:
        | offsets.retention.minutes | 10080 |

  Rule: Once its commits have expired, a group goes by its reset policy
    > The group then starts as if it were new.
    > With `latest` it skips its backlog, and with `earliest` it repeats all that it had handled.

    Scenario: "The group then starts as if it were new. With `latest` it skips its backlog"
      When the commits of group "billing" expire
      And the consumer restarts with:
        | auto.offset.reset | latest |
      Then it skips 4-5

    Scenario: "with `earliest` it repeats all that it had handled"
      When the commits of group "billing" expire
      And the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it repeats 1-3
      And it has handled 1-3, 1-5

  Rule: Under a strict reset policy, a group whose commits have expired fails
    > Give the group one of the strict reset policies below, and it fails instead.

    Scenario: "Give the group one of the strict reset policies below, and it fails instead"
      Given a Java consumer in group "billing" starts with:
        # This is Java's strict policy: with no commit, it picks no start of its own.
        | auto.offset.reset | none |
      And it reads 4-5
      And the consumer stops
      When the commits of group "billing" expire
      And the consumer restarts
      Then it fails with "NoOffsetForPartitionException"
      And it fails with "Undefined offset with no reset policy"

  Rule: Under a strict reset policy, one partition with no commit is enough to fail
    > Such a policy fails at any partition that has no commit, even a quiet or added one. So first check that every
    > partition has a commit. If one has none, or you may add partitions, use `earliest`, which skips nothing.

    Background: Partition 1 is added, and so has no commit
      Given the topic grows to 2 partitions

    Scenario: "Such a policy fails at any partition that has no commit, even a quiet … one"
      # The group runs, and partition 1 has no record for it.
      Given the consumer restarts
      And it has handled 1-5
      And the consumer stops
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | none |
      Then it fails with "NoOffsetForPartitionException"

    Scenario: "Such a policy fails at any partition that has no commit, even a quiet or added one"
      Given records 6-7 are published to partition 1
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | none |
      Then it fails with "NoOffsetForPartitionException"

    Scenario: "If one has none, or you may add partitions, use `earliest`, which skips nothing"
      Given records 6-7 are published to partition 1
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then group "billing" skips nothing
      And it reads 4-7

  Rule: Each client has its own name for a strict reset policy
    Table: 1

    Scenario Outline: With <Setting>, <Client> fails once the commits have expired
      When the commits of group "billing" expire
      And a <Client> consumer in group "billing" starts with:
        # The cell has both the setting's name and its value.
        | <Setting> | |
      Then it fails with "<The error>"

      Examples:
        | Client       | Setting                                      | The error                     |
        | librdkafka   | auto.offset.reset=error                      | _AUTO_OFFSET_RESET            |
        | Java         | auto.offset.reset=none                       | NoOffsetForPartitionException |
        | kafka-python | auto_offset_reset=none                       | NoOffsetForPartitionError     |
        | franz-go     | ConsumeResetOffset=NewOffset().AtCommitted() | no prior committed offset     |

  Rule: Under a strict reset policy, librdkafka stops only the partition that has no commit
    > librdkafka fails only in the partition that lacks a commit, and reads on in the others. The error comes as the
    > result of a poll, so a loop that ignores errors leaves that partition unread.

    Scenario: "librdkafka fails only in the partition that lacks a commit, and reads on in the others"
      Given the topic grows to 2 partitions
      And records 6-7 are published to partition 1
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"
      And it fails with "no previously committed offset available"
      And it reads 4-5
      When the consumer stops
      Then group "billing" has no commit in partition 1

  Rule: Sarama and KafkaJS have no reset policy that fails when the commits have expired
    > Sarama and KafkaJS have no such policy. By default they skip the backlog, and do not fail.

    # Each has only two policies. These are the ones that are not the default.
    Scenario: "Sarama … have no such policy"
      When the commits of group "billing" expire
      And a Sarama consumer in group "billing" starts with:
        | Consumer.Offsets.Initial | OffsetOldest |
      Then it repeats 1-3
      And it does not fail

    Scenario: "KafkaJS have no such policy"
      When the commits of group "billing" expire
      And a KafkaJS consumer in group "billing" starts with:
        | fromBeginning | true |
      Then it repeats 1-3
      And it does not fail

    Scenario Outline: "<client> … By default they skip the backlog, and do not fail"
      When the commits of group "billing" expire
      And a <client> consumer in group "billing" starts
      Then group "billing" skips 4-5
      And it does not fail

      Examples:
        | client  |
        | Sarama  |
        | KafkaJS |
