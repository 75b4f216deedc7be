Feature: Rarer hand-offs
  Docs: guide/dekaf.md#rarer-hand-offs

  # A journal is a partition's log. A hand-off moves it to another broker, which lacks what was not flushed until it
  # recovers.
  Background: Records 1-5 end at offset 572, since offsets count bytes, and are not yet flushed
    Given a Dekaf topic
    And records 1-5 are published

  @exempt
  Rule: Both cases are inferred
    > Both cases are inferred.
    Reason: It describes the evidence, and not a behaviour.

  Rule: With nothing flushed, there is no latest offset
    > If nothing was ever flushed, asking for the latest offset closes the connection until the recovery. Even then, a
    > running consumer on librdkafka, Java, franz-go or kafka-python loses and repeats nothing.

    Scenario: "If nothing was ever flushed, asking for the latest offset closes the connection until the recovery"
      When the journal is handed off
      Then the topic has:
        | latest offset | the connection closes |
      When the journal recovers
      Then the topic has:
        | latest offset | 572 |

    Scenario Outline: "Even then, a running consumer on <client> loses and repeats nothing"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the journal is handed off
      And records 6-7 are published
      And the topic has:
        | latest offset | the connection closes |
      # Meanwhile the consumer fetches, or asks for the latest offset, that many times.
      And the journal recovers after 3 more requests
      Then it loses nothing
      And it repeats nothing
      And it reads 6-7

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |

  Rule: Sarama reports that it cannot get the latest offset
    > Sarama fails with `The leader high watermark has not caught up`, but reads on after the recovery.

    Scenario: "Sarama fails with `The leader high watermark has not caught up`, but reads on after the recovery"
      Given a Sarama consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the journal is handed off
      And records 6-7 are published
      Then it fails with "The leader high watermark has not caught up"
      When the journal recovers
      Then it reads 6-7

  Rule: Replicas can disagree
    > An old replica can also go on answering. The latest offset then alternates between the last flush and the true
    > end.

    # Records 1-5 end at offset 572, and records 6-10 at 1144.
    Scenario: "The latest offset then alternates between the last flush and the true end"
      Given the journal is flushed
      And records 6-10 are published
      When the journal is handed off, and its replicas disagree
      # Each of these steps asks again.
      Then the topic has:
        | latest offset | 572 |
      And the topic has:
        | latest offset | 1144 |
      And the topic has:
        | latest offset | 572 |
