Feature: The comparison that never matches
  Docs: guide/avro.md#the-comparison-that-never-matches

  Rule: A UUID does not equal its own text
    > In Python a `UUID` is never equal to a string, so a search for an id finds nothing until you convert it.

    Scenario: "In Python a `UUID` is never equal to a string, so a search for an id finds nothing until you convert it"
      When a Python script runs:
        """
        from uuid import UUID

        text = "6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90"
        print("equal:", UUID(text) == text)
        print("found:", text in [UUID(text)])
        print("found once converted:", text in [str(UUID(text))])
        """
      Then it prints:
        """
        equal: False
        found: False
        found once converted: True
        """

  Rule: The text of a UUID is in lower case
    > The converted id is in lower case, so put the one that you look for in lower case too.

    Scenario: "The converted id is in lower case"
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6F1C2A1E-3B7D-4C55-9A0E-8D2F4B6C7E90 |
      When fastavro decodes it
      Then it decodes to "id: 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90"

  Rule: On a decoded record, only the converted id matches
    Block: compare.py

    # The block compares the document's id with the same id in capitals: as it is, and then as lower-case text.
    # The page's output has False for the first, and True for the second.
    Scenario: A uuid from Dekaf, through confluent-kafka's deserializer
      Given a Dekaf topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      And the example is wrapped in:
        """
        from confluent_kafka import Consumer, TopicPartition
        from confluent_kafka.schema_registry import SchemaRegistryClient
        from confluent_kafka.schema_registry.avro import AvroDeserializer
        from confluent_kafka.serialization import SerializationContext

        consumer = Consumer({
            "bootstrap.servers": "{bootstrap}", "group.id": "{group}", "enable.auto.commit": False,
            "security.protocol": "SASL_PLAINTEXT", "sasl.mechanisms": "PLAIN",
            "sasl.username": "{username}", "sasl.password": "{password}", "fetch.wait.max.ms": 25,
        })
        consumer.assign([TopicPartition("{topic}", 0, 0)])
        registry = SchemaRegistryClient({"url": "{registry}", "basic.auth.user.info": "{username}:{password}"})
        document = AvroDeserializer(registry)(consumer.poll().value(), SerializationContext("{topic}", "value"))
        {block}
        """
      When the example runs
      Then it prints block output
