Feature: Check a schema before you deploy it
  Docs: guide/schema-changes.md#check-a-schema-before-you-deploy-it

  Background: The block's reader has a string id, and the longs items and total, none with a default
    Given a Kafka topic
    And examples use these replacements:
      | http://localhost:8081 | {registry} |
      | orders                | {topic}    |

  @exempt
  Rule: Confluent's registry checks only the latest version
    > Confluent's registry can refuse a new schema with `Schema being registered is incompatible with an earlier
    > schema`, but by default it compares only with the latest version.
    Reason: Confluent's registry is not on Maven Central, and our model of it checks no compatibility.

  Rule: The check finds the version that a reader cannot read
    > This script tries your schema on every version, deleted ones included, since the topic may hold records of them
    > all. It needs confluent-kafka 2.12 or later.
    Block: check.py
    Versions: librdkafka since 2.12

    # The page's output calls version 1 incompatible, for its lack of items, and version 2 compatible.
    Scenario: "This script tries your schema on every version, deleted ones included … It needs confluent-kafka 2.12 or later"
      Given this Avro record is published:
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
      When the example runs
      Then it prints block output

  Rule: The check points at a value that would be dropped
    > A compatible schema can still drop a value, as when a renamed field has a default. So the script also lists the
    > written fields that your schema lacks, or has with another type.
    Block: check.py
    Versions: librdkafka since 2.12

    # The reader calls the writer's quantity items, and takes its timestamp as a plain long.
    Scenario: "So the script also lists the written fields that your schema lacks, or has with another type"
      Given this Avro record is published:
        | field    | type             | value                |
        | id       | string           | a                    |
        | quantity | long             | 3                    |
        | total    | timestamp-millis | 2024-01-01T00:00:00Z |
      # The row edits the block to give items a default, which makes the reader compatible.
      When the example runs with:
        | "items", "type": "long" | "items", "type": "long", "default": 0 |
      Then it prints:
        """
        version 1: compatible []
          look at quantity
          look at total
        """
