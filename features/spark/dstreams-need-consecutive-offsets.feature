Feature: DStreams need consecutive offsets
  Docs: guide/spark.md#dstreams-need-consecutive-offsets

  Rule: A DStream fails at the first gap
    > Use Structured Streaming for Dekaf. A DStream fails with `Got wrong record` at the first gap in the offsets.

    Background: Dekaf's offsets count bytes, so there is a gap before each record
      Given a Dekaf topic

    Scenario: "Use Structured Streaming for Dekaf"
      Given a Spark 4 query starts
      When records 1-3 are published
      Then it reads 1-3

    Scenario: "A DStream fails with `Got wrong record` at the first gap in the offsets"
      Given a DStream job starts
      When records 1-3 are published
      Then it fails with "Got wrong record"

  Rule: allowNonConsecutiveOffsets gets a DStream over a gap between records
    > `spark.streaming.kafka.allowNonConsecutiveOffsets=true` lets it read across gaps between records.

    # The transaction's commit marker takes the offset between records 3 and 4.
    Scenario: "`spark.streaming.kafka.allowNonConsecutiveOffsets=true` lets it read across gaps between records"
      Given a Kafka topic
      And records 1-3 are published in a transaction
      And records 4-5 are published
      When a DStream job starts with:
        | auto.offset.reset                                | earliest |
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true     |
      Then it reads 1-5

  Rule: allowNonConsecutiveOffsets does not get a DStream past a closing control record
    > It still fails on a batch that ends in a control record, and on Dekaf each transaction ends in one.

    Scenario: "It still fails on a batch that ends in a control record, and on Dekaf each transaction ends in one"
      Given a Dekaf topic
      And a DStream job starts with:
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true |
        # How long it polls for a record after the last one, before it fails.
        | spark.streaming.kafka.consumer.poll.ms           | 1500 |
      When records 1-3 are published
      Then it fails with "Failed to get records for compacted"
