Feature: A write leaves a gap
  Docs: guide/dekaf.md#a-write-leaves-a-gap

  Records 1-5 are flushed and end at offset 572. Records 6-10 are the gap. Records 11-12 are written during the
  hand-off, and end at 1416.

  Background:
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: A write restores latest, and not the records
    > We infer that the next write [restores](<latest>) the latest offset, so on a busy topic it is low only for a
    > moment. We also infer that the records that were not flushed [stay out of reach](<records>) until the recovery,
    > as a gap in the journal.
    Means: <latest> restores = 1416
    Means: <latest> does not restore = 572
    Means: <records> stay out of reach = 1-5
    Means: <records> can be read = 1-12

    Scenario: A fetch from the beginning
      When the journal is handed off
      And records 11-12 are published
      And a fetch starts at offset 0
      Then the reply has:
        | records | <records> |
      And the topic has:
        | latest offset | <latest> |

  Rule: Clients wait at the gap
    > If so, a consumer on [librdkafka](<client>), [kcat](<client>), [Java](<client>), [franz-go](<client>),
    > [kafka-python](<client>), [Sarama](<client>) or [Flink](<client>) that is behind
    > [reads up to the gap and waits](<behind>), with no error. After the recovery it
    > [reads the rest in order](<afterwards>), so let it wait. One that is already past such a gap
    > [gets the new records at once](<past>).
    Means: <behind> reads up to the gap and waits = 1-5
    Means: <behind> skips the gap = 1-5, 11-12
    Means: <afterwards> reads the rest in order = 6-12
    Means: <afterwards> misses the gap = 11-12
    Means: <past> gets the new records at once = 11-12
    Means: <past> waits too = nothing

    Scenario: Behind the gap
      Given the journal is handed off
      And records 11-12 are published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And consumers make 10 more requests
      Then it reads <behind>
      When the journal recovers
      Then it reads <afterwards>

    Scenario: Past the gap
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      And records 11-12 are published
      Then it reads <past>
