Feature: A shared group id
  Docs: guide/groups-and-partitions.md#a-shared-group-id

  Rule: Two applications split the topic
    > A group gives each partition to [one](<twice>) of its members.
    > So two applications with [the same `group.id`](<group>) [split a topic between them](<shares>), and each seems to
    > miss the other's records.
    > On [2](<partitions>) partitions each gets [1](<each>), whether they use [librdkafka](<client>), [Java](<client>),
    > [franz-go](<client>), [kafka-python](<client>), [Sarama](<client>) or [KafkaJS](<client>).
    Means: <twice> one = 0
    Means: <twice> all = 5
    Means: <group> the same `group.id` = billing
    Means: <group> different groups = audit
    Means: <shares> split a topic between them = 3, 2
    Means: <shares> both read all of a topic = 5, 5

    Scenario: Two of <client>
      Given a Kafka topic with <partitions> partitions
      And a <client> consumer in group "billing" starts
      And a <client> consumer in group "<group>" starts
      When records 1-3 are published
      And records 4-5 are published to partition 1
      Then group "billing" has:
        | partitions of each | <each>, <each> |
        | delivered to each  | <shares>       |
        | duplicates         | <twice>        |

  Rule: They share commits
    > They share commits too.
    > An application that starts after the other has stopped [skips](<records>) all that the other has read, even with
    > [`earliest`](<policy>).
    Means: <records> skips = nothing
    Means: <records> gets = 1-5

    Scenario Outline: The second is in group <group>
      Given a Kafka topic
      And records 1-5 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-5
      And the consumer stops
      When a librdkafka consumer in group "<group>" starts with:
        | auto.offset.reset | <policy> |
      Then it reads <reads>

      Examples:
        | group   | reads     |
        | billing | <records> |
        | audit   | 1-5       |

  Rule: Each group reads everything
    > Give each application a group of its own, and each reads [everything](<count>):
    Block: two groups
    Means: <count> everything = 5
    Means: <count> its share = 3

    Scenario: Two groups, one after the other
      Given a Kafka topic with 2 partitions
      And records 1-3 are published
      And records 4-5 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap}     |
        | orders         | {topic}         |
        | billing        | {group:billing} |
        | audit          | {group:audit}   |
      Then it prints:
        """
        <count>
        <count>
        """
