Feature: A removed or changed field
  Docs: guide/schema-changes.md#a-removed-or-changed-field

  Background:
    Given a Kafka topic

  Rule: A removed field needs a default
    > When the writer drops a field, a reader that still has it gets its default, and fails if it has none.

    Scenario Outline: "When the writer drops a field, a reader that still has it gets its default, and fails if it has none"
      Given this Avro record is published:
        | field | type | value |
        | total | long | 700   |
      When <decoder> decodes it with:
        | reader schema | [{"name": "note", "type": "string", "default": "blank"}] |
      Then the decoded record has:
        | field | value |
        | note  | blank |
      When <decoder> decodes it with:
        | reader schema | [{"name": "note", "type": "string"}] |
      Then it fails with "field note"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

  Rule: A new name needs an alias
    > To Avro, a renamed field is one field removed and another added. A default then hides the lost value, and only an
    > alias finds it.

    Background:
      Given this Avro record is published:
        | field | type | value |
        | total | long | 700   |

    Scenario: "To Avro, a renamed field is one field removed and another added. A default then hides the lost value"
      When fastavro decodes it with:
        | reader schema | [{"name": "amount", "type": "long", "default": 0}] |
      Then it decodes to "amount: 0"

    Scenario: "only an alias finds it"
      When fastavro decodes it with:
        | reader schema | [{"name": "amount", "type": "long", "default": 0, "aliases": ["total"]}] |
      Then it decodes to "amount: 700"

  Rule: Each change has the same result in every decoder
    Table: 1

    Scenario Outline: A reader with <Field of the reader> <Result for a long named total>
      Given this Avro record is published:
        | field | type | value |
        | total | long | 700   |
      When fastavro decodes it with:
        | reader schema | [<Field of the reader>] |
      Then it <Result for a long named total>
      When hamba/avro decodes it with:
        | reader schema | [<Field of the reader>] |
      Then it <Result for a long named total>
      When Spark's from_avro decodes it with:
        | reader schema | [<Field of the reader>] |
      Then it <Result for a long named total>

      Examples:
        | Field of the reader                                      | Result for a long named total      |
        | {"name": "amount", "type": "long", "default": 0}         | gets 0, with no error              |
        | {"name": "amount", "type": "long", "aliases": ["total"]} | gets the value, under the new name |
        | {"name": "total", "type": ["null", "long"]}              | gets the value                     |
        | {"name": "total", "type": "string"}                      | fails                              |

    @step
    Scenario: it gets 0, with no error
      Then it decodes to "amount: 0"

    @step
    Scenario: it gets the value, under the new name
      Then it decodes to "amount: 700"

    @step
    Scenario: it gets the value
      Then it decodes to "total: 700"

    @step
    Scenario: it fails
      Then it fails with "string"

  Rule: A number can widen, and not narrow
    > An `int` can be read as a `long`, but a `long` fails as an `int`, however small its value. So widen a type in the
    > readers first.

    Scenario Outline: "An `int` can be read as a `long`"
      Given this Avro record is published:
        | field | type | value |
        | total | int  | 7     |
      When <decoder> decodes it with:
        | reader schema | [{"name": "total", "type": "long"}] |
      Then it decodes to "total: 7"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

    Scenario Outline: "a `long` fails as an `int`, however small its value"
      Given this Avro record is published:
        | field | type | value |
        | total | long | 7     |
      When <decoder> decodes it with:
        | reader schema | [{"name": "total", "type": "int"}] |
      Then it fails with "long"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

  Rule: A null or a new symbol stops an old reader
    > A reader fails on a null in a field that has become nullable, and on a symbol that its enum lacks.

    Scenario Outline: "A reader fails on a null in a field that has become nullable"
      Given this Avro record is published:
        | field | type           | value |
        | note  | string or null | null  |
      When <decoder> decodes it with:
        | reader schema | [{"name": "note", "type": "string"}] |
      Then it fails with "null"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

    # The reader has the schema of the old record.
    Scenario Outline: "A reader fails … on a symbol that its enum lacks"
      Given this Avro record "old" is published:
        | field | type           | value |
        | state | enum NEW, PAID | NEW   |
      And this Avro record "new" is published:
        | field | type                 | value |
        | state | enum NEW, PAID, LOST | LOST  |
      When <decoder> decodes "new" with:
        | reader schema | old |
      Then it fails with "LOST"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |

  Rule: hamba/avro judges the schemas, and the others each record
    > fastavro and Spark read the records that have no such null or symbol, while hamba/avro fails on every record of
    > the new schema.

    Background: The new record has neither a null nor the new symbol, and a name also stands for a schema
      Given this Avro record "old" is published:
        | field | type           | value |
        | note  | string         | none  |
        | state | enum NEW, PAID | NEW   |
      And this Avro record "new" is published:
        | field | type                 | value |
        | note  | string or null       | rush  |
        | state | enum NEW, PAID, LOST | PAID  |

    Scenario Outline: "fastavro and Spark read the records that have no such null or symbol"
      When <decoder> decodes "new" with:
        | reader schema | old |
      Then it decodes to "note: rush, state: PAID"

      Examples:
        | decoder           |
        | fastavro          |
        | Spark's from_avro |

    Scenario: "hamba/avro fails on every record of the new schema"
      When hamba/avro decodes "new" with:
        | reader schema | old |
      Then it fails with "null"
      When hamba/avro decodes "new" with:
        | reader schema | [{"name": "state", "type": {"type": "enum", "name": "state", "symbols": ["NEW", "PAID"]}}] |
      Then it fails with "LOST"

  Rule: An enum's default stands in
    > An enum with a `default` of its own gives that symbol in place of an unknown one.

    Scenario Outline: "An enum with a `default` of its own gives that symbol in place of an unknown one"
      Given this Avro record is published:
        | field | type                  | value |
        | state | enum NEW, OTHER, LOST | LOST  |
      When <decoder> decodes it with:
        | reader schema | [{"name": "state", "type": {"type": "enum", "name": "state", "symbols": ["NEW", "OTHER"], "default": "OTHER"}}] |
      Then it decodes to "state: OTHER"

      Examples:
        | decoder           |
        | fastavro          |
        | hamba/avro        |
        | Spark's from_avro |
