Feature: Hand-offs
  Docs: guide/dekaf.md#hand-offs

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery. Offsets count bytes.
  Background: Records 1-5 are flushed and end at offset 572, while records 6-10 are not and end at 1144
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  @exempt
  Rule: The brokers' part was observed on Gazette
    > What the brokers do here was observed on real Gazette, and what the clients do on the model. What Dekaf makes of a
    > broker's reply is from its source.
    Reason: It describes the evidence, and not a behaviour.

  Rule: The latest offset falls, and recovers
    > A journal lives on three brokers, its replicas. In a hand-off one of them is replaced, and the new one's latest
    > offset falls back to the last flush. After the recovery, when that broker knows the whole journal, every record is
    > where it was.

    Scenario: "the new one's latest offset falls back to the last flush. After the recovery, when that broker knows the whole journal, every record is where it was"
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
    > The recovery takes about five minutes, which is how often Estuary's brokers list their storage. It took minutes in
    > the one case reported on a real Dekaf.
    Reason: The interval is a setting of Estuary's journals. make test-gazette shows that a listing ends a hand-off.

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
    > You can set a query up to outlast the hand-off.
    Reason: It points to the page that tests them.

  Rule: Clients other than Spark keep their position
    > Every other client here keeps its position while it runs, even if that lies past the last flush. It does not fail,
    > and repeats nothing. So leave your consumer running: a restart is what can hurt.

    Scenario Outline: "Every other client here keeps its position while it runs, even if that lies past the last flush. It does not fail, and repeats nothing"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      And the topic has:
        | latest offset | 572 |
      # Meanwhile the consumer fetches, or asks for the latest offset, that many times.
      And the journal recovers after 3 more requests
      And the topic has:
        | latest offset | 1144 |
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
