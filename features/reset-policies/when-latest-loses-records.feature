Feature: When latest loses records
  Docs: guide/reset-policies.md#when-latest-loses-records

  Background:
    Given a Kafka topic

  Rule: With no commit, latest skips what came in the meantime
    > A `latest` group that stops with no commit skips whatever is published while it is down.
    > That can happen if it stops before its first record, since some clients then commit nothing as they close.

    Scenario: "A `latest` group that stops with no commit skips whatever is published while it is down"
      When a franz-go consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      And the consumer stops
      And group "billing" has no commit
      And records 21-30 are published
      And the consumer restarts
      Then it skips 21-30

  Rule: What each client commits before its first record
    Table: 1

    Scenario Outline: <Client> commits <Commit on closing>, so a restart <Restart>
      Given records 10-20 are published
      And a <Client> consumer in group "billing" starts with:
        # equivalent: latest is the default of most clients
        | auto.offset.reset | latest |
      When the consumer stops
      Then it has committed <Commit on closing>
      When records 21-30 are published
      And the consumer restarts
      Then it <Restart>

      Examples:
        | Client                                | Commit on closing | Restart                   |
        | librdkafka, franz-go, Sarama, KafkaJS | nothing           | skips what came meanwhile |
        | Java, kafka-python                    | its position      | reads what came meanwhile |

    @step
    Scenario: it has committed nothing
      Then group "billing" has no commit

    @step
    Scenario: it has committed its position
      Then group "billing" has committed past record 20

    @step
    Scenario: it skips what came meanwhile
      # 10-20 were there before its first start, and 21-30 came meanwhile.
      Then it skips 10-30

    @step
    Scenario: it reads what came meanwhile
      Then it reads 21-30

  Rule: A commit that retention has passed counts as none
    > When retention has passed a group's commit, by removing records that the group had yet to reach, the policy
    > applies again. On every client here, `latest` then skips even the records that survive, while `earliest` reads the
    > survivors.

    Background: The group's commit is at record 21, and only 25-30 survive
      Given records 10-20 are published
      And group "billing" commits past record 20
      And records 21-30 are published
      And records before 25 expire
      And the commit is below the earliest offset

    Scenario Outline: "When retention has passed a group's commit … `latest` then skips even the records that survive"
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | latest |
      Then it skips 25-30

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |

    Scenario Outline: "When retention has passed a group's commit … `earliest` reads the survivors"
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 25-30

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |

  Rule: latest becomes an offset after the assignment
    > With `latest`, a client looks up the end of a partition only after the partition is assigned. A record that is
    > published in between is skipped, so do not take the assignment as a sign that the consumer is ready.

    Scenario: "With `latest`, a client looks up the end of a partition only after the partition is assigned. A record that is published in between is skipped"
      When record 1 is published just as a consumer with the policy latest is assigned its partition
      Then it skips 1

    Scenario: Under earliest, that record comes
      When record 1 is published just as a consumer with the policy earliest is assigned its partition
      Then it reads 1

    # The script prints the first record that it gets: 1 if it read that one, and 2 if it skipped it.
    @step
    Scenario Outline: record 1 is published just as a consumer with the policy <policy> is assigned its partition
      When a Python script runs:
        """
        from confluent_kafka import Consumer, Producer

        def publish(number):
            producer = Producer({"bootstrap.servers": "{bootstrap}"})
            producer.produce("{topic}", key=number, value=number)
            producer.flush()

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}",
                             "auto.offset.reset": "<policy>", "enable.partition.eof": True})
        consumer.subscribe(["{topic}"], on_assign=lambda *_: publish("1"))
        while (record := consumer.poll()).error():  # it has come to the end with no record, so give it another
            publish("2")
        print(record.key().decode())
        consumer.close()
        """

      Examples:
        | policy   |
        | latest   |
        | earliest |

  Rule: franz-go's NoResetOffset starts at the end
    > With franz-go's bare `NoResetOffset()`, a new group also starts at the end.
    > With `NoResetOffset().AtStart()` it starts at the beginning, and with `NewOffset().AtCommitted()` it fails at any
    > partition that has no commit.

    Background:
      Given records 10-20 are published

    Scenario: "With franz-go's bare `NoResetOffset()`, a new group also starts at the end"
      When a franz-go consumer in group "billing" starts with:
        | ConsumeResetOffset | NoResetOffset() |
      Then it starts at the end

    Scenario: "With `NoResetOffset().AtStart()` it starts at the beginning"
      When a franz-go consumer in group "billing" starts with:
        | ConsumeResetOffset | NoResetOffset().AtStart() |
      Then it starts at the beginning

    Scenario: "with `NewOffset().AtCommitted()` it fails at any partition that has no commit"
      When a franz-go consumer in group "billing" starts with:
        | ConsumeResetOffset | NewOffset().AtCommitted() |
      Then it fails with "no prior committed offset"

    Scenario: AtCommitted() fails even when another partition has a commit
      Given group "billing" commits past record 20
      And the topic grows to 2 partitions
      When a franz-go consumer in group "billing" starts with:
        | ConsumeResetOffset | NewOffset().AtCommitted() |
      Then it fails with "no prior committed offset"
