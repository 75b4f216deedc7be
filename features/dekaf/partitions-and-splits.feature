Feature: Partitions and splits
  Docs: guide/dekaf.md#partitions-and-splits

  Rule: One journal is one partition
    > Each journal of a collection is one partition, so reading in parallel takes more journals.

    Scenario Outline: A collection with <n> journals
      Given a Dekaf topic with <n> journals
      Then the topic has:
        | partitions | <n> |

      Examples:
        | n |
        | 1 |
        | 3 |

  Rule: A split spreads only later writes
    > A split adds a partition, but spreads only what is written after it. The backlog stays where it was.

    Scenario: Writes before and after a split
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

  Rule: A re-backfill spreads the backlog
    > To spread the backlog, reset the collection and backfill it again, which keeps the split layout.

    Scenario: The same records after a split and a backfill
      Given a Dekaf topic
      And records 1-20 are published by key
      And the journal is split
      When the collection is reset
      And records 1-20 are published by key
      And a franz-go consumer starts
      Then it reads 1-20
      And those records have:
        | partitions | 0, 1 |

  @exempt
  Rule: Who splits a journal
    > A split applies to every materialization of the collection, so ask Estuary's support before you split one in
    > production. Estuary's V2 runtime also splits busy journals by itself.
    Reason: This is how Estuary operates its service, outside the Kafka protocol.

  Rule: A running reader finds the new partition
    > A running Structured Streaming query finds the new partition, and repeats nothing.

    Scenario Outline: <spark> through a split
      Given a Dekaf topic
      And a <spark> query starts
      And records 1-5 are published by key
      And it reads 1-5
      When the journal is split
      And records 6-25 are published by key
      Then it reads 6-25
      And those records have:
        | partitions | 0, 1 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: A group that restarts after a split can lose its commits
    > A group that restarts after a split is another matter. We infer from Dekaf's source that it reports no commits
    > at all while one partition has none, so the group falls back on its reset policy.

    Scenario Outline: A restart after a split, under <policy>
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      And records 1-5 are published
      And it reads 1-5
      And the consumer stops
      And records 6-10 are published
      When the journal is split
      And the consumer restarts
      Then it reads <records>

      Examples:
        | policy   | records |
        | earliest | 1-10    |
        | latest   | nothing |
