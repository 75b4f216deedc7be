@real-kafka
Feature: The new group protocol
  Docs: guide/groups-and-partitions.md#the-new-group-protocol

  Rule: One setting asks for it
    > [Since](<when>) Kafka [4.0](<release>), a group can leave the assignment of partitions
    > [to the broker](<protocol>).
    > This is KIP-848, and [Java](<client>) and [librdkafka](<client>) ask for it with one setting:
    Block: kip-848.properties
    Versions: kafka <when> <release>
    Means: <protocol> to the broker = consumer
    Means: <protocol> to one of its members = classic

    Scenario: <client> joins
      Given a Kafka topic
      And the block is the consumer's settings
      When a <client> consumer in group "billing" starts
      And records 1-3 are published
      Then it reads 1-3
      And group "billing" has:
        | protocol | <protocol> |

  Rule: Only the partitions that move are revoked
    > When a member joins, the others give up [only the partitions that move](<new>).
    > Under [`group.protocol=classic`](<setting>), [Java](<client>) and [librdkafka](<client>) by default give up
    > [all of theirs](<old>).
    Versions: kafka since 4.0
    Means: <new> only the partitions that move = 2
    Means: <new> all of theirs = 4
    Means: <old> only the partitions that move = 2
    Means: <old> all of theirs = 4

    Scenario Outline: <client> with <protocol>
      Given a Kafka topic with 4 partitions
      And a <client> consumer "first" in group "billing" starts with:
        | <protocol> |
      When a <client> consumer in group "billing" starts with:
        | <protocol> |
      Then "first" has:
        | revoked partitions | <revoked> |

      Examples:
        | protocol                | revoked |
        | group.protocol=consumer | <new>   |
        | <setting>               | <old>   |

  Rule: The broker sets the session
    > The broker sets the session timeout, as [`group.consumer.session.timeout.ms`](<setting>), which is
    > [45000](<default>) by default.
    Versions: kafka since 4.0

    Scenario: The default
      Then Kafka has these defaults:
        | <setting> | <default> |

  Rule: Clients refuse the old settings
    > [Java](<client>) and [librdkafka](<client>) [refuse to start](<outcome>) with a [`session.timeout.ms`](<timing>), a
    > [`heartbeat.interval.ms`](<timing>) or a [`partition.assignment.strategy`](<strategy>) of their own.
    Versions: kafka since 4.0
    Means: <outcome> refuse to start = fails with "group.protocol="
    Means: <outcome> start = reads nothing

    Scenario: <client> with <timing>
      Given a Kafka topic
      When a <client> consumer in group "billing" starts with:
        | group.protocol | consumer |
        | <timing>       | 9000     |
      Then it <outcome>

    Scenario Outline: <library> with <strategy>
      Given a Kafka topic
      When a <library> consumer in group "billing" starts with:
        | group.protocol | consumer   |
        | <strategy>     | <assignor> |
      Then it <outcome>

      Examples:
        | library    | assignor                                             |
        | librdkafka | roundrobin                                           |
        | Java       | org.apache.kafka.clients.consumer.RoundRobinAssignor |

  Rule: An eager callback breaks
    > The protocol is cooperative, so a [librdkafka](<client>) callback that calls `assign` fails with
    > [`Erroneous state`](<error>). As you switch, make it call [`incremental_assign`](<call>).
    Versions: kafka since 4.0
    Unbound: assign: the call that the step's callback makes

    Scenario: The callback sets a start offset
      Given a Kafka topic
      When a <client> consumer in group "billing" is assigned partition 0 at 0 by its rebalance callback with:
        | group.protocol | consumer |
      Then it fails with "<error>"

    Scenario: The callback makes the incremental call
      Given a Kafka topic
      And records 1-3 are published
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        def on_assign(consumer, partitions):
            for partition in partitions:
                partition.offset = 1
            consumer.<call>(partitions)

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "group.protocol": "consumer"})
        consumer.subscribe(["{topic}"], on_assign=on_assign)
        print(consumer.poll().value().decode())
        consumer.close()
        """
      Then it prints "2"

  Rule: Commits carry over
    > Commits carry over, so a group that changes its protocol [resumes where it stopped](<records>).
    Versions: kafka since 4.0
    Means: <records> resumes where it stopped = 4-5
    Means: <records> starts at the end = nothing

    Scenario: From classic to consumer
      Given a Kafka topic
      And a Java consumer in group "billing" starts
      And records 1-3 are published
      And it reads 1-3
      And the consumer stops
      And records 4-5 are published
      When the consumer restarts with:
        | group.protocol | consumer |
      Then it reads <records>
      And group "billing" has:
        | protocol | consumer |

  Rule: The causes remain
    > The causes above remain: members still [split the partitions](<each>), and [`latest`](<policy>) still
    > [skips](<records>) the start of an added one.
    Versions: kafka since 4.0
    Means: <each> split the partitions = 1, 1
    Means: <each> each get all the partitions = 2, 2
    Means: <records> skips = nothing
    Means: <records> reads = 3-4

    Scenario: A partition is added, and then a member
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | group.protocol    | consumer |
        # equivalent: it is the default too
        | auto.offset.reset | <policy> |
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      When the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the consumer restarts
      Then it reads <records>
      When a librdkafka consumer in group "billing" starts with:
        | group.protocol | consumer |
      Then group "billing" has:
        | partitions of each | <each>   |
        | protocol           | consumer |
