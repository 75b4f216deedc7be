Feature: Starting in a hand-off
  Docs: guide/dekaf.md#starting-in-a-hand-off

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery.
  Background: Offsets count bytes, and records 1-5 end at 572
    Given a Dekaf topic
    And records 1-5 are published

  Rule: The commit lies past the end
    > A group that starts while the latest offset is low can find its commit past the end.

    Scenario: "A group that starts while the latest offset is low can find its commit past the end"
      Given the journal is flushed
      And records 6-10 are published
      And group "billing" commits past record 10
      When the journal is handed off
      Then group "billing" has committed offset 1072
      And the topic has:
        | latest offset | 572 |

  Rule: Most clients keep to their commit
    > | Client | Result of a restart |
    > | librdkafka, kcat, Java, kafka-python, KafkaJS | resumes at its commit |

    Background: The group has committed records 1-10, and a hand-off has hidden 6-10
      Given the journal is flushed
      And records 6-10 are published
      And group "billing" commits past record 10
      And the journal is handed off
      And the topic has:
        | latest offset | 572 |

    # The fetches give it the chance to go back.
    Scenario Outline: "<client> | resumes at its commit"
      When a <client> consumer in group "billing" starts
      And the journal recovers after 3 more requests
      And records 11-12 are published
      Then it resumes at its commit
      And it reads 11-12

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | kafka-python |
        | KafkaJS      |

  Rule: Flink keeps to it too
    > | Client | Result of a restart |
    > | Flink, with `committedOffsets()` | resumes at its commit |

    Scenario: "Flink, with `committedOffsets()` | resumes at its commit"
      Given the journal is flushed
      And records 6-10 are published
      And group "billing" commits past record 10
      And the journal is handed off
      And the topic has:
        | latest offset | 572 |
      When a Flink job in group "billing" starts with:
        | OffsetsInitializer | committedOffsets() |
      And the journal recovers after 3 more requests
      And records 11-12 are published
      Then it resumes at its commit
      And it reads 11-12

  Rule: franz-go goes back to the last flush
    > | Client | Result of a restart |
    > | franz-go | fails with `lost records`, and if you poll on, repeats the records since the last flush |

    Scenario: "franz-go | fails with `lost records`, and if you poll on, repeats the records since the last flush"
      Given the journal is flushed
      And records 6-10 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-10
      And the consumer stops
      When the journal is handed off
      And the consumer restarts
      Then it fails with "lost records"
      When the journal recovers
      Then it repeats 6-10

  Rule: Sarama takes its commit to be out of range
    > | Client | Result of a restart |
    > | Sarama | applies its reset policy, and does not fail |

    Background:
      Given the journal is flushed
      And records 6-10 are published
      And group "billing" commits past record 10

    Scenario: "Sarama | applies its reset policy, and does not fail"
      Given the journal is handed off
      When a Sarama consumer in group "billing" starts with:
        | Consumer.Offsets.Initial | OffsetOldest |
      And the journal recovers
      Then it starts at the beginning
      And it does not fail

    Scenario: Without a hand-off, it keeps to its commit
      Given records 11-12 are published
      When a Sarama consumer in group "billing" starts with:
        | Consumer.Offsets.Initial | OffsetOldest |
      Then it resumes at its commit

  Rule: Sarama's default policy can skip its backlog
    > Give Sarama `OffsetOldest`, and at worst it repeats the whole topic. With its default, `OffsetNewest`, it skips its
    > backlog if one lookup gets the low offset and the next the true end.

    # The new replica answers the first lookup after the hand-off, and an old one the second.
    Background: The group has committed records 1-10, and 11-12 are its backlog
      Given the journal is flushed
      And records 6-10 are published
      And a Sarama consumer in group "billing" starts with:
        | Consumer.Offsets.Initial | OffsetOldest |
      And it reads 1-10
      And the consumer stops
      And records 11-12 are published
      And the journal is handed off, and its replicas disagree

    Scenario: "Give Sarama `OffsetOldest`, and at worst it repeats the whole topic"
      When the consumer restarts with:
        # equivalent: it had that already
        | Consumer.Offsets.Initial | OffsetOldest |
      Then it repeats 1-10
      And it reads 1-12

    Scenario: "With its default, `OffsetNewest`, it skips its backlog if one lookup gets the low offset and the next the true end"
      When the consumer restarts with:
        | Consumer.Offsets.Initial | OffsetNewest |
      Then it skips 11-12

  Rule: During a hand-off, latest means the last flush
    > A new group that starts at `latest` while the latest offset is low reads the records since the last flush. After a
    > fall to 0, it reads the whole topic.

    Background:
      Given the journal is flushed
      And records 6-10 are published

    Scenario: "A new group that starts at `latest` while the latest offset is low reads the records since the last flush"
      Given the journal is handed off
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is librdkafka's default
        | auto.offset.reset | latest |
      And the journal recovers
      Then it reads 6-10

    Scenario: "After a fall to 0, it reads the whole topic"
      Given the journal is handed off to a broker that knows nothing yet
      And the topic has:
        | latest offset | 0 |
      When a Java consumer in group "billing" starts with:
        # equivalent: latest is Java's default
        | auto.offset.reset | latest |
      And the journal recovers
      Then it reads 1-10

  Rule: With nothing flushed, earliest can lie past the gap
    > If nothing was flushed before the hand-off and a write came after it, the new broker gives the end of the gap as
    > the earliest offset. A group that starts at `earliest` then skips the records in the gap. A new group that starts
    > after the recovery reads them.

    Background: Records 1-5 are the gap
      Given the journal is handed off
      And records 6-7 are published

    Scenario: "the new broker gives the end of the gap as the earliest offset"
      Then the topic has:
        | earliest offset | 572 |

    Scenario: "A group that starts at `earliest` then skips the records in the gap. A new group that starts after the recovery reads them"
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And the journal recovers
      Then it skips 1-5
      When a Java consumer "new" in group "audit" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-7
