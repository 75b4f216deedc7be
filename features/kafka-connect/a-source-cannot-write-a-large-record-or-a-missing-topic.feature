@real-kafka
Feature: A source cannot write
  Docs: guide/kafka-connect.md#a-source-cannot-write-a-large-record-or-a-missing-topic

  Rule: A large record fails a source or is dropped, and a missing topic blocks it
    > A record above the producer's limit fails the task with `Unrecoverable exception from producer send callback`,
    > caused by a `RecordTooLargeException`. A restarted task fails on it again. Raise both the connector's
    > `producer.override.max.request.size` and the topic's `max.message.bytes`, at a cost in memory to all who handle
    > that topic.
    > With `errors.tolerance=all`, such a record is dropped instead, and the position moves past it. The worker logs
    > `failed to send record to`, but a source has no dead-letter topic.
    > If the topic does not exist, and the broker does not create topics, the source's producer logs
    > `UNKNOWN_TOPIC_OR_PARTITION` with the topic's name. The task stays `RUNNING`, and sends nothing. Create that
    > topic, and the task goes on. Or have the worker create topics, misspelt ones too, with
    > `topic.creation.default.partitions` and `topic.creation.default.replication.factor` on the connector.

    Scenario: "fails the task with `Unrecoverable exception from producer send callback`, caused by a `RecordTooLargeException`. A restarted task fails on it again. Raise both the connector's `producer.override.max.request.size` and the topic's `max.message.bytes` … With `errors.tolerance=all`, such a record is dropped instead … The worker logs `failed to send record to` … the source's producer logs `UNKNOWN_TOPIC_OR_PARTITION` … The task stays `RUNNING` … `topic.creation.default.partitions` and `topic.creation.default.replication.factor`"
      Given a Kafka topic "dead"
      And a Kafka topic with:
        | max.message.bytes | 1500000 |
      And the Connect source's table gets the rows "1"
      # A task that fails first waits out this timeout, for the record that was refused.
      And a Connect worker starts with "offset.flush.interval.ms=100 offset.flush.timeout.ms=1000"
      When the Connect source is created with:
        """
        topic={topic}
        """
      Then the Connect source's position is saved at the last row
      When the Connect source's table gets the rows "2:1200000 3"
      Then the Connect source fails with "Unrecoverable exception from producer send callback"
      # Not as a failure, or `diagnose --error` would lead every producer that has this error to Connect.
      When a shell script runs:
        """
        echo 'GET /connectors/orders-source/status' > ../connect.in
        sed 's/.*Caused by: [a-z.]*\([A-Za-z]*\).*/\1/' ../connect.out
        """
      Then it prints "RecordTooLargeException"
      When the Connect source is created with:
        """
        topic={topic}
        """
      Then the Connect source fails with "Unrecoverable exception from producer send callback"
      When the Connect source is created with:
        """
        topic={topic}
        producer.override.max.request.size=3000000
        """
      Then the Connect source's position is saved at the last row
      And the Connect source's first rows in "{topic}" are "1 2 3"
      # This one fits the producer's limit, and not the topic's.
      When the Connect source's table gets the rows "4:2000000"
      Then the Connect source fails with "Unrecoverable exception from producer send callback"

      When the Connect source is created with:
        """
        topic={topic}
        errors.tolerance=all
        errors.deadletterqueue.topic.name={topic:dead}
        """
      And the Connect source's table gets the rows "5"
      Then the Connect source's position is saved at the last row
      And the Connect source's first rows in "{topic}" are "1 2 3 5"
      And the topic "dead" has:
        | latest offset | 0 |
      And "worker" logs "failed to send record to"
      # Once for each of the three failures, and once for the drop.
      When a shell script runs:
        """
        echo 'GET /probe/log' > ../connect.in
        grep -c 'failed to send record to' ../connect.out
        """
      Then it prints "4"

      When the Connect source is created with:
        """
        topic={topic}-missing
        """
      And the Connect source's table gets the rows "6"
      Then "worker" logs "UNKNOWN_TOPIC_OR_PARTITION"
      And the Connect worker answers "GET /connectors/orders-source/tasks/0/status" with "200 .*RUNNING.*"
      When a Python script runs:
        """
        from confluent_kafka.admin import AdminClient, NewTopic

        admin = AdminClient({"bootstrap.servers": "{bootstrap}"})
        admin.create_topics([NewTopic("{topic}-missing", 1)])["{topic}-missing"].result()
        """
      Then the Connect source's position is saved at the last row
      And the Connect source's first rows in "{topic}-missing" are "6"
      When the Connect source is created with:
        """
        topic={topic}-made
        topic.creation.default.partitions=1
        topic.creation.default.replication.factor=1
        """
      And the Connect source's table gets the rows "7"
      Then the Connect source's position is saved at the last row
      And the Connect source's first rows in "{topic}-made" are "7"
      When a Python script runs:
        """
        from confluent_kafka.admin import AdminClient

        admin = AdminClient({"bootstrap.servers": "{bootstrap}"})
        for deletion in admin.delete_topics(["{topic}-missing", "{topic}-made"]).values():
            deletion.result()
        """
      Then the script does not fail
