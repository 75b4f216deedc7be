Feature: The program stops before the end
  Docs: guide/the-poll-loop.md#the-program-stops-before-the-end

  Background: Partition 0 is empty, and partition 1 takes a hundred of the smallest fetches
    Given a Kafka topic with 2 partitions
    And a librdkafka producer sends records 1-100 to partition 1 with:
      | batch.num.messages | 1 |

  Rule: Each partition reports its own end
    > librdkafka's `_PARTITION_EOF` is about one partition. A loop that ends at the first one misses what is left in the
    > others.

    Scenario: "librdkafka's `_PARTITION_EOF` is about one partition. A loop that ends at the first one misses what is left in the others"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, KafkaError, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:export}",
                             "enable.partition.eof": True, "max.partition.fetch.bytes": 1})
        consumer.assign([TopicPartition("{topic}", each, 0) for each in (0, 1)])
        count = 0
        while not (record := consumer.poll()).error():
            count += 1
        assert record.error().code() == KafkaError._PARTITION_EOF
        print("the end of partition", record.partition(), "came with records left:", count < 100)
        consumer.close()
        """
      Then it prints "the end of partition 0 came with records left: True"

  Rule: The script ends after the last partition
    > This script reads a whole topic, and ends once every partition has reported its end. It commits nothing, so each
    > run gets all the records again.
    Block: drain.py

    Scenario: "This script reads a whole topic, and ends once every partition has reported its end. It commits nothing"
      Given the example is wrapped in:
        """
        def handle(record):
            print(record.key().decode())

        {block}
        """
      When the example runs with:
        | localhost:9092 | {bootstrap}                                      |
        | orders         | {topic}                                          |
        | "export"       | "{group:export}", "max.partition.fetch.bytes": 1 |
      Then it reads 1-100
      And group "export" has no commit
