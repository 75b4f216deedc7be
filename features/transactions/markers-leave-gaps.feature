Feature: Markers leave gaps
  Docs: guide/transactions.md#markers-leave-gaps

  Rule: A marker takes an offset
    > Each transaction ends with a marker, or control record, which takes up an offset and is not delivered. The offsets
    > therefore have a gap after each transaction, and a partition has fewer records than offsets.

    Scenario: "The offsets therefore have a gap after each transaction, and a partition has fewer records than offsets"
      Given a Kafka topic
      And records 11-12 are published in a transaction
      And records 13-14 are published in a transaction
      When a kcat consumer starts
      Then it reads 11-14
      And those records have:
        | offsets | 0, 1, 3, 4 |
      And the topic has:
        | latest offset | 6 |

  Rule: DStreams expect a record where the marker is
    > Do not count on a record at the last offset. Spark DStreams expect one, and fail with `Failed to get records` on a
    > batch that ends in a marker. Structured Streaming reads such a topic to its end.

    Background:
      Given a Kafka topic
      And records 1-5 are published in a transaction

    Scenario: "Spark DStreams expect one, and fail with `Failed to get records` on a batch that ends in a marker"
      When a Spark DStreams job starts with:
        | auto.offset.reset                      | earliest |
        # equivalent: it only shortens the wait for the marker, which is two minutes by default
        | spark.streaming.kafka.consumer.poll.ms | 1500     |
      Then it fails with "Failed to get records"

    Scenario: "Structured Streaming reads such a topic to its end"
      When a Structured Streaming query starts with:
        | startingOffsets | earliest |
      Then it reads 1-5

  Rule: The client knows where the end is
    > To go through a whole topic in your own code, let the client tell you when it reaches the end.
    Block: read_to_end.py
    # It prints the key and value of each committed record in the topic, and ends.

    Background:
      Given examples use these replacements:
        | localhost:9092 | {bootstrap}     |
        | orders         | {topic}         |
        # That is the block's group.id.
        | export         | {group:billing} |

    # The partitions end in a marker, or are empty. It runs under the name of a real group, which it must leave alone.
    Scenario: "To go through a whole topic in your own code, let the client tell you when it reaches the end"
      Given a Kafka topic with 3 partitions
      And records 1-2 are published in a transaction
      # This publishes a null value with the key 1.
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
        b'5' b'5'
        """
      And group "billing" has no commit

    Scenario: A misspelt topic is an error
      Given a Kafka topic
      When the example runs with:
        | orders | {topic}-absent |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"

  Rule: An open transaction is not the end
    > The client reports an end at an open transaction too, so compare the offset that it reports with the latest
    > offset. This program waits for such a transaction, and prints every committed record that was there when it began.
    Block: read_to_end.py
    Unbound: waits: only a consumer can be asked that, so the program shows it by printing on after the abort
    # It prints the key and value of each record, and ends once the client reports an end at the latest offset.

    # The records have the offsets 0 to 2, and the marker of the abort takes 3.
    Scenario: "The client reports an end at an open transaction too … This program waits for such a transaction"
      Given a Kafka topic
      And record 1 is published
      And record 2 is published in an open transaction
      And record 3 is published
      When the example starts with:
        | localhost:9092     | {bootstrap}                                               |
        | orders             | {topic}                                                   |
        | export             | {group}                                                   |
        # This also prints each end that the client reports.
        | record.offset() >= | print("an end at", record.offset()) or record.offset() >= |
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
