Feature: The comparison that never matches
  Docs: guide/avro.md#the-comparison-that-never-matches

  Rule: A UUID does not equal its own text
    > In Python a [`UUID`](<type>) is [never equal](<equal>) to a string, so a search for an id
    > [finds nothing](<found>) until you convert it.
    Means: <equal> never equal = False
    Means: <equal> equal = True
    Means: <found> finds nothing = 0
    Means: <found> finds it = 1

    Scenario: A search before and after the conversion
      Given a Kafka topic
      When a Python script runs:
        """
        from uuid import <type> as Id
        text = "6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90"
        print(Id(text) == text, [Id(text)].count(text), [str(Id(text))].count(text))
        """
      Then it prints "<equal> <found> 1"

  Rule: The text of a UUID is in lower case
    > Its text is in [lower case](<text>), so lower the id that you look for as well.
    Means: <text> lower case = 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90
    Means: <text> the writer's case = 6F1C2A1E-3B7D-4C55-9A0E-8D2F4B6C7E90

    Scenario: The writer used capitals
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6F1C2A1E-3B7D-4C55-9A0E-8D2F4B6C7E90 |
      When fastavro decodes it
      Then it decodes to "id: <text>"

  Rule: The comparison, on a decoded record
    Block: compare.py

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
