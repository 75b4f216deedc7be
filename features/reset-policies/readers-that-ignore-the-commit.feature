Feature: Readers that ignore the commit
  Docs: guide/reset-policies.md#readers-that-ignore-the-commit

  Background: The group "billing" has a backlog of records 21-30
    Given a Kafka topic
    And records 10-20 are published
    And group "billing" commits past record 20
    And records 21-30 are published

  Rule: Flink starts from the beginning unless told otherwise
    > Flink `KafkaSource` starts at the beginning, whatever the group has committed and whatever `auto.offset.reset`
    > says. With `committedOffsets()` as its `OffsetsInitializer`, it resumes.

    Scenario: "Flink `KafkaSource` starts at the beginning, whatever the group has committed and whatever `auto.offset.reset` says"
      When a Flink KafkaSource job in group "billing" starts with:
        # equivalent: the claim is that Flink ignores this setting
        | auto.offset.reset | latest |
      Then it starts at the beginning

    Scenario: "With `committedOffsets()` as its `OffsetsInitializer`, it resumes"
      When a Flink KafkaSource job in group "billing" starts with:
        | OffsetsInitializer | committedOffsets() |
      Then it resumes at its commit

  @real-kafka
  Rule: Flink's committedOffsets() fails with no commit
    > For a group with no commit, Flink's `committedOffsets()` fails with `NoOffsetForPartitionException`.

    Scenario: "For a group with no commit, Flink's `committedOffsets()` fails with `NoOffsetForPartitionException`"
      When a Flink KafkaSource job in group "new" starts with:
        | OffsetsInitializer | committedOffsets() |
      Then it fails with "NoOffsetForPartitionException"

  @real-kafka
  Rule: With no commit, Flink's committedOffsets(EARLIEST) falls back to the beginning
    > With `committedOffsets(EARLIEST)` the job starts at the beginning instead, and commits at each checkpoint.
    > With no checkpoints it commits nothing, so each start repeats the same records.

    Scenario: "With `committedOffsets(EARLIEST)` the job starts at the beginning instead, and commits at each checkpoint"
      When a Flink KafkaSource job in group "new" starts with:
        # equivalent: with no commit, this starts where the default does
        | OffsetsInitializer | committedOffsets(EARLIEST) |
      Then it starts at the beginning
      When the job takes a checkpoint
      Then group "new" has committed past record 30

    Scenario: "With no checkpoints it commits nothing, so each start repeats the same records"
      Given a Flink KafkaSource job in group "new" starts with:
        # equivalent: with no commit, this starts where the default does
        | OffsetsInitializer | committedOffsets(EARLIEST) |
      And it reads 10-30
      When the job stops
      Then group "new" has no commit
      When the job restarts
      Then it repeats 10-30

  Rule: Structured Streaming keeps its own position
    > Spark Structured Streaming ignores the group's commit and leaves it as it is, even with `kafka.group.id` set.
    > It resumes from its checkpoint.

    Scenario: "Spark Structured Streaming ignores the group's commit and leaves it as it is, even with `kafka.group.id` set"
      When a Spark Structured Streaming query starts with:
        # equivalent: the claim is that the group changes nothing
        | kafka.group.id  | billing  |
        | startingOffsets | earliest |
      Then it starts at the beginning
      When the query stops
      Then group "billing" has committed past record 20

    Scenario: "It resumes from its checkpoint"
      Given a Spark Structured Streaming query starts with:
        # equivalent: the claim is that the group changes nothing
        | kafka.group.id  | billing  |
        | startingOffsets | earliest |
      And it reads 10-30
      And the query stops
      And records 31-40 are published
      When the query restarts
      Then it resumes at 31

  Rule: kcat -o overrides the commit
    > `kcat -G` with `-o beginning` starts at the beginning on every run.

    Scenario: "`kcat -G` with `-o beginning` starts at the beginning on every run"
      When a kcat -G consumer in group "billing" starts with:
        | -o | beginning |
      Then it starts at the beginning
      When the consumer restarts
      Then it starts at the beginning

    Scenario: Without that flag, it resumes
      When a kcat -G consumer in group "billing" starts
      Then it resumes at its commit
      When the consumer restarts
      Then it repeats nothing
