Feature: The five-byte header
  Docs: guide/avro.md#the-five-byte-header

  @live
  Rule: Dekaf's records carry a header
    > Every key and value from Dekaf is a zero byte, a four-byte schema id, and then the Avro data.

    Scenario: Each key and value decodes with the schema that it names
      Given a Dekaf topic that has data
      When a fetch starts at the earliest offset
      Then the reply has:
        | framing | zero byte, schema id, Avro |

  Rule: A header left on can decode to zeros
    > Cut those five bytes off before a plain Avro decoder sees them. Left on, they can decode without an error: a
    > record of a `long` and a `string` comes out as 0 and an empty string.

    Scenario Outline: <decoder> with and without the header
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value     |
        | count | long   | 42        |
        | name  | string | anchovies |
      When <decoder> decodes it with the header left on
      Then the decoded record has:
        | field | value |
        | count | 0     |
        | name  |       |
      When <decoder> decodes it
      Then the decoded record has:
        | field | value     |
        | count | 42        |
        | name  | anchovies |

      Examples:
        | decoder    |
        | fastavro   |
        | hamba/avro |
        | Spark 4    |
        | Spark 3.5  |

  Rule: Cutting five bytes from plain Avro ruins it
    > Cutting five bytes from Avro that has no header ruins it, and Spark's PERMISSIVE mode then shows only nulls.

    Scenario Outline: <spark> on a record that had no header
      Given a Kafka topic
      And this Avro record is published without a header:
        | field | type   | value     |
        | count | long   | 42        |
        | name  | string | anchovies |
      When <spark> decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value |
        | count | null  |
        | name  | null  |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |
