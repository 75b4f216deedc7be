Feature: A removed or changed field
  Docs: guide/schema-changes.md#a-removed-or-changed-field
  Means: <decoder> a reader = each of fastavro; hamba/avro; Spark 4; Spark 3.5

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value |
      | total | long | 700   |

  Rule: A removed field needs a default
    > When the writer drops a field, [a reader](<decoder>) that still has it [gets its default](<outcome>), and
    > [fails](<other outcome>) if it has none.
    Means: <outcome> gets its default = decodes to "note: none"
    Means: <outcome> gets null = decodes to "note: null"
    Means: <other outcome> fails = fails with "field note"
    Means: <other outcome> gets null = decodes to "note: null"

    Scenario: With and without a default
      When <decoder> decodes it with:
        | reader schema | [{"name": "note", "type": "string", "default": "none"}] |
      Then it <outcome>
      When <decoder> decodes it with:
        | reader schema | [{"name": "note", "type": "string"}] |
      Then it <other outcome>

  Rule: A new name needs an alias
    > A new name is a removed field and a new one, so a default [hides the lost value](<amount>), and only an alias
    > [finds it](<other amount>).
    Means: <amount> hides the lost value = 0
    Means: <amount> keeps the value = 700
    Means: <other amount> finds it = 700
    Means: <other amount> loses it = 0

    Scenario: A default, and then an alias too
      When fastavro decodes it with:
        | reader schema | [{"name": "amount", "type": "long", "default": 0}] |
      Then it decodes to "amount: <amount>"
      When fastavro decodes it with:
        | reader schema | [{"name": "amount", "type": "long", "default": 0, "aliases": ["total"]}] |
      Then it decodes to "amount: <other amount>"

  Rule: Each change
    Table: 1
    Means: <From a long named total> gets 0, with no error = decodes to "amount: 0"
    Means: <From a long named total> gets the value, under the new name = decodes to "amount: 700"
    Means: <From a long named total> gets the value = decodes to "total: 700"
    Means: <From a long named total> is an error = fails with "string"

    Scenario Outline: In <library>
      When <library> decodes it with:
        | reader schema | [<Field of the reader>] |
      Then it <From a long named total>

      Examples:
        | library    |
        | fastavro   |
        | hamba/avro |
        | Spark 4    |
        | Spark 3.5  |

  Rule: A number can widen, and not narrow
    > An [`int`](<narrow>) [can](<outcome>) be read as a [`long`](<wide>), but a [`long`](<long>)
    > [cannot](<other outcome>) be read as an [`int`](<short>), however small its value. So change
    > [the readers](<first>) first.
    Means: <outcome> can = decodes to "total: 7"
    Means: <outcome> cannot = fails with "long"
    Means: <other outcome> cannot = fails with "long"
    Means: <other outcome> can = decodes to "total: 7"
    Means: <first> the readers = reader schema
    Means: <first> the writers = writer schema

    Scenario Outline: Both ways in <library>
      Given this Avro record "narrow" is published:
        | field | type     | value |
        | total | <narrow> | 7     |
      And this Avro record "wide" is published:
        | field | type   | value |
        | total | <long> | 7     |
      When <library> decodes "narrow" with:
        | reader schema | [{"name": "total", "type": "<wide>"}] |
      Then it <outcome>
      When <library> decodes "wide" with:
        | <first> | [{"name": "total", "type": "<short>"}] |
      Then it <other outcome>

      Examples:
        | library    |
        | fastavro   |
        | hamba/avro |
        | Spark 4    |
        | Spark 3.5  |

  Rule: A null or a new symbol stops an old reader
    > [A reader](<decoder>) [fails](<outcome>) on [a null](<note>) in a field that has become nullable, and on
    > [a symbol that its enum lacks](<state>).
    Means: <decoder> A reader = each of fastavro; hamba/avro; Spark 4; Spark 3.5
    Means: <outcome> fails = fails with
    Means: <outcome> goes on = decodes to
    Means: <note> a null = null
    Means: <note> a string = rush
    Means: <state> a symbol that its enum lacks = LOST
    Means: <state> a symbol that its enum has = PAID

    Scenario: A null
      Given this Avro record is published:
        | field | type           | value  |
        | note  | string or null | <note> |
      When <decoder> decodes it with:
        | reader schema | [{"name": "note", "type": "string"}] |
      Then it <outcome> "null"

    Scenario: A new symbol
      Given this Avro record "old" is published:
        | field | type           | value |
        | state | enum NEW, PAID | NEW   |
      And this Avro record is published:
        | field | type                 | value   |
        | state | enum NEW, PAID, LOST | <state> |
      When <decoder> decodes it with:
        | reader schema | old |
      Then it <outcome> "LOST"

  Rule: hamba/avro judges the schemas, and the others each record
    > [fastavro](<lenient>) and [Spark](<lenient>) [read](<outcome>) the other records, while [hamba/avro](<strict>)
    > [refuses](<other outcome>) every record of the new schema.
    Means: <lenient> fastavro = fastavro
    Means: <lenient> hamba/avro = hamba/avro
    Means: <lenient> Spark = each of Spark 4; Spark 3.5
    Means: <outcome> read = decodes to "note: rush, state: PAID"
    Means: <outcome> refuse = fails with "null"
    Means: <other outcome> refuses = fails with
    Means: <other outcome> reads = decodes to

    Scenario: Neither a null nor the new symbol
      Given this Avro record "old" is published:
        | field | type           | value |
        | note  | string         | none  |
        | state | enum NEW, PAID | NEW   |
      And this Avro record is published:
        | field | type                 | value |
        | note  | string or null       | rush  |
        | state | enum NEW, PAID, LOST | PAID  |
      When <lenient> decodes it with:
        | reader schema | old |
      Then it <outcome>
      When <strict> decodes it with:
        | reader schema | old |
      Then it <other outcome> "null"
      When <strict> decodes it with:
        | reader schema | [{"name": "state", "type": {"type": "enum", "name": "state", "symbols": ["NEW", "PAID"]}}] |
      Then it <other outcome> "LOST"

  Rule: An enum's default stands in
    > An enum with a [`default`](<key>) of its own [gives that symbol](<state>) in place of an unknown one.
    Means: <state> gives that symbol = OTHER
    Means: <state> gives its first symbol = NEW

    Scenario Outline: In <library>
      Given this Avro record is published:
        | field | type                  | value |
        | state | enum NEW, OTHER, LOST | LOST  |
      When <library> decodes it with:
        | reader schema | [{"name": "state", "type": {"type": "enum", "name": "state", "symbols": ["NEW", "OTHER"], "<key>": "OTHER"}}] |
      Then it decodes to "state: <state>"

      Examples:
        | library    |
        | fastavro   |
        | hamba/avro |
        | Spark 4    |
        | Spark 3.5  |
