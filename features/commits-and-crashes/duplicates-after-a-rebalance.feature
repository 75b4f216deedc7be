Feature: Duplicates after a rebalance
  Docs: guide/commits-and-crashes.md#duplicates-after-a-rebalance

  Rule: A rebalance goes back to the commit
    > If you commit by hand only now and then, a rebalance repeats what was handled since the last commit, with no crash
    > and no error. A member that is given a partition starts at the commit, even if it held that partition just before.
    > So the duplicates begin exactly at a commit that never moved back.
    > Commit what is finished in the callback that takes partitions away, which is `on_revoke` in confluent-kafka.
    > If other threads hold records, let them finish first.

    Background:
      Given a Kafka topic
      And records 1-5 are published
      And group "billing" commits past record 2

    Scenario Outline: "a rebalance repeats what was handled since the last commit, with no crash and no error"
      Given a <client> consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And it reads 3-5
      When another member joins group "billing"
      Then it repeats 3-5
      And group "billing" has committed past record 2

      Examples:
        | client     |
        | librdkafka |
        | Java       |

    Scenario: "Commit what is finished in the callback that takes partitions away, which is `on_revoke` in confluent-kafka"
      Given a Python script starts with the arguments "{group:billing}":
        """
        import sys

        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": sys.argv[1], "enable.auto.commit": False,
                             "heartbeat.interval.ms": 100})
        finished = {}

        def on_revoke(consumer, partitions):
            if finished:
                consumer.commit(offsets=list(finished.values()), asynchronous=False)
                finished.clear()

        consumer.subscribe(["{topic}"], on_revoke=on_revoke)
        while True:
            if (record := consumer.poll(0.1)) is not None:
                print(record.key().decode())
                finished[record.partition()] = TopicPartition(record.topic(), record.partition(), record.offset() + 1)
        """
      And it reads 3-5
      When another member joins group "billing"
      And record 6 is published
      Then it reads 6
      And group "billing" has committed past record 5
