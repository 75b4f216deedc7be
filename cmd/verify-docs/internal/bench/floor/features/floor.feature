Feature: The floor
  Docs: floor.md#floor

  The least that a run of the whole guide must do. It is run with one job, so that
  each process starts once, and one after another.

  Rule: Each client reads one record
    > Each client reads one record.

    Scenario Outline: <client>
      Given a Kafka topic
      And a <client> consumer starts
      When record 1 is published
      Then it reads 1

      Examples:
        | client       |
        | franz-go     |
        | librdkafka   |
        | kcat         |
        | Java         |
        | Java 4.3     |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |
        | Flink        |
        | Spark 4      |
        | DStream      |
        | Spark 3.5    |

    Scenario: PySpark, which starts a JVM of its own
      Given a Kafka topic
      And record 1 is published
      When a Python script starts:
        """
        from pyspark.sql import SparkSession

        records = SparkSession.builder.getOrCreate().readStream.format("kafka").options(**{
            "kafka.bootstrap.servers": "{bootstrap}", "subscribe": "{topic}", "startingOffsets": "earliest",
        }).load()
        records.writeStream.foreachBatch(lambda batch, _: print(len(batch.collect()))).start().awaitTermination()
        """
      Then it prints "1"
