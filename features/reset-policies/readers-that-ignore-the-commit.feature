Feature: Readers that ignore the commit
  Docs: guide/reset-policies.md#readers-that-ignore-the-commit

  In each scenario the group "billing" has committed offset 11, after record 20, and 21-30 are waiting.

  Background:
    Given a Kafka topic
    And records 10-20 are published
    And a franz-go consumer in group "billing" starts
    And it reads 10-20
    And the consumer stops
    And records 21-30 are published

  Rule: Flink starts from the beginning unless told otherwise
    > [Flink's `KafkaSource`](<client>) starts at [the beginning](<records>), whatever the group has committed and
    > whatever `auto.offset.reset` says. Ask for [`OffsetsInitializer.committedOffsets()`](<start>) to [resume](<then>).
    Means: <client> Flink's `KafkaSource` = Flink
    Means: <records> the beginning = 10-30
    Means: <records> the end = nothing
    Means: <start> `OffsetsInitializer.committedOffsets()` = committedOffsets()
    Means: <start> `OffsetsInitializer.latest()` = latest()
    Means: <then> resume = 21-30
    Means: <then> start over = 10-30

    Scenario Outline: <client> with <value> reads <reads>
      When a <client> job in group "billing" starts with:
        | startingOffsets   | <value> |
        # equivalent: the claim is that Flink ignores this setting
        | auto.offset.reset | latest  |
      Then it reads <reads>

      Examples:
        | value   | reads     |
        | default | <records> |
        | <start> | <then>    |

  @real-kafka
  Rule: committedOffsets fails with no commit
    > For a group with [no commit](<group>), [`committedOffsets()`](<start>)
    > [fails with `NoOffsetForPartitionException`](<outcome>).
    Means: <group> no commit = new
    Means: <group> a commit = billing
    Means: <outcome> fails with `NoOffsetForPartitionException` = fails with "NoOffsetForPartitionException"
    Means: <outcome> starts at the beginning = reads 10-30

    Scenario: No fallback
      When a Flink job in group "<group>" starts with:
        | startingOffsets | <start> |
      Then it <outcome>

  @real-kafka
  Rule: committedOffsets takes a fallback
    > `committedOffsets([EARLIEST](<fallback>))` falls back to [the beginning](<records>), and the job then
    > [commits](<commit>) at each checkpoint. With no checkpoints it [commits nothing](<before>), so each start reads
    > the same records again.
    Means: <before> commits nothing = none
    Means: <before> commits as it stops = 21
    Means: <records> the beginning = 10-30
    Means: <records> the end = nothing
    Means: <commit> commits = 21
    Means: <commit> commits nothing = none

    Scenario: A fallback
      When a Flink job in group "new" starts with:
        # equivalent: with no commit, this starts where the default does
        | startingOffsets | committedOffsets(<fallback>) |
      Then it reads <records>
      When the job stops
      Then group "new" has:
        | committed offset | <before> |
      When the job restarts
      Then it reads <records>
      When the job commits
      Then group "new" has:
        | committed offset | <commit> |

  Rule: Structured Streaming keeps its own position
    > [Spark Structured Streaming](<client>) [ignores](<records>) the group's commit and [leaves it as it is](<commit>),
    > even with `kafka.group.id` set. It resumes from [its checkpoint](<resumed>).
    Means: <client> Spark Structured Streaming = each of Spark 4; Spark 3.5
    Means: <records> ignores = 10-30
    Means: <records> starts at = 21-30
    Means: <commit> leaves it as it is = 11
    Means: <commit> moves it = 21
    Means: <resumed> its checkpoint = 31-40
    Means: <resumed> the commit = 21-40

    Scenario: <client> leaves the commit alone
      When a <client> query starts with:
        # equivalent: the claim is that the group changes nothing
        | kafka.group.id  | billing  |
        | startingOffsets | earliest |
      Then it reads <records>
      When the query stops
      Then group "billing" has:
        | committed offset | <commit> |
      When records 31-40 are published
      And the query restarts
      Then it reads <resumed>

  Rule: kcat -o overrides the commit
    > [`kcat -G`](<client>) with `-o [beginning](<offset>)` [replays the topic](<records>) on every run.
    Means: <client> `kcat -G` = kcat
    Means: <records> replays the topic = 10-30
    Means: <records> resumes = 21-30

    Scenario Outline: Two runs with -o <value>
      When a <client> consumer in group "billing" starts with:
        | -o | <value> |
      Then it reads <first>
      When the consumer restarts
      Then it reads <second>

      Examples:
        | value    | first     | second    |
        | <offset> | <records> | <records> |
        | default  | 21-30     | nothing   |
