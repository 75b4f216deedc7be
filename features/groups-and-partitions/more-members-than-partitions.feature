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
    > It [takes over](<after a stop>) when another member stops, so you can leave it as a spare.
    > Before you [add a partition](<partitions>) to give it work, make sure of two things.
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

  Rule: An added partition moves keys
    > No consumer may rely on the order of a key's records, because [some keys move to another partition](<partitions>).
    Means: <partitions> some keys move to another partition = 0 1
    Means: <partitions> every key stays in its partition = 0 0

    Scenario: One key, before and after
      Given a Kafka topic
      And a shell script runs:
        """
        echo order-1:placed | kcat -b {bootstrap} -P -t {topic} -K :
        """
      When the topic grows to 2 partitions
      And a shell script runs:
        """
        echo order-1:paid | kcat -b {bootstrap} -P -t {topic} -K :
        kcat -b {bootstrap} -C -t {topic} -e -q -f '%p\n' | sort | xargs
        """
      Then it prints "<partitions>"

  Rule: An added partition hurts the topic's other groups
    > And every group on the topic must use [`earliest`](<policy>), or it
    > [skips the start of the new partition](<records>).
    Means: <records> skips the start of the new partition = nothing
    Means: <records> reads the new partition late = 3-4

    Scenario Outline: Another group, under <reset>
      Given a Kafka topic
      And group "audit" has read 1-2 and stopped
      When the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the consumer restarts with:
        | auto.offset.reset | <reset> |
      Then it reads <reads>

      Examples:
        | reset    | reads     |
        | <policy> | 3-4       |
        | latest   | <records> |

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
