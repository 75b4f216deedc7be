Feature: Added and quiet partitions
  Docs: guide/groups-and-partitions.md#added-and-quiet-partitions

  Rule: The policy decides for each partition
    > A group commits for [each partition apart](<commit>), and the reset policy decides for each one that has no commit.
    > So [`latest`](<policy>) can [skip](<records>) records in a group that has run for months.
    Means: <commit> each partition apart = none
    Means: <commit> all partitions together = 0
    Means: <records> skip = 3
    Means: <records> never skip = 3-5

    Scenario Outline: Only partition 0 has a commit, under <reset>
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <reset> |
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      And group "billing" has in partition 1:
        | committed offset | <commit> |
      When records 3-3 are published
      And records 4-5 are published to partition 1
      And the consumer restarts
      Then it reads <reads>

      Examples:
        | reset    | reads     |
        | <policy> | <records> |
        | earliest | 3-5       |

  @exempt
  Rule: Two words
    > An *added* partition is one that was made after the group last ran.
    > A *quiet* one was there, but has never had a record.
    > This table says what becomes of records that are published to each while a `latest` group is down:
    Reason: It defines the words of the table, whose scenarios use that policy.

  Rule: What each client skips
    Table: 1
    Means: <In an added partition> are skipped = nothing
    Means: <In an added partition> are read = 3-4
    Means: <In a quiet partition> are skipped = nothing
    Means: <In a quiet partition> are read = 3-4

    Scenario: <Client> and an added partition
      Given a Kafka topic
      And a <Client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      When the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the consumer restarts
      Then it reads <In an added partition>

    Scenario: <Client> and a quiet partition
      Given a Kafka topic with 2 partitions
      And a <Client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      When records 3-4 are published to partition 1
      And the consumer restarts
      Then it reads <In a quiet partition>

  Rule: A running consumer skips them too
    > The group need not be down.
    > A running [Java](<one>) or [librdkafka](<other>) consumer [skips](<records>) whatever reaches an added partition
    > before it takes that partition up.
    Means: <records> skips = 5
    Means: <records> reads = 3-5

    # The stall holds the rebalance back until the records are there.
    Scenario Outline: <client> is busy while the topic grows
      Given a Kafka topic
      And a <client> consumer in group "billing" starts with:
        | <refresh>            | 100 |
        | handler stalls after | 0   |
      And records 1-1 are published
      And it reads 1
      When the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the handler resumes
      And the consumer has:
        | assigned partitions | 0, 1 |
      And records 5-5 are published to partition 1
      Then it reads <records>

      Examples:
        | client  | refresh                            |
        | <one>   | metadata.max.age.ms                |
        | <other> | topic.metadata.refresh.interval.ms |

  Rule: Earliest also reads what the group once passed over
    > The cure is [`earliest`](<policy>), but it applies to every partition that has no commit. So first run Offsets.
    > Where it shows `commit=[none](<commit>)` and `earliest` below `latest`, the group will read
    > [all those records](<records>), even ones from before it first ran.
    Means: <records> all those records = 1-3
    Means: <records> none of those records = nothing
    Unbound: `commit=none` and `earliest` below `latest`: the check's words for the commit and the offsets of the steps

    Scenario: Partition 1 has had no record since the group first ran
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 1
      And group "billing" has read 4-5 and stopped
      And group "billing" has in partition 1:
        | committed offset | <commit> |
      And partition 1 has:
        | earliest offset | 0 |
        | latest offset   | 3 |
      When the consumer restarts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

  Rule: Earliest reads them
    > With this setting, a group reads both kinds of partition [from their beginning](<new>), and still
    > [resumes the others from their commits](<old>):
    Block: consumer.properties
    Means: <new> from their beginning = 4-7
    Means: <new> from their second record = 5, 7
    Means: <old> resumes the others from their commits = 3
    Means: <old> reads the others again = 1-3

    Scenario: A partition of each kind
      Given a Kafka topic with 2 partitions
      And the block is the consumer's settings
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      When the topic grows to 3 partitions
      And records 3-3 are published
      And records 4-5 are published to partition 1
      And records 6-7 are published to partition 2
      And the consumer restarts
      Then it reads <old>, <new>
