@real-kafka
Feature: A delivery that fails unseen
  Docs: guide/never-arrived.md#a-delivery-that-fails-unseen

  Rule: Only the report tells
    > When the broker refuses a record, the send and the flush both succeed. The failure goes only to that record's
    > delivery report, which is a callback, a future or a promise.

    # No record fits in 50 bytes. An error from the send or the flush would fail the scenario, since no step expects one.
    Scenario Outline: "the send and the flush both succeed. The failure goes only to that record's delivery report"
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      When a <client> producer sends record 7
      And the producer flushes
      Then the producer loses 7
      # Its delivery reports name record 7 as failed.
      And the producer has:
        | failed | 7 |

      Examples:
        | client       |
        | librdkafka   |
        | kafka-python |
        | Java         |
        | franz-go     |

  Rule: The limit is the topic's
    > For example, a record above the topic's `max.message.bytes` is refused, and each client has its own words for
    > that.

    # With the overhead of its batch, no record fits in 50 bytes.
    Scenario Outline: "For example, a record above the topic's `max.message.bytes` is refused, and each client has its own words for that"
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      When a <client> producer sends record 7
      And the producer flushes
      Then its deliveries fail with "<words>"

      Examples:
        | client     | words                  |
        | franz-go   | MESSAGE_TOO_LARGE      |
        | librdkafka | Message size too large |

    Scenario: A record below the limit is stored
      Given a Kafka topic with:
        # equivalent: the default is higher still
        | max.message.bytes | 5000 |
      When a franz-go producer sends record 7
      And the producer flushes
      Then the producer loses nothing

  Rule: Each client has its own words for a record that is too large
    Table: 1

    # With the overhead of its batch, no record fits in 50 bytes.
    Scenario Outline: <Client> sends a record that is too large
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      When a <Client> producer sends record 7
      And the producer flushes
      Then its deliveries fail with "<Error in the report>"

      Examples:
        | Client       | Error in the report              |
        | librdkafka   | Message size too large           |
        | kafka-python | MessageSizeTooLargeError         |
        | Java         | RecordTooLargeException          |
        | franz-go     | MESSAGE_TOO_LARGE                |
        | Sarama       | Message was too large            |
        | KafkaJS      | larger than the max message size |

  Rule: Without acknowledgements, even the report is silent
    > With `acks=0` the broker does not answer, so the report counts a refused record as sent. Use `acks=all`.

    Background: No record fits the topic
      Given a Kafka topic with:
        | max.message.bytes | 50 |

    Scenario: "With `acks=0` the broker does not answer, so the report counts a refused record as sent"
      When a librdkafka producer sends record 7 with:
        | acks | 0 |
      And the producer flushes
      # Its delivery reports name record 7 as sent.
      Then the producer has:
        | sent | 7 |
      But the topic has:
        | latest offset | 0 |

    Scenario: "Use `acks=all`"
      When a librdkafka producer sends record 7 with:
        # equivalent: it is librdkafka's default
        | acks | all |
      And the producer flushes
      Then the producer has:
        | failed | 7 |

  Rule: The function delivers every record before it returns
    > Check every report. This function returns only when the broker has taken every record.
    Block: send.py
    # Its send() produces pairs of key and value, flushes, and raises if any delivery report has an error.

    Background:
      Given a Kafka topic

    # The queue holds only two of the five records, so send() has to wait for room.
    Scenario: "This function returns only when the broker has taken every record"
      Given the example is wrapped in:
        """
        {block}

        producer = Producer({"bootstrap.servers": "{bootstrap}", "linger.ms": 200, "queue.buffering.max.messages": 2})
        send(producer, "{topic}", [(number, number) for number in "12345"])
        import os; os._exit(0)  # so nothing can be sent afterwards
        """
      When the example runs
      And a kcat consumer starts
      Then it reads 1-5

    Scenario: If the source of the records raises halfway, what it gave is still delivered
      Given the example is wrapped in:
        """
        {block}

        producer = Producer({"bootstrap.servers": "{bootstrap}", "linger.ms": 60000})
        send(producer, "{topic}", ((text, str(int(text))) for text in ["1", "2", "no number"]))
        """
      When the example runs
      Then it fails with "ValueError"
      When a kcat consumer starts
      Then it reads 1-2

  Rule: send() raises for a record that was refused
    > Otherwise it raises the broker's reason, such as that a record is too large, or that it has no key and the topic
    > is compacted.
    Block: send.py
    # Its send() produces pairs of key and value, flushes, and raises if any delivery report has an error.

    Scenario: "it raises the broker's reason, such as that a record is too large"
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      And the example is wrapped in:
        """
        {block}

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        send(producer, "{topic}", [("1", "1")])
        """
      When the example runs
      Then it fails with "Message size too large"

    Scenario: "it raises the broker's reason, such as … that it has no key and the topic is compacted"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And the example is wrapped in:
        """
        {block}

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        send(producer, "{topic}", [(None, "1")])
        """
      When the example runs
      Then it fails with "Broker failed to validate record"

  Rule: send() says which records to send again
    > It names the refused records, so that you need not send the others twice.
    Block: send.py
    # Its send() produces pairs of key and value, flushes, and raises if any delivery report has an error.

    # Only record 2 is over the limit. Each goes in a batch of its own, since the broker refuses a whole batch.
    Scenario: "It names the refused records, so that you need not send the others twice"
      Given a Kafka topic with:
        | max.message.bytes | 500 |
      And the example is wrapped in:
        """
        {block}

        producer = Producer({"bootstrap.servers": "{bootstrap}", "batch.num.messages": 1})
        send(producer, "{topic}", [("1", "1"), ("2", "2" * 600), ("3", "3")])
        """
      When the example runs
      Then it fails with "not delivered: [(b'2', 'Broker: Message size too large')]"
      When a kcat consumer starts
      Then it reads 1, 3

  Rule: A time-out is a failed delivery
    > If a record cannot be delivered within `message.timeout.ms`, the function fails with `Message timed out`.
    Block: send.py
    # Its send() produces pairs of key and value, flushes, and raises if any delivery report has an error.

    # The record goes to a topic that does not exist.
    Scenario: "If a record cannot be delivered within `message.timeout.ms`, the function fails with `Message timed out`"
      Given a Kafka topic
      And the example is wrapped in:
        """
        {block}

        producer = Producer({"bootstrap.servers": "{bootstrap}", "message.timeout.ms": 1000, "allow.auto.create.topics": False})
        send(producer, "{topic}-absent", [("1", "1")])
        """
      When the example runs
      Then it fails with "Message timed out"

  Rule: A full queue refuses the record at once
    > A full queue is different: `produce` raises `BufferError` and never takes the record, so call `poll` and send it
    > again.

    Scenario: "`produce` raises `BufferError` and never takes the record, so call `poll` and send it again"
      Given a Kafka topic
      When a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}", "queue.buffering.max.messages": 1})
        producer.produce("{topic}", "1", on_delivery=lambda error, record: None)
        try:
            producer.produce("{topic}", "2")
        except Exception as error:
            print(type(error).__name__)
            while len(producer):
                producer.poll(0.1)
            producer.produce("{topic}", "2")
        producer.flush()
        """
      Then it prints "BufferError"
      When a kcat consumer starts
      Then it reads 1-2
