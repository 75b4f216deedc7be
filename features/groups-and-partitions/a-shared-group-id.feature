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

  Rule: A look with the group's id is no test
    > Members shows who is in your group. Do not test it by reading with [its `group.id`](<group>), as `kcat -G` would:
    > that reader is one more application, and [takes your backlog](<records>).
    Unbound: `kcat`: the command that the script runs
    Means: <group> its `group.id` = billing
    Means: <group> another `group.id` = audit
    Means: <records> takes your backlog = nothing
    Means: <records> leaves your backlog = 4-5

    Scenario: kcat reads while the application is down
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And records 4-5 are published
      When a shell script runs:
        """
        kcat -b {bootstrap} -G {group:<group>} -X auto.offset.reset=earliest -e -q {topic}
        """
      And the consumer restarts
      Then it reads <records>

  Rule: A new name alone skips or repeats
    > The cure is a group for each application. A new group has no commits, so with [`latest`](<policy>) it
    > [skips the backlog](<records>), and with [`earliest`](<other policy>) it
    > [repeats what the application has already handled](<other records>).
    Means: <records> skips the backlog = nothing
    Means: <records> reads the backlog = 4-5
    Means: <other records> repeats what the application has already handled = 1-5
    Means: <other records> repeats nothing = 4-5

    Scenario Outline: The application moves, under <reset>
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And records 4-5 are published
      When a librdkafka consumer in group "audit" starts with:
        | auto.offset.reset | <reset> |
      Then it reads <reads>

      Examples:
        | reset          | reads           |
        | <policy>       | <records>       |
        | <other policy> | <other records> |

  @real-kafka
  Rule: Copied commits let it go on where it was
    > To do [neither](<records>), stop the application that moves, and copy the commits to its new group before you
    > start it again. This [only reads](<old>) the old group, and [refuses](<outcome>) a new one that already has commits.
    Block: copy_commits.py
    Means: <records> neither = 5-6
    Means: <records> both = 1-4
    Means: <old> only reads = 5-6
    Means: <old> empties = nothing
    Means: <outcome> refuses = fails with "already has commits"
    Means: <outcome> overwrites = succeeds

    Background:
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "stays" in group "billing" starts
      And records 1-2 are published
      And records 3-4 are published to partition 1
      And "stays" commits
      And "stays" reads 1-4
      And examples use these replacements:
        | localhost:9092 | {bootstrap}     |
        | billing        | {group:billing} |
        | audit          | {group:audit}   |

    Scenario: Both groups read the backlog of both partitions
      Given "stays" stops
      And record 5 is published
      And record 6 is published to partition 1
      When the example runs
      And a librdkafka consumer in group "audit" starts
      Then it reads <records>
      When "stays" restarts
      Then it reads <old>

    Scenario: Beside a member that runs, and then a second time
      When the example "first" runs
      Then "first" succeeds
      And "stays" has:
        | revoked partitions | 0 |
      When the example runs
      Then it <outcome>

    Scenario: The old group is misspelt
      When the example runs with:
        | billing | {group:biling} |
      Then it fails with "has no commits"

  @real-kafka
  Rule: The copy brings nothing back
    > From there on each application reads [everything](<new>). [Neither](<old>) gets back what the other took while they
    > shared the group.
    Block: copy_commits.py
    Means: <new> everything = 4-5
    Means: <new> its share = 4
    Means: <old> Neither = nothing
    Means: <old> Each = 1-3

    Scenario: The application that stays had taken the first records
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And the example runs with:
        | localhost:9092 | {bootstrap}     |
        | billing        | {group:billing} |
        | audit          | {group:audit}   |
      And a librdkafka consumer "stays" in group "billing" starts
      When a librdkafka consumer "moved" in group "audit" starts with:
        # equivalent: the commit wins, even over the policy that would bring them back
        | auto.offset.reset | earliest |
      Then "moved" reads <old>
      When records 4-5 are published
      Then "moved" reads <new>
      And "stays" reads <new>
