@real-kafka
Feature: A codec that the client lacks
  Docs: guide/compression.md#a-codec-that-the-client-lacks

  Rule: A restart meets the same batch
    > A consumer that crashes at one offset, and loops there however often it is restarted, may lack the codec of that
    > batch. The broker serves a batch as it is stored, so the consumer has to decompress it.

    Scenario: "A consumer that crashes at one offset, and loops there however often it is restarted, may lack the codec of that batch"
      Given a Kafka topic
      And a KafkaJS consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      When kcat publishes records 3-4 in "snappy"
      Then the consumer fails with "Snappy compression not implemented"
      When the consumer restarts
      Then the consumer fails with "Snappy compression not implemented"
      And group "billing" has committed past record 2

  Rule: Most clients have every codec
    > As installed, all but two of the clients here read gzip, Snappy, LZ4 and zstd. KafkaJS and kafka-python read only
    > gzip until you add the codec, and give these errors for the rest:

    Scenario Outline: "As installed, all but two of the clients here read gzip, Snappy, LZ4 and zstd"
      Given a Kafka topic
      And kcat publishes records 1-8 in "gzip snappy lz4 zstd"
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-8

      Examples:
        | client     |
        | librdkafka |
        | Java       |
        | franz-go   |
        | Sarama     |

    Scenario Outline: "<client> read only gzip"
      Given a Kafka topic with:
        # equivalent: it reads an uncompressed batch too
        | compression.type | gzip |
      And records 1-3 are published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3

      Examples:
        | client       |
        | KafkaJS      |
        | kafka-python |

  Rule: KafkaJS and kafka-python lack Snappy, LZ4 and zstd
    Table: 1

    Scenario Outline: <Client> meets a batch in <Codec>
      Given a Kafka topic with:
        | compression.type | <Codec> |
      And records 1-3 are published
      When a <Client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it fails with "<The error>"

      Examples:
        | Client       | Codec  | The error                                                               |
        | KafkaJS      | snappy | KafkaJSNotImplemented: Snappy compression not implemented               |
        | KafkaJS      | lz4    | KafkaJSNotImplemented: LZ4 compression not implemented                  |
        | KafkaJS      | zstd   | KafkaJSNotImplemented: ZSTD compression not implemented                 |
        | kafka-python | snappy | UnsupportedCodecError: Libraries for snappy compression codec not found |
        | kafka-python | lz4    | UnsupportedCodecError: Libraries for lz4 compression codec not found    |
        | kafka-python | zstd   | UnsupportedCodecError: Libraries for zstd compression codec not found   |

  Rule: A KafkaJS consumer that lacks a codec stops, and its process does not
    > KafkaJS logs `Crash` and leaves its group, while your process can run on and look healthy. It drops the whole
    > fetch, so the uncompressed records in front of the batch do not arrive either.

    Scenario: "KafkaJS logs `Crash` and leaves its group … the uncompressed records in front of the batch do not arrive either"
      Given a Kafka topic
      And a KafkaJS producer sends records 1-2
      And kcat publishes records 3-4 in "snappy"
      # It would print any record that it got.
      When a JavaScript script runs:
        """
        const { Kafka } = require("kafkajs");

        const kafka = new Kafka({ brokers: ["{bootstrap}"] });
        const consumer = kafka.consumer({ groupId: "{group:billing}" });
        const crashed = new Promise((resolve) => consumer.on(consumer.events.CRASH, resolve));
        await consumer.subscribe({ topics: ["{topic}"], fromBeginning: true });
        await consumer.run({ eachMessage: async ({ message }) => console.log(String(message.key)) });
        console.log("will restart:", (await crashed).payload.restart);

        const admin = kafka.admin();
        const { groups } = await admin.describeGroups(["{group:billing}"]);
        console.log("members:", groups[0].members.length);
        await admin.disconnect();
        """
      Then it logs "Crash: KafkaJSNotImplemented"
      And it prints:
        """
        will restart: false
        members: 0
        """

  Rule: diagnose names the codec
    > Such an error tells a missing codec from a stuck handler. If you have no log, diagnose names the codec of the
    > record at the group's commit, though the batch at fault may lie further on. kcat reads all these codecs, so it
    > shows the very records that your consumer cannot take.

    Background:
      Given a Kafka topic
      And kcat publishes records 1-8 in "gzip snappy lz4 zstd"

    Scenario: "diagnose names the codec of the record at the group's commit"
      Given group "billing" commits past record 2
      And a KafkaJS consumer in group "billing" starts
      And it fails with "Snappy compression not implemented"
      When diagnose runs for group "billing"
      Then diagnose finds the problem "no-members", saying "codec snappy"

    Scenario: "kcat reads all these codecs"
      When a kcat consumer starts
      Then it reads 1-8
