Feature: Terms for reading a topic

  Rule: Offset
    Docs: guide/terms.md#offset
    > An offset is a record's place in its partition. A partition's earliest offset is
    > [where it now begins](<earliest>), and its latest offset is [one past its last record](<latest>). Kafka's
    > offsets count [records](<kafka>), and Dekaf's count [bytes](<dekaf>).
    Means: <earliest> where it now begins = 3
    Means: <earliest> where it once began = 0
    Means: <latest> one past its last record = 5
    Means: <latest> that of its last record = 4
    Means: <kafka> records = 3, 4
    Means: <kafka> bytes = 399, 499
    Means: <dekaf> bytes = 99, 199, 271
    Means: <dekaf> records = 0, 1, 2

    Scenario: Five records on Kafka, of which three have expired
      Given a Kafka topic
      And records 0-4 are published
      When records before 3 expire
      And a fetch starts at offset 3
      Then the topic has:
        | earliest offset | <earliest> |
        | latest offset   | <latest>   |
      And the reply has:
        | offsets | <kafka> |

    Scenario: Two documents and their ACK on Dekaf
      Given a Dekaf topic
      And records 0-1 are published
      When a fetch starts at offset 0
      Then the reply has:
        | offsets | <dekaf> |

  Rule: High watermark
    Docs: guide/terms.md#high-watermark
    > The high watermark is the end of a partition, as the reply to a fetch gives it. It is normally
    > [the latest offset](<normally>). We infer that Dekaf's [never falls](<in a hand-off>) below the offset that you
    > fetch from, even in a hand-off.
    Means: <normally> the latest offset = 5
    Means: <normally> the last record's offset = 4
    Means: <in a hand-off> never falls = 1144
    Means: <in a hand-off> can fall = 572

    Scenario: Five records on Kafka
      Given a Kafka topic
      And records 1-5 are published
      When a fetch starts at offset 0
      Then the reply has:
        | high watermark | <normally> |

    Scenario: A fetch from the true end, while the latest offset is low
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is handed off
      And a fetch starts at offset 1144
      Then the reply has:
        | high watermark | <in a hand-off> |
      And the topic has:
        | latest offset | 572 |

  Rule: Position
    Docs: guide/terms.md#position
    > A consumer's position is the offset that it reads from next. It exists only in the running consumer, so a
    > restart without a commit [forgets it](<records>).
    Means: <records> forgets it = 1-5
    Means: <records> keeps it = nothing

    Scenario: A restart with no commit
      Given a Kafka topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 1-5
      When the consumer restarts
      Then it reads <records>

  Rule: Commit
    Docs: guide/terms.md#commit
    > A commit saves a position on the broker, under the name of a group. It names
    > [the next offset to read](<offset>), and a consumer that restarts [goes on from there](<records>).
    Means: <offset> the next offset to read = 5
    Means: <offset> the last offset read = 4
    Means: <records> goes on from there = 5-6
    Means: <records> starts again = 0-6

    Scenario: A restart after a commit
      Given a Kafka topic
      And records 0-4 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        # equivalent: it only leaves the next step's commit as the sole one
        | enable.auto.commit | false    |
      And it reads 0-4
      When the consumer commits
      Then group "billing" has:
        | committed offset | <offset> |
      When the consumer restarts
      And records 5-6 are published
      Then it reads <records>

  Rule: Lag
    Docs: guide/terms.md#lag
    > A group's lag is the latest offset less [its commit](<lag>).
    Means: <lag> its commit = 3
    Means: <lag> its position = 0

    Scenario: Three records that are read but not committed
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: the scenario ends before the first automatic commit
        | enable.auto.commit | false |
      And records 1-5 are published
      And the consumer commits
      When records 6-8 are published
      Then it reads 1-8
      And group "billing" has:
        | lag | <lag> |

  Rule: Group
    Docs: guide/terms.md#group
    > Consumers with [the same](<group>) `group.id` are a group. They share the topic's partitions, so each record
    > goes to [only one of them](<duplicates>).
    Means: <group> the same = billing
    Means: <group> another = audit
    Means: <duplicates> only one of them = 0
    Means: <duplicates> each of them = 4
    Unbound: group.id: a step gives it with the words "in group"

    Scenario: Two members and two partitions
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "a" in group "billing" starts
      And a librdkafka consumer "b" in group "<group>" starts
      When records 1-2 are published to partition 0
      And records 3-4 are published to partition 1
      Then group "billing" has:
        | delivered  | 4            |
        | duplicates | <duplicates> |
      And "a" has:
        | delivered | 2 |

  Rule: Rebalance
    Docs: guide/terms.md#rebalance
    > In a rebalance, a group shares its partitions out again. When a member leaves, the others
    > [take over](<partitions>) what it held.
    Means: <partitions> take over = 0, 1
    Means: <partitions> give up = none

    Scenario: One of two members leaves
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "a" in group "billing" starts
      And a librdkafka consumer "b" in group "billing" starts
      When "b" stops
      Then "a" has:
        | assigned partitions | <partitions> |

  Rule: Reset policy
    Docs: guide/terms.md#reset-policy
    > The reset policy, `auto.offset.reset`, says where a group starts when it has no commit.
    > [`earliest`](<one policy>) is [the beginning](<one>), and [`latest`](<other policy>) is [the end](<other>).
    Means: <one> the beginning = 1-5
    Means: <one> the end = nothing
    Means: <other> the end = nothing
    Means: <other> the beginning = 1-5

    Scenario Outline: A new group under <policy>
      Given a Kafka topic
      And records 1-5 are published
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | policy         | records |
        | <one policy>   | <one>   |
        | <other policy> | <other> |

  Rule: Checkpoint
    Docs: guide/terms.md#checkpoint
    > A checkpoint is the state that a streaming job saves in storage of its own, positions included. A
    > [Structured Streaming](<spark>) query [restarts from its checkpoint](<records>), and makes
    > [no commit](<commit>).
    Means: <spark> Structured Streaming = Spark 4
    Means: <records> restarts from its checkpoint = 6-7
    Means: <records> restarts at the end = nothing
    Means: <commit> no commit = none
    Means: <commit> a commit too = 7

    Scenario: Records that come while the query is down
      Given a Kafka topic
      And a <spark> query in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      And the query stops
      And records 6-7 are published
      When the query restarts
      Then it reads <records>
      And group "billing" has:
        | committed offset | <commit> |

  Rule: Control record
    Docs: guide/terms.md#control-record
    > A control record closes a transaction. It takes up [an offset](<latest>), but most clients
    > [do not deliver](<delivered>) it.
    Means: <latest> an offset = 4
    Means: <latest> no offset = 3
    Means: <delivered> do not deliver = 3
    Means: <delivered> deliver = 4

    Scenario Outline: <client> and a transaction of three records
      Given a Kafka topic
      And a <client> consumer starts
      When records 1-3 are published in a transaction
      Then the topic has:
        | latest offset | <latest> |
      And the consumer has:
        | delivered | <delivered> |

      Examples:
        | client     |
        | librdkafka |
        | franz-go   |

  Rule: Tombstone
    Docs: guide/terms.md#tombstone
    > A tombstone is a record with a key and [a null value](<nulls>), which says that the key was deleted.
    Means: <nulls> a null value = 1
    Means: <nulls> an empty value = none

    Scenario: A record and its deletion
      Given a Kafka topic
      And a librdkafka consumer starts
      When record 1 is published
      And record 1 is deleted
      Then it reads 1, 1
      And those records have:
        | null values | <nulls> |

  Rule: Leader epoch
    Docs: guide/terms.md#leader-epoch
    > The leader epoch is a number that a fetch can send, so that the broker [refuses](<error>) a consumer whose view
    > of the partition is out of date. Dekaf [raises it](<epoch>) at a collection reset.
    Means: <error> refuses = FENCED_LEADER_EPOCH
    Means: <error> serves = none
    Means: <epoch> raises it = 2
    Means: <epoch> keeps it = 1

    Scenario: The same fetch before and after a reset
      Given a Dekaf topic
      When a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | none |
      When the collection is reset
      And a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | <error> |
      And the topic has:
        | leader epoch | <epoch> |

  @exempt
  Rule: Kafka's leader epoch
    Docs: guide/terms.md#leader-epoch
    > Kafka raises it when another broker takes the partition over.
    Reason: A run has only one broker.
