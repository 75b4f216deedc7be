Feature: Check a schema before you deploy it
  Docs: guide/schema-changes.md#check-a-schema-before-you-deploy-it

  @exempt
  Rule: What Confluent's registry checks
    > Confluent's registry can refuse a new schema with `Schema being registered is incompatible with an earlier
    > schema`, but by default it compares only with the latest version.
    Reason: Confluent's registry is not on Maven Central, and our model of it checks no compatibility.

  Rule: The check finds the version that a reader cannot read
    > This tries your schema on [every version](<versions>), deleted ones included, since the topic may hold records of
    > them all. It needs confluent-kafka 2.12 or later.
    Block: check.py
    Versions: librdkafka since 2.12
    Means: <versions> every version = :
    Means: <versions> the latest version = [-1:]:
    Unbound: confluent-kafka 2.12: the first release that can list deleted versions

    Scenario: A field with no default, which the first version lacks, and that version is deleted
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
        | total | long   | 500   |
      And this Avro record is published:
        | field | type   | value |
        | id    | string | b     |
        | items | long   | 3     |
        | total | long   | 700   |
      And a Python script runs:
        """
        from confluent_kafka.schema_registry import SchemaRegistryClient

        SchemaRegistryClient({"url": "{registry}"}).delete_version("{topic}-value", 1)
        """
      When the example runs with:
        | http://localhost:8081 | {registry}              |
        | orders                | {topic}                 |
        | deleted=True):        | deleted=True)<versions> |
      Then it prints block output

  Rule: The check points at a value that would be lost
    > A [compatible](<verdict>) schema can still lose a value, as after a new name with a default. So this also lists
    > the written fields that your schema [lacks](<renamed>), or [has with another type](<retyped>).
    Block: check.py
    Versions: librdkafka since 2.12
    Means: <renamed> lacks = quantity
    Means: <renamed> shares = id
    Means: <retyped> has with another type = total
    Means: <retyped> has with the same type = id

    Scenario: The reader has items for quantity, and a plain long for a timestamp
      Given a Kafka topic
      And this Avro record is published:
        | field    | type             | value                |
        | id       | string           | a                    |
        | quantity | long             | 3                    |
        | total    | timestamp-millis | 2024-01-01T00:00:00Z |
      When the example runs with:
        | http://localhost:8081   | {registry}                            |
        | orders                  | {topic}                               |
        | "items", "type": "long" | "items", "type": "long", "default": 0 |
      Then it prints:
        """
        version 1: <verdict> []
          look at <renamed>
          look at <retyped>
        """
