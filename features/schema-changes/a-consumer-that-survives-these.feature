Feature: A consumer that survives these
  Docs: guide/schema-changes.md#a-consumer-that-survives-these

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type   | value |
      | id    | string | a     |
      | total | long   | 500   |

  Rule: It reads past all but a fault of the registry
    > This consumer reads old and new orders [as one shape](<reader>), and [reports](<caught>) a deletion or a value
    > without a header.
    Block: consume.py
    Versions: librdkafka since 2.10.1
    Means: <reader> as one shape = json.dumps(READER)
    Means: <reader> as they were written = None
    Means: <caught> reports = except SerializationError
    Means: <caught> stops at = except KeyError

    Scenario: An old order, a new one, plain Avro and a deletion
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | b     |
        | items | long   | 3     |
        | total | long   | 700   |
      And this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      And record 7 is deleted
      When the example starts with:
        | http://localhost:8081     | {registry}  |
        | localhost:9092            | {bootstrap} |
        | billing                   | {group}     |
        | "orders"                  | "{topic}"   |
        | json.dumps(READER)        | <reader>    |
        | except SerializationError | <caught>    |
      Then it prints block output

  Rule: It loses nothing to the registry
    > On an error of the registry it [stops](<outcome>) and [commits nothing past that record](<commit>), since the
    > record itself may be sound.
    Block: consume.py
    Means: <outcome> stops = fails with "not found"
    Means: <outcome> goes on = prints "skipped offset 1"
    Means: <commit> commits nothing past that record = 1
    Means: <commit> commits that record too = 2

    Scenario: An id that the registry lacks
      Given this Avro record is published with the schema id 41:
        | field | type   | value |
        | id    | string | b     |
      When the example runs with:
        | http://localhost:8081 | {registry}  |
        | localhost:9092        | {bootstrap} |
        | billing               | {group}     |
        | "orders"              | "{topic}"   |
      Then it prints "order a: items 1, total 500"
      And it <outcome>
      And group "example" has:
        | committed offset | <commit> |
