Feature: The five-byte header
  Docs: guide/avro.md#the-five-byte-header

  @live
  Rule: Dekaf's records carry a header
    > [Every key and value from Dekaf is a zero byte, a four-byte schema id, and then the Avro data](<framing>).
    Means: <framing> Every key and value from Dekaf is a zero byte, a four-byte schema id, and then the Avro data = zero byte, schema id, Avro
    Means: <framing> Every key and value from Dekaf is plain Avro data = no header

    Scenario: Each key and value decodes with the schema that it names
      Given a Dekaf topic that has data
      When a fetch starts at the earliest offset
      Then the reply has:
        | framing | <framing> |

  Rule: A header left on can decode to zeros
    > [Cut those five bytes off](<cut>) before [a plain Avro decoder](<decoder>) sees them. [Left on](<left>), they
    > [can decode without an error](<outcome>): a record of a [`long`](<first>) and a [`string`](<second>) comes out
    > as [0](<count>) and [an empty string](<name>).
    Means: <cut> Cut those five bytes off = it
    Means: <cut> Leave those five bytes on = it with the header left on
    Means: <decoder> a plain Avro decoder = each of fastavro; hamba/avro; Spark 4; Spark 3.5
    Means: <left> Left on = it with the header left on
    Means: <left> Cut off = it
    Means: <outcome> can decode without an error = decodes to
    Means: <outcome> cause an error = fails with
    Means: <name> an empty string = ""
    Means: <name> the string = anchovies

    Scenario: With and without the header
      Given a Kafka topic
      And this Avro record is published:
        | field | type     | value     |
        | count | <first>  | 42        |
        | name  | <second> | anchovies |
      When <decoder> decodes <cut>
      Then it decodes to "count: 42, name: anchovies"
      When <decoder> decodes <left>
      Then it <outcome> "count: <count>, name: <name>"

  Rule: Cutting five bytes from plain Avro ruins it
    > On another topic, first check that the values have that header.
    > [Cutting five bytes from Avro that has no header](<published>) [ruins it](<outcome>), and [Spark](<spark>)'s
    > [PERMISSIVE](<mode>) mode then shows [only nulls](<fields>).
    Means: <published> Cutting five bytes from Avro that has no header = published without a header
    Means: <published> Cutting five bytes from Avro that has the header = published
    Means: <outcome> ruins it = fails with "Malformed"
    Means: <outcome> does no harm = decodes to "count: 42, name: anchovies"
    Means: <spark> Spark = each of Spark 4; Spark 3.5
    Means: <fields> only nulls = count: null, name: null
    Means: <fields> the record = count: 42, name: anchovies

    Scenario: A record that had no header
      Given a Kafka topic
      And this Avro record is <published>:
        | field | type   | value     |
        | count | long   | 42        |
        | name  | string | anchovies |
      When <spark> decodes it
      Then it <outcome>
      When <spark> decodes it with:
        | mode | <mode> |
      Then it decodes to "<fields>"

  Rule: The id says which schema to use
    > Give the decoder [the schema that the id names](<schema>), since another version can give [wrong values](<record>)
    > with no error.
    Means: <schema> the schema that the id names = new
    Means: <schema> the first schema = old
    Means: <record> wrong values = total: 3
    Means: <record> the right values = total: 700

    Scenario: A field was added in front
      Given a Kafka topic
      And this Avro record "old" is published:
        | field | type | value |
        | total | long | 500   |
      And this Avro record "new" is published:
        | field | type | value |
        | items | long | 3     |
        | total | long | 700   |
      When fastavro decodes "new" with:
        | writer schema | <schema> |
      Then it decodes to "items: 3, total: 700"
      When fastavro decodes "new" with:
        | writer schema | old |
      Then it decodes to "<record>"
