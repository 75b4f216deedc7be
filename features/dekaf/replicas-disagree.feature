Feature: Replicas disagree
  Docs: guide/dekaf.md#replicas-disagree

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery.
  Background: Offsets count bytes. Records 1-5 are flushed and end at 572, while 6-10 are not and end at 1144
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: Each replica gives its own latest offset
    > The old replicas still know the true end. So in an ordinary hand-off the latest offset is sometimes the last flush
    > and sometimes the true end, depending on which replica Dekaf reaches. One good answer does not show that the
    > hand-off is over.

    Scenario: "the latest offset is sometimes the last flush and sometimes the true end, depending on which replica Dekaf reaches"
      When the journal is handed off, and its replicas answer at random
      Then the topic has:
        | latest offsets | 572, 1144 |
      When the journal recovers
      Then the topic has:
        | latest offsets | 1144 |

    # Here the new replica and an old one answer in turn.
    Scenario: "One good answer does not show that the hand-off is over"
      Given the journal is handed off, and its replicas disagree
      And the topic has:
        | latest offset | 572 |
      Then the topic has:
        | latest offset | 1144 |
      And the topic has:
        | latest offset | 572 |

  Rule: A second hand-off falls less far
    > A hand-off also flushes the journal, so a second one falls only to where the journal ended at the first.

    Scenario: "A hand-off also flushes the journal, so a second one falls only to where the journal ended at the first"
      Given the journal is handed off
      And records 11-12 are published
      And the topic has:
        | latest offset | 1416 |
      When the journal is handed off
      Then the topic has:
        | latest offset | 1144 |

  Rule: Running consumers take no notice
    > Every client here but Spark runs through all of this, and loses and repeats nothing.
    Unbound: Spark: the sentence leaves it out

    # The requests are the consumer's fetches and lookups. Each stands for a few seconds of a real hand-off.
    Scenario Outline: "Every client here but Spark runs through all of this, and loses and repeats nothing"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off, and its replicas answer at random
      And the topic has:
        | latest offsets | 572, 1144 |
      And consumers make 30 more requests
      And records 11-12 are published
      And it reads 11-12
      And the journal is handed off, and its replicas answer at random
      And the topic has:
        | latest offsets | 1144, 1416 |
      And the journal recovers after 30 more requests
      And the topic has:
        | latest offsets | 1416 |
      And records 13-14 are published
      Then it loses nothing
      And it repeats nothing
      And it reads 13-14

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | Flink        |
