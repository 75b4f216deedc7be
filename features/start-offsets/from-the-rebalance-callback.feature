Feature: From the rebalance callback
  Docs: guide/start-offsets.md#from-the-rebalance-callback

  Rule: A callback sets the offset at every rebalance
    > A consumer that subscribes can set the offset in its rebalance callback. Under the default, eager protocol the
    > callback gets all its partitions again at every rebalance, so it rewinds and repeats records whenever another
    > member joins.

    Background: Each record's number is its offset
      Given a Kafka topic with 4 partitions
      And records 0-1236 are published to partition 3

    Scenario: "A consumer that subscribes can set the offset in its rebalance callback"
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback
      Then it reads 1234-1236

    Scenario Outline: "Under the default, eager protocol … it rewinds and repeats records whenever another member joins"
      Given a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback with:
        # equivalent: the default is an eager protocol
        | partition.assignment.strategy | <strategy> |
      And it reads 1234-1236
      # equivalent: the claim is that the callback wins over a commit
      And the consumer commits
      # The newcomer is on another topic, so it causes a rebalance and takes no partition.
      When another member joins group "billing"
      Then it repeats 1234-1236

      Examples:
        | strategy |
        | default  |
        | range    |

    Scenario: Without the callback it carries on
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 0-1236
      When another member joins group "billing"
      Then it repeats nothing

  Rule: An offset that a rebalance callback sets can skip a backlog
    > The callback's offset also wins over a lower commit, so the group skips the records in between.

    Scenario: "The callback's offset also wins over a lower commit, so the group skips the records in between"
      Given a Kafka topic
      And records 0-1229 are published
      # It reads them all, and commits as it stops. Each record's number is its offset.
      And a franz-go consumer in group "billing" starts
      And the consumer stops
      And group "billing" has committed past record 1229
      And records 1230-1236 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 1234 by its rebalance callback
      Then group "billing" skips 1230-1233
      And it reads 1234-1236

  Rule: One offset does not suit every partition
    > Give each partition an offset of its own. If a partition is too short for the offset, the default policy skips
    > all its records.

    Scenario: "If a partition is too short for the offset, the default policy skips all its records"
      Given a Kafka topic
      And records 0-9 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 1234 by its rebalance callback
      Then it skips 0-9

  Rule: A rebalance callback that calls assign stalls under cooperative-sticky
    > Under `cooperative-sticky`, calling `assign` there fails with `_STATE`, and leaves the consumer with no
    > partitions. Call `incremental_assign` in its place, as the callbacks below do.

    Background: Each record's number is its offset
      Given a Kafka topic with 4 partitions
      And records 0-1236 are published to partition 3

    Scenario: "Under `cooperative-sticky`, calling `assign` there fails with `_STATE`"
      When a rebalance callback under "cooperative-sticky" calls "assign"
      Then it fails with "_STATE"

    # This callback, too, calls assign.
    Scenario: "Under `cooperative-sticky` … fails with `_STATE`, and leaves the consumer with no partitions"
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback with:
        | partition.assignment.strategy | cooperative-sticky |
      Then it fails with "_STATE"
      And it fails with "Failed to set assignment: Local: Erroneous state"
      And the consumer has:
        | assigned partitions | none |
        | delivered           | 0    |

    Scenario: "Call `incremental_assign` in its place"
      When a rebalance callback under "cooperative-sticky" calls "incremental_assign"
      Then it prints "the first record is 0"

    Scenario: Under the eager protocol the same callback works
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback
      Then the consumer has:
        | assigned partitions | 0, 1, 2, 3 |
        # A count: records 1234-1236.
        | delivered           | 3          |

    @step
    Scenario Outline: a rebalance callback under "<strategy>" calls "<call>"
      When a Python script runs:
        """
        import os, sys
        from confluent_kafka import Consumer, KafkaException

        def on_assign(consumer, partitions):
            try:
                consumer.<call>(partitions)
            except KafkaException as error:
                print(error, file=sys.stderr)
                os._exit(1)  # after this error, the program does not end by itself

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "partition.assignment.strategy": "<strategy>"})
        consumer.subscribe(["{topic}"], on_assign=on_assign)
        print("the first record is", consumer.poll().value().decode())
        consumer.close()
        """

      Examples:
        | strategy           | call   |
        | cooperative-sticky | assign |
