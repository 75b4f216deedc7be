Feature: Added and quiet partitions
  Docs: guide/groups-and-partitions.md#added-and-quiet-partitions

  Rule: The policy decides for each partition
    > A group commits for each partition separately, and the reset policy decides for each one that has no commit.
    > So `latest` can skip records in a group that has run for months.

    Background: Only partition 0 has a commit, and both have a backlog
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published to partition 0
      # It has read both records by the time it stops.
      And the consumer stops
      And group "billing" has committed past record 2
      And group "billing" has no commit in partition 1
      And record 3 is published to partition 0
      And records 4-5 are published to partition 1

    Scenario: "A group commits for each partition separately, and the reset policy decides for each one that has no commit"
      When the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it skips nothing
      And it repeats nothing

    Scenario: "So `latest` can skip records in a group that has run for months"
      When the consumer restarts with:
        | auto.offset.reset | latest |
      Then it skips 4-5
      And it has handled 1-3

  @exempt
  Rule: Two words
    > An *added* partition is one that was made after the group last ran.
    > A *quiet* one was there, but has never had a record.
    > This table says what a `latest` group does with records that are published to each while it is down:
    Reason: It defines the words of the table, whose scenarios use that policy.

  Rule: Under latest, what each client does with a partition that was added, or had never had a record
    Table: 1

    Scenario Outline: <Client> <Added partition> what came to an added partition while it was down
      Given a Kafka topic
      And a <Client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And records 1-2 are published to partition 0
      And it reads 1-2
      And the consumer stops
      When the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the consumer restarts
      Then it <Added partition> 3-4

      Examples:
        | Client       | Added partition |
        | librdkafka   | skips           |
        | Java         | skips           |
        | franz-go     | skips           |
        | kafka-python | skips           |
        | Sarama       | skips           |
        | KafkaJS      | skips           |

    Scenario Outline: <Client> <Quiet partition> what came to a quiet partition while it was down
      Given a Kafka topic with 2 partitions
      And a <Client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And records 1-2 are published to partition 0
      And it reads 1-2
      And the consumer stops
      When records 3-4 are published to partition 1
      And the consumer restarts
      Then it <Quiet partition> 3-4

      Examples:
        | Client       | Quiet partition |
        | librdkafka   | skips           |
        | Java         | reads           |
        | franz-go     | skips           |
        | kafka-python | reads           |
        | Sarama       | skips           |
        | KafkaJS      | skips           |

  Rule: A running consumer skips the start of an added partition too
    > The group need not be down.
    > A running Java or librdkafka consumer skips whatever reaches an added partition before it begins to fetch there.

    Scenario Outline: "A running <client> consumer skips whatever reaches an added partition before it begins to fetch there"
      Given a Kafka topic
      And a <client> consumer in group "billing" starts with:
        # It looks for new partitions every 100 ms.
        | <metadata interval>  | 100       |
        # The stall holds the rebalance back until the records are there.
        | handler stalls after | 0 records |
      And record 1 is published
      And it reads 1
      When the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the handler resumes
      And the consumer has:
        | assigned partitions | 0, 1 |
      And record 5 is published to partition 1
      Then it skips 3-4
      And it reads 5

      Examples:
        | client     | metadata interval                  |
        | Java       | metadata.max.age.ms                |
        | librdkafka | topic.metadata.refresh.interval.ms |

  Rule: In a partition with no commit, earliest also reads what the group once passed over
    > The cure is `earliest`, but it applies to every partition that has no commit. So first list the offsets and
    > commits. In a partition that shows `commit=none` and `earliest` below `latest`, the group will read every record
    > that is left, even ones from before it first ran.
    Unbound: `commit=none` and `earliest` below `latest`: the listing's words for what the Given steps assert

    # The listing has each partition's commit, and its earliest and latest offsets. Under the default
    # policy, latest, the first run passes over records 1-3 and commits nothing in their partition.
    Scenario: "The cure is `earliest`, but … the group will read every record that is left, even ones from before it first ran"
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 1
      And a librdkafka consumer in group "billing" starts
      And records 4-5 are published to partition 0
      And it reads 4-5
      And the consumer stops
      And group "billing" has no commit in partition 1
      And partition 1 has:
        | earliest offset | 0 |
        | latest offset   | 3 |
      When the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3

  Rule: Earliest reads added and quiet partitions
    > With this setting, a group starts at the beginning of both kinds of partition, and still resumes the others from
    > their commits:
    Block: consumer.properties

    # The block is auto.offset.reset=earliest. Partition 0 is quiet (it has never had a record), and 1 is added.
    Scenario: "With this setting, a group starts at the beginning of both kinds of partition"
      Given a Kafka topic
      And the block is the consumer's settings
      And a librdkafka consumer in group "billing" starts
      And the consumer stops
      When the topic grows to 2 partitions
      And records 1-2 are published to partition 0
      And records 3-4 are published to partition 1
      And the consumer restarts
      Then it starts at the beginning
      And it reads 1-2, 3-4

    # Here partition 0 has a commit, 1 is quiet, and 2 is added.
    Scenario: "and still resumes the others from their commits"
      Given a Kafka topic with 2 partitions
      And the block is the consumer's settings
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published to partition 0
      And it reads 1-2
      And the consumer stops
      When the topic grows to 3 partitions
      And record 3 is published to partition 0
      And records 4-5 are published to partition 1
      And records 6-7 are published to partition 2
      And the consumer restarts
      Then it reads 3, 4-5, 6-7
      And it resumes at 3
