Feature: A group with no members
  Docs: guide/groups-and-partitions.md#a-group-with-no-members

  Background:
    Given a Kafka topic

  Rule: An empty group keeps its place
    > When its last consumer stops, a group keeps its commits, and the next consumer resumes there.

    Scenario: "When its last consumer stops, a group keeps its commits, and the next consumer resumes there"
      Given a librdkafka consumer in group "billing" starts
      And records 1-3 are published
      When the consumer stops
      And records 4-6 are published
      And a librdkafka consumer in group "billing" starts
      Then it resumes at its commit
      And it reads 4-6

  @exempt
  Rule: It keeps it only for a while
    > Start one before the commits expire, or retention passes them.
    Reason: It points to the sections that test both.

  Rule: Some consumers commit and never join
    > A group with no members may still be in use. Flink commits under a group without joining it, and so does a
    > consumer that is assigned its partitions.

    Background:
      Given records 1-3 are published

    Scenario: "Flink commits under a group without joining it"
      When a Flink job in group "billing" starts
      And the job takes a checkpoint
      And diagnose runs for group "billing"
      Then group "billing" has committed past record 3
      And diagnose finds the note "no-members"

    Scenario: "so does a consumer that is assigned its partitions"
      When a librdkafka consumer in group "billing" is assigned partition 0 at BEGINNING
      And the consumer commits
      And diagnose runs for group "billing"
      Then group "billing" has committed past record 3
      And diagnose finds the note "no-members"

    Scenario: A job that has read on since its last checkpoint is no problem
      Given a Flink job in group "billing" starts
      And the job takes a checkpoint
      When records 4-6 are published
      And diagnose runs for group "billing"
      Then it reads 1-6
      And diagnose finds the note "no-members", saying "a backlog of 3 offsets"
      And diagnose finds no problem

    Scenario: A stopped job is a problem once its records have waited for minutes
      Given a Flink job in group "billing" starts
      And the job takes a checkpoint
      And the job stops
      When records 4-6 are published with:
        | timestamp | 10 minutes ago |
      And diagnose runs for group "billing"
      Then diagnose finds the problem "no-members", saying "a backlog of 3 offsets"
