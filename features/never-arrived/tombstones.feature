@real-kafka
Feature: Tombstones
  Docs: guide/never-arrived.md#tombstones

  Rule: A tombstone removes its key's records
    > A record with a null value is a tombstone. Compaction removes the earlier records of its key, and keeps the
    > tombstone, which consumers get as a null.

    Scenario: "Compaction removes the earlier records of its key, and keeps the tombstone, which consumers get as a null"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-2 are published
      # A record's key is its number, so this publishes a tombstone with the key 1.
      And record 1 is deleted
      And record 3 is published
      When the broker compacts the topic
      And a kcat consumer starts
      # The first record 1 has gone. The one after 2 is its tombstone.
      Then it reads 2, 1, 3
      And those records have:
        | null values | 1 |

  Rule: The tombstone goes too, in time
    > Once `delete.retention.ms` has passed, a later compaction removes the tombstone too. The default is 86400000, or
    > one day. A consumer that was down for longer misses the deletion, and so keeps a key that is gone. Keep the
    > setting above your longest outage.

    Scenario: "The default is 86400000, or one day"
      Given a Kafka topic
      Then the topic has these settings:
        | delete.retention.ms | 86400000 |

    # Deleting record 1 publishes a tombstone for its key. The first compaction keeps that, and the second removes it.
    # Records 3 and 4 each begin a new segment, since compaction leaves the newest one alone.
    Scenario: "Once `delete.retention.ms` has passed … A consumer that was down for longer misses the deletion"
      Given a Kafka topic with:
        | cleanup.policy      | compact |
        | delete.retention.ms | 1       |
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      When record 1 is deleted
      And record 3 is published
      And the broker compacts the topic
      And record 4 is published
      And the broker compacts the topic
      And the consumer restarts
      Then it reads 3-4

    Scenario: "Keep the setting above your longest outage"
      Given a Kafka topic with:
        | cleanup.policy      | compact |
        # equivalent: the default is longer still
        | delete.retention.ms | 3600000 |
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      When record 1 is deleted
      And record 3 is published
      And the broker compacts the topic
      And record 4 is published
      And the broker compacts the topic
      And the consumer restarts
      # The 1 is the tombstone.
      Then it reads 1, 3-4

  Rule: Only a topic that is just compacted holds the whole state
    > A consumer that has already missed a deletion needs its state built again. First check that the topic has
    > `cleanup.policy=compact` alone. With `compact,delete`, retention also removes keys that were never deleted, and a
    > new state would lack them.

    Scenario: "First check that the topic has `cleanup.policy=compact` alone"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-2 are published with:
        | timestamp | 30 days ago |
      And record 3 is published
      When the broker compacts the topic
      And the broker checks retention
      And a kcat consumer starts
      Then it reads 1-3

    Scenario: "With `compact,delete`, retention also removes keys that were never deleted"
      Given a Kafka topic with:
        | cleanup.policy | compact,delete |
      And records 1-2 are published with:
        | timestamp | 30 days ago |
      And record 3 is published
      When the broker compacts the topic
      And the broker checks retention
      And a kcat consumer starts
      Then it reads 3

  Rule: A second read does not mention the deleted key
    > Then read the whole topic into an empty store. The old store would keep the deleted key, since no record of it is
    > left.

    # Deleting record 1 publishes a tombstone for its key. One compaction removes the record, and the next the tombstone.
    # Records 3 and 4 each begin a new segment, since compaction leaves the newest one alone.
    Scenario: "Then read the whole topic into an empty store. The old store would keep the deleted key, since no record of it is left"
      Given a Kafka topic with:
        | cleanup.policy      | compact |
        | delete.retention.ms | 1       |
      And records 1-2 are published
      And record 1 is deleted
      And record 3 is published
      And the broker compacts the topic
      And record 4 is published
      And the broker compacts the topic
      When a kcat consumer starts
      Then it reads 2-4
