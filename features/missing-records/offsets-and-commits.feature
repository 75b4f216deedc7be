Feature: Offsets and commits
  Docs: guide/missing-records.md#offsets-and-commits

  Rule: The Offsets check has a line for each partition, and causes no rebalance
    > This prints a line for each partition, and leaves the group undisturbed.
    Block: offsets.py

    Scenario: "This prints a line for each partition, and leaves the group undisturbed"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published to partition 1
      And the consumer commits
      When the Offsets check runs for group "billing"
      # stable is the last stable offset, and epoch the leader epoch.
      Then it prints:
        """
        partition=0 earliest=0 commit=none stable=0 latest=0 epoch=0
        partition=1 earliest=0 commit=3 stable=3 latest=3 epoch=0
        """
      # A rebalance would have revoked the consumer's partitions. The number revoked is 0.
      And the consumer has:
        | revoked partitions | 0 |

    @real-kafka
    Scenario: It answers even while the group's next commit is part of an open transaction
      Given a Kafka topic
      And records 1-3 are published
      And group "billing" commits offset 3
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
        os._exit(0)  # the transaction stays open
        """
      When the Offsets check runs for group "billing"
      Then it prints "partition=0 earliest=0 commit=3 stable=3 latest=4 epoch=0"

    Scenario: A misspelt topic is an error
      Given a Kafka topic
      # The example is the Offsets check, and each row replaces a text in it.
      When the example runs with:
        | localhost:9092 | {bootstrap}      |
        | orders         | {topic}-misspelt |
        | billing        | {group:billing}  |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

  Rule: The page's sample line has the partition's ends, the commit and the open transaction
    > Here the oldest record that is left has the offset 2, and the group reads 5 next. A transaction has been open
    > since offset 7, and the next record will get offset 9.
    Block: offsets.py

    Background: Each record's number is its offset
      Given a Kafka topic
      And records 0-6 are published
      And records 7-8 are published in an open transaction
      And records before 2 expire
      And group "billing" commits offset 5

    Scenario: The check prints the line that the page shows
      When the Offsets check runs for group "billing"
      Then it prints "partition=0 earliest=2 commit=5 stable=7 latest=9 epoch=0"
      # The check runs again, and is compared with the page's block "output".
      When the example restarts
      Then it prints block output

    Scenario: "the oldest record that is left has the offset 2, and the group reads 5 next"
      When a librdkafka consumer in group "billing" starts
      Then the topic has:
        | earliest offset | 2 |
      And it resumes at offset 5
      And it reads 5-6

    Scenario: "A transaction has been open since offset 7, and the next record will get offset 9"
      Then the topic has:
        | last stable offset | 7 |
        | latest offset      | 9 |

  @real-kafka
  Rule: A group that does not exist has no commit
    > A misspelt group also shows `commit=none`, so check the name before you conclude anything from that.
    Block: offsets.py

    Scenario: "A misspelt group also shows `commit=none`"
      Given a Kafka topic
      And records 1-3 are published
      # equivalent: the claim is that the misspelt group does not see this commit
      And group "billing" commits past record 3
      When the Offsets check runs for group "biling"
      Then it prints "partition=0 earliest=0 commit=none stable=3 latest=3 epoch=0"

  Rule: Dekaf's epoch counts resets
    > On Dekaf the leader epoch starts at 1, and each collection reset raises it.
    Block: offsets.py

    Background: Dekaf's offsets count bytes: two records of 100 and a transaction marker of 72 end at 272
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published
      # It commits as it stops.
      And the consumer stops

    Scenario: "On Dekaf the leader epoch starts at 1"
      When the Offsets check runs on Dekaf for group "billing"
      Then it prints "partition=0 earliest=0 commit=272 stable=272 latest=272 epoch=1"

    Scenario: "each collection reset raises it"
      # A reset empties the Estuary collection behind the topic, and drops its commits.
      When the collection is reset
      And the collection is reset
      And the Offsets check runs on Dekaf for group "billing"
      Then it prints "partition=0 earliest=0 commit=none stable=0 latest=0 epoch=3"
