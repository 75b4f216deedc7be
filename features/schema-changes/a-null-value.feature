Feature: A null value
  Docs: guide/schema-changes.md#a-null-value

  Background: The last record that the consumer gets is a deletion
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value |
      | items | long | 3     |
      | total | long | 700   |
    And record 7 is deleted
    And a franz-go consumer starts

  Rule: A deletion is no Avro
    > A deletion has a null value, which is no Avro at all, so test for it before you decode.

    Scenario: "A deletion has a null value, which is no Avro at all"
      When AvroDeserializer decodes the value that the consumer read
      Then it decodes to null
      # A plain decoder takes it for Avro, and finds no bytes.
      When fastavro decodes the value that the consumer read
      Then it fails with "EOFError"

  Rule: Decoders disagree about a null
    Table: 1

    # A decoder that asks no registry is given the schema of the Background's Avro record.
    Scenario Outline: Given a null, <Decoder> <Result for a null>
      When <Decoder> decodes the value that the consumer read
      Then it <Result for a null>

      Examples:
        | Decoder             | Result for a null                        |
        | AvroDeserializer    | returns null                             |
        | Spark's from_avro   | returns null                             |
        | fastavro            | fails with EOFError                      |
        | hamba/avro/registry | fails with data too short                |
        | hamba/avro          | returns a record of nulls, with no error |

    @step
    Scenario: it returns null
      Then it decodes to null

    @step
    Scenario: it fails with data too short
      Then it fails with "data too short"

    @step
    Scenario: it returns a record of nulls, with no error
      Then it decodes to "items: null, total: null"
