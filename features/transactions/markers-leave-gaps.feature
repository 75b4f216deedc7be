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
    > To read [to the end](<last>) yourself, let the client tell you when it is there.
    Block: read_to_end.py
    Means: <last> to the end = b'5' b'5'
    Means: <last> almost to the end = b'2' b'2'

    Background:
      Given examples use these replacements:
        | localhost:9092 | {bootstrap}     |
        | orders         | {topic}         |
        | export         | {group:billing} |

    Scenario: Partitions that end in a marker or are empty, under the name of a real group
      Given a Kafka topic with 3 partitions
      And records 1-2 are published in a transaction
      And record 1 is deleted
      And record 3 is published in an aborted transaction
      And record 5 is published in a transaction
      And record 6 is published to partition 1 in an aborted transaction
      When the example runs
      Then it prints:
        """
        b'1' b'1'
        b'2' b'2'
        b'1' None
        <last>
        """
      And group "billing" has:
        | committed offset | none |

    Scenario: A misspelt topic is an error
      Given a Kafka topic
      When the example runs with:
        | orders | {topic}-absent |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

  Rule: An open transaction is not the end
    > It says that at an open transaction too, so compare its offset with the latest one. This
    > [waits for](<wait>) such a transaction, and prints every committed record that was there when it began.
    Block: read_to_end.py
    Means: <wait> waits for = record.offset() >=
    Means: <wait> ends at = 99 >=

    # The last replacement prints each end that the client reports, so that the abort comes after the first.
    Scenario: A record stands behind the transaction
      Given a Kafka topic
      And record 1 is published
      And record 2 is published in an open transaction
      And record 3 is published
      When the example starts with:
        | localhost:9092     | {bootstrap}                                   |
        | orders             | {topic}                                       |
        | export             | {group}                                       |
        | record.offset() >= | print("an end at", record.offset()) or <wait> |
      Then it prints:
        """
        b'1' b'1'
        an end at 1
        """
      When the transaction aborts
      Then it prints:
        """
        b'3' b'3'
        an end at 4
        """
