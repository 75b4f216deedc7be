Feature: DStreams need consecutive offsets
  Docs: guide/spark.md#dstreams-need-consecutive-offsets

  Rule: A DStream fails at the first gap
    > Use [Structured Streaming](<cure>) for Dekaf. A [DStream](<client>) [fails with `Got wrong record`](<outcome>) at
    > the first gap in the offsets.
    Means: <cure> Structured Streaming = Spark 4
    Means: <cure> DStreams = DStream
    Means: <outcome> fails with `Got wrong record` = fails with "Got wrong record"
    Means: <outcome> reads on = reads 1-3

    Scenario Outline: <reader> on Dekaf
      Given a Dekaf topic
      And a <reader> job starts
      When records 1-3 are published
      Then it <does>

      Examples:
        | reader   | does      |
        | <cure>   | reads 1-3 |
        | <client> | <outcome> |

  Rule: allowNonConsecutiveOffsets gets over a gap between records
    > `spark.streaming.kafka.allowNonConsecutiveOffsets=[true](<allowed>)` [gets it over](<outcome>) gaps between records.
    Means: <outcome> gets it over = reads 1-5
    Means: <outcome> does not get it over = fails with "Got wrong record"

    Scenario: A commit marker between records, on Kafka
      Given a Kafka topic
      And records 1-3 are published in a transaction
      And records 4-5 are published
      When a DStream job starts with:
        | auto.offset.reset                                | earliest  |
        | spark.streaming.kafka.allowNonConsecutiveOffsets | <allowed> |
      Then it <outcome>

  Rule: It does not get past a closing ACK
    > It [still fails](<outcome>) on a batch that ends in a control record, and on [Dekaf](<broker>) each transaction
    > ends in one.
    Means: <outcome> still fails = fails with "Failed to get records for compacted"
    Means: <outcome> also works = reads 1-3

    Scenario: A batch that ends in an ACK
      Given a <broker> topic
      And a DStream job starts with:
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true |
        | spark.streaming.kafka.consumer.poll.ms           | 1500 |
      When records 1-3 are published
      Then it <outcome>
