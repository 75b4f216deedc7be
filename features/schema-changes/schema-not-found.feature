Feature: Schema not found
  Docs: guide/schema-changes.md#schema-not-found

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value |
      | total | long | 500   |

  Rule: An id that the registry lacks
    > A schema id means something [only in the registry that gave it out](<id>). If a topic was copied from another
    > cluster, or the registry was made again, [the deserializer](<decoder>) [fails](<outcome>) with
    > [`not found`](<error>).
    Means: <id> only in the registry that gave it out = with the schema id 41
    Means: <id> in every registry = with the schema id 1
    Means: <decoder> the deserializer = each of AvroDeserializer; hamba/avro/registry
    Means: <outcome> fails = fails with
    Means: <outcome> goes on = decodes to

    Scenario: A record from elsewhere
      Given this Avro record is published <id>:
        | field | type | value |
        | total | long | 700   |
      When <decoder> decodes it
      Then it <outcome> "<error>"

  Rule: An id that means another schema
    > If your registry has given that id to another schema, it [decodes with that one](<field>), and may give wrong
    > values [with no error](<outcome>). So point it at [the producer's registry](<published>), or copy the schemas
    > with their ids.
    Means: <field> decodes with that one = total
    Means: <field> decodes with the producer's = items
    Means: <outcome> with no error = decodes to
    Means: <outcome> with an error = fails with
    Means: <published> the producer's registry = published
    Means: <published> any registry = published with the schema id 1

    Scenario Outline: Items become a total in <decoder>
      Given this Avro record is published with the schema id 1:
        | field | type | value |
        | items | long | 3     |
      When <decoder> decodes it
      Then it <outcome> "<field>: 3"
      Given this Avro record is <published>:
        | field | type | value |
        | items | long | 3     |
      When <decoder> decodes it
      Then it decodes to "items: 3"

      Examples:
        | decoder             |
        | AvroDeserializer    |
        | hamba/avro/registry |
