Feature: A shared group id
  Docs: guide/groups-and-partitions.md#a-shared-group-id

  Rule: Two applications split the topic
    > A group gives each partition to one of its members. So with every client here, two applications with the same
    > `group.id` split a topic between them, and each seems to miss the other's records.
    Unbound: `group.id`: a step gives it as the consumer's group

    Scenario Outline: "with every client here, two applications with the same `group.id` split a topic between them"
      Given a Kafka topic with 2 partitions
      And a <client> consumer "one" in group "billing" starts
      And a <client> consumer "other" in group "billing" starts
      When records 1-4 are published to partition 0
      And records 5-7 are published to partition 1
      Then group "billing" has:
        # There is one count for each member, the largest first.
        | partitions of each | 1, 1 |
        | delivered to each  | 4, 3 |
        | duplicates         | 0    |

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |

  Rule: Two applications share the group's commits
    > They share commits too.
    > An application that starts after the other has stopped skips all that the other has read, even with `earliest`.

    Background:
      Given a Kafka topic
      And records 1-5 are published
      And a franz-go consumer "first" in group "billing" starts
      And "first" has handled 1-5
      And "first" stops

    Scenario: "An application that starts after the other has stopped skips all that the other has read, even with `earliest`"
      When a librdkafka consumer "second" in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then "second" skips 1-5

    Scenario: In a group of its own, it reads them
      When a librdkafka consumer "second" in group "audit" starts with:
        | auto.offset.reset | earliest |
      Then "second" reads 1-5

  @exempt
  Rule: diagnose lists the group's members
    > `diagnose` shows who is in your group.
    Reason: It points to a command, whose scenarios are in features/missing-records.

  Rule: A look from inside the group takes its backlog
    > Do not test the group by joining it, as `kcat -G` would: that reader is one more application, and yours then skips
    > the backlog that it took.

    Scenario: "Do not test the group by joining it, as `kcat -G` would … yours then skips the backlog that it took"
      Given a Kafka topic
      And records 1-3 are published
      And a franz-go consumer "yours" in group "billing" starts
      And "yours" reads 1-3
      And "yours" stops
      And records 4-5 are published
      When a kcat -G consumer "look" in group "billing" starts
      And "look" reads 4-5
      And "look" stops
      And "yours" restarts
      Then "yours" skips 4-5

  Rule: An application that leaves a shared group for a new one skips records or repeats them
    > The cure is a group for each application. A new group has no commits, so with `latest` it skips the backlog, and
    > with `earliest` it repeats what the application has already handled.

    Background: In its old group, the application had handled 1-3, and had a backlog of 4-5
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published
      And it has handled 1-3
      And the consumer stops
      And records 4-5 are published

    Scenario: "A new group has no commits, so with `latest` it skips the backlog"
      When the consumer restarts with:
        | group.id          | audit  |
        | auto.offset.reset | latest |
      Then it skips 4-5

    Scenario: "with `earliest` it repeats what the application has already handled"
      When the consumer restarts with:
        | group.id          | audit    |
        | auto.offset.reset | earliest |
      Then it repeats 1-3
      And it has handled 1-3, 1-5
      When the consumer stops
      Then group "audit" has committed past record 5

  @real-kafka
  Rule: With its commits copied, an application that moves to a new group neither skips nor repeats
    > To avoid either outcome, stop both applications together, and copy the commits to the new group before you start
    > either again. The application that moves then resumes where it stopped. Do not stop only the one that moves. The
    > other takes over its partitions and commits further, so the new group skips all that came meanwhile. This script
    > makes the copy, and leaves the old group's commits as they are. It refuses an old group that still has members,
    > and a new one that already has commits.
    Block: copy_commits.py

    # The block copies the commits of the group "billing" to the group "audit". Its text is replaced so that it uses
    # this scenario's broker and groups.
    Background: Two applications share the group, and one of them has stopped
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "stays" in group "billing" starts
      And a librdkafka consumer "moves" in group "billing" starts
      And records 1-2 are published to partition 0
      And records 3-4 are published to partition 1
      And group "billing" reads 1-4
      And "moves" stops
      And examples use these replacements:
        | localhost:9092 | {bootstrap}     |
        | billing        | {group:billing} |
        | audit          | {group:audit}   |

    Scenario: "stop both applications together, and copy the commits to the new group … The application that moves then resumes where it stopped"
      Given "stays" stops
      And record 5 is published to partition 0
      And record 6 is published to partition 1
      When the example runs
      And "stays" restarts
      And a librdkafka consumer "moved" in group "audit" starts
      Then "moved" resumes at its commit
      And "moved" reads 5-6
      And "stays" reads 5-6

    Scenario: "The other takes over its partitions and commits further, so the new group skips all that came meanwhile"
      Given record 5 is published to partition 0
      And record 6 is published to partition 1
      And "stays" reads 5-6
      And "stays" commits
      When the example runs with:
        # This takes the script's guard out.
        | .members: | .members and False: |
      And a librdkafka consumer "moved" in group "audit" starts with:
        # equivalent: the commit wins, even over the policy that would bring them back
        | auto.offset.reset | earliest |
      Then "moved" skips 1-6

    Scenario: "leaves the old group's commits as they are. It refuses an old group that still has members, and a new one that already has commits"
      When the example "early" runs
      Then "early" fails with "still has members"
      And group "audit" has no commit
      When "stays" stops
      And the example "first" runs
      Then "first" succeeds
      And group "billing" has committed past record 2
      When the example "second" runs
      Then "second" fails with "already has commits"

    Scenario: It refuses an old group whose name is misspelt
      When the example runs with:
        | billing | {group:biling} |
      Then it fails with "has no commits"

  @real-kafka
  Rule: Once the commits are copied, each application gets all that is new, and nothing that is old
    > From there on each application reads everything. Neither gets back what the other took while they shared the
    > group.
    Block: copy_commits.py

    # The block copies the commits of the group "billing" to the group "audit". Its text is replaced so that it uses
    # this scenario's broker and groups.
    Background: Records 1-3 were taken while the group was shared
      Given a Kafka topic
      And records 1-3 are published
      And group "billing" commits past record 3
      And the example runs with:
        | localhost:9092 | {bootstrap}     |
        | billing        | {group:billing} |
        | audit          | {group:audit}   |
      And a librdkafka consumer "stays" in group "billing" starts
      And a librdkafka consumer "moved" in group "audit" starts with:
        # equivalent: the commit wins, even over the policy that would bring them back
        | auto.offset.reset | earliest |

    Scenario: "From there on each application reads everything"
      When records 4-5 are published
      Then "moved" reads 4-5
      And "stays" reads 4-5

    Scenario: "Neither gets back what the other took while they shared the group"
      Then "moved" reads nothing
      And "stays" reads nothing
