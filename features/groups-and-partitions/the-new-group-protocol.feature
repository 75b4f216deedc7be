@real-kafka
Feature: The new group protocol
  Docs: guide/groups-and-partitions.md#the-new-group-protocol

  Rule: One setting asks for the new protocol
    > Since Kafka 4.0, a group can leave the assignment of partitions to the broker.
    > This is KIP-848, and Java and librdkafka ask for it with one setting:
    Block: kip-848.properties
    Versions: kafka since 4.0

    # The block is group.protocol=consumer.
    Scenario Outline: "Since Kafka 4.0, a group can leave the assignment … to the broker … <client> ask for it with one setting"
      Given a Kafka topic
      And the block is the consumer's settings
      When a <client> consumer in group "billing" starts
      And records 1-3 are published
      Then it reads 1-3
      And group "billing" has:
        | protocol | consumer |

      Examples:
        | client     |
        | Java       |
        | librdkafka |

  Rule: Under the new protocol, only the partitions that move are revoked
    > When a member joins, the others give up only the partitions that move.
    > Under `group.protocol=classic`, Java and librdkafka by default give up all of theirs.
    Versions: kafka since 4.0

    Background:
      Given a Kafka topic with 4 partitions

    Scenario Outline: "When a member joins, the others give up only the partitions that move"
      Given a <client> consumer "first" in group "billing" starts with:
        | group.protocol | consumer |
      When a <client> consumer "second" in group "billing" starts with:
        | group.protocol | consumer |
      Then "first" has:
        # A count: it has given up two of its four.
        | revoked partitions | 2 |

      Examples:
        | client     |
        | Java       |
        | librdkafka |

    Scenario Outline: "Under `group.protocol=classic`, <client> by default give up all of theirs"
      Given a <client> consumer "first" in group "billing" starts with:
        | group.protocol | classic |
      When a <client> consumer "second" in group "billing" starts with:
        | group.protocol | classic |
      Then "first" has:
        # It has given up all four.
        | revoked partitions | 4 |

      Examples:
        | client     |
        | Java       |
        | librdkafka |

  Rule: Under the new protocol, the broker sets the session timeout
    > The broker sets the session timeout. Its `group.consumer.session.timeout.ms` is 45000 by default.
    Versions: kafka since 4.0

    Scenario: "Its `group.consumer.session.timeout.ms` is 45000 by default"
      Then Kafka has these defaults:
        | group.consumer.session.timeout.ms | 45000 |

  Rule: Under the new protocol, clients refuse the old one's settings
    > Java and librdkafka fail as they start if you set `session.timeout.ms`, `heartbeat.interval.ms` or
    > `partition.assignment.strategy`.
    Versions: kafka since 4.0

    Scenario Outline: "<client> fail as they start if you set <setting>"
      Given a Kafka topic
      When a <client> consumer in group "billing" starts with:
        | group.protocol | consumer |
        | <setting>      | <value>  |
      Then it fails with "<error>"

      Examples:
        | client     | setting                       | value                                                | error                                          |
        | Java       | session.timeout.ms            | 9000                                                 | cannot be set when group.protocol=CONSUMER     |
        | Java       | heartbeat.interval.ms         | 9000                                                 | cannot be set when group.protocol=CONSUMER     |
        | Java       | partition.assignment.strategy | org.apache.kafka.clients.consumer.RoundRobinAssignor | cannot be set when group.protocol=CONSUMER     |
        | librdkafka | session.timeout.ms            | 9000                                                 | is not supported for `group.protocol=consumer` |
        | librdkafka | heartbeat.interval.ms         | 9000                                                 | is not supported for `group.protocol=consumer` |
        | librdkafka | partition.assignment.strategy | roundrobin                                           | is not supported for `group.protocol=consumer` |

  Rule: Under the new protocol, a callback must assign incrementally
    > The protocol is cooperative, so a librdkafka callback that calls `assign` fails with `Erroneous state`.
    > As you switch, make it call `incremental_assign`.
    Versions: kafka since 4.0

    Background:
      Given a Kafka topic
      And records 1-3 are published

    Scenario: "a librdkafka callback that calls `assign` fails with `Erroneous state`"
      When a callback under the new protocol passes the second record's offset to "assign"
      Then it fails with "Erroneous state"

    Scenario: "As you switch, make it call `incremental_assign`"
      When a callback under the new protocol passes the second record's offset to "incremental_assign"
      Then it prints "the first record is 2"

    @step
    Scenario Outline: a callback under the new protocol passes the second record's offset to "<call>"
      When a Python script runs:
        """
        import os, sys
        from confluent_kafka import Consumer, KafkaException

        def on_assign(consumer, partitions):
            for partition in partitions:
                partition.offset = 1
            try:
                consumer.<call>(partitions)
            except KafkaException as error:
                print(error, file=sys.stderr)
                os._exit(1)  # after this error, the program does not end by itself

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "group.protocol": "consumer"})
        consumer.subscribe(["{topic}"], on_assign=on_assign)
        print("the first record is", consumer.poll().value().decode())
        consumer.close()
        """

      Examples:
        | call   |
        | assign |

  Rule: Commits carry over from the classic protocol to the new one
    > Commits carry over, so a group that changes its protocol resumes where it stopped.
    Versions: kafka since 4.0

    Scenario: "Commits carry over, so a group that changes its protocol resumes where it stopped"
      Given a Kafka topic
      And a Java consumer in group "billing" starts
      And records 1-3 are published
      And it reads 1-3
      And the consumer stops
      And records 4-5 are published
      When the consumer restarts with:
        | group.protocol | consumer |
      Then it resumes at 4
      And group "billing" has:
        | protocol | consumer |

  Rule: The new protocol cures neither a shared group nor an added partition
    > The causes above remain: members still split the partitions, and `latest` still skips the start of an added one.
    Versions: kafka since 4.0

    Scenario: "members still split the partitions, and `latest` still skips the start of an added one"
      Given a Kafka topic
      When a librdkafka consumer in group "billing" starts with:
        | group.protocol    | consumer |
        # equivalent: it is the default too
        | auto.offset.reset | latest   |
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      And the topic grows to 2 partitions
      And records 3-4 are published to partition 1
      And the consumer restarts
      Then it skips 3-4
      When a librdkafka consumer "second" in group "billing" starts with:
        | group.protocol | consumer |
      Then group "billing" has:
        | partitions of each | 1, 1     |
        | protocol           | consumer |
