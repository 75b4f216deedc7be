@real-kafka
Feature: The dead-letter topic
  Docs: guide/kafka-connect.md#the-dead-letter-topic

  Rule: The bad record is kept, and the sink goes on, but a new topic wants three brokers
    > With these connector settings, the sink reads on, and each record that the worker drops goes to a dead-letter
    > queue (DLQ) with its bytes unchanged. A dead letter's headers say where it came from and why. Among them are
    > `__connect.errors.offset`, `__connect.errors.stage` and `__connect.errors.exception.message`. Without the last
    > setting above, a dead letter has no such headers. Without the first, the record is copied to the queue and the
    > task still fails.
    > Someone has to watch that topic. Later records overtake the bad one, so if their order matters, let the task stop
    > instead.
    > The worker creates a missing dead-letter topic with three replicas. On a cluster with fewer brokers, the task
    > fails with `Could not initialize dead letter queue`, caused by an `InvalidReplicationFactorException`. Create the
    > topic yourself, or set `errors.deadletterqueue.topic.replication.factor=1`, which keeps just one copy of each dead
    > letter.
    Block: dead-letters

    Scenario: "the sink reads on, and each record that the worker drops goes to a dead-letter queue … `__connect.errors.offset`, `__connect.errors.stage` and `__connect.errors.exception.message` … Without the first, the record is copied to the queue and the task still fails … the task fails with `Could not initialize dead letter queue`, caused by an `InvalidReplicationFactorException` … set `errors.deadletterqueue.topic.replication.factor=1`"
      Given a Kafka topic "dead"
      And Connect's topic has records 1-2 and 4-5, with one between them that is not JSON
      And a Connect worker starts
      And examples use these replacements:
        | orders-dead | {topic:dead} |
      When the Connect sink is created with the block's settings
      Then "worker" reads 1-2, 4-5
      And the Connect task commits the whole topic
      When Connect's dead letter at offset 0 is printed as "%s %h"
      # The stack trace in the last header takes more lines.
      Then it prints lines matching among other lines:
        """
        oops .*__connect.errors.offset=2,.*__connect.errors.stage=VALUE_CONVERTER,.*__connect.errors.exception.message=Converting .*
        """
      When the Connect sink is created with:
        """
        errors.tolerance=default
        errors.deadletterqueue.context.headers.enable=default
        """
      And the text "again" is published for Connect
      Then the Connect task fails with "Tolerance exceeded in error handler"
      When Connect's dead letter at offset 1 is printed as "%s, headers: [%h]"
      Then it prints "again, headers: []"

      # That topic was created beforehand, and this one is not.
      When the Connect sink is created with:
        """
        errors.tolerance=all
        errors.deadletterqueue.topic.name={topic}-dead
        """
      Then the Connect task fails with "Could not initialize dead letter queue"
      And the script fails with "InvalidReplicationFactorException"
      And the script fails with "replication factor of 3"
      When the Connect sink is created with:
        """
        errors.deadletterqueue.topic.replication.factor=1
        """
      Then the Connect task commits the whole topic
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition
        from confluent_kafka.admin import AdminClient

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "enable.auto.commit": False})
        consumer.assign([TopicPartition("{topic}-dead", 0, 0)])
        print(consumer.poll().value().decode())
        consumer.close()
        admin = AdminClient({"bootstrap.servers": "{bootstrap}"})
        admin.delete_topics(["{topic}-dead"])["{topic}-dead"].result()
        """
      Then it prints "again"
