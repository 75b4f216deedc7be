Feature: A producer that ends too soon
  Docs: guide/never-arrived.md#a-producer-that-ends-too-soon

  A long linger keeps the records in the queue, so that no scenario depends on how soon its producer ends.

  Background:
    Given a Kafka topic

  Rule: A send only queues the record
    > Flush the producer before the program ends. A send only puts the record in the producer's queue, where it stays
    > for up to `linger.ms`. If the process is killed meanwhile, the record is lost, and no failure is reported.

    Scenario: "Flush the producer before the program ends"
      When a librdkafka producer sends records 1-3 with:
        # equivalent: it only keeps the records in the queue until the flush
        | linger.ms | 60000 |
      And the producer flushes
      And the producer exits
      Then the producer loses nothing

    Scenario: "it stays for up to `linger.ms`. If the process is killed meanwhile, the record is lost, and no failure is reported"
      When a librdkafka producer sends records 1-3 with:
        | linger.ms | 60000 |
      And the producer crashes
      Then the producer loses 1-3
      And the producer has:
        | failed | nothing |

  Rule: Neither an exit nor a close is safe
    > A normal exit can lose a queued record too, and so can closing the producer. What becomes of the queue depends on
    > the client.

    Scenario: "A normal exit can lose a queued record too"
      Given a franz-go producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer exits
      Then the producer loses 1-3

    Scenario: "A normal exit can lose a queued record too, and so can closing the producer"
      Given a franz-go producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer closes
      Then the producer loses 1-3

    Scenario: "What becomes of the queue depends on the client"
      Given a kafka-python producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer exits
      Then the producer loses nothing

  Rule: What each client does with its queue
    Table: 1
    Versions: librdkafka since 2.13

    Scenario Outline: When <Client> exits, its queued records are <Normal exit>
      Given a <Client> producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer exits
      Then the records are <Normal exit>

      Examples:
        | Client       | Normal exit |
        | librdkafka   | lost        |
        | kafka-python | delivered   |
        | Java         | lost        |
        | franz-go     | lost        |
        | Sarama       | lost        |

    Scenario Outline: When <Client> closes, its queued records are <Close>
      Given a <Client> producer sends records 1-3 with:
        | linger.ms | 10000 |
      When the producer closes
      Then the records are <Close>

      Examples:
        | Client       | Close     |
        | librdkafka   | delivered |
        | kafka-python | delivered |
        | Java         | delivered |
        | franz-go     | lost      |
        | Sarama       | delivered |

    Scenario Outline: When <Client> flushes, its queued records are <Flush>
      Given a <Client> producer sends records 1-3 with:
        | linger.ms | 10000 |
      When the producer flushes
      Then the records are <Flush>

      Examples:
        | Client       | Flush     |
        | librdkafka   | delivered |
        | kafka-python | delivered |
        | Java         | delivered |
        | franz-go     | delivered |
        | Sarama       | delivered |

    @step
    Scenario: the records are lost
      Then the producer loses 1-3

    @step
    Scenario: the records are delivered
      Then the producer loses nothing

  Rule: Collecting the results is Sarama's flush
    > Sarama has no call that flushes, so collect each record's result, which has the same effect.

    Scenario: "Sarama has no call that flushes, so collect each record's result, which has the same effect"
      When a Sarama producer sends records 1-3 with:
        | linger.ms | 5000 |
      # On Sarama, this step collects each record's result.
      And the producer flushes
      And the producer crashes
      Then the producer loses nothing

  Rule: confluent-kafka has had a close since 2.13
    > In Python, librdkafka's producer can be closed only since confluent-kafka 2.13.
    Versions: librdkafka since 2.13

    Scenario: "librdkafka's producer can be closed only since confluent-kafka 2.13"
      When a librdkafka producer sends records 1-3 with:
        | linger.ms | 60000 |
      And the producer closes
      Then the producer loses nothing

  Rule: Before 2.13, confluent-kafka has no close
    > In Python, librdkafka's producer can be closed only since confluent-kafka 2.13.
    Versions: librdkafka before 2.13

    Scenario: "librdkafka's producer can be closed only since confluent-kafka 2.13"
      Given the script needs the pip package "confluent-kafka==2.12.2"
      When a Python script runs:
        """
        from confluent_kafka import Producer

        print("flush:", hasattr(Producer, "flush"), "close:", hasattr(Producer, "close"))
        """
      Then it prints "flush: True close: False"

  Rule: KafkaJS delivers only what you await
    > KafkaJS has no linger, but an exit or a `disconnect()` drops a `send()` that you have not awaited.

    Scenario: "KafkaJS has no linger, but an exit … drops a `send()` that you have not awaited"
      When a JavaScript script runs:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const producer = new Kafka({ brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING }).producer();
        producer.connect().then(async () => {
          const sent = producer.send({ topic: "{topic}", messages: [{ key: "1", value: "1" }] }).catch(() => {});
          process.exit();
        });
        """
      Then the topic has:
        | latest offset | 0 |

    Scenario: "a `disconnect()` drops a `send()` that you have not awaited"
      When a JavaScript script runs:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const producer = new Kafka({ brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING }).producer();
        producer.connect().then(async () => {
          const sent = producer.send({ topic: "{topic}", messages: [{ key: "1", value: "1" }] }).catch(() => {});
          await producer.disconnect();
          process.exit();
        });
        """
      Then the topic has:
        | latest offset | 0 |

    Scenario: A send that is awaited arrives
      When a JavaScript script runs:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const producer = new Kafka({ brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING }).producer();
        producer.connect().then(async () => {
          const sent = producer.send({ topic: "{topic}", messages: [{ key: "1", value: "1" }] }).catch(() => {});
          await sent;
          process.exit();
        });
        """
      Then the topic has:
        | latest offset | 1 |

  @exempt
  Rule: kafka-python's last second
    > kafka-python gives its queue one second as the program exits.
    Reason: The figure is from its source. No scenario can make a broker slow, and its row shows the outcome with a quick one.

  Rule: An older kafka-python does not send its queue
    > Older releases, such as 2.0.6, drop the records at once.

    # The script exits normally, with its record still in the producer's queue.
    Scenario: "Older releases, such as 2.0.6, drop the records at once"
      Given the script needs the pip package "kafka-python==2.0.6"
      When a Python script runs:
        """
        from kafka import KafkaProducer

        producer = KafkaProducer(bootstrap_servers="{bootstrap}", api_version=(2, 5, 0), linger_ms=60000)
        producer.send("{topic}", b"1")
        """
      Then the topic has:
        | latest offset | 0 |

  @real-kafka
  Rule: A flush empties the queue, whatever becomes of the records
    > A flush succeeds even when records were refused, so check their reports too.

    Scenario: "A flush succeeds even when records were refused"
      Given a Kafka topic "too-small-for-any-record" with:
        | max.message.bytes | 50 |
      When a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", "1")
        print(producer.flush(), "left in the queue")
        """
      Then it prints "0 left in the queue"
      But the topic has:
        | latest offset | 0 |
