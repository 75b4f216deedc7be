Feature: KafkaJS
  Docs: guide/dekaf-clients.md#kafkajs

  Background:
    Given a Dekaf topic

  @exempt
  Rule: The need for a commit is inferred
    > The need for a commit and the effect of a split are inferred from Dekaf's source. The hand-offs were observed on
    > real Gazette.
    Reason: It describes the evidence, and not a behaviour.

  Rule: A group with a commit reads
    > KafkaJS works once its group has a commit, since it then has no offset to look up. So first give each partition a
    > commit, and it reads the whole topic. Do not get that commit by running another consumer in the group, or KafkaJS
    > skips what that one read.

    Scenario: "KafkaJS works once its group has a commit, since it then has no offset to look up. So first give each partition a commit, and it reads the whole topic"
      Given records 1-5 are published
      When group "billing" commits offset 0
      And a KafkaJS consumer in group "billing" starts
      Then it reads 1-5

    Scenario: "Do not get that commit by running another consumer in the group, or KafkaJS skips what that one read"
      Given a librdkafka consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      And records 3-5 are published
      When a KafkaJS consumer in group "billing" starts
      Then it skips 1-2
      And it reads 3-5

  Rule: KafkaJS rides out a hand-off
    > KafkaJS hides the ACKs, and keeps its position in a hand-off, also where replicas disagree or the latest offset
    > falls to 0. It reads up to a gap and waits, and after the recovery it reads the rest.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. Offsets count bytes, and an ACK is a control record. KafkaJS cannot start without a
    # commit.
    Background: Records 1-5 are flushed and end at offset 572, while records 6-10 are not
      Given group "billing" commits offset 0
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published

    Scenario: "KafkaJS hides the ACKs, and keeps its position in a hand-off"
      Given a KafkaJS consumer in group "billing" starts
      And it reads 1-10
      When the journal is handed off
      And the topic has:
        | latest offset | 572 |
      # Meanwhile the consumer fetches, or asks for the latest offset, that many times.
      And the journal recovers after 3 more requests
      And records 11-12 are published
      Then it reads 11-12
      And the consumer has:
        | control records | no |

    Scenario: "keeps its position in a hand-off, also where replicas disagree or the latest offset falls to 0"
      Given a KafkaJS consumer in group "billing" starts
      And it reads 1-10
      When the journal is handed off, and its replicas answer at random
      And the topic has:
        | latest offsets | 572, 1144 |
      And consumers make 30 more requests
      And the journal is handed off to a broker that knows nothing yet
      And the topic has:
        | latest offset | 0 |
      And the journal recovers after 10 more requests
      And records 11-12 are published
      Then it repeats nothing
      And it reads 11-12

    Scenario: "It reads up to a gap and waits, and after the recovery it reads the rest"
      Given the journal is handed off
      And records 11-12 are published
      When a KafkaJS consumer in group "billing" starts
      # Records 6-10 are the gap, and these fetches give it the chance to jump over them.
      And consumers make 10 more requests
      Then it reads 1-5
      And it waits
      When the journal recovers
      Then it reads 6-12

  Rule: A running KafkaJS keeps its schema
    > Like the others, it does not get a new field while it runs.

    Scenario: "it does not get a new field while it runs"
      # KafkaJS cannot start without a commit.
      Given group "billing" commits offset 0
      And record 1 is published
      And a KafkaJS consumer in group "billing" starts
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      Then it reads 2
      And those records have:
        | fields | id, value |
      When the consumer restarts
      And record 3 is published
      Then it reads 3
      And those records have:
        | fields | id, value, note |

  Rule: A reset or a split takes the group's commits away
    > A reset drops the group's commits, and a split hides them. After either, stop the consumer and give each partition
    > a commit again. KafkaJS then reads all that came meanwhile.

    # A reset empties the topic. A journal is a partition's log, and a split adds partition 1, which has no commit.
    Background:
      Given records 1-5 are published
      And group "billing" commits past record 5

    Scenario: "A reset drops the group's commits … give each partition a commit again. KafkaJS then reads all that came meanwhile"
      When the collection is reset
      And records 11-13 are published
      Then group "billing" has no commit
      When group "billing" commits offset 0
      And a KafkaJS consumer in group "billing" starts
      Then it reads 11-13

    # librdkafka shows it: with its commit hidden, it falls back on its policy.
    Scenario: "a split hides them"
      When the journal is split
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-5

    Scenario: "After either, stop the consumer and give each partition a commit again. KafkaJS then reads all that came meanwhile"
      When the journal is split
      And records 6-7 are published to partition 0
      And records 8-9 are published to partition 1
      # Partition 0 still has its commit, which shows again once partition 1 has one.
      And group "billing" commits offset 0 in partition 1
      And a KafkaJS consumer in group "billing" starts
      Then it reads 6-9
