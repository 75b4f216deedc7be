Feature: More members than partitions
  Docs: guide/groups-and-partitions.md#more-members-than-partitions

  Rule: One member is left over
    > With [3](<members>) members on [2](<partitions>) partitions, one member [holds nothing](<last>) and gets no error.
    Means: <members> 3 = 1, 1
    Means: <members> 2 = 1
    Means: <last> holds nothing = 0
    Means: <last> shares a partition = 1

    Scenario: Three members
      Given a Kafka topic with <partitions> partitions
      When a librdkafka consumer in group "billing" starts
      And a librdkafka consumer in group "billing" starts
      And a librdkafka consumer in group "billing" starts
      Then group "billing" has:
        | partitions of each | <members>, <last> |

  Rule: The spare member gets work
    > It [takes over](<after a stop>) when another member stops.
    > To give it work sooner, [add a partition](<partitions>).
    Means: <after a stop> takes over = 1-2
    Means: <after a stop> stays idle = nothing
    Means: <partitions> add a partition = 2
    Means: <partitions> add two partitions = 3

    Background:
      Given a Kafka topic
      And a franz-go consumer "busy" in group "billing" starts with:
        | metadata.max.age.ms | 100 |
      And a franz-go consumer "spare" in group "billing" starts with:
        | metadata.max.age.ms | 100 |
      And group "billing" has:
        | partitions of each | 1, 0 |

    Scenario: The other member stops
      When "busy" stops
      And records 1-2 are published
      Then "spare" reads <after a stop>

    Scenario: The topic grows
      When the topic grows to <partitions> partitions
      Then group "billing" has:
        | partitions of each | 1, 1 |

  Rule: All the records are in one partition
    > A member can also hold a partition and get [nothing](<other>).
    > If all the records are in one partition, one member reads [them all](<one>).
    Means: <other> nothing = 0
    Means: <other> half of the records = 3
    Means: <one> them all = 6
    Means: <one> half of them = 3

    Scenario: Two members on two partitions
      Given a Kafka topic with 2 partitions
      And a franz-go consumer in group "billing" starts
      And a franz-go consumer in group "billing" starts
      When records 1-6 are published to partition 1
      Then group "billing" has:
        | partitions of each | 1, 1           |
        | delivered to each  | <one>, <other> |
