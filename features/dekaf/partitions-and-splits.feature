Feature: Partitions and splits
  Docs: guide/dekaf.md#partitions-and-splits

  @exempt
  Rule: The effects of a split are inferred
    > What a split does to the backlog, and to a group's commits, is inferred.
    Reason: It describes the evidence, and not a behaviour.

  Rule: One journal is one partition
    > Each journal of a collection is one partition, so more consumers in parallel need more journals.

    # A collection is what Dekaf serves as a topic, and a journal is one of the logs that hold it.
    Scenario: "Each journal of a collection is one partition"
      Given a Dekaf topic with 3 journals
      Then the topic has:
        | partitions | 3 |

  Rule: A split spreads only later writes
    > A split leaves the backlog where it was, and only later writes go to both partitions.

    # A journal is a partition's log, and a split gives half its keys to a new partition. Records published by key go to
    # the partition that has their key.
    Scenario: "A split leaves the backlog where it was, and only later writes go to both partitions"
      Given a Dekaf topic
      And records 1-20 are published by key
      When the journal is split
      And a franz-go consumer starts
      Then it reads 1-20
      And those records have:
        | partitions | 0 |
      When records 21-40 are published by key
      Then it reads 21-40
      And those records have:
        | partitions | 0, 1 |

  Rule: A backfill spreads what the source still holds
    > Spreading the backlog takes a reset, which empties the collection for all its readers. So first check that the
    > source still holds everything you need, and stop the consumers. Then reset and backfill, which keeps the split
    > layout. Start the consumers with `earliest`, and they read the whole backfill.

    # A journal is a partition's log, and a split gives half its keys to a new partition. Records published by key go to
    # the partition that has their key. A backfill writes the source's data to the topic again.
    Background: The consumer is Java, which would skip the start of the backfill if it ran through the reset
      Given a Dekaf topic
      And a Java consumer in group "billing" starts
      And records 1-20 are published by key
      And it reads 1-20
      And the consumer stops
      And the journal is split

    Scenario: "Spreading the backlog takes a reset, which empties the collection for all its readers"
      When the collection is reset
      Then the topic has:
        | latest offset | 0 |

    Scenario: "reset and backfill, which keeps the split layout. Start the consumers with `earliest`, and they read the whole backfill"
      When the collection is reset
      # The source no longer holds records 1-5.
      And records 6-20 are published by key
      And the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it reads 6-20
      And those records have:
        | partitions | 0, 1 |

  @exempt
  Rule: Estuary splits the journals
    > A split applies to every materialization of the collection, so ask Estuary's support before you split one in
    > production. Estuary's V2 runtime also splits busy journals by itself.
    Reason: This is how Estuary operates its service, outside the Kafka protocol.

  Rule: A running query finds the new partition
    > A running Structured Streaming query finds the new partition, and repeats nothing.

    # A journal is a partition's log, and a split gives half its keys to a new partition. Records published by key go to
    # the partition that has their key.
    Scenario: "A running Structured Streaming query finds the new partition, and repeats nothing"
      Given a Dekaf topic
      And a Structured Streaming query starts
      And records 1-5 are published by key
      And it reads 1-5
      When the journal is split
      And records 6-25 are published by key
      Then it reads 6-25
      And those records have:
        | partitions | 0, 1 |
      And it repeats nothing

  Rule: A split hides the commits of a group that restarts
    > A group fares worse. It has no commit in the new partition, and Dekaf hides all of a group's commits while one is
    > missing. If the group restarts after a split, it repeats everything under `earliest`, and skips its backlog under
    > `latest`.

    # A journal is a partition's log, and a split adds a partition, in which the group has no commit.
    Background: The group has committed records 1-5, and has a backlog of 6-10
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      And the consumer stops
      And group "billing" has committed past record 5
      And records 6-10 are published

    Scenario: "If the group restarts after a split, it repeats everything under `earliest`"
      When the journal is split
      And the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it repeats 1-5
      And it reads 1-10

    Scenario: "If the group restarts after a split, it … skips its backlog under `latest`"
      When the journal is split
      And the consumer restarts with:
        # equivalent: latest is librdkafka's default
        | auto.offset.reset | latest |
      Then it skips 6-10

    Scenario: With no split, it goes on from its commit
      When the consumer restarts
      Then it resumes at its commit

  Rule: A split hides the commits of a running group too
    > A running group can fall back on its reset policy too, when it finds the new partition. So use `earliest` on
    > Dekaf, which at worst repeats records.

    # A journal is a partition's log. A split adds a partition with no commit, and Dekaf then hides the group's others.
    Scenario: "A running group can fall back on its reset policy too … use `earliest` on Dekaf, which at worst repeats records"
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset                  | earliest |
        | topic.metadata.refresh.interval.ms | 200      |
      And records 1-5 are published
      And it reads 1-5
      And the consumer commits
      When the journal is split
      Then it repeats 1-5
