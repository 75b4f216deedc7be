Feature: librdkafka's start offset recipes
  Docs: guide/corrections.md#librdkafkas-start-offset-recipes

  @exempt
  Rule: The source is librdkafka's wiki
    > The source is librdkafka's wiki page on setting the start offset by hand. This was shown on real software,
    > through the Python binding.
    Reason: It names a source.

  Rule: The wiki's rebalance callback needs an eager strategy
    > To start at an offset, it sets the offset in the rebalance callback and calls `assign`. The page names no
    > assignment strategy, and this works under the default one. Under `cooperative-sticky` the call fails with
    > `_STATE`, so use the incremental call there.
    Unbound: `assign`: it is the call that "by its rebalance callback" makes

    # "It" is librdkafka's wiki page on start offsets. Each record's number is its offset.
    Background:
      Given a Kafka topic
      And records 0-9 are published

    Scenario: "it sets the offset in the rebalance callback and calls `assign` … this works under the default one"
      When a librdkafka consumer in group "billing" is assigned partition 0 at 7 by its rebalance callback
      Then it reads 7-9

    Scenario: "Under `cooperative-sticky` the call fails with `_STATE`"
      When a librdkafka consumer in group "billing" is assigned partition 0 at 7 by its rebalance callback with:
        | partition.assignment.strategy | cooperative-sticky |
      Then it fails with "_STATE"

    Scenario: "Under `cooperative-sticky` … use the incremental call there"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({
            "bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
            "partition.assignment.strategy": "cooperative-sticky",
        })
        start = [TopicPartition("{topic}", 0, 7)]
        consumer.subscribe(["{topic}"], on_assign=lambda consumer, _: consumer.incremental_assign(start))
        for record in consumer.consume(3):
            print(record.value().decode())
        """
      Then the script reads 7-9
