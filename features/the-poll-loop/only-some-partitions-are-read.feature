Feature: Only some partitions are read
  Docs: guide/the-poll-loop.md#only-some-partitions-are-read

  Rule: A consumer that names its partitions gets no others
    > The console consumer shows every message, and yours gets only some, or none. Log each record's partition, and look
    > for code that names one. With `assign`, or Sarama's `ConsumePartition`, a consumer reads only the partitions that
    > it is given, and never one that is added later.
    > Subscribe in a group, and a lone consumer reads every partition. A second instance then takes a share, so if each
    > needs all the records, give it a group of its own.
    Unbound: `assign`, or Sarama's `ConsumePartition`: the step "is assigned" makes these calls

    Background:
      Given a Kafka topic with 2 partitions
      And records 1-2 are published to partition 0
      And records 3-4 are published to partition 1

    Scenario Outline: "a consumer reads only the partitions that it is given, and never one that is added later"
      When a <client> consumer is assigned partition 0 at BEGINNING with:
        # equivalent: it only gives the client every chance to see the added partition
        | <metadata interval> | <value> |
      And the topic grows to 3 partitions
      And record 5 is published to partition 2
      And record 6 is published to partition 0
      Then it reads 1-2, 6

      Examples:
        | client     | metadata interval                  | value |
        | librdkafka | topic.metadata.refresh.interval.ms | 100   |
        | Java       | metadata.max.age.ms                | 100   |
        | Sarama     | Metadata.RefreshFrequency          | 100ms |

    Scenario: "Subscribe in a group, and a lone consumer reads every partition"
      When a Sarama consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-2, 3-4

  @real-kafka
  Rule: kafka-go needs a group, and a setting for added partitions
    > A kafka-go `Reader` with no `GroupID` reads only partition 0 by default. Even in a group, it misses an added
    > partition until it joins the group again, unless you set `WatchPartitionChanges`.

    # After its first record, the program publishes "last" to partition 0, and takes one more record.
    Scenario: "A kafka-go `Reader` with no `GroupID` reads only partition 0 by default"
      Given a Kafka topic with 2 partitions
      And records 2-3 are published to partition 1
      And record 1 is published to partition 0
      When a kafka-go program shows "no-group"
      Then it reads 1
      And it prints "last" among other lines

    # Two groups read record 1. The program adds a partition and publishes "added" to it. Once the group that watches
    # has that record, the other gets as long again, and three seconds more. Then "last" is published to partition 0.
    Scenario: "Even in a group, it misses an added partition until it joins the group again, unless you set `WatchPartitionChanges`"
      Given a Kafka topic
      And record 1 is published
      When a kafka-go program shows "added-partition"
      Then it prints:
        """
        before: 1 1
        watching: added
        plain: context deadline exceeded
        plain: last
        joined again: added
        """

  Rule: A subscription replaces the one before
    > In librdkafka, a second `subscribe` replaces the first, so only the last topic's messages arrive. Name all the
    > topics in one call.

    Scenario: "In librdkafka, a second `subscribe` replaces the first, so only the last topic's messages arrive. Name all the topics in one call"
      Given a Kafka topic "orders"
      And record 1 is published to "orders"
      And a Kafka topic "refunds"
      And record 2 is published to "refunds"
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        orders, refunds = "{topic:orders}", "{topic:refunds}"
        for group, calls in ("{group:two}", [[orders], [refunds]]), ("{group:one}", [[orders, refunds]]):
            consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": group, "auto.offset.reset": "earliest"})
            for topics in calls:
                consumer.subscribe(topics)
            got = [consumer.poll()]
            got += [consumer.poll() for _ in consumer.assignment()[1:]]
            print(len(calls), "calls got", *sorted(record.key().decode() for record in got))
            consumer.close()
        """
      Then it prints:
        """
        2 calls got 2
        1 calls got 1 2
        """
