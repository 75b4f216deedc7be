Feature: Writer and reader schemas
  Docs: guide/schema-changes.md#writer-and-reader-schemas

  Background:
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
    > Avro stores the values of a record [in order and without their names](<stored>), so [a decoder](<decoder>) needs
    > the schema that wrote it: the writer's schema. Say that orders had an `id` and a `total`, and then gained `items`
    > between the two. A program that keeps [the old schema](<schema>) reads a new order, of [3](<items>) items and a
    > total of [700](<total>), as a total of [3](<read>) and [with no error](<outcome>).
    Means: <stored> in order and without their names = 3
    Means: <stored> with their names = 700
    Means: <decoder> a decoder = each of fastavro; hamba/avro; Spark 4; Spark 3.5
    Means: <schema> the old schema = old
    Means: <schema> the new schema = new
    Means: <outcome> with no error = decodes to
    Means: <outcome> with an error = fails with

    Scenario: A new order, with each schema
      When <decoder> decodes "new"
      Then it decodes to "id: b, items: <items>, total: <total>"
      When <decoder> decodes "new" with:
        | writer schema | <schema> |
      Then it <outcome> "id: b, total: <read>"
      And it decodes to "id: b, total: <stored>"

  Rule: The latest schema does not fit old records
    > A program that decodes every record with [the latest schema](<schema>) [goes wrong](<total>) on
    > [the old orders](<record>).
    Means: <schema> the latest schema = new
    Means: <schema> the first schema = old
    Means: <total> goes wrong = null
    Means: <total> is right = 500
    Means: <record> the old orders = old
    Means: <record> the new orders = new

    Scenario: The total is lost
      When hamba/avro decodes "<record>" with:
        | writer schema | <schema> |
      Then the decoded record has:
        | field | value   |
        | total | <total> |

  Rule: How each decoder goes wrong
    Table: 1
    Means: <Decoder> fastavro = fastavro
    Means: <Decoder> hamba/avro = hamba/avro
    Means: <Decoder> Spark = each of Spark 4; Spark 3.5
    Means: <An old order> fails with EOFError = fails with "EOFError"
    Means: <An old order> fails with Malformed = fails with "Malformed"
    Means: <An old order> has its total as items, and a null total, with no error = decodes to "id: a, items: 500, total: null"

    Scenario: An old order, with the new schema
      When <Decoder> decodes "old" with:
        | writer schema | new |
      Then it <An old order>

  Rule: A registry's deserializer follows the header
    > The cure is to fetch the writer's schema by [the id in each record's header](<total>), as confluent-kafka's
    > [`AvroDeserializer`](<decoder>) and the decoder in [`hamba/avro/registry`](<decoder>) do.
    Means: <total> the id in each record's header = 700
    Means: <total> the id in the first record's header = 3

    Scenario: Both orders
      When <decoder> decodes "old" with the header left on
      Then it decodes to "id: a, total: 500"
      When <decoder> decodes "new" with the header left on
      Then it decodes to "id: b, items: 3, total: <total>"

  Rule: Spark does not look at the header
    > [Spark](<spark>)'s reader [has to do that by hand](<outcome>).
    Means: <spark> Spark = each of Spark 4; Spark 3.5
    Means: <outcome> has to do that by hand = id: "", total: 0
    Means: <outcome> does that too = id: a, total: 500

    Scenario: from_avro takes the header for data
      When <spark> decodes "old" with the header left on
      Then it decodes to "<outcome>"

  Rule: A reader's schema matches fields by name
    > Then give [the decoder](<decoder>) the schema that your code expects as well: the [reader's schema](<role>). Avro
    > matches the fields of the two [by name](<total>), and [skips](<fields>) those that the reader lacks.
    Means: <decoder> the decoder = each of fastavro; AvroDeserializer; hamba/avro; Spark 4; Spark 3.5
    Means: <role> reader's schema = reader schema
    Means: <role> writer's schema = writer schema
    Means: <total> by name = 700
    Means: <total> by position = 3
    Means: <fields> skips = id: b
    Means: <fields> keeps = id: b, items: 3

    Scenario: A new order, for an old reader
      When <decoder> decodes "new" with:
        | <role> | old |
      Then it decodes to "<fields>, total: <total>"

  Rule: The records' names must match
    > The two records must have [the same name](<name>), or [fastavro](<decoder>) and [hamba/avro](<decoder>)
    > [fail](<outcome>).
    Means: <name> the same name = root
    Means: <name> different names = Order
    Means: <outcome> fail = fails with "Order"
    Means: <outcome> go on = decodes to "id: b"

    Scenario: Our steps name every record root
      When <decoder> decodes it with:
        | reader schema | {"type": "record", "name": "<name>", "fields": [{"name": "id", "type": "string"}]} |
      Then it decodes to "id: b"
      When <decoder> decodes it with:
        | reader schema | {"type": "record", "name": "Order", "fields": [{"name": "id", "type": "string"}]} |
      Then it <outcome>

  Rule: Spark's name for it
    > The reader's schema is [the `avroSchema` option](<option>) of [Spark's `from_avro`](<spark>).
    Means: <spark> Spark's from_avro = each of Spark 4; Spark 3.5
    Means: <option> the avroSchema option = avroSchema
    Means: <option> the schema argument = writer schema

    Scenario: A new order, for an old reader
      When <spark> decodes "new" with:
        | <option> | old |
      Then it decodes to "id: b, total: 700"
