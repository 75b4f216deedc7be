Feature: Count and find records
  Docs: guide/missing-records.md#count-and-find-records

  Rule: The count covers every partition
    > This counts the records of [every partition](<count>), at both isolation levels.
    Block: count
    Means: <count> every partition = 6
    Means: <count> the first partition = 2

    Scenario Outline: Six records on <broker>
      Given a <broker> topic with 2 partitions
      And records 1-2 are published
      And records 3-6 are published to partition 1
      When the check <runs>
      Then it prints:
        """
        read_committed <count>
        read_uncommitted <count>
        """

      Examples:
        | broker | runs          |
        | Kafka  | runs          |
        | Dekaf  | runs on Dekaf |

  Rule: Transactions lower the first number
    > The first number is [lower](<count>) when a transaction was aborted or is still open. It is [0](<at the start>)
    > when an open one stands at the start, however many records follow.
    Block: count
    Means: <count> lower = 2
    Means: <count> the same = 5

    Scenario Outline: Three records in <kind> transaction
      Given a Kafka topic
      And records 1-2 are published
      And records 3-5 are published in <kind> transaction
      Then the count check prints <count> committed and 5 in all

      Examples:
        | kind       |
        | an aborted |
        | an open    |

    Scenario: An open transaction comes first
      Given a Kafka topic
      And record 1 is published in an open transaction
      And records 2-100 are published
      Then the count check prints <at the start> committed and 100 in all

  Rule: A key is found with its partition and offset
    > This [finds](<output>) a key, even in [an aborted](<kind>) or [open](<kind>) transaction, or among the binary
    > bytes of Avro.
    Block: find
    Means: <output> finds = "10043 in partition 1 at offset 1"
    Means: <output> misses = nothing
    Means: <kind> an aborted = an aborted
    Means: <kind> open = an open

    Scenario: On Kafka
      Given a Kafka topic with 2 partitions
      And records 10042-10045 are published to partition 1 in <kind> transaction
      When the check runs
      Then it prints <output>

    Scenario: On Dekaf
      Given a Dekaf topic with 2 journals
      And records 10042-10045 are published to partition 1
      When the check runs on Dekaf
      Then it prints "10043 in partition 1 at offset 199"

  Rule: A hand-off hides a record for a while
    > On [Dekaf](<broker>), we infer that a record can be [out of reach](<output>) during a hand-off, so look again
    > later before you call it lost.
    Block: find
    Means: <output> out of reach = nothing
    Means: <output> found = "10043 in partition 0 at offset 271"

    Scenario: The record was not flushed
      Given a <broker> topic
      And record 10042 is published
      And the journal is flushed
      And record 10043 is published
      When the journal is handed off
      Then the topic has:
        | latest offset | 172 |
      When the check runs on Dekaf
      Then it prints <output>
      When the journal recovers
      And the check runs on Dekaf
      Then it prints "10043 in partition 0 at offset 271"

  Rule: The count waits at a gap
    > If something was written meanwhile, we infer that the count [waits for the recovery](<count>).
    Block: count
    Means: <count> waits for the recovery = 3
    Means: <count> ends at the gap = 1

    Scenario: One record before the gap, one in it and one after it
      Given a Dekaf topic
      And record 1 is published
      And the journal is flushed
      And record 2 is published
      And the journal is handed off
      And record 3 is published
      And a kcat consumer starts
      And it reads 1
      And the consumer stops
      When the example starts with:
        | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN |
        | -t orders      | -X sasl.username={username} -X sasl.password={password} -t {topic} |
      And the journal recovers after 5 more requests
      Then it prints:
        """
        read_committed <count>
        read_uncommitted <count>
        """
