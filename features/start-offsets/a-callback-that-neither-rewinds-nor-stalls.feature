Feature: A callback that neither rewinds nor stalls
  Docs: guide/start-offsets.md#a-callback-that-neither-rewinds-nor-stalls

  Background: The page's block of code gets this scenario's broker and group and, in Python, a handler that prints
    Given examples use these replacements:
      | localhost:9092 | {bootstrap}     |
      | billing        | {group:billing} |
    And Python examples are wrapped in:
      """
      def handle(record):
          print(record.key().decode())

      {block}
      """

  Rule: The page's rebalance callback sets its offset only once, under either protocol
    > In the rebalance callback, set the offset only where the group has no commit, and use `incremental_assign` under
    > `cooperative-sticky`.
    Block: on_assign.py

    # The block subscribes with a callback that sets offset 1234 in partition 3 of "orders", if that has no commit.
    Scenario Outline: "In the rebalance callback, set the offset only where the group has no commit, and use `incremental_assign` under `cooperative-sticky`"
      Given a Kafka topic with 4 partitions
      And records 0-1236 are published to partition 3
      When the example starts with:
        # Each row replaces text in the block.
        | orders                          | {topic}                 |
        | STRATEGY = "cooperative-sticky" | STRATEGY = "<strategy>" |
      Then the example reads 1234-1236
      # equivalent: the claim is that a rebalance changes nothing. The newcomer is on another topic, so nothing moves
      When another member joins group "billing"
      And record 1237 is published to partition 3
      Then the example reads 1237

      Examples:
        | strategy           |
        | range              |
        | cooperative-sticky |

  Rule: The page's rebalance callback skips nothing in other partitions
    > Set `auto.offset.reset=earliest` as well. Without it, a new group skips the backlog of the partitions for which
    > you set no offset. With it, a partition that is too short for your offset starts at the beginning.
    Block: on_assign.py

    Background:
      Given a Kafka topic with 4 partitions
      And records 1-2 are published to partition 0
      And records 3-4 are published to partition 3

    # The block has that policy, and a callback that sets offset 1234 in partition 3 of "orders".
    Scenario: "Set `auto.offset.reset=earliest` … a partition that is too short for your offset starts at the beginning"
      When the example starts with:
        # This replaces the topic's name in the block.
        | orders | {topic} |
      Then the example starts at the beginning
      And the example reads 1-2, 3-4

    Scenario: "Without it, a new group skips the backlog of the partitions for which you set no offset"
      When a librdkafka consumer in group "billing" is assigned partition 3 at 0 by its rebalance callback
      Then it skips 1-2
      And it reads 3-4

    Scenario: A topic other than "orders" keeps its own start, and a record whose handler throws is not committed
      Given records 5-1240 are published to partition 3
      And the example is wrapped in:
        """
        def handle(record):
            if record.offset() in (2, 1236):
                raise RuntimeError(f"cannot handle offset {record.offset()}")

        {block}
        """
      When the example runs with:
        # Only the subscription changes, so the offset 1234 is still meant for "orders".
        | ["orders"] | ["{topic}"] |
      Then it fails with "cannot handle offset 2"
      And group "billing" has committed offset 2 in partition 3

  Rule: The C callback starts a new group at offset 1234, and lets a group with a commit resume
    > These callbacks, in C and C++, make the right call for either protocol. They start a new group at offset 1234, and
    > let a group that has a commit resume from it.
    Block: callback.c

    # The block is the callback. It sets offset 1234 in partition 3 if that has no commit, and then assigns.
    Background: A program with that callback prints the offset of its first record, and closes
      Given the example is wrapped in:
        """
        #include <stdio.h>
        #include <string.h>
        #include <librdkafka/rdkafka.h>

        static const char *topic;

        {block}

        int main(int argc, char **argv) {
            topic = argv[3];
            rd_kafka_conf_t *conf = rd_kafka_conf_new();
            rd_kafka_conf_set(conf, "bootstrap.servers", argv[1], NULL, 0);
            rd_kafka_conf_set(conf, "group.id", argv[2], NULL, 0);
            rd_kafka_conf_set(conf, "partition.assignment.strategy", argv[4], NULL, 0);
            rd_kafka_conf_set(conf, "auto.offset.reset", "earliest", NULL, 0);
            rd_kafka_conf_set_rebalance_cb(conf, on_rebalance);
            rd_kafka_t *reader = rd_kafka_new(RD_KAFKA_CONSUMER, conf, NULL, 0);
            rd_kafka_topic_partition_list_t *topics = rd_kafka_topic_partition_list_new(1);
            rd_kafka_topic_partition_list_add(topics, topic, RD_KAFKA_PARTITION_UA);
            rd_kafka_subscribe(reader, topics);
            rd_kafka_message_t *first = NULL;
            while (first == NULL || first->err)
                first = rd_kafka_consumer_poll(reader, 100);
            printf("%lld\n", (long long)first->offset);
            return rd_kafka_consumer_close(reader);
        }
        """
      And a Kafka topic with 4 partitions
      And records 0-1236 are published to partition 3

    Scenario Outline: "These callbacks … make the right call for either protocol. They start a new group at offset 1234"
      When the example runs with the arguments "{bootstrap} {group:billing} {topic} <protocol>" with:
        # This replaces the topic's name in the block with the program's variable.
        | "orders" | topic |
      Then it prints "1234"

      Examples:
        | protocol           |
        | range              |
        | cooperative-sticky |

    Scenario Outline: "let a group that has a commit resume from it"
      Given group "billing" commits past record 99
      When the example runs with the arguments "{bootstrap} {group:billing} {topic} <protocol>" with:
        | "orders" | topic |
      Then the example resumes at 100

      Examples:
        | protocol           |
        | range              |
        | cooperative-sticky |

  Rule: The C++ callback starts a new group at offset 1234, and lets a group with a commit resume
    Block: callback.cpp

    # The block is the callback. It sets offset 1234 in partition 3 if that has no commit, and then assigns.
    Background: A program with that callback prints the offset of its first record, and closes
      Given the example is wrapped in:
        """
        #include <iostream>
        #include <librdkafka/rdkafkacpp.h>

        static std::string topic;

        {block}

        int main(int, char **argv) {
            topic = argv[3];
            std::string reason;
            auto *conf = RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL);
            conf->set("bootstrap.servers", argv[1], reason);
            conf->set("group.id", argv[2], reason);
            conf->set("partition.assignment.strategy", argv[4], reason);
            conf->set("auto.offset.reset", "earliest", reason);
            conf->set("rebalance_cb", new StartAt1234, reason);
            auto *reader = RdKafka::KafkaConsumer::create(conf, reason);
            reader->subscribe({argv[3]});
            auto *first = reader->consume(100);
            while (first->err())
                first = reader->consume(100);
            std::cout << first->offset() << "\n";
            delete first;
            return reader->close();
        }
        """
      And a Kafka topic with 4 partitions
      And records 0-1236 are published to partition 3

    Scenario Outline: Under <protocol>, a new group starts at offset 1234
      When the example runs with the arguments "{bootstrap} {group:billing} {topic} <protocol>" with:
        # This replaces the topic's name in the block with the program's variable.
        | "orders" | topic |
      Then it prints "1234"

      Examples:
        | protocol           |
        | range              |
        | cooperative-sticky |

    Scenario Outline: Under <protocol>, a group that has a commit resumes from it
      Given group "billing" commits past record 99
      When the example runs with the arguments "{bootstrap} {group:billing} {topic} <protocol>" with:
        | "orders" | topic |
      Then the example resumes at 100

      Examples:
        | protocol           |
        | range              |
        | cooperative-sticky |
