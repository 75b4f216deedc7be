Feature: Not committing does not bring a record back
  Docs: guide/commits-and-crashes.md#not-committing-does-not-bring-a-record-back

  Rule: A running consumer goes by its position
    > Your handler fails, you leave the record uncommitted, and it is not retried: the next poll gives the next record. A
    > commit is no acknowledgement. A running consumer goes by a position of its own, and looks at the commit only when
    > it is given a partition. So with auto-commit off, every client here reads on, and repeats the uncommitted records
    > only after a restart.
    Unbound: Your handler fails: a client cannot tell a record that failed from any other that is not committed

    Scenario Outline: "with auto-commit off, every client here reads on, and repeats the uncommitted records only after a restart"
      Given a Kafka topic
      And records 0-3 are published
      And group "billing" commits past record 0
      And a <client> consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And it reads 1-3
      When records 4-5 are published
      Then it reads 4-5
      And group "billing" has committed past record 0
      When the consumer restarts
      Then it repeats 1-5

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |

  Rule: A later commit gives the record up
    > A restart helps only until you commit a later record of that partition. That commit covers the failed one, and the
    > group loses it. So look at the group's commit: if it is past the record, no restart brings the record
    > back.

    Scenario: "That commit covers the failed one, and the group loses it"
      Given a Kafka topic
      And records 1-3 are published
      # The script commits each record but 2, for which its handler has failed.
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "enable.auto.commit": False})
        consumer.subscribe(["{topic}"])
        for record in consumer.consume(3):
            if record.value() != b"2":
                print(record.value().decode())
                consumer.commit(record, asynchronous=False)
        consumer.close()
        """
      Then the script loses 2
      When record 4 is published
      And a librdkafka consumer in group "billing" starts
      Then it resumes at 4

  Rule: A restart needs a commit, and one that lies before the record
    > With auto-commit on, which is the default, the client can commit past the failed record for you. And a group that has
    > never committed has nothing to go back to: with `latest`, it restarts at the end.

    Background:
      Given a Kafka topic

    Scenario: "With auto-commit on, which is the default, the client can commit past the failed record for you"
      Given a librdkafka consumer in group "billing" starts with:
        | handler stalls after | 1 record |
      And records 1-2 are published
      When the consumer has time to auto-commit
      Then it has handled 1
      But group "billing" has committed past record 2

    Scenario: "a group that has never committed has nothing to go back to: with `latest`, it restarts at the end"
      Given a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false  |
        # equivalent: it is the default
        | auto.offset.reset  | latest |
      And records 1-3 are published
      And it reads 1-3
      And group "billing" has no commit
      When the consumer restarts
      Then it starts at the end

  Rule: KafkaJS retries a record whose handler throws
    > KafkaJS differs in one case: when `eachMessage` throws, it delivers that record again. If you catch the error
    > and return, it goes on to the next.

    # The handler throws at its first sight of record 2, and returns at its second.
    Scenario: "KafkaJS differs in one case: when `eachMessage` throws, it delivers that record again"
      Given a Kafka topic
      And records 1-3 are published
      When a JavaScript script starts:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const kafka = new Kafka({ brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING });
        const consumer = kafka.consumer({ groupId: "{group:billing}", maxWaitTimeInMs: 100 });
        let failures = 0;
        await consumer.subscribe({ topics: ["{topic}"], fromBeginning: true });
        await consumer.run({ eachMessage: async ({ message }) => {
          console.log(String(message.value));
          if (String(message.value) === "2" && failures++ === 0) throw new Error("not now");
        } });
        """
      Then it prints:
        """
        1
        2
        2
        3
        """

  Rule: A seek brings the record back
    Docs: guide/commits-and-crashes.md#seek-back-to-retry-a-record
    > To get the same record again, seek to its offset. The records behind it wait, so their order is kept, but a record
    > that always fails blocks its partition for good. Both loops below need `enable.auto.commit=false`.
    Block: seek.py
    Unbound: The records behind it wait: record 3 is printed only after record 2
    Unbound: always fails: a scenario cannot wait for good, so the record fails twice

    Scenario: "To get the same record again, seek to its offset … Both loops below need `enable.auto.commit=false`"
      Given a Kafka topic
      And records 1-3 are published
      And the example is wrapped in:
        """
        import logging, sys, time

        from confluent_kafka import Consumer, KafkaException, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", **dict([sys.argv[1].split("=")])})
        consumer.subscribe(["{topic}"])
        failures = [ValueError("not now")] * 2

        def handle(record):
            if record.value() == b"2" and failures:
                print("2 failed, with the commit at", consumer.committed(consumer.assignment())[0].offset)
                raise failures.pop()
            print(record.value().decode())

        {block}
        """
      When the example starts with the arguments "enable.auto.commit=false"
      Then it prints:
        """
        1
        2 failed, with the commit at 1
        2 failed, with the commit at 1
        2
        3
        """

  Rule: In Java, the rest of the batch needs care
    Docs: guide/commits-and-crashes.md#seek-back-to-retry-a-record
    > In Java, a poll has already moved the position past its whole batch. So after the seek, handle no more of that
    > partition's records. Do finish the batch's other partitions, since their records would not come again.
    Block: Seek.java

    # The middle record of each partition fails once, so it does not matter which partition the batch has first.
    Scenario: "In Java … after the seek, handle no more of that partition's records. Do finish the batch's other partitions"
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 0
      And records 4-6 are published to partition 1
      And the example is wrapped in:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Seek {
          static Set<String> failing = new HashSet<>(Set.of("2", "5"));

          static void handle(ConsumerRecord<String, String> record) {
            if (failing.remove(record.value())) throw new IllegalStateException("not now");
            System.out.println(record.value());
          }

          public static void main(String[] args) throws InterruptedException {
            Map<String, Object> settings = Map.of("bootstrap.servers", "{bootstrap}", "group.id", "{group:billing}",
                "auto.offset.reset", "earliest", "enable.auto.commit", false);
            var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
            consumer.subscribe(List.of("{topic}"));
            {block}
          }
        }
        """
      When the example starts
      Then it reads 1-3, 4-6

  Rule: A retry topic takes the record out of the way
    Docs: guide/commits-and-crashes.md#move-it-to-a-retry-topic
    > To let the partition go on, send the failed record to a retry or dead-letter topic, and commit only once the
    > broker has taken it. The record is then handled after later ones, so do not do this where the order of a key's
    > records matters. This code replaces the `try` statement in the Python loop, and checks the delivery. If the retry
    > topic refuses the record, the program ends without committing it.
    Block: retry.py

    Background: The handler fails at record 2
      Given a Kafka topic "orders"
      And records 1-3 are published
      And the example is wrapped in:
        """
        import logging

        from confluent_kafka import Consumer, KafkaException, Producer

        config = {"bootstrap.servers": "{bootstrap}"}
        producer = Producer(config)
        consumer = Consumer({**config, "group.id": "{group:billing}", "auto.offset.reset": "earliest",
                             "enable.auto.commit": False})
        consumer.subscribe(["{topic:orders}"])

        def handle(record):
            if record.value() == b"2":
                raise ValueError("not now")
            print("handled", record.value().decode())

        for record in consumer.consume(3):
            {block}
        consumer.close()
        """

    Scenario: "send the failed record to a retry or dead-letter topic … This code replaces the `try` statement in the Python loop, and checks the delivery"
      Given a Kafka topic "retry"
      When the example runs on "orders" with:
        | orders-retry | {topic:retry} |
      Then it prints:
        """
        handled 1
        handled 3
        """
      And group "billing" has committed past record 3 in "orders"
      When a kcat consumer starts on "retry"
      Then it reads 2

    @real-kafka
    Scenario: "If the retry topic refuses the record, the program ends without committing it"
      Given a Kafka topic "retry" with:
        | max.message.bytes | 50 |
      When the example runs on "orders" with:
        | orders-retry | {topic:retry} |
      Then it fails with "Message size too large"
      And group "billing" has committed past record 1 in "orders"
