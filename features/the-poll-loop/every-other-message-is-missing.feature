Feature: Every other message is missing
  Docs: guide/the-poll-loop.md#every-other-message-is-missing

  Background:
    Given a Kafka topic

  Rule: What a poll returns is delivered, whatever the loop does with it
    > A poll hands each record over once. So a loop that polls twice, first to test for a record and then to use it,
    > drops every other one. Records also go missing if you ignore what a poll returns, or take only the first of a
    > batch. The commit passes them all, so the lag is 0. Log the offsets at every call that polls, and the missing ones
    > show up. Poll in one place, and handle all that it returns.

    Background:
      Given records 1-6 are published

    Scenario: "a loop that polls twice, first to test for a record and then to use it, drops every other one"
      When a librdkafka loop takes three turns, and handles "consumer.poll() and [consumer.poll()]"
      Then it reads 2, 4, 6
      And group "billing" has:
        | lag | 0 |

    Scenario: "Records also go missing if you … take only the first of a batch. The commit passes them all, so the lag is 0"
      When a librdkafka loop takes three turns, and handles "consumer.consume(2)[:1]"
      Then it reads 1, 3, 5
      And group "billing" has:
        | lag | 0 |

    Scenario: "Poll in one place, and handle all that it returns"
      When a librdkafka loop takes three turns, and handles "consumer.consume(2)"
      Then it reads 1-6

    @step
    Scenario Outline: a librdkafka loop takes three turns, and handles "<records>"
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest"})
        consumer.subscribe(["{topic}"])
        for turn in range(3):
            for record in <records>:
                print(record.key().decode())
        consumer.close()
        """

      Examples:
        | records             |
        | consumer.consume(2) |

  Rule: A message with no value is false in Python
    > In confluent-kafka for Python, a message with an empty or null value counts as false, so `if not record` drops it.
    > Test with `is None`.

    Scenario: "a message with an empty or null value counts as false, so `if not record` drops it. Test with `is None`"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, Producer, TopicPartition

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        for value in "", None, "text":
            producer.produce("{topic}", value)
        producer.flush()
        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}"})
        consumer.assign([TopicPartition("{topic}", 0, 0)])
        for _ in range(3):
            record = consumer.poll()
            print(record.value(), "dropped" if not record else "kept", "dropped" if record is None else "kept")
        consumer.close()
        """
      Then it prints:
        """
        b'' dropped kept
        None dropped kept
        b'text' kept kept
        """

  Rule: KafkaJS resolves the whole batch by default
    > KafkaJS takes a batch as done when `eachBatch` returns, even if you left it early.
    > Set `eachBatchAutoResolve: false`, and call `resolveOffset` for each record that you finish. The rest of the batch
    > then comes again.

    Background:
      Given records 1-3 are published

    Scenario: "KafkaJS takes a batch as done when `eachBatch` returns, even if you left it early"
      When KafkaJS leaves each batch after its first record, with the options ""
      Then it reads 1
      But group "billing" has committed past record 3

    Scenario: "Set `eachBatchAutoResolve: false`, and call `resolveOffset` for each record that you finish. The rest of the batch then comes again"
      When KafkaJS leaves each batch after its first record, with the options "eachBatchAutoResolve: false,"
      Then it reads 1-3

    @step
    Scenario Outline: KafkaJS leaves each batch after its first record, with the options "<options>"
      When a JavaScript script runs:
        """
        const { Kafka } = require("kafkajs");

        const consumer = new Kafka({ brokers: ["{bootstrap}"] }).consumer({ groupId: "{group:billing}", maxWaitTimeInMs: 100 });
        consumer.on(consumer.events.COMMIT_OFFSETS, ({ payload }) => {
          if (payload.topics[0].partitions[0].offset == 3) process.exit();
        });
        await consumer.subscribe({ topics: ["{topic}"], fromBeginning: true });
        await consumer.run({ <options> eachBatch: async ({ batch: { messages: [first] }, resolveOffset }) => {
          console.log(String(first.key));
          resolveOffset(first.offset);
        } });
        """

      Examples:
        | options                      |
        | eachBatchAutoResolve: false, |
