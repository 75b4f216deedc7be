Feature: Rarer hand-offs
  Docs: guide/dekaf.md#rarer-hand-offs

  Background:
    Given a Dekaf topic
    And records 1-5 are published

  Rule: Latest does not fall to 0
    > We infer that if nothing was ever flushed, asking for the latest offset [closes the connection](<latest>) until
    > the recovery. Even then, a running consumer on [librdkafka](<client>), [Java](<client>), [franz-go](<client>) or
    > [kafka-python](<client>) [loses and repeats nothing](<records>).
    Means: <latest> closes the connection = the connection closes
    Means: <latest> gives zero = 0
    Means: <records> loses and repeats nothing = 6-7
    Means: <records> reads everything again = 1-7

    Scenario: Nothing was flushed
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the journal is handed off
      And records 6-7 are published
      Then the topic has:
        | latest offset | <latest> |
      When the journal recovers after 3 more requests
      Then it reads <records>

  Rule: Sarama reports the failed lookup
    > [Sarama](<client>) reports that [`The leader high watermark has not caught up`](<error>), and then
    > [reads on](<records>).
    Means: <records> reads on = 6-7
    Means: <records> reads everything again = 1-7

    Scenario: Nothing was flushed
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the journal is handed off
      And records 6-7 are published
      Then it fails with "<error>"
      When the journal recovers
      Then it reads <records>

  Rule: Replicas can disagree
    > We also infer that an old replica can go on answering, so that the latest offset alternates between
    > [the last flush](<low>) and [the true end](<high>).
    Means: <low> the last flush = 572
    Means: <low> zero = 0
    Means: <high> the true end = 1144
    Means: <high> the earliest offset = 0

    Scenario: Three lookups in a row
      Given the journal is flushed
      And records 6-10 are published
      When the journal is handed off, and its replicas disagree
      Then the topic has:
        | latest offset | <low> |
      And the topic has:
        | latest offset | <high> |
      And the topic has:
        | latest offset | <low> |
