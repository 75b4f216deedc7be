Feature: Assign the partition directly
  Docs: guide/start-offsets.md#assign-the-partition-directly

  Partition 3 holds records 0-1236, so each record carries its own offset.

  Background:
    Given a Kafka topic with 4 partitions
    And records 0-1236 are published to partition 3

  Rule: An offset in the assignment beats the commit
    > To start at an offset of your choice, put it in the assignment. It [wins over](<records>) the group's commit.
    Means: <records> wins over = 1234-1236
    Means: <records> gives way to = nothing

    Scenario Outline: <client> starts at 1234 although its group has read everything
      Given a franz-go consumer in group "billing" starts
      And it reads 0-1236
      And the consumer stops
      And group "billing" has in partition 3:
        | committed offset | 1237 |
      When a <client> consumer in group "billing" is assigned partition 3 at 1234
      Then it reads <records>

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |

  Rule: The C program reads from 1234
    > This program reads partition [3](<partition>) from offset [1234](<offset>).
    Block: assign.c

    Scenario: assign.c prints the last three offsets
      When the example starts with the arguments "{bootstrap} {group} {topic}"
      Then it prints:
        """
        partition <partition> offset <offset>
        partition 3 offset 1235
        partition 3 offset 1236
        """

  Rule: The C program tells of an offset that is gone
    > If that offset is out of range, it [says so and ends](<outcome>).
    Block: assign.c
    Means: <outcome> says so and ends = fails with "Offset out of range"
    Means: <outcome> prints nothing = prints nothing

    Scenario: Offset 1234 has expired
      Given records before 1235 expire
      When the example runs with the arguments "{bootstrap} {group} {topic}"
      Then it <outcome>

  Rule: The C++ function reads from 1234
    > In C++, this function makes such a consumer from your settings. It starts at offset [1234](<offset>) too, and
    > [commits nothing](<commit>).
    Block: assign.cpp
    Means: <commit> commits nothing = none
    Means: <commit> commits what it reads = 1237

    Scenario: A program with default settings reads to the end, and closes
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
            for (int64_t offset = 0; offset != 1236;) {
                std::unique_ptr<RdKafka::Message> record(reader->consume(-1));
                if (record->err())
                    throw std::runtime_error(record->errstr());
                offset = record->offset();
                std::cout << "partition " << record->partition() << " offset " << offset << "\n";
            }
            reader->close();
        }
        """
      When the example runs with the arguments "{bootstrap} {group} {topic}"
      Then it prints:
        """
        partition 3 offset <offset>
        partition 3 offset 1235
        partition 3 offset 1236
        """
      And group "example" has in partition 3:
        | committed offset | <commit> |

  Rule: A direct assignment still commits
    > [librdkafka](<client>) [commits](<by default>) automatically even for a direct assignment. Set
    > `enable.auto.commit=[false](<automatic>)`, or a look at the data [moves](<by default>) the position of the group
    > that you named.
    Means: <by default> commits = 1237
    Means: <by default> moves = 1237
    Means: <by default> never commits = none

    Scenario Outline: Automatic commits at <value> leave the commit at <commit>
      Given a <client> consumer in group "billing" is assigned partition 3 at 1234 with:
        | enable.auto.commit | <value> |
      And it reads 1234-1236
      When the consumer stops
      Then group "billing" has in partition 3:
        | committed offset | <commit> |

      Examples:
        | value       | commit       |
        | default     | <by default> |
        | <automatic> | none         |

  Rule: seek comes too early
    > Calling `seek` straight after `subscribe` is no substitute: it [fails](<outcome>), because the partition is not
    > yours yet.
    Means: <outcome> fails = fails with "Failed to seek to offset 1234"
    Means: <outcome> works = succeeds

    Scenario: seek before the first poll
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}"})
        consumer.subscribe(["{topic}"])
        try:
            consumer.seek(TopicPartition("{topic}", 3, 1234))
        finally:
            consumer.close()
        """
      Then it <outcome>
