Feature: The first poll returns nothing
  Docs: guide/the-poll-loop.md#the-first-poll-returns-nothing

  Background:
    Given a Kafka topic

  @real-kafka
  Rule: A poll can end before the consumer has joined
    > A script, a test or a request handler that polls once can get nothing, although the topic has messages.
    > An empty poll means only that nothing came in time, and a new consumer must first join its group.
    > A loop that ends at its first empty poll has the same fault, and so has a short `consumer_timeout_ms` in
    > kafka-python. If `assignment()` is empty when your program gives up, it had no partition yet.
    > Keep one consumer, and poll it in a loop.

    Background: A member that does not poll holds the join up, so no result depends on the machine's speed
      Given records 1-3 are published

    Scenario: "polls once can get nothing … If `assignment()` is empty when your program gives up, it had no partition yet. Keep one consumer, and poll it in a loop"
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        def member():
            consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                                 "auto.offset.reset": "earliest", "enable.auto.commit": False})
            consumer.subscribe(["{topic}"], on_revoke=lambda *_: None)
            return consumer

        busy = member()
        busy.poll()

        consumer = member()
        print("one poll:", consumer.poll(1), consumer.assignment())
        busy.close()
        while (record := consumer.poll(0.1)) is None:
            pass
        print("a loop:", record.key().decode(), len(consumer.assignment()))
        consumer.close()
        """
      Then it prints:
        """
        one poll: None []
        a loop: 1 1
        """

    Scenario: "has the same fault, and so has a short `consumer_timeout_ms` in kafka-python"
      When a Python script runs:
        """
        import os

        from confluent_kafka import Consumer
        from kafka import KafkaConsumer

        busy = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                         "auto.offset.reset": "earliest", "enable.auto.commit": False})
        busy.subscribe(["{topic}"], on_revoke=lambda *_: None)
        busy.poll()

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", group_id="{group:billing}",
                                 auto_offset_reset="earliest", consumer_timeout_ms=1000)
        print("records:", list(consumer), "partitions:", len(consumer.assignment()))
        os._exit(0)
        """
      Then it prints "records: [] partitions: 0"

  Rule: Java joins in its polls, and each gives a limited batch
    > Java's first poll can be empty too, and until the consumer has joined, a seek gives `No current assignment for
    > partition`. Even after that, one poll need not be the whole topic: it gives at most 500 records by default.

    Scenario: "Java's first poll can be empty too … a seek gives `No current assignment for partition` … it gives at most 500 records by default"
      Given records 1-600 are published
      When a Java script runs:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Once {
          public static void main(String[] args) {
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", "{bootstrap}", "group.id", "{group:billing}", "auto.offset.reset", "earliest");
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.subscribe(List.of("{topic}"));
              var batch = consumer.poll(Duration.ZERO);
              System.out.println(batch.count());
              try {
                consumer.seek(new TopicPartition("{topic}", 0), 0);
              } catch (IllegalStateException refusal) {
                System.err.println(refusal);
              }
              while (batch.isEmpty()) batch = consumer.poll(Duration.ofMillis(500));
              System.out.println(batch.count());
            }
          }
        }
        """
      Then it prints:
        """
        0
        500
        """
      And it logs "No current assignment for partition"
