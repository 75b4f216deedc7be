Feature: Check a schema before you deploy it
  Docs: guide/schema-changes.md#check-a-schema-before-you-deploy-it

  @exempt
  Rule: What Confluent's registry checks
    > Confluent's registry can refuse a new schema with `Schema being registered is incompatible with an earlier
    > schema`, but by default it compares only with the latest version.
    Reason: Confluent's registry is not on Maven Central, and our model of it checks no compatibility.

  Rule: The check finds the version that a reader cannot read
    > This tries your schema on [every version](<versions>), since the topic may hold records of them all.
    Block: check.py
    Means: <versions> every version = :
    Means: <versions> the latest version = [-1:]:

    Scenario: A field with no default, which the first version lacks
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
      When the example runs with:
        | http://localhost:8081 | {registry}         |
        | orders                | {topic}            |
        | -value"):             | -value")<versions> |
      Then it prints block output
