Feature: Assign the partition directly
  Docs: guide/start-offsets.md#assign-the-partition-directly

  Background: Each record's number is its offset
    Given a Kafka topic with 4 partitions
    And records 0-1236 are published to partition 3

  Rule: An offset in the assignment beats the commit
    > To start at an offset of your choice, put it in the assignment. It wins over the group's commit.

    Scenario Outline: "To start at an offset of your choice, put it in the assignment. It wins over the group's commit"
      Given group "billing" commits past record 1236
      When a <client> consumer in group "billing" is assigned partition 3 at 1234
      Then it reads 1234-1236

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |

  Rule: A direct assignment still commits
    > librdkafka commits automatically even for a direct assignment. Set `enable.auto.commit=false`, or a look at the
    > data moves the commit of the group that you named.

    Scenario: "librdkafka commits automatically even for a direct assignment"
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234
      And it reads 1234-1236
      And the consumer stops
      Then group "billing" has committed past record 1236

    Scenario: "Set `enable.auto.commit=false`, or a look at the data moves the commit of the group that you named"
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 with:
        | enable.auto.commit | false |
      And it reads 1234-1236
      And the consumer stops
      Then group "billing" has no commit

  Rule: The C program starts at its offset, or fails
    > This program prints the offsets of partition 3, from 1234 on.
    > If that offset is out of range, it fails with `Offset out of range`.
    Block: assign.c

    # The block assigns itself partition 3 at offset 1234, with auto.offset.reset=error, and polls until an error.
    Scenario: "This program prints the offsets of partition 3, from 1234 on"
      When the example starts with the arguments "{bootstrap} {group:billing} {topic}"
      Then it prints:
        """
        partition 3 offset 1234
        partition 3 offset 1235
        partition 3 offset 1236
        """

    Scenario: "If that offset is out of range, it fails with `Offset out of range`"
      Given records before 1235 expire
      When the example runs with the arguments "{bootstrap} {group:billing} {topic}"
      Then it fails with "Offset out of range"

  Rule: The C++ function starts at its offset, and commits nothing
    > In C++, this function makes such a consumer from your settings. It starts at offset 1234 too, and commits nothing.
    Block: assign.cpp

    # The block is start_at_1234, which turns auto-commit off, makes a consumer and assigns it partition 3 at 1234.
    Scenario: "It starts at offset 1234 too, and commits nothing"
      Given the example is wrapped in:
        """
        #include <iostream>
        #include <memory>
        #include <stdexcept>
        #include <librdkafka/rdkafkacpp.h>

        {block}

        int main(int, char **argv) {
            std::string reason;
            auto *conf = RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL);
            conf->set("bootstrap.servers", argv[1], reason);
            conf->set("group.id", argv[2], reason);
            auto reader = start_at_1234(*conf, argv[3]);
            std::unique_ptr<RdKafka::Message> first(reader->consume(-1));
            if (first->err())
                throw std::runtime_error(first->errstr());
            std::cout << "the first offset is " << first->offset() << "\n";
            first.reset();
            reader->close();
        }
        """
      When the example runs with the arguments "{bootstrap} {group:billing} {topic}"
      Then it prints "the first offset is 1234"
      And group "billing" has no commit

  Rule: A seek straight after subscribing comes too early
    > Calling `seek` straight after `subscribe` is no substitute: it fails, because the partition is not yours yet.

    Scenario: "Calling `seek` straight after `subscribe` is no substitute: it fails"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}"})
        consumer.subscribe(["{topic}"])
        try:
            consumer.seek(TopicPartition("{topic}", 3, 1234))
        finally:
            consumer.close()
        """
      Then it fails with "Failed to seek to offset 1234"

  @real-kafka
  Rule: A seek straight after assigning comes too early
    > Straight after `assign` it fails with `Erroneous state`, since fetching has yet to begin.

    Scenario: "Straight after `assign` it fails with `Erroneous state`"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}"})
        consumer.assign([TopicPartition("{topic}", 3)])
        consumer.seek(TopicPartition("{topic}", 3, 1234))
        """
      Then it fails with "Erroneous state"
