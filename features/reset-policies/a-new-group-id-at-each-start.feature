Feature: A new group id at each start
  Docs: guide/reset-policies.md#a-new-group-id-at-each-start

  Background:
    Given a Kafka topic

  Rule: A restart under another id goes by the policy
    > A group id that holds a random part, a time or a pod's name makes every start a new group, with no commit. With
    > `earliest` the consumer repeats the whole topic at each restart, and with `latest` it skips what came while it was
    > down. To confirm this, compare the ids of two starts. With a fixed id the consumer resumes, but instances that
    > share the id split the topic.

    Background:
      Given a librdkafka consumer in group "billing-7f3a" starts
      And records 1-3 are published
      And the consumer stops
      And records 4-5 are published

    Scenario: "With `earliest` the consumer repeats the whole topic at each restart"
      When the consumer restarts with:
        | group.id          | billing-c91e |
        | auto.offset.reset | earliest     |
      Then it repeats 1-3

    Scenario: "with `latest` it skips what came while it was down"
      When the consumer restarts with:
        | group.id          | billing-c91e |
        | auto.offset.reset | latest       |
      Then it skips 4-5

    Scenario: "With a fixed id the consumer resumes"
      When the consumer restarts
      Then it resumes at 4

  Rule: kafka-python has no group by default
    > kafka-python has no group unless you give it a `group_id`, so without one the reset policy decides at every start.

    Scenario: "kafka-python has no group unless you give it a `group_id`, so without one the reset policy decides at every start"
      Given records 1-3 are published
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        for start in "first", "second":
            consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", auto_offset_reset="earliest")
            print(start, "start, in group", consumer.config["group_id"], "got", next(consumer).key.decode())
            consumer.close()
        """
      Then it prints:
        """
        first start, in group None got 1
        second start, in group None got 1
        """
