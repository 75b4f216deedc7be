@real-kafka
Feature: No messages for a while after a restart
  Docs: guide/groups-and-partitions.md#no-messages-for-a-while-after-a-restart

  Background:
    Given a Kafka topic
    And records 1-3 are published

  Rule: A consumer that does not close keeps its place in the group
    > A consumer that is killed, or exits without closing, stays in its group until its `session.timeout.ms` has passed.
    > Its successor gets no partition meanwhile, and no error, while the group lists one member more than you run.
    > Then the backlog arrives. A program that gives up sooner gets nothing.

    Scenario: "Its successor gets no partition meanwhile, and no error, while the group lists one member more than you run"
      When a dynamic member "exits", and a successor gives up after a second
      Then it prints "members: 2, partitions: 0, polled: None"

    Scenario: "stays in its group until its `session.timeout.ms` has passed … Then the backlog arrives"
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | session.timeout.ms | 6000     |
      And the consumer commits
      And it reads 1-3
      When the consumer crashes
      And records 4-5 are published
      And the consumer restarts
      Then it reads 4-5

  Rule: A close or an instance id spares the successor the timeout
    > Close the consumer on the way out, and its successor gets the partitions without that delay.
    > For crashes, give each instance a `group.instance.id` of its own that it keeps across restarts.
    > Such a member stays in the group even after a close, so when you remove one for good, its partitions go unread
    > until the timeout.

    Scenario: "Close the consumer on the way out, and its successor gets the partitions without that delay"
      When a dynamic member "closes", and a successor polls on
      Then it reads 1-3

    Scenario: "For crashes, give each instance a `group.instance.id` of its own that it keeps across restarts"
      When a static member "exits", and a namesake polls on
      Then it reads 1-3

    Scenario: "Such a member stays in the group even after a close, so when you remove one for good, its partitions go unread"
      When a static member "closes", and a successor gives up after a second
      Then it prints "members: 2, partitions: 0, polled: None"
