Feature: When latest loses records
  Docs: guide/reset-policies.md#when-latest-loses-records

  Rule: A latest group that has read nothing may have no commit
    > librdkafka and franz-go commit nothing until they have read a record. A `latest` group that stops before its
    > first record therefore skips whatever is published while it is down. The Java consumer commits its position as
    > it closes, and misses nothing.

    Scenario Outline: <client> restarts before its first record
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And the consumer stops
      And group "billing" has:
        | committed offset | <commit> |
      And records 21-30 are published
      When the consumer restarts
      Then it reads <records>

      Examples:
        | client     | commit | records |
        | librdkafka | none   | nothing |
        | franz-go   | none   | nothing |
        | Java       | 11     | 21-30   |

  Rule: An expired commit counts as none
    > When retention has passed a group's commit, the policy applies again. On librdkafka and Java, `latest` then
    > skips even the records that survive, while `earliest` reads them.

    Scenario Outline: <client> with <policy> after retention
      Given a Kafka topic
      And records 10-20 are published
      And a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      And records before 25 expire
      When the consumer restarts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | client     | policy   | records |
        | librdkafka | latest   | nothing |
        | librdkafka | earliest | 25-30   |
        | Java       | latest   | nothing |
        | Java       | earliest | 25-30   |

  Rule: latest becomes an offset after the assignment
    > `latest` becomes an offset only after the partitions are assigned. A record that is published between those
    > two moments is skipped, so do not take the assignment as a sign that the consumer is ready.

    Scenario Outline: A record published inside the callback, under <policy>
      Given a Kafka topic
      When a Python script runs:
        """
        from confluent_kafka import Consumer, Producer

        def publish(*_):
            producer = Producer({"bootstrap.servers": "{bootstrap}"})
            producer.produce("{topic}", "early", partition=0)
            producer.flush()

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "<policy>",
                             "enable.partition.eof": True, "fetch.wait.max.ms": 25})
        consumer.subscribe(["{topic}"], on_assign=publish)
        first = consumer.poll()
        print("end of the partition" if first.error() else "record", "at", first.offset())
        consumer.close()
        """
      Then it prints "<first>"

      Examples:
        | policy   | first                     |
        | latest   | end of the partition at 1 |
        | earliest | record at 0               |

  Rule: NoResetOffset starts at the end
    > In franz-go, a bare `NoResetOffset()` also starts a new group at the end. Add `.AtStart()`, or use
    > `AtCommitted()` to get an error when there is no commit.

    Scenario Outline: <offset> reads <records>
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "billing" starts with:
        | ConsumeResetOffset | <offset> |
      Then it reads <records>

      Examples:
        | offset                    | records |
        | NoResetOffset()           | nothing |
        | NoResetOffset().AtStart() | 10-20   |

    Scenario: AtCommitted() with no commit
      Given a Kafka topic
      When a franz-go consumer in group "billing" starts with:
        | ConsumeResetOffset | NewOffset().AtCommitted() |
      Then it fails with "no prior committed offset"
