Feature: A null value
  Docs: guide/schema-changes.md#a-null-value

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value |
      | items | long | 3     |
      | total | long | 700   |
    And record 7 is deleted
    And a franz-go consumer starts

  Rule: A deletion is no Avro
    > A deletion has [a null value](<outcome>), which is no Avro at all, so test for it before you decode.
    Means: <outcome> a null value = null
    Means: <outcome> a record of nulls = "items: null, total: null"

    Scenario: What the consumer gets
      When AvroDeserializer decodes the value that the consumer read
      Then it decodes to <outcome>

  Rule: What each decoder makes of it
    Table: 1
    Means: <Decoder> AvroDeserializer = AvroDeserializer
    Means: <Decoder> Spark = each of Spark 4; Spark 3.5
    Means: <Decoder> fastavro = fastavro
    Means: <Decoder> hamba/avro/registry = hamba/avro/registry
    Means: <Decoder> hamba/avro = hamba/avro
    Means: <Given a null> returns null = decodes to null
    Means: <Given a null> fails with EOFError = fails with "EOFError"
    Means: <Given a null> fails with data too short = fails with "data too short"
    Means: <Given a null> returns a record of nulls, with no error = decodes to "items: null, total: null"

    Scenario: A deletion after an order
      When <Decoder> decodes the value that the consumer read
      Then it <Given a null>
