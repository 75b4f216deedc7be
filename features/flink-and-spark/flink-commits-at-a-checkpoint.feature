Feature: Flink commits at a checkpoint
  Docs: guide/flink-and-spark.md#flink-commits-at-a-checkpoint

  Rule: The commit moves only at a checkpoint
    > By default, Flink commits its offsets only when a checkpoint completes. Until the first one, its group has no
    > commit, and monitors show nothing. Between checkpoints the group shows a lag, even when the job has read
    > everything. If a job takes no checkpoints, `enable.auto.commit=true` gives monitors a commit all the same.

    Scenario: "Flink commits its offsets only when a checkpoint completes. … Between checkpoints the group shows a lag, even when the job has read everything"
      Given a Kafka topic
      And records 1-3 are published
      When a Flink job in group "billing" starts with:
        # equivalent: it only shortens the wait for a commit that does not come
        | auto.commit.interval.ms | 100 |
      Then it reads 1-3
      When the job has time to auto-commit
      Then group "billing" has no commit
      When the job takes a checkpoint
      And records 4-5 are published
      Then it reads 4-5
      And group "billing" has:
        | committed offset | 3 |
        | lag              | 2 |

    Scenario: "If a job takes no checkpoints, `enable.auto.commit=true` gives monitors a commit all the same"
      Given a Kafka topic
      And records 1-3 are published
      When a Flink job in group "billing" starts with:
        | enable.auto.commit      | true |
        # equivalent: it only shortens the wait for the commit
        | auto.commit.interval.ms | 100  |
      And the job has time to auto-commit
      Then group "billing" has committed past record 3

  Rule: With no state, the initializer decides
    > A job that restarts without its saved state goes by its `OffsetsInitializer`. With `latest()` it skips what was
    > published while it was down, despite the commit. With `committedOffsets()` it repeats what it had read since the
    > last checkpoint.

    Background:
      Given a Kafka topic
      And a Flink job in group "billing" starts
      And records 1-3 are published
      And the job takes a checkpoint

    Scenario: "goes by its `OffsetsInitializer`. With `latest()` it skips what was published while it was down, despite the commit"
      Given the job stops
      And records 4-5 are published
      When the job restarts with:
        | OffsetsInitializer | latest() |
      Then it skips 4-5

    Scenario: "With `committedOffsets()` it repeats what it had read since the last checkpoint"
      Given records 4-5 are published
      When the job restarts with:
        | OffsetsInitializer | committedOffsets() |
      Then it repeats 4-5
