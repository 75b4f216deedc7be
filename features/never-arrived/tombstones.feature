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

  Rule: A read from the beginning gives the true state
    > For a consumer that has already missed a deletion, build its state again from the beginning of the topic.
    > This lists the keys that [still exist](<key>).
    Block: state
    Means: <key> still exist = 2
    Means: <key> were deleted = 3

    Scenario: One tombstone has gone, and one has not
      Given a Kafka topic with:
        # equivalent: the state must be the same whether or not the topic has been compacted
        | cleanup.policy      | compact |
        # equivalent: likewise
        | delete.retention.ms | 1       |
      And records 1-2 are published
      And record 1 is deleted
      And record 3 is published
      # equivalent: likewise
      And the broker compacts the topic
      And record 4 is published
      And the broker compacts the topic
      And record 3 is deleted
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints:
        """
        <key>
        4
        """
