Feature: DStreams need consecutive offsets
  Docs: guide/spark.md#dstreams-need-consecutive-offsets

  Rule: A DStream fails at the first gap
    > Use Structured Streaming for Dekaf. A DStream fails with `Got wrong record` at the first gap in the offsets.

    Scenario: A DStream on Dekaf
      Given a Dekaf topic
      And a DStream job starts
      When records 1-3 are published
      Then it fails with "Got wrong record"

  Rule: allowNonConsecutiveOffsets does not get past a closing ACK
    > `spark.streaming.kafka.allowNonConsecutiveOffsets=true` gets it over gaps between records. It still fails on a
    > batch that ends in a control record, and on Dekaf each transaction ends in one.

    Scenario: A gap between records, on Kafka
      Given a Kafka topic
      And records 1-3 are published in a transaction
      And records 4-5 are published
      When a DStream job starts with:
        | auto.offset.reset                                | earliest |
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true     |
      Then it reads 1-5

    Scenario: A batch that ends in an ACK
      Given a Dekaf topic
      And a DStream job starts with:
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true |
        | spark.streaming.kafka.consumer.poll.ms           | 1500 |
      When records 1-3 are published
      Then it fails with "Failed to get records for compacted"
