Feature: A fall to 0
  Docs: guide/dekaf.md#a-fall-to-0

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery.
  Background: Offsets count bytes, and records 1-5 end at 572
    Given a Dekaf topic
    And records 1-5 are published

  Rule: A broker that knows nothing answers 0
    > A new broker that knows nothing of the journal gives 0 as the latest offset. It does so for a moment in any
    > hand-off, until it has first listed storage. If nothing was ever flushed, it does so until the recovery. After a
    > write, asking that broker for the latest offset closes the connection.

    Scenario: "gives 0 as the latest offset. It does so for a moment in any hand-off, until it has first listed storage"
      # equivalent: the claim is that even a flush does not prevent it
      Given the journal is flushed
      When the journal is handed off to a broker that knows nothing yet
      Then the topic has:
        | latest offset | 0 |
      # The broker lists storage.
      When the journal recovers
      Then the topic has:
        | latest offset | 572 |

    Scenario: "gives 0 as the latest offset. … If nothing was ever flushed, it does so until the recovery"
      When the journal is handed off
      Then the topic has:
        | latest offset | 0 |
      When the journal recovers
      Then the topic has:
        | latest offset | 572 |

    Scenario: "After a write, asking that broker for the latest offset closes the connection"
      Given the journal is handed off
      When records 6-7 are published
      Then the topic has:
        | latest offset | the connection closes |

  Rule: A first write is soon flushed
    > A journal is rarely without a flush, since its second write flushes its first.

    Scenario: "its second write flushes its first"
      When records 6-7 are published
      And the journal is handed off
      Then the topic has:
        | latest offset | 572 |

  Rule: The epoch tells it from a reset
    > Do not take the 0 for a reset: the leader epoch is as it was.

    Scenario: "Do not take the 0 for a reset: the leader epoch is as it was"
      When the journal is handed off to a broker that knows nothing yet
      Then the topic has:
        | latest offset | 0 |
        | leader epoch  | 1 |
      When the collection is reset
      Then the topic has:
        | latest offset | 0 |
        | leader epoch  | 2 |

  Rule: Spark goes back to the start
    > Spark takes the 0 at its word, so a query with `failOnDataLoss=false` repeats the whole topic.

    Scenario: "Spark takes the 0 at its word, so a query with `failOnDataLoss=false` repeats the whole topic"
      Given the journal is flushed
      And a Spark query starts with:
        | startingOffsets             | earliest |
        | failOnDataLoss              | false    |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-5
      When the journal is handed off to a broker that knows nothing yet
      Then its position falls back to 0
      When the journal recovers
      Then it repeats 1-5

  Rule: Running consumers get through it
    > While it runs, every other client here loses and repeats nothing, at the 0 or after a write.

    # The requests are the consumer's fetches and lookups.
    Scenario Outline: "While it runs, every other client here loses and repeats nothing, at the 0 or after a write"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the journal is handed off to a broker that knows nothing yet
      And the topic has:
        | latest offset | 0 |
      And consumers make 10 more requests
      And records 6-7 are published
      And the topic has:
        | latest offset | the connection closes |
      And the journal recovers after 3 more requests
      Then it loses nothing
      And it repeats nothing
      And it reads 6-7

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Flink        |

  Rule: Sarama reports that it cannot get the latest offset
    > After a write, Sarama fails with `The leader high watermark has not caught up`, but reads on after the recovery.

    Scenario: "After a write, Sarama fails with `The leader high watermark has not caught up`, but reads on after the recovery"
      Given a Sarama consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      And the journal is handed off to a broker that knows nothing yet
      And consumers make 10 more requests
      When records 6-7 are published
      And consumers make 2 more requests
      Then it fails with "The leader high watermark has not caught up"
      When the journal recovers
      Then it reads 6-7
