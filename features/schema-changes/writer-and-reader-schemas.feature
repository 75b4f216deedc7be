Feature: Writer and reader schemas
  Docs: guide/schema-changes.md#writer-and-reader-schemas

  Background: Two orders, whose names also stand for their schemas
    Given a Kafka topic
    And this Avro record "old" is published:
      | field | type   | value |
      | id    | string | a     |
      | total | long   | 500   |
    And this Avro record "new" is published:
      | field | type   | value |
      | id    | string | b     |
      | items | long   | 3     |
      | total | long   | 700   |

  Rule: The old schema takes one field for another
    > Avro stores the values of a record in order and without their names, so a decoder needs the schema that wrote it:
    > the writer's schema. Say that orders had an `id` and a `total`, and then gained `items` between them. A program
    > that keeps the old schema reads a new order, of 3 items and a total of 700, as a total of 3 and with no error.

    # With no table, a decoder gets the schema that wrote the record.
    Scenario Outline: "orders had an `id` and a `total`, and then gained `items` between them"
      When <decoder> decodes "old"
      Then it decodes to "id: a, total: 500"
      When <decoder> decodes "new"
      Then it decodes to "id: b, items: 3, total: 700"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

    Scenario Outline: "A program that keeps the old schema reads a new order, of 3 items and a total of 700, as a total of 3 and with no error"
      When <decoder> decodes "new" with:
        | writer schema | old |
      Then it decodes to "id: b, total: 3"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

  Rule: The latest schema does not fit old records
    > A program that decodes every record with the latest schema goes wrong on the old orders.

    Scenario: "A program that decodes every record with the latest schema goes wrong on the old orders"
      When hamba/avro decodes "old" with:
        | writer schema | new |
      # It takes the 500 for items, and then runs out of bytes.
      Then the decoded record has:
        | field | value |
        | total | null  |

  Rule: Each decoder goes wrong in its own way
    Table: 1

    Scenario Outline: Given an old order and the new schema, <Decoder> <Result>
      When <Decoder> decodes "old" with:
        | writer schema | new |
      Then it <Result>

      Examples:
        | Decoder           | Result                                                           |
        | fastavro          | fails with EOFError                                              |
        | Spark's from_avro | fails with Malformed                                             |
        | hamba/avro        | takes the total for items, and gives a null total, with no error |

    @step
    Scenario: it takes the total for items, and gives a null total, with no error
      Then it decodes to "id: a, items: 500, total: null"

  Rule: A registry's deserializer follows the header
    > The cure is to fetch the writer's schema by the id in each record's header. confluent-kafka's `AvroDeserializer`
    > does that, and so does the decoder in `hamba/avro/registry`.

    Scenario: "fetch the writer's schema by the id in each record's header. confluent-kafka's `AvroDeserializer` does that"
      When AvroDeserializer decodes "old" with the header left on
      Then it decodes to "id: a, total: 500"
      When AvroDeserializer decodes "new" with the header left on
      Then it decodes to "id: b, items: 3, total: 700"

    Scenario: "so does the decoder in `hamba/avro/registry`"
      When hamba/avro/registry decodes "old" with the header left on
      Then it decodes to "id: a, total: 500"
      When hamba/avro/registry decodes "new" with the header left on
      Then it decodes to "id: b, items: 3, total: 700"

  Rule: Spark does not look at the header
    > Spark takes the header for data, so its reader has to fetch the schema itself.

    # What is left to do by hand is to fetch the writer's schema by the id in the five-byte header.
    Scenario: "Spark takes the header for data"
      When Spark's from_avro decodes "old" with the header left on
      # The header begins with two zero bytes, which pass for the id's length and for the total.
      Then it decodes to "id: "", total: 0"

  Rule: A reader's schema matches fields by name
    > Then give the decoder the schema that your code expects as well: the reader's schema. Avro matches their fields by
    > name, and leaves out those that the reader lacks.

    Scenario Outline: "Avro matches their fields by name, and leaves out those that the reader lacks"
      When <decoder> decodes "new" with:
        | reader schema | old |
      Then it decodes to "id: b, total: 700"

      Examples:
        | decoder           |
        | fastavro          |
        | AvroDeserializer  |
        | hamba/avro        |
        | Spark's from_avro |

  Rule: The records' names must match
    > The record type must have the same name in both schemas, or fastavro and hamba/avro fail.

    # The writer's record is named root.
    Scenario Outline: "The record type must have the same name in both schemas, or <decoder> fail"
      When <decoder> decodes "new" with:
        | reader schema | {"type": "record", "name": "Order", "fields": [{"name": "id", "type": "string"}]} |
      Then it fails with "Order"

      Examples:
        | decoder    |
        | fastavro   |
        | hamba/avro |

    Scenario Outline: Under the writer's name, <decoder> takes the same schema
      When <decoder> decodes "new" with:
        | reader schema | {"type": "record", "name": "root", "fields": [{"name": "id", "type": "string"}]} |
      Then it decodes to "id: b"

      Examples:
        | decoder    |
        | fastavro   |
        | hamba/avro |

  Rule: Spark has its own name for the reader's schema
    > In Spark, give the reader's schema as the `avroSchema` option of `from_avro`.

    Scenario: "In Spark, give the reader's schema as the `avroSchema` option of `from_avro`"
      When Spark's from_avro decodes "new" with:
        | avroSchema | old |
      Then it decodes to "id: b, total: 700"
