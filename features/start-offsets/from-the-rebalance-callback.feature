Feature: From the rebalance callback
  Docs: guide/start-offsets.md#from-the-rebalance-callback

  Partition 3 holds records 0-1236, so each record carries its own offset.

  Background:
    Given a Kafka topic with 4 partitions
    And records 0-1236 are published to partition 3

  Rule: A callback sets the offset at every rebalance
    > A consumer that subscribes [can](<records>) set the offset in its rebalance callback. Under
    > [the default, eager protocol](<strategy>) the callback gets all its partitions again at every rebalance, so it
    > [rewinds](<again>) whenever another member joins.
    Means: <records> can = 1234-1236
    Means: <records> cannot = nothing
    Means: <strategy> the default, eager protocol = each of default; range
    Means: <strategy> the cooperative protocol = cooperative-sticky
    Means: <again> rewinds = 1234-1236
    Means: <again> carries on = nothing

    Scenario: The callback rewinds when a member joins
      Given a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback with:
        # equivalent: the default is an eager protocol
        | partition.assignment.strategy | <strategy> |
      And it reads <records>
      # equivalent: the claim is that the callback wins over a commit
      And the consumer commits
      When another member joins group "billing"
      Then it reads <again>

    Scenario: Without the callback it carries on
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 0-1236
      When another member joins group "billing"
      Then it reads nothing

  Rule: One offset does not suit every partition
    > Give each partition an offset of its own. In one that is too short for the offset,
    > [the default policy](<policy>) [skips every record](<records>).
    Means: <policy> the default policy = default
    Means: <policy> earliest = earliest
    Means: <records> skips every record = nothing
    Means: <records> reads from the beginning = 0-9

    Scenario: Offset 1234 in a partition of ten records
      Given a Kafka topic "short"
      And records 0-9 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 1234 by its rebalance callback with:
        # equivalent: the default is the claim
        | auto.offset.reset | <policy> |
      Then it reads <records>

  Rule: assign stalls under cooperative-sticky
    > Under [`cooperative-sticky`](<strategy>), calling [`assign`](<how>) there [fails with `_STATE`](<outcome>), and
    > leaves the consumer with [no partitions](<partitions>) to read.
    Means: <how> `assign` = by its rebalance callback
    Means: <outcome> fails with `_STATE` = fails with "_STATE"
    Means: <outcome> works = reads 1234-1236
    Means: <partitions> no partitions = none
    Means: <partitions> all its partitions = 0, 1, 2, 3

    Scenario: The consumer stalls
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 <how> with:
        | partition.assignment.strategy | <strategy> |
      Then it <outcome>
      And the consumer has:
        | assigned partitions | <partitions> |
        | delivered           | 0            |

    Scenario: Under the eager protocol the same callback works
      When a librdkafka consumer in group "billing" is assigned partition 3 at 1234 by its rebalance callback
      Then the consumer has:
        | assigned partitions | 0, 1, 2, 3 |
        | delivered           | 3          |

  Rule: The C callback starts at 1234 under both protocols
    > These callbacks, in C and C++, make the right call for [either protocol](<strategy>), and start at offset
    > [1234](<offset>).
    Block: callback.c
    Means: <strategy> either protocol = each of range; cooperative-sticky

    Scenario: callback.c under <strategy>
      Given the example is wrapped in:
        """
        #include <stdio.h>
        #include <string.h>
        #include <librdkafka/rdkafka.h>

        {block}

        int main(int argc, char **argv) {
            rd_kafka_conf_t *conf = rd_kafka_conf_new();
            rd_kafka_conf_set(conf, "bootstrap.servers", argv[1], NULL, 0);
            rd_kafka_conf_set(conf, "group.id", argv[2], NULL, 0);
            rd_kafka_conf_set(conf, "partition.assignment.strategy", argv[4], NULL, 0);
            rd_kafka_conf_set(conf, "session.timeout.ms", "6000", NULL, 0);
            rd_kafka_conf_set_rebalance_cb(conf, on_rebalance);
            rd_kafka_t *reader = rd_kafka_new(RD_KAFKA_CONSUMER, conf, NULL, 0);
            rd_kafka_topic_partition_list_t *topics = rd_kafka_topic_partition_list_new(1);
            rd_kafka_topic_partition_list_add(topics, argv[3], RD_KAFKA_PARTITION_UA);
            rd_kafka_subscribe(reader, topics);
            for (;;) {
                rd_kafka_message_t *record = rd_kafka_consumer_poll(reader, 100);
                if (record != NULL && !record->err)
                    printf("partition %d offset %lld\n", (int)record->partition, (long long)record->offset);
            }
        }
        """
      When the example starts with the arguments "{bootstrap} {group} {topic} <strategy>"
      Then it prints:
        """
        partition 3 offset <offset>
        partition 3 offset 1235
        partition 3 offset 1236
        """

  Rule: The C++ callback starts at 1234 under both protocols
    Block: callback.cpp

    Scenario Outline: callback.cpp under <strategy>
      Given the example is wrapped in:
        """
        #include <iostream>
        #include <librdkafka/rdkafkacpp.h>

        {block}

        int main(int, char **argv) {
            std::string reason;
            auto *conf = RdKafka::Conf::create(RdKafka::Conf::CONF_GLOBAL);
            conf->set("bootstrap.servers", argv[1], reason);
            conf->set("group.id", argv[2], reason);
            conf->set("partition.assignment.strategy", argv[4], reason);
            conf->set("session.timeout.ms", "6000", reason);
            conf->set("rebalance_cb", new StartAt1234, reason);
            auto *reader = RdKafka::KafkaConsumer::create(conf, reason);
            reader->subscribe({argv[3]});
            for (;;) {
                auto *record = reader->consume(100);
                if (!record->err())
                    std::cout << "partition " << record->partition() << " offset " << record->offset() << "\n";
                delete record;
            }
        }
        """
      When the example starts with the arguments "{bootstrap} {group} {topic} <strategy>"
      Then it prints:
        """
        partition 3 offset 1234
        partition 3 offset 1235
        partition 3 offset 1236
        """

      Examples:
        | strategy           |
        | range              |
        | cooperative-sticky |
