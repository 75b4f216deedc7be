Feature: A range of offsets is no record count
  Docs: guide/byte-offsets.md#a-range-of-offsets-is-no-record-count

  On the model, each numbered record is a document of 100 bytes, and an ACK takes 72.

  Rule: Offsets count records on Kafka and bytes on Dekaf
    > Never subtract one [Dekaf](<sparse>) offset from another to count records. [Kafka](<dense>) numbers records
    > [one by one](<numbers>), while a [Dekaf](<sparse>) offset is the position of a document's
    > [last byte](<positions>) in its journal.
    Means: <numbers> one by one = 0, 1, 2, 3, 4, 5
    Means: <numbers> by their bytes = 99, 199, 299, 471, 571, 671
    Means: <positions> last byte = 99, 199, 299, 471, 571, 671
    Means: <positions> first byte = 0, 100, 200, 372, 472, 572

    Scenario Outline: The same six records on <broker>
      Given a <broker> topic
      And records 1-3 are published
      And records 4-6 are published
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-6
      And those records have:
        | offsets | <offsets> |

      Examples:
        | broker   | offsets     |
        | <dense>  | <numbers>   |
        | <sparse> | <positions> |

  Rule: The records that the table is about
    > Take [three](<records>) records of [100](<offsets>) bytes each.
    Means: <records> three = 1-3
    Means: <records> four = 1-4
    Means: <offsets> 100 = 99, 199, 299
    Means: <offsets> 101 = 100, 201, 302

    Scenario: Where each of them ends
      Given a Dekaf topic
      And records <records> are published
      When a fetch starts at offset 0
      Then the reply has:
        | offsets | <offsets>, 371 |

  Rule: Offsets and ends on each broker
    Table: 1
    Means: <Broker> Kafka = Kafka
    Means: <Broker> The Dekaf model = Dekaf

    Scenario: Three records on <Broker>
      Given a <Broker> topic
      And records 1-3 are published
      When a franz-go consumer starts
      Then it reads 1-3
      And those records have:
        | offsets | <Their offsets> |
      And the topic has:
        | earliest offset | <Earliest> |
        | latest offset   | <Latest>   |

  Rule: Consumers step over the gaps
    > The gaps hide [no records](<lost>). [librdkafka](<client>), [kcat](<client>), [franz-go](<client>),
    > [Java](<client>), [kafka-python](<client>), [Sarama](<client>), [Flink](<client>) and
    > [Structured Streaming](<client>) all [step over them without an error](<outcome>). [DStreams](<exception>) are
    > the exception.
    Means: <lost> no records = 0
    Means: <lost> a record = 1
    Means: <client> librdkafka = librdkafka
    Means: <client> kcat = kcat
    Means: <client> franz-go = franz-go
    Means: <client> Java = Java
    Means: <client> kafka-python = kafka-python
    Means: <client> Sarama = Sarama
    Means: <client> Flink = Flink
    Means: <client> Structured Streaming = each of Spark 4; Spark 3.5
    Means: <outcome> step over them without an error = reads 1-6
    Means: <outcome> stop at the first = reads 1
    Means: <exception> DStreams = DStream
    Means: <exception> Java consumers = Java

    Scenario: <client> reads two transactions
      Given a Dekaf topic
      And a <client> consumer starts
      When records 1-3 are published
      And records 4-6 are published
      Then it <outcome>
      And those records have:
        | offsets | 99, 199, 299, 471, 571, 671 |
      And the consumer has:
        | lost | <lost> |

    Scenario: <exception> fails
      Given a Dekaf topic
      And a <exception> consumer starts
      When records 1-3 are published
      Then it fails with "Got wrong record"
