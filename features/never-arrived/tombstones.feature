@real-kafka
Feature: Tombstones
  Docs: guide/never-arrived.md#tombstones

  A record's key is its number, and a consumer reads a tombstone as that number again.

  Rule: A tombstone removes its key's records
    > A record with a null value is a tombstone. Compaction [removes](<records>) the earlier records of its key, and
    > keeps the tombstone, which consumers get [as a null](<nulls>).
    Means: <records> removes = 2, 1, 3
    Means: <records> keeps = 1, 2, 1, 3
    Means: <nulls> as a null = 1
    Means: <nulls> as an empty value = 0

    Scenario: One of two keys is deleted
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-2 are published
      And record 1 is deleted
      And record 3 is published
      When the broker compacts the topic
      And a kcat consumer starts
      Then it reads <records>
      And those records have:
        | null values | <nulls> |

  Rule: The tombstone goes too, in time
    > Once `delete.retention.ms` has passed, a later compaction removes the tombstone too. The default is
    > [one day](<default>). A consumer that was down for longer [misses the deletion](<records>), and so keeps a key
    > that is gone.
    > Set it [above](<retention>) your longest outage.
    Means: <default> one day = 86400000
    Means: <default> one week = 604800000
    Means: <records> misses the deletion = 3-4
    Means: <records> still gets the deletion = 1, 3-4
    Means: <retention> above = 3600000
    Means: <retention> below = 1

    Scenario: The default
      Given a Kafka topic
      Then the topic has these settings:
        | delete.retention.ms | <default> |

    Scenario Outline: An outage, with tombstones kept for <kept> ms
      Given a Kafka topic with:
        | cleanup.policy      | compact |
        | delete.retention.ms | <kept>  |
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
      Then it reads <reads>

      Examples:
        | kept        | reads     |
        | 1           | <records> |
        | <retention> | 1, 3-4    |

  Rule: Only a topic that is just compacted holds the whole state
    > A consumer that has already missed a deletion needs its state built again. First check that Settings shows
    > `cleanup.policy=[compact](<safe policy>)` alone. With [`compact,delete`](<policy>), retention also
    > [removes](<records>) keys that were never deleted, and a new state would lack them.
    Means: <records> removes = 3
    Means: <records> keeps = 1-3

    Scenario Outline: Two keys have not changed for a month, under <cleanup>
      Given a Kafka topic with:
        | cleanup.policy | <cleanup> |
      And records 1-2 are published with:
        | timestamp | 30 days ago |
      And record 3 is published
      When the broker compacts the topic
      And the broker checks retention
      And a kcat consumer starts
      Then it reads <reads>

      Examples:
        | cleanup       | reads     |
        | <safe policy> | 1-3       |
        | <policy>      | <records> |

  Rule: A second read does not mention the deleted key
    > Then read the whole topic into an empty store. Reading it over the old state changes nothing, since
    > [no record](<records>) of the deleted key is left.
    Means: <records> no record = 2-4
    Means: <records> only the tombstone = 2, 1, 3-4

    Scenario: The tombstone has gone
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
      Then it reads <records>
