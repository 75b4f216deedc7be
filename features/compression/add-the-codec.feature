@real-kafka
Feature: Add the codec
  Docs: guide/compression.md#add-the-codec

  Background:
    Given a Kafka topic

  Rule: With the codecs registered, KafkaJS reads on from its commit
    > Give the consumer the codec, and restart it. It resumes at its commit and skips nothing, so leave the commit where
    > it is. In KafkaJS, install `kafkajs-snappy`, `lz4-napi` and `fzstd`, and register them before the consumer runs.
    > The entries for LZ4 and zstd only decompress, which is all that a consumer needs.
    Block: codecs.js
    Unbound: resumes at its commit and skips nothing: the program prints exactly the records from its commit on

    Scenario: "In KafkaJS, install `kafkajs-snappy`, `lz4-napi` and `fzstd`, and register them before the consumer runs"
      Given kcat publishes records 1-8 in "gzip snappy lz4 zstd"
      And group "billing" commits past record 2
      And a KafkaJS consumer in group "billing" starts
      And it fails with "Snappy compression not implemented"
      And the example needs the npm packages "kafkajs-snappy@1.1.0", "lz4-napi@2.10.0", "fzstd@0.1.1"
      And the example is wrapped in:
        """
        {block}

        const { Kafka } = require("kafkajs");
        const consumer = new Kafka({ brokers: ["{bootstrap}"] }).consumer({ groupId: "{group:billing}", maxWaitTimeInMs: 100 });
        await consumer.subscribe({ topics: ["{topic}"] });
        await consumer.run({ eachMessage: async ({ message }) => console.log(String(message.value)) });
        """
      When the example starts
      Then the example reads 3-8

  Rule: kafka-python finds the packages by itself
    > kafka-python needs no code. Install `python-snappy`, `lz4` and `zstandard`, and it reads all three codecs.

    Scenario: "kafka-python needs no code. Install `python-snappy`, `lz4` and `zstandard`, and it reads all three codecs"
      Given kcat publishes records 1-8 in "gzip snappy lz4 zstd"
      And the script needs the pip packages "python-snappy==0.7.3", "lz4==4.4.5", "zstandard==0.26.0"
      When a Python script runs:
        """
        from itertools import islice

        from kafka import KafkaConsumer

        consumer = KafkaConsumer("{topic}", bootstrap_servers="{bootstrap}", auto_offset_reset="earliest")
        for record in islice(consumer, 8):
            print(record.value.decode())
        consumer.close()
        """
      Then the script reads 1-8

  Rule: The broker can convert new batches to gzip
    > If you cannot change the consumer, set `compression.type=gzip` on the topic. The broker then converts what
    > producers send, at a cost in processor time. That helps only with new batches: a consumer still fails at those that
    > are already stored.

    Scenario: "set `compression.type=gzip` on the topic … That helps only with new batches: a consumer still fails at those that are already stored"
      Given kcat publishes records 1-2 in "snappy"
      When a Python script runs:
        """
        from confluent_kafka.admin import AdminClient, AlterConfigOpType, ConfigEntry, ConfigResource

        admin = AdminClient({"bootstrap.servers": "{bootstrap}"})
        name, value = "compression.type=gzip".split("=")
        change = ConfigEntry(name, value, incremental_operation=AlterConfigOpType.SET)
        topic = ConfigResource("topic", "{topic}", incremental_configs=[change])
        admin.incremental_alter_configs([topic])[topic].result()
        while admin.describe_configs([topic])[topic].result()[name].value != value:
            pass  # the broker hears of it after the controller
        """
      And a KafkaJS consumer "at the end" in group "audit" starts
      And kcat publishes records 3-4 in "snappy"
      And a KafkaJS consumer "behind" in group "billing" starts with:
        | fromBeginning | true |
      Then "behind" fails with "Snappy compression not implemented"
      But "at the end" reads 3-4
