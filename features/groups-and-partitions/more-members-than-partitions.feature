Feature: More members than partitions
  Docs: guide/groups-and-partitions.md#more-members-than-partitions

  Rule: One member is left over
    > When a group has more members than partitions, a member that is left over holds no partition, and does not fail.

    Scenario: "When a group has more members than partitions, a member that is left over holds no partition, and does not fail"
      Given a Kafka topic with 2 partitions
      When a librdkafka consumer "a" in group "billing" starts
      And a librdkafka consumer "b" in group "billing" starts
      And a librdkafka consumer "c" in group "billing" starts
      Then group "billing" has:
        # There is one count for each member, the largest first.
        | partitions of each | 1, 1, 0 |
      And group "billing" does not fail

  Rule: A member that holds no partition is a spare
    > It takes over when another member stops, so you can leave it as a spare, or add a partition to give it work.

    Background:
      Given a Kafka topic
      And a franz-go consumer "busy" in group "billing" starts with:
        # Both look for new partitions every 100 ms.
        | metadata.max.age.ms | 100 |
      And a franz-go consumer "spare" in group "billing" starts with:
        | metadata.max.age.ms | 100 |
      And "spare" holds no partition

    Scenario: "It takes over when another member stops"
      When "busy" stops
      And records 1-2 are published
      Then "spare" reads 1-2

    Scenario: "add a partition to give it work"
      When the topic grows to 2 partitions
      Then group "billing" has:
        # There is one count for each member, the largest first.
        | partitions of each | 1, 1 |

  Rule: A member whose partition is empty gets nothing
    > A member can also hold a partition and get nothing.
    > If all the records are in one partition, one member reads them all.

    Scenario: "A member can also hold a partition and get nothing. If all the records are in one partition, one member reads them all"
      Given a Kafka topic with 2 partitions
      And a franz-go consumer "a" in group "billing" starts
      And a franz-go consumer "b" in group "billing" starts
      When records 1-6 are published to partition 1
      Then group "billing" reads 1-6
      And group "billing" has:
        # There is one count for each member, the largest first.
        | partitions of each | 1, 1 |
        | delivered to each  | 6, 0 |

  @exempt
  Rule: Dekaf has an exception
    > On Dekaf, KafkaJS is an exception.
    Reason: It points to the section that tests it.
