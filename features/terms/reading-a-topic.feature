Feature: Terms for reading a topic

  Rule: An offset is a place in a partition
    Docs: guide/terms.md#offset
    > An offset is a record's place in its partition. A partition's earliest offset is where it now begins, and its
    > latest offset is one past its last record. Kafka's offsets count records, and Dekaf's count bytes.

    Scenario: "A partition's earliest offset is where it now begins, and its latest offset is one past its last record"
      Given a Kafka topic
      And records 0-4 are published
      When records before 3 expire
      Then the topic has:
        | earliest offset | 3 |
        | latest offset   | 5 |

    Scenario: "An offset is a record's place in its partition … Kafka's offsets count records"
      Given a Kafka topic
      And records 10-12 are published
      When a fetch starts at offset 0
      Then the reply has:
        | records | 10-12   |
        | offsets | 0, 1, 2 |

    Scenario: "Dekaf's count bytes"
      Given a Dekaf topic
      # Each takes 100 bytes, and a transaction marker of 72 follows them. Each has the offset of its last byte.
      And records 10-12 are published
      When a fetch starts at offset 0
      Then the reply has:
        | offsets | 99, 199, 299, 371 |

  Rule: The high watermark is the end that a fetch sees
    Docs: guide/terms.md#high-watermark
    > The high watermark is the end of a partition, as the reply to a fetch gives it. It is normally the latest offset.
    > On Dekaf, we infer that it never falls below the offset that you fetch from, even in a hand-off.

    Scenario: "The high watermark is the end of a partition, as the reply to a fetch gives it. It is normally the latest offset"
      Given a Kafka topic
      And records 0-4 are published
      When a fetch starts at offset 0
      Then the reply has:
        | high watermark | 5 |
      And the topic has:
        | latest offset | 5 |

    Scenario: "On Dekaf, we infer that it never falls below the offset that you fetch from, even in a hand-off"
      Given a Dekaf topic
      # Dekaf's offsets count bytes. Five records and their transaction marker take 572.
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      And the topic has:
        | latest offset | 1144 |
      # A hand-off moves the journal to another broker, which at first knows only what was flushed.
      When the journal is handed off
      And a fetch starts at offset 1144
      Then the topic has:
        | latest offset | 572 |
      But the reply has:
        | high watermark | 1144 |

  Rule: A position lasts as long as its consumer
    Docs: guide/terms.md#position
    > A consumer's position is the offset that it reads from next. It exists only in the running consumer, so a
    > restart without a commit forgets it.

    Background:
      Given a Kafka topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 1-5

    Scenario: "A consumer's position is the offset that it reads from next"
      When records 6-7 are published
      Then it reads 6-7
      And group "billing" has no commit

    Scenario: "It exists only in the running consumer, so a restart without a commit forgets it"
      When the consumer restarts
      Then it repeats 1-5

  Rule: A commit is a saved position
    Docs: guide/terms.md#commit
    > A commit saves a position on the broker, under the name of a group. It names the next offset to read, and a
    > consumer that restarts resumes there.

    Background: Each record's number is its offset
      Given a Kafka topic
      And records 0-4 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        # equivalent: it only leaves the next step's commit as the sole one
        | enable.auto.commit | false    |
      And it reads 0-4
      When the consumer commits

    Scenario: "A commit saves a position on the broker, under the name of a group. It names the next offset to read"
      Then group "billing" has committed offset 5

    Scenario: "a consumer that restarts resumes there"
      When the consumer stops
      And records 5-6 are published
      And the consumer restarts
      Then it resumes at its commit
      And it reads 5-6

  Rule: Lag goes by the commit, and not by the position
    Docs: guide/terms.md#lag
    > A group's lag in a partition is the latest offset less its commit.

    Scenario: "A group's lag in a partition is the latest offset less its commit"
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: the scenario ends before the first automatic commit
        | enable.auto.commit | false |
      And records 0-4 are published
      And the consumer commits
      When records 5-7 are published
      Then it reads 0-7
      And the topic has:
        | latest offset | 8 |
      And group "billing" has:
        | committed offset | 5 |
        | lag              | 3 |

  Rule: A group shares the records
    Docs: guide/terms.md#group
    > Consumers with the same `group.id` are a group. They share the topic's partitions, so each record goes to only
    > one of them.
    Unbound: `group.id`: a step sets it with the words "in group"

    Background:
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "a" in group "billing" starts

    Scenario: "Consumers with the same `group.id` … share the topic's partitions, so each record goes to only one of them"
      When a librdkafka consumer "b" in group "billing" starts
      And records 1-2 are published to partition 0
      And records 3-4 are published to partition 1
      # Each row but the last has a count for each of the two members.
      Then group "billing" has:
        | partitions of each | 1, 1 |
        | delivered to each  | 2, 2 |
        | duplicates         | 0    |

    Scenario: In two groups, both get every record
      When a librdkafka consumer "b" in group "audit" starts
      And records 1-2 are published to partition 0
      And records 3-4 are published to partition 1
      Then "a" reads 1-4
      And "b" reads 1-4

  Rule: A rebalance moves partitions between members
    Docs: guide/terms.md#rebalance
    > In a rebalance, a group shares its partitions out again. When a member leaves, the others take over what it held.

    Scenario: "In a rebalance, a group shares its partitions out again. When a member leaves, the others take over what it held"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "a" in group "billing" starts
      When a librdkafka consumer "b" in group "billing" starts
      # Each of the two members holds one partition.
      Then group "billing" has:
        | partitions of each | 1, 1 |
      When "b" stops
      Then "a" has:
        | assigned partitions | 0, 1 |

  Rule: The reset policy places a group that has no commit
    Docs: guide/terms.md#reset-policy
    > The reset policy, `auto.offset.reset`, says where a group starts when it has no commit. With `earliest` it starts
    > at the beginning, and with `latest` it starts at the end.

    Background:
      Given a Kafka topic
      And records 1-5 are published

    Scenario: "The reset policy, `auto.offset.reset`, says where a group starts … With `earliest` it starts at the beginning"
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it starts at the beginning

    Scenario: "with `latest` it starts at the end"
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is the default
        | auto.offset.reset | latest |
      Then it starts at the end

  Rule: A checkpoint takes the place of a commit
    Docs: guide/terms.md#checkpoint
    > A checkpoint is the state that a streaming job saves in storage of its own, positions included. A Structured
    > Streaming query resumes from its checkpoint, and makes no commit.

    Scenario: "A Structured Streaming query resumes from its checkpoint, and makes no commit"
      Given a Kafka topic
      And a Spark 4 query in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      When the query stops
      And records 6-7 are published
      And the query restarts
      Then it resumes at record 6
      And it reads 6-7
      And group "billing" has no commit

  Rule: A control record has an offset, and is not delivered
    Docs: guide/terms.md#control-record
    > A control record, or marker, closes a transaction. It takes up an offset, but most clients do not deliver it.

    Scenario Outline: "A control record, or marker, closes a transaction. It takes up an offset, but most clients do not deliver it"
      Given a Kafka topic
      And a <client> consumer starts
      When records 0-2 are published in a transaction
      # Three records and the control record take the offsets 0-3.
      Then the topic has:
        | latest offset | 4 |
      But the consumer has:
        | delivered       | 3  |
        | control records | no |

      Examples:
        | client       |
        | librdkafka   |
        | franz-go     |
        | Java         |
        | kafka-python |
        | Sarama       |

  Rule: A tombstone is a deletion
    Docs: guide/terms.md#tombstone
    > A tombstone is a record with a key and a null value, which says that the key was deleted.

    Scenario: "A tombstone is a record with a key and a null value, which says that the key was deleted"
      Given a Kafka topic
      And a librdkafka consumer starts
      And record 7 is published
      And it reads 7
      When record 7 is deleted
      # The key comes again, in one record whose value is null.
      Then it reads 7
      And those records have:
        | null values | 1 |

  Rule: The leader epoch fences an old view
    Docs: guide/terms.md#leader-epoch
    > The leader epoch is a number that a fetch can send, so that the broker refuses a consumer whose view of the
    > partition is out of date. Dekaf raises it at a collection reset.

    Background:
      Given a Dekaf topic
      And the topic has:
        | leader epoch | 1 |

    Scenario: "the broker refuses a consumer whose view of the partition is out of date"
      When a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | none |
      # A reset empties the Estuary collection behind the topic, so a view from before it is out of date.
      When the collection is reset
      And a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | FENCED_LEADER_EPOCH |

    Scenario: "Dekaf raises it at a collection reset"
      When the collection is reset
      Then the topic has:
        | leader epoch | 2 |

  Rule: Kafka raises the epoch for a new leader
    Docs: guide/terms.md#leader-epoch
    > Kafka raises the epoch when another broker takes the partition over.

    Scenario: "Kafka raises the epoch when another broker takes the partition over"
      Given a Kafka topic with 3 replicas
      And the topic has:
        | leader epoch | 0 |
      When its leader crashes
      Then the topic has:
        | leader epoch | 1 |
