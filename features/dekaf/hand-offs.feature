Feature: Hand-offs
  Docs: guide/dekaf.md#hand-offs

  # A journal is a partition's log. A hand-off moves it to another broker, which lacks what was not flushed until it
  # recovers. Offsets count bytes.
  Background: Records 1-5 are flushed and end at offset 572, while records 6-10 are not and end at 1144
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: The latest offset falls, and recovers
    > In a hand-off a journal moves to another broker, and its latest offset can fall back to the last flush. After
    > the recovery, every record is where it was.

    Scenario: "its latest offset can fall back to the last flush. After the recovery, every record is where it was"
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers
      And a fetch starts at offset 0
      Then the reply has:
        | records | 1-10 |
      And the topic has:
        | latest offset | 1144 |

  @exempt
  Rule: A hand-off can last minutes
    > In the one case reported on a real Dekaf, that took minutes.
    Reason: Only a real Dekaf can show how long a hand-off lasts.

  Rule: Spark fails in a hand-off
    > Spark takes the low offset at its word: Structured Streaming fails with `offset was changed from`, and a DStream
    > fails with `numRecords must not be negative`.

    Scenario: "Spark takes the low offset at its word: Structured Streaming fails with `offset was changed from`"
      Given a Structured Streaming query starts
      When the journal is handed off
      Then it fails with "offset was changed from"

    Scenario: "a DStream fails with `numRecords must not be negative`"
      Given a DStream job starts
      When the journal is handed off
      Then it fails with "numRecords must not be negative"

  @exempt
  Rule: Another page has the cures
    > For a query, there are cures.
    Reason: It points to the page that tests them.

  Rule: Clients other than Spark keep their position
    > Every other client here keeps its position, even past the last flush. It does not fail, and repeats nothing.

    Scenario Outline: "Every other client here keeps its position, even past the last flush. It does not fail, and repeats nothing"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      And the topic has:
        | latest offset | 572 |
      # Meanwhile the consumer fetches, or asks for the latest offset, that many times.
      And the journal recovers after 3 more requests
      And records 11-12 are published
      Then it reads 11-12
      And it does not fail
      And it repeats nothing

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | Flink        |

  Rule: During a hand-off, latest means the last flush
    > A new group that starts at `latest` while the latest offset is low reads the records since the last flush.

    Scenario: "A new group that starts at `latest` while the latest offset is low reads the records since the last flush"
      Given the journal is handed off
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is librdkafka's default
        | auto.offset.reset | latest |
      And the journal recovers
      Then it reads 6-10
