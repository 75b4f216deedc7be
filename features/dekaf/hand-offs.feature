Feature: Hand-offs
  Docs: guide/dekaf.md#hand-offs

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144.

  Background:
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: Latest falls and recovers
    > In a hand-off a journal moves to another broker, and its latest offset can fall back to
    > [the last flush](<latest>). After the recovery, [every record is where it was](<records>).
    Means: <latest> the last flush = 572
    Means: <latest> zero = 0
    Means: <records> every record is where it was = 1-10
    Means: <records> the unflushed records are gone = 1-5

    Scenario: During and after
      When the journal is handed off
      Then the topic has:
        | latest offset | <latest> |
      When the journal recovers
      And a fetch starts at offset 0
      Then the reply has:
        | records | <records> |
      And the topic has:
        | latest offset | 1144 |

  @exempt
  Rule: How long it lasts
    > In the one reported case that took minutes.
    Reason: Only a real Dekaf can show how long a hand-off lasts.

  Rule: Most clients wait
    > A consumer that has read past the last flush [keeps its position](<records>) on [librdkafka](<client>),
    > [kcat](<client>), [Java](<client>), [franz-go](<client>), [kafka-python](<client>), [Sarama](<client>) and
    > [Flink](<client>), with no error and no repeat.
    Means: <records> keeps its position = 11-12
    Means: <records> goes back to it = 6-12

    Scenario: Running through a hand-off
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 3 more requests
      Then the topic has:
        | latest offset | 1144 |
      When records 11-12 are published
      Then it reads <records>

  Rule: Spark stops
    > Spark takes the low offset at its word, unless you make it wait. [Structured Streaming](<query>) stops with
    > [`offset was changed from`](<query error>), and a [DStream](<job>) with
    > [`numRecords must not be negative`](<job error>).
    Means: <query> Structured Streaming = each of Spark 4; Spark 3.5
    Unbound: Spark takes: the next sentence names its two APIs

    Scenario: A query runs into a hand-off
      Given a <query> query starts
      When the journal is handed off
      Then it fails with "<query error>"

    Scenario: A DStream runs into a hand-off
      Given a <job> job starts
      When the journal is handed off
      Then it fails with "<job error>"

  Rule: latest means the last flush during a hand-off
    > A new group that starts at [`latest`](<policy>) while that offset is low reads
    > [the records since the last flush](<records>).
    Means: <records> the records since the last flush = 6-10
    Means: <records> only new records = nothing

    Scenario: A new group during a hand-off
      Given the journal is handed off
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is librdkafka's default
        | auto.offset.reset | <policy> |
      When the journal recovers
      Then it reads <records>
