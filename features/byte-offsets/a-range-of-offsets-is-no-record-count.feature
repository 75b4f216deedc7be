Feature: A range of offsets is no record count
  Docs: guide/byte-offsets.md#a-range-of-offsets-is-no-record-count

  On the model, each numbered record is a document of 100 bytes, and an ACK takes 72.

  Rule: Offsets count records on Kafka and bytes on Dekaf
    > Never subtract one Dekaf offset from another to count records. Kafka numbers records one by one, while a Dekaf
    > offset is the position of a document's last byte in its journal.

    Scenario Outline: The same six records on <broker>
      Given a <broker> topic
      And records 1-3 are published
      And records 4-6 are published
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-6
      And those records have:
        | offsets | <offsets> |

      Examples:
        | broker | offsets                     |
        | Kafka  | 0, 1, 2, 3, 4, 5            |
        | Dekaf  | 99, 199, 299, 471, 571, 671 |

  Rule: Three records on Kafka
    > | Three records of 100 bytes on | Their offsets | Earliest | Latest |
    > | Kafka | 0, 1, 2 | 0 | 3 |

    Scenario: Offsets and ends on Kafka
      Given a Kafka topic
      And records 1-3 are published
      When a franz-go consumer starts
      Then it reads 1-3
      And those records have:
        | offsets | 0, 1, 2 |
      And the topic has:
        | earliest offset | 0 |
        | latest offset   | 3 |

  Rule: Three records on Dekaf
    > | Three records of 100 bytes on | Their offsets | Earliest | Latest |
    > | The Dekaf model | 99, 199, 299 | 0 | 372 |

    Scenario: Offsets and ends on Dekaf
      Given a Dekaf topic
      And records 1-3 are published
      When a franz-go consumer starts
      Then it reads 1-3
      And those records have:
        | offsets | 99, 199, 299 |
      And the topic has:
        | earliest offset | 0   |
        | latest offset   | 372 |

  Rule: Consumers step over the gaps
    > The gaps hide no records. librdkafka, kcat, franz-go, Java, Flink and Structured Streaming all step over them
    > without an error.

    Scenario Outline: <client> reads two transactions
      Given a Dekaf topic
      And a <client> consumer starts
      When records 1-3 are published
      And records 4-6 are published
      Then it reads 1-6
      And those records have:
        | offsets | 99, 199, 299, 471, 571, 671 |

      Examples:
        | client     |
        | librdkafka |
        | kcat       |
        | franz-go   |
        | Java       |
        | Flink      |
        | Spark 4    |
        | Spark 3.5  |
