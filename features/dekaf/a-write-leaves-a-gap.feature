Feature: A write leaves a gap
  Docs: guide/dekaf.md#a-write-leaves-a-gap

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery.
  Background: Records 1-5 are flushed, and records 6-10 will be the gap
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: A write restores the latest offset, and not the records
    > In a hand-off, the next write restores the latest offset, so on a busy topic it is low only for a moment. On the
    > new broker, the records that were not flushed stay out of reach until the recovery, as a gap in the journal.

    # Offsets count bytes. Records 1-5 end at 572, 6-10 at 1144, and 11-12 at 1416.
    Scenario: "In a hand-off, the next write restores the latest offset"
      Given the journal is handed off
      And the topic has:
        | latest offset | 572 |
      When records 11-12 are published
      Then the topic has:
        | latest offset | 1416 |

    Scenario: "On the new broker, the records that were not flushed stay out of reach until the recovery"
      Given the journal is handed off
      And records 11-12 are published
      When a fetch starts at offset 0
      Then the reply has:
        | records | 1-5 |
      When the journal recovers
      And a fetch starts at offset 0
      Then the reply has:
        | records | 1-12 |

  Rule: A consumer that is behind waits at the gap
    > With every client here but Spark, a consumer that is behind reads up to the gap and waits, with no error. After
    > the recovery it reads the rest in order, so leave it running.
    Unbound: Spark: the sentence leaves it out

    Scenario Outline: "a consumer that is behind reads up to the gap and waits, with no error. After the recovery it reads the rest in order"
      Given the journal is handed off
      And records 11-12 are published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      # These fetches give it the chance to jump over the gap.
      And consumers make 10 more requests
      Then it reads 1-5
      And it waits
      When the journal recovers
      Then it reads 6-12

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | Flink        |

  Rule: A consumer that is past the gap goes on
    > One that is already past such a gap gets the new records at once.

    Scenario Outline: "One that is already past such a gap gets the new records at once"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      And the topic has:
        | latest offset | 572 |
      And records 11-12 are published
      Then it reads 11-12

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | Flink        |
