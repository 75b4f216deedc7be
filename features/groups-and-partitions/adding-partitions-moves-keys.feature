Feature: Adding partitions moves keys
  Docs: guide/groups-and-partitions.md#adding-partitions-moves-keys

  Rule: An added partition moves keys
    > When a topic gains a partition, some keys move to another partition, and their old records stay where they were.

    Scenario: "some keys move to another partition, and their old records stay where they were"
      Given a Kafka topic
      And a shell script runs:
        """
        echo order-1:placed | kcat -b {bootstrap} -P -t {topic} -K :
        """
      When the topic grows to 2 partitions
      And a shell script runs:
        """
        echo order-1:paid | kcat -b {bootstrap} -P -t {topic} -K :
        kcat -b {bootstrap} -C -t {topic} -e -q -f '%k %s in partition %p\n'
        """
      Then it prints in any order:
        """
        order-1 placed in partition 0
        order-1 paid in partition 1
        """

  Rule: A key that has moved keeps its order only if its old records are handled first
    > So one key is in two partitions, and its messages can come out of order: a consumer that is behind handles the old
    > ones after the new.
    > If that order matters, stop the producers, and let every group catch up before you add the partition.

    Background:
      Given a Kafka topic
      And records 1-2 are published with:
        | key | order-1 |

    Scenario: "a consumer that is behind handles the old ones after the new"
      Given a franz-go consumer "behind" is assigned partition 0 at BEGINNING with:
        | handler stalls after | 0 records |
      When the topic grows to 2 partitions
      And record 3 is published to partition 1 with:
        | key | order-1 |
      And a franz-go consumer "ahead" is assigned partition 1 at BEGINNING
      Then "ahead" has handled 3
      But "behind" has handled nothing
      When the handler of "behind" resumes
      Then "behind" has handled 1-2

    Scenario: "let every group catch up before you add the partition"
      Given a franz-go consumer in group "billing" starts with:
        | metadata.max.age.ms | 100 |
      And it reads 1-2
      When the topic grows to 2 partitions
      And record 3 is published to partition 1 with:
        | key | order-1 |
      Then it reads 3

  Rule: An added partition hurts the topic's other groups
    > Every group on the topic must also use `earliest`, since one with `latest` skips the start of the new partition.

    Background: The group has handled records 1-2, and is down while a partition is added
      Given a Kafka topic
      And records 1-2 are published
      And a franz-go consumer in group "audit" starts
      And the consumer stops
      And the topic grows to 2 partitions
      And records 3-4 are published to partition 1

    Scenario: "Every group on the topic must also use `earliest`"
      When the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it has handled 1-4

    Scenario: "one with `latest` skips the start of the new partition"
      When the consumer restarts with:
        | auto.offset.reset | latest |
      Then it skips 3-4
