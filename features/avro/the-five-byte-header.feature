Feature: The five-byte header
  Docs: guide/avro.md#the-five-byte-header

  @live
  Rule: Dekaf's records carry a header
    > Every key and value from Dekaf is a zero byte, a four-byte schema id, and then the Avro data.

    Scenario: "Every key and value from Dekaf is a zero byte, a four-byte schema id, and then the Avro data"
      Given a Dekaf topic that has data
      When a fetch starts at the earliest offset
      # This decodes each key and value in the fetch's reply, with the schema that its id names.
      Then the reply has:
        | framing | zero byte, schema id, Avro |

  Rule: Cutting five bytes from plain Avro ruins it
    > On a topic that is not Dekaf's, first check that the values have that header. Cutting five bytes from Avro that
    > has no header ruins it: Spark fails, and its `PERMISSIVE` mode shows only nulls.

    # The header is a zero byte and a schema id, as Dekaf writes. Each step that decodes cuts off five bytes for it.
    Scenario: "Cutting five bytes from Avro that has no header ruins it: Spark fails, and its `PERMISSIVE` mode shows only nulls"
      Given a Kafka topic
      And this Avro record is published without a header:
        | field | type   | value     |
        | count | long   | 42        |
        | name  | string | anchovies |
      When Spark's from_avro decodes it
      Then it fails with "Malformed"
      And it fails with "Malformed records are detected in record parsing"
      When Spark's from_avro decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value |
        | count | null  |
        | name  | null  |

  Rule: A header of five bytes that is left on can decode to zeros
    > Cut the header off before a plain Avro decoder sees it. Left on, it can decode without an error: a record of a
    > `long` and a `string` comes out as 0 and an empty string.

    # A step that decodes cuts the five bytes of the header off, unless it says otherwise.
    Scenario Outline: "Left on, it can decode without an error: a record of a `long` and a `string` comes out as 0 and an empty string"
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value     |
        | count | long   | 42        |
        | name  | string | anchovies |
      When <decoder> decodes it
      Then it decodes to "count: 42, name: anchovies"
      When <decoder> decodes it with the header left on
      # The header begins with two zero bytes, which pass for the long and for the string's length.
      Then it decodes to "count: 0, name: """

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

  Rule: The id in a record's header says which schema to use
    > Give the decoder the schema that the id names, since another version can give wrong values with no error.

    Background: A field was added in front, and each record's name also stands for its schema
      Given a Kafka topic
      And this Avro record "old" is published:
        | field | type | value |
        | total | long | 500   |
      And this Avro record "new" is published:
        | field | type | value |
        | items | long | 3     |
        | total | long | 700   |

    # "writer schema" is the schema that the decoder is told wrote the record.
    Scenario: "Give the decoder the schema that the id names"
      When fastavro decodes "new" with:
        | writer schema | new |
      Then it decodes to "items: 3, total: 700"

    Scenario: "another version can give wrong values with no error"
      When fastavro decodes "new" with:
        | writer schema | old |
      Then it decodes to "total: 3"
