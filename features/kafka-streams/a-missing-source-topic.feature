@real-kafka
Feature: A missing source topic
  Docs: guide/kafka-streams.md#a-missing-source-topic

  Rule: One missing topic stops the whole application
    > If one source topic does not exist, the application processes none of the others. It logs
    > `MissingSourceTopicException` with `One or more source topics were missing during rebalance`, and goes to the
    > state `ERROR`. Create every source topic first, and then start it again.

    Scenario: "It logs `MissingSourceTopicException` with `One or more source topics were missing during rebalance`, and goes to the state `ERROR`"
      Given Kafka Streams is set up
      And a Kafka topic "orders"
      And record 1 is published
      When this Kafka Streams code starts as "app":
        """
        builder.stream("{topic:orders}").foreach(print("order"));
        builder.stream("{topic:orders}-refunds").foreach(print("refund"));
        """
      And Kafka Streams is asked to report
      Then "app" prints "state ERROR"
      And "app" logs "MissingSourceTopicException"
      And "app" logs "One or more source topics were missing during rebalance"
      When a Python script runs:
        """
        from confluent_kafka.admin import AdminClient, NewTopic

        admin, topic = AdminClient({"bootstrap.servers": "{bootstrap}"}), "{topic:orders}-refunds"
        admin.create_topics([NewTopic(topic, 1)])[topic].result()
        while topic not in admin.list_topics().topics:
            pass  # the broker hears of it after the controller
        """
      And "app" restarts
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        order: 1 1
        caught up, dropped-records-total 0
        """
