@steps
Feature: A producer that ends too soon
  Docs: guide/never-arrived.md#a-producer-that-ends-too-soon

  A long linger keeps the records in the queue, so that no scenario depends on how soon its producer ends.

  Background:
    Given a Kafka topic

  Scenario: <client> lingers for <linger> ms over records 1-3, and <ends>
    Given a <client> producer sends records 1-3 with:
      | linger.ms | <linger> |
    When the producer <ends>

  Scenario: KafkaJS sends records 1-3, and at once <ends>
    It has no linger, so its program must end in the same turn of the event loop.
    When a JavaScript script runs:
      """
      const { Kafka, logLevel } = require("kafkajs");

      const producer = new Kafka({ brokers: ["{bootstrap}"], logLevel: logLevel.NOTHING }).producer();
      producer.connect().then(async () => {
        const sent = producer.send({ topic: "{topic}", messages: [..."123"].map((key) => ({ key, value: key })) });
        sent.catch(() => {});
        const last = { exits: process.exit, closes: producer.disconnect, flushes: () => sent };
        await last["<ends>"]();
        process.exit();
      });
      """

  Rule: A send only queues the record
    > A send only puts the record in the producer's queue, where it waits for up to `linger.ms`. If the process
    > [is killed](<end>) meanwhile, the record [is lost](<records>), and [no failure](<failed>) is reported.
    Means: <end> is killed = crashes
    Means: <end> flushes = flushes
    Means: <records> is lost = nothing
    Means: <records> arrives = 1-3
    Means: <failed> no failure = nothing
    Means: <failed> a failure = 1-3

    Scenario: Killed in its linger
      Given a librdkafka producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer <end>
      Then the producer has:
        | failed | <failed> |
      When a kcat consumer starts
      Then it reads <records>

  Rule: Neither an exit nor a close is safe
    > Most clients [lose it](<exit>) at a normal exit too, and closing the producer
    > [does not help in every client](<close>).
    Means: <exit> lose it = nothing
    Means: <exit> send it = 1-3
    Means: <close> does not help in every client = nothing
    Means: <close> helps in every client = 1-3

    Scenario Outline: franz-go <ends>
      Given a franz-go producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer <ends>
      And a kcat consumer starts
      Then it reads <records>

      Examples:
        | ends   | records |
        | exits  | <exit>  |
        | closes | <close> |

  Rule: What each client does with its queue
    Table: 1
    Versions: librdkafka since 2.13
    # Sarama waits its linger out before it closes, so it gets a short one.
    Means: <Client> librdkafka = librdkafka lingers for 60000 ms over records 1-3, and
    Means: <Client> kafka-python = kafka-python lingers for 60000 ms over records 1-3, and
    Means: <Client> Java = Java lingers for 60000 ms over records 1-3, and
    Means: <Client> franz-go = franz-go lingers for 60000 ms over records 1-3, and
    Means: <Client> Sarama = Sarama lingers for 5000 ms over records 1-3, and
    Means: <Client> KafkaJS = KafkaJS sends records 1-3, and at once
    Means: <If the program just exits, queued records> are lost = nothing
    Means: <If the program just exits, queued records> arrive = 1-3
    Means: <If it closes the producer, they> are lost = nothing
    Means: <If it closes the producer, they> arrive = 1-3
    Means: <If it flushes first, they> are lost = nothing
    Means: <If it flushes first, they> arrive = 1-3

    Scenario Outline: <Client> <ends>
      When <Client> <ends>
      And a franz-go consumer starts
      Then it reads <records>

      Examples:
        | ends    | records                                     |
        | exits   | <If the program just exits, queued records> |
        | closes  | <If it closes the producer, they>           |
        | flushes | <If it flushes first, they>                 |

  Rule: Waiting for the results is a flush
    > To flush in [Sarama](<client>) and [KafkaJS](<other client>), [wait for each record's result](<sent>).
    Means: <sent> wait for each record's result = 1-3
    Means: <sent> wait for the first record's result = 1

    Scenario: <client> waits, and is then killed
      When <client> lingers for 5000 ms over records 1-3, and flushes
      And the producer crashes
      And a kcat consumer starts
      Then it reads <sent>

    Scenario: <other client> waits, and then exits
      When <other client> sends records 1-3, and at once flushes
      And a kcat consumer starts
      Then it reads <sent>

  Rule: An older confluent-kafka has no close
    > In Python, [librdkafka](<client>)'s producer [can be closed](<records>) only [since](<when>) confluent-kafka
    > [2.13](<release>).
    Versions: librdkafka <when> <release>
    Means: <records> can be closed = 1-3
    Means: <records> loses its queue at a close = nothing

    Scenario: The close sends what is queued
      When <client> lingers for 60000 ms over records 1-3, and closes
      And a kcat consumer starts
      Then it reads <records>

  @exempt
  Rule: kafka-python's last second
    > kafka-python gives its queue one second as the program exits.
    Reason: The figure is from its source. No scenario can make a broker slow, and its row shows the outcome with a quick one.

  Rule: An older kafka-python does not wait
    > Older releases, such as [2.0.6](<release>), [lose the records at once](<records>).
    Means: <release> 2.0.6 = 2.0.6
    Means: <release> 3.0.13 = 3.0.13
    Means: <records> lose the records at once = nothing
    Means: <records> wait too = 1-3

    Scenario: The program ends in its linger
      Given the script needs the pip package "kafka-python==<release>"
      When a Python script runs:
        """
        from kafka import KafkaProducer

        producer = KafkaProducer(bootstrap_servers="{bootstrap}", api_version=(2, 5, 0), linger_ms=60000)
        for number in b"1", b"2", b"3":
            producer.send("{topic}", number, number)
        """
      And a kcat consumer starts
      Then it reads <records>

  @real-kafka
  Rule: A flush empties the queue, whatever becomes of the records
    > So flush before the program ends. A flush also [succeeds](<left>) when records were refused, so read their reports
    > too, as the function there does.
    Means: <left> succeeds = 0
    Means: <left> fails = 1

    Scenario: No record fits the topic
      Given a Kafka topic "small" with:
        | max.message.bytes | 50 |
      When a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", "1")
        print(producer.flush(), "left")
        """
      Then it prints "<left> left"
      And the topic has:
        | latest offset | 0 |
