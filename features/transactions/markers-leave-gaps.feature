Feature: Markers leave gaps
  Docs: guide/transactions.md#markers-leave-gaps

  Rule: A marker takes an offset
    > Each transaction ends with a marker, which takes up an offset and is never delivered. Two transactions of
    > [two](<size>) records each have their records at the offsets [0, 1, 3, 4](<offsets>), and the latest offset is
    > [6](<latest>).
    Means: <size> two = 2
    Means: <size> three = 3

    Scenario: Two transactions
      Given a Kafka topic
      And records 1-<size> are published in a transaction
      And records 3-4 are published in a transaction
      When a kcat consumer starts
      Then it reads 1-4
      And those records have:
        | offsets | <offsets> |
      And the topic has:
        | latest offset | <latest> |

  Rule: DStreams wait for the marker
    > So do not wait for a record at the last offset, which may never come. [Spark DStreams](<client>) do, and
    > [fail with `Failed to get records`](<outcome>) on a batch that ends in a marker.
    > [Structured Streaming](<other client>) [reads such a topic to its end](<other outcome>).
    Means: <client> Spark DStreams = DStream
    Means: <other client> Structured Streaming = Spark 4
    Means: <outcome> fail with `Failed to get records` = fails with "Failed to get records"
    Means: <outcome> read on = reads 1-5
    Means: <other outcome> reads such a topic to its end = reads 1-5
    Means: <other outcome> fails too = fails with "Failed to get records"

    Scenario: A DStream
      Given a Kafka topic
      And records 1-5 are published in a transaction
      When a <client> job starts with:
        | auto.offset.reset                      | earliest |
        # equivalent: it only shortens the wait for the marker, which is two minutes by default
        | spark.streaming.kafka.consumer.poll.ms | 1500     |
      Then it <outcome>

    Scenario: A structured query
      Given a Kafka topic
      And records 1-5 are published in a transaction
      When a <other client> query starts with:
        | startingOffsets | earliest |
      Then it <other outcome>

  Rule: The client knows where the end is
    > To read [to the end](<lines>) yourself, let the client tell you when it is there.
    Block: read_to_end.py
    Means: <lines> to the end = 5
    Means: <lines> almost to the end = 4

    Scenario: Each partition ends in a marker
      Given a Kafka topic with 2 partitions
      And records 1-2 are published in a transaction
      And record 3 is published in an aborted transaction
      And record 5 is published in a transaction
      And record 6 is published to partition 1 in an aborted transaction
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
        | export         | {group}     |
      Then it prints:
        """
        1
        2
        <lines>
        """
