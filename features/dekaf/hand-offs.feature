Feature: Hand-offs
  Docs: guide/dekaf.md#hand-offs

  Records 1-5 are flushed and end at offset 572. Records 6-10 are not, and end at 1144.

  Background:
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed

  Rule: Latest falls and recovers
    > When a journal moves to another broker, its latest offset can fall back to the last flush. Nothing is lost:
    > the offset recovers, and every record is where it was.

    Scenario: Latest before, during and after
      Given records 6-10 are published
      And the topic has:
        | latest offset | 1144 |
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
  Rule: How long it lasts
    > In the one reported case it took minutes.
    Reason: Only a real Dekaf can show how long a hand-off lasts.

  Rule: librdkafka and kcat wait
    > | Client that has read past the last flush | In a hand-off it |
    > | librdkafka, kcat | keeps its position, with no error and no repeat |

    Scenario Outline: <client> through a hand-off
      Given a <client> consumer in group "billing" starts
      And records 6-10 are published
      And it reads 6-10
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 3 more requests
      And records 11-12 are published
      Then it reads 11-12

      Examples:
        | client     |
        | librdkafka |
        | kcat       |

  Rule: Java, franz-go and Flink wait
    > | Client that has read past the last flush | In a hand-off it |
    > | Java, franz-go, Flink | does the same |

    Scenario Outline: <client> through a hand-off
      Given a <client> consumer in group "billing" starts
      And records 6-10 are published
      And it reads <records>
      When the journal is handed off
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 3 more requests
      And records 11-12 are published
      Then it reads 11-12

      Examples:
        | client   | records |
        | Java     | 6-10    |
        | franz-go | 1-10    |
        | Flink    | 1-10    |

  Rule: A DStream fails
    > | Client that has read past the last flush | In a hand-off it |
    > | Spark DStreams | fails, because its next batch has a negative size |

    Scenario: A DStream through a hand-off
      Given records 6-10 are published
      And a DStream job in group "billing" starts
      When the journal is handed off
      Then it fails with "numRecords must not be negative"
      And the topic has:
        | latest offset | 572 |

  Rule: Structured Streaming stops
    > | Client that has read past the last flush | In a hand-off it |
    > | Spark Structured Streaming | stops, by default |

    Scenario Outline: <spark> through a hand-off
      Given records 6-10 are published
      And a <spark> query starts
      When the journal is handed off
      Then it fails with "offset was changed from 1144 to 572"

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: latest means the last flush during a hand-off
    > A new group that starts at `latest` during a hand-off starts at the last flush, and reads some older records.

    Scenario: A new group during a hand-off
      Given records 6-10 are published
      And the journal is handed off
      And a librdkafka consumer in group "billing" starts
      When the journal recovers
      Then it reads 6-10
