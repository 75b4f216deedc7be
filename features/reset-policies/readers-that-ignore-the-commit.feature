Feature: Readers that ignore the commit
  Docs: guide/reset-policies.md#readers-that-ignore-the-commit

  In each scenario the group "billing" has committed after record 20, and 21-30 are waiting.

  Background:
    Given a Kafka topic
    And records 10-20 are published
    And a franz-go consumer in group "billing" starts
    And it reads 10-20
    And the consumer stops
    And records 21-30 are published

  Rule: Flink starts from the beginning unless told otherwise
    > Flink's `KafkaSource` starts at the beginning, whatever the group has committed and whatever
    > `auto.offset.reset` says. Ask for `OffsetsInitializer.committedOffsets()` to resume.

    Scenario Outline: Flink with <start> reads <records>
      When a Flink job in group "billing" starts with:
        | startingOffsets   | <start> |
        # equivalent: the claim is that Flink ignores this setting
        | auto.offset.reset | latest  |
      Then it reads <records>

      Examples:
        | start              | records |
        | default            | 10-30   |
        | committedOffsets() | 21-30   |

  @real-kafka
  Rule: committedOffsets needs a fallback
    > For a group with no commit, `committedOffsets()` fails with `NoOffsetForPartitionException`.
    > `committedOffsets(EARLIEST)` falls back to the beginning, and the job then commits at each checkpoint.

    Scenario: No commit and no fallback
      When a Flink job in group "new" starts with:
        | startingOffsets | committedOffsets() |
      Then it fails with "NoOffsetForPartitionException"

    Scenario: No commit, with a fallback
      When a Flink job in group "new" starts with:
        | startingOffsets | committedOffsets(EARLIEST) |
      Then it reads 10-30
      When the job commits
      Then group "new" has:
        | committed offset | 21 |

  Rule: Structured Streaming keeps its own position
    > Spark Structured Streaming neither reads nor writes the group's commit, even with `kafka.group.id` set. Its
    > position is in its checkpoint.

    Scenario Outline: <spark> leaves the commit alone
      When a <spark> query in group "billing" starts with:
        | startingOffsets | earliest |
      Then it reads 10-30
      When the query stops
      Then group "billing" has:
        | committed offset | 11 |
      When records 31-40 are published
      And the query restarts
      Then it reads 31-40

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: kcat -o overrides the commit
    > `kcat -G` with `-o beginning` replays the topic on every run.

    Scenario Outline: kcat with -o <offset> reads <records>
      When a kcat consumer in group "billing" starts with:
        | -o | <offset> |
      Then it reads <records>

      Examples:
        | offset    | records |
        | beginning | 10-30   |
        | default   | 21-30   |
