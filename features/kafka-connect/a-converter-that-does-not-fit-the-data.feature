@real-kafka
Feature: A converter that does not fit the data
  Docs: guide/kafka-connect.md#a-converter-that-does-not-fit-the-data

  @exempt
  Rule: The converter is for the topic's side
    > The converter has to match the bytes in the topic, whatever format the sink writes. A connector that names none
    > uses the worker's.
    Reason: It introduces the cases. The first scenario below begins with the worker's converter.

  Rule: Plain JSON has no envelope
    Docs: guide/kafka-connect.md#plain-json
    > By default, `JsonConverter` wants each value in an envelope with its schema. On plain JSON it fails with
    > `JsonConverter with schemas.enable requires "schema" and "payload" fields`. Setting
    > `value.converter.schemas.enable=false` on the connector does nothing unless the connector also names the
    > converter. With both lines below, the sink gets a map with no schema, which is no use to one that needs typed
    > columns. For such a sink, leave `schemas.enable` on, and give the schema in `value.converter.schema.content`,
    > which is new in Connect 4.2.
    Block: plain-json
    Unbound: 4.2: connect-json 4.2.0 has the setting and 4.1.2 lacks it, but only one release is run

    Scenario: "By default, `JsonConverter` … fails with `JsonConverter with schemas.enable requires "schema" and "payload" fields`. Setting `value.converter.schemas.enable=false` on the connector does nothing … leave `schemas.enable` on, and give the schema in `value.converter.schema.content`"
      Given a Kafka topic
      And the text "{"id": 1}" is published for Connect
      And a Connect worker starts
      When the Connect sink is created with:
        """
        value.converter=default
        value.converter.schemas.enable=false
        """
      Then the Connect task fails with "JsonConverter with schemas.enable requires "schema" and "payload" fields"
      And the Connect sink has the settings:
        """
        value.converter.schemas.enable=default
        """
      When the Connect sink is created with the block's settings
      Then "worker" prints "{id=1}"
      And the Connect task commits the whole topic
      When the Connect sink is created with:
        """
        value.converter.schemas.enable=true
        value.converter.schema.content={"type": "struct", "fields": [{"field": "id", "type": "int64"}]}
        """
      And the text "{"id": 2}" is published for Connect
      Then "worker" prints "Struct{id=2}"

  Rule: Bytes that are not JSON
    Docs: guide/kafka-connect.md#avro-and-keys-that-are-not-json
    > On bytes that are not JSON, `JsonConverter` fails with
    > `Converting byte[] to Kafka Connect data failed due to serialization error`. For Avro with a registry's header,
    > the cause is typically `Invalid UTF-32 character`. For plain text, it is `Unrecognized token`. If the values look
    > right, suspect the key, which has a converter of its own. With `errors.log.enable=true`, the worker logs the stage
    > as `KEY_CONVERTER` or `VALUE_CONVERTER`. Use `StringConverter` for text. `ByteArrayConverter` takes anything, but
    > the sink then gets bytes and no fields.

    Scenario: "`JsonConverter` fails with `Converting byte[] to Kafka Connect data failed due to serialization error` … `Invalid UTF-32 character`. For plain text, it is `Unrecognized token` … With `errors.log.enable=true`, the worker logs the stage as `KEY_CONVERTER` or `VALUE_CONVERTER`. Use `StringConverter` for text. `ByteArrayConverter` takes anything"
      Given a Kafka topic
      And this Avro record is published with the schema id 7:
        | field | type   | value |
        | id    | string | abc   |
      And record 2 is published with:
        | key | order-2 |
      And a Connect worker starts
      When the Connect sink is created with:
        """
        errors.log.enable=true
        """
      Then the Connect task fails with "Converting byte[] to Kafka Connect data failed due to serialization error"
      And the script fails with "Invalid UTF-32 character"
      When the Connect sink is created with:
        """
        value.converter=org.apache.kafka.connect.converters.ByteArrayConverter
        """
      Then the Connect task fails with "Unrecognized token"
      And "worker" logs "KEY_CONVERTER"
      And "worker" logs "VALUE_CONVERTER"
      When the Connect sink is created with:
        """
        key.converter=org.apache.kafka.connect.storage.StringConverter
        """
      Then "worker" prints:
        """
        000000000706616263
        32
        """

  @exempt
  Rule: Avro needs a registry's converter
    Docs: guide/kafka-connect.md#avro-and-keys-that-are-not-json
    > To decode Avro, use the converter of your schema registry. Confluent's converter reports `Unknown magic byte!` for
    > the opposite mistake: a key or value without the five-byte header.
    Reason: Confluent's converter is not on Maven Central. The error is as its users and maintainers report it.
