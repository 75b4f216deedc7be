Feature: A callback that neither rewinds nor stalls
  Docs: guide/start-offsets.md#a-callback-that-neither-rewinds-nor-stalls

  Partition 3 holds records 0-1236, so each record carries its own offset.
  The programs in C and C++ print three records, and close.

  Background:
    Given a Kafka topic with 4 partitions
    And records 0-1236 are published to partition 3
    And examples use these replacements:
      | localhost:9092 | {bootstrap} |
      | billing        | {group}     |
    And Python examples are wrapped in:
      """
      def handle(record):
          print("partition", record.partition(), "offset", record.offset())

      {block}
      """
    And C examples are wrapped in:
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
          for (int left = 3; left > 0;) {
              rd_kafka_message_t *record = rd_kafka_consumer_poll(reader, 100);
              if (record != NULL && !record->err && left--)
                  printf("partition %d offset %lld\n", (int)record->partition, (long long)record->offset);
          }
          return rd_kafka_consumer_close(reader);
      }
      """
    And C++ examples are wrapped in:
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
          for (int left = 3; left > 0;) {
              auto *record = reader->consume(100);
              if (!record->err() && left--)
                  std::cout << "partition " << record->partition() << " offset " << record->offset() << "\n";
              delete record;
          }
          return reader->close();
      }
      """

  Rule: The recipe starts at 1234 once, under both protocols
    > Set the offset only where the group has [no commit](<test>), and use `incremental_assign` under
    > [`cooperative-sticky`](<cooperative>).
    Block: on_assign.py
    Means: <test> no commit = < 0
    Means: <test> a commit = >= 0

    Scenario Outline: on_assign.py under <strategy>
      When the example starts with:
        | orders                          | {topic}                 |
        | STRATEGY = "cooperative-sticky" | STRATEGY = "<strategy>" |
        # equivalent: the block already says what the sentence does
        | == "cooperative-sticky"         | == "<cooperative>"      |
        # equivalent: the block already says what the sentence does
        | < 0                             | <test>                  |
      Then it prints:
        """
        partition 3 offset 1234
        partition 3 offset 1235
        partition 3 offset 1236
        """
      # equivalent: the claim is that a rebalance changes nothing
      When another member joins group "example"
      And record 1237 is published to partition 3
      Then it prints "partition 3 offset 1237"

      Examples:
        | strategy           |
        | range              |
        | cooperative-sticky |

  Rule: The recipe skips nothing in other partitions
    > Set `auto.offset.reset=[earliest](<policy>)` as well, or a new group skips what its other partitions hold. A
    > partition that is too short for your offset is then read from [its beginning](<first>).
    Block: on_assign.py
    Means: <first> its beginning = 0
    Means: <first> its last record = 1

    Scenario: Partition 0 has a record, and partition 3 has only two
      Given a Kafka topic "short" with 4 partitions
      And record 1 is published
      And records 2-3 are published to partition 3
      When the example starts with:
        | orders                          | {topic}                         |
        # equivalent: the block already says what the sentence does
        | "auto.offset.reset": "earliest" | "auto.offset.reset": "<policy>" |
      Then it prints in any order:
        """
        partition 0 offset 0
        partition 3 offset <first>
        partition 3 offset 1
        """

    Scenario: A second topic keeps its own start, and a record whose handler throws is not committed
      Given a Kafka topic "other" with 4 partitions
      And records 0-1236 are published to partition 3
      And the example is wrapped in:
        """
        def handle(record):
            if record.offset() in (2, 1236):
                raise RuntimeError(f"cannot handle offset {record.offset()}")

        {block}
        """
      When the example runs with:
        | ["orders"] | ["{topic}"] |
      Then it fails with "cannot handle offset 2"
      And group "example" has in partition 3 of "other":
        | committed offset | 2 |

  Rule: The C callback starts a new group at 1234, and no other
    > These callbacks, in C and C++, make the right call for either protocol. They start a new group at offset
    > [1234](<offset>), and let any other [resume from its commit](<again>).
    Block: callback.c
    Means: <again> resume from its commit = 1237
    Means: <again> start there too = 1234

    Scenario Outline: callback.c under <protocol>, and again after a commit
      When the example runs with the arguments "{bootstrap} {group} {topic} <protocol>" with:
        | "orders" | topic |
      Then it prints:
        """
        partition 3 offset <offset>
        partition 3 offset 1235
        partition 3 offset 1236
        """
      When records 1237-1239 are published to partition 3
      And the example restarts
      Then it prints:
        """
        partition 3 offset <again>
        partition 3 offset 1238
        partition 3 offset 1239
        """

      Examples:
        | protocol           |
        | range              |
        | cooperative-sticky |

  Rule: The C++ callback starts a new group at 1234, and no other
    Block: callback.cpp

    Scenario Outline: callback.cpp under <protocol>, and again after a commit
      When the example runs with the arguments "{bootstrap} {group} {topic} <protocol>" with:
        | "orders" | topic |
      Then it prints:
        """
        partition 3 offset 1234
        partition 3 offset 1235
        partition 3 offset 1236
        """
      When records 1237-1239 are published to partition 3
      And the example restarts
      Then it prints:
        """
        partition 3 offset 1237
        partition 3 offset 1238
        partition 3 offset 1239
        """

      Examples:
        | protocol           |
        | range              |
        | cooperative-sticky |
