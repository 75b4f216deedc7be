Feature: Offsets and commits
  Docs: guide/missing-records.md#offsets-and-commits

  Rule: It has a line for each partition, and causes no rebalance
    > This prints a line for each partition. It [leaves the group undisturbed](<revoked>), so you can run it beside your
    > consumers.
    Block: offsets.py
    Means: <revoked> leaves the group undisturbed = 0
    Means: <revoked> joins the group = 2

    Scenario: Beside a running consumer
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published to partition 1
      And the consumer commits
      When the check runs for group "billing"
      Then it prints:
        """
        partition=0 earliest=0 commit=none stable=0 latest=0 epoch=0
        partition=1 earliest=0 commit=3 stable=3 latest=3 epoch=0
        """
      And the consumer has:
        | revoked partitions | <revoked> |

    @real-kafka
    Scenario: The group's next commit is part of an open transaction
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And a Python script runs:
        """
        import os
        from confluent_kafka import Consumer, Producer, TopicPartition

        config = {"bootstrap.servers": "{bootstrap}"}
        group = Consumer({**config, "group.id": "{group:billing}"}).consumer_group_metadata()
        producer = Producer({**config, "transactional.id": "{topic}", "transaction.timeout.ms": 600000})
        producer.init_transactions()
        producer.begin_transaction()
        producer.produce("{topic}", "4")
        producer.send_offsets_to_transaction([TopicPartition("{topic}", 0, 4)], group)
        producer.flush()
        os._exit(0)
        """
      Then the offsets check prints "earliest=0 commit=3 stable=3 latest=4 epoch=0"

    Scenario: A misspelt topic is an error
      Given a Kafka topic
      When the example runs with:
        | localhost:9092 | {bootstrap}     |
        | orders         | {topic}-absent  |
        | billing        | {group:billing} |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

  Rule: A restart hides the evidence
    > After an outage, run it before you restart them, since their next commit [hides](<commit>) where the group stood.
    Block: offsets.py
    Means: <commit> hides = 9
    Means: <commit> keeps = 3

    Scenario: Retention has passed the commit
      Given a Kafka topic
      And group "billing" has read 0-2 and stopped
      And records 3-8 are published
      And records before 6 expire
      Then the offsets check prints "earliest=6 commit=3 stable=9 latest=9 epoch=0"
      When the consumer restarts with:
        | auto.offset.reset | earliest |
      And the consumer commits
      Then the offsets check prints "earliest=6 commit=<commit> stable=9 latest=9 epoch=0"

  Rule: What the numbers mean
    > Here the oldest record that is left has the offset [2](<earliest>), and the group reads [5](<commit>) next. A
    > transaction has been open since [7](<open>), and the next record will get [9](<next>).
    Block: offsets.py

    Scenario: Each record's number is its offset
      Given a Kafka topic
      And group "billing" has read 0-4 and stopped
      And records 5-6 are published
      And records 7-8 are published in an open transaction
      And records before <earliest> expire
      When the check runs for group "billing"
      Then it prints block output
      And the topic has:
        | last stable offset | <open> |
        | latest offset      | <next> |
      When the consumer restarts
      Then it reads <commit>-6

  @real-kafka
  Rule: A group that does not exist has no commit
    > A misspelt group also shows [`commit=none`](<shows>), so check the name before you conclude anything from that.
    Block: offsets.py

    Scenario: A letter is missing
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      When the check runs for group "biling"
      Then it prints "partition=0 earliest=0 <shows> stable=3 latest=3 epoch=0"

  Rule: Dekaf's epoch counts resets
    > On [Dekaf](<broker>) the leader epoch starts at [1](<first>), and each collection reset [raises it](<later>).
    Block: offsets.py
    Means: <later> raises it = 3
    Means: <later> leaves it = 1

    Scenario: A group's commit, and then two resets
      Given a <broker> topic
      And group "billing" has read 1-2 and stopped
      Then the offsets check on Dekaf prints "earliest=0 commit=272 stable=272 latest=272 epoch=<first>"
      When the collection is reset
      And the collection is reset
      Then the offsets check on Dekaf prints "earliest=0 commit=none stable=0 latest=0 epoch=<later>"
