Feature: A range of offsets is no record count
  Docs: guide/byte-offsets.md#a-range-of-offsets-is-no-record-count

  Rule: Offsets count records on Kafka and bytes on Dekaf
    > Never subtract one Dekaf offset from another to count records. Kafka numbers records one by one, while a Dekaf
    > offset is the position of a document's last byte in its journal.

    Scenario: "Kafka numbers records one by one"
      Given a Kafka topic
      And records 1-3 are published
      And records 4-6 are published
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-6
      And those records have:
        | offsets | 0, 1, 2, 3, 4, 5 |

    # A journal is a partition's log, and a document is a record. Each takes 100 bytes, and each step's transaction
    # ends with a control record of 72.
    Scenario: "a Dekaf offset is the position of a document's last byte in its journal"
      Given a Dekaf topic
      And records 1-3 are published
      And records 4-6 are published
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-6
      And those records have:
        | offsets | 99, 199, 299, 471, 571, 671 |

  Rule: The table's records are all of one size
    > The records in this table take 100 bytes each. On Dekaf an acknowledgement follows them, whose size here is the
    > model's.
    Unbound: 100: it is the size of every record on the model, and shows as the distance between their offsets

    # The model is our stand-in for Dekaf. Its acknowledgement, a control record, takes 72 bytes.
    Scenario: "The records in this table take 100 bytes each. On Dekaf an acknowledgement follows them"
      Given a Dekaf topic
      And records 1-3 are published
      When a fetch starts at offset 0
      # An offset is that of a message's last byte, and the fourth message is the acknowledgement.
      Then the reply has:
        | offsets | 99, 199, 299, 371 |

  Rule: The same three records have other offsets on each broker
    Table: 1

    # On Dekaf an offset is that of a record's last byte. Each takes 100 bytes, and a control record of 72 follows them.
    Scenario Outline: Three records on a <Broker> topic
      Given a <Broker> topic
      And records 1-3 are published
      When a franz-go consumer starts
      Then it reads 1-3
      And those records have:
        | offsets | <Record offsets> |
      And the topic has:
        | earliest offset | <Earliest offset> |
        | latest offset   | <Latest offset>   |

      Examples:
        | Broker | Record offsets | Earliest offset | Latest offset |
        | Kafka  | 0, 1, 2        | 0               | 3             |
        | Dekaf  | 99, 199, 299   | 0               | 372           |

  Rule: Consumers read across the gaps
    > The gaps hide no records. Every client here reads across them without an error, with one exception: a DStream
    > fails.

    Background: Offsets count bytes: 100 for a record, and 72 for the control record that ends each step's records
      Given a Dekaf topic

    Scenario Outline: "The gaps hide no records. Every client here reads across them without an error"
      Given a <client> consumer starts
      When records 1-3 are published
      And records 4-6 are published
      Then it reads 1-6
      And those records have:
        | offsets | 99, 199, 299, 471, 571, 671 |
      And it does not fail

      Examples:
        | client               |
        | librdkafka           |
        | kcat                 |
        | franz-go             |
        | Java                 |
        | kafka-python         |
        | Sarama               |
        | Flink                |
        | Structured Streaming |

    Scenario: "a DStream fails"
      Given a DStream job starts
      When records 1-3 are published
      Then it fails with "Got wrong record"
