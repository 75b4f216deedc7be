Feature: Logical types become objects
  Docs: guide/avro.md#logical-types-become-objects

  Background: The timestamp is written two hours east of Greenwich
    Given a Kafka topic
    And this Avro record is published:
      | field | type             | value                                |
      | id    | uuid             | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      | day   | date             | 2024-01-01                           |
      | at    | timestamp-micros | 2024-01-01T02:30:00.123456+02:00     |

  Rule: Decoders differ
    > One field can have a different type in each decoder, so check the type before you compare it with anything.
    > fastavro gives Python's types, and hamba/avro gives Go's.

    Scenario: "One field can have a different type in each decoder … fastavro gives Python's types, and hamba/avro gives Go's"
      When fastavro decodes it
      Then the decoded record has:
        | field | type |
        | id    | UUID |
      When hamba/avro decodes it
      Then the decoded record has:
        | field | type   |
        | id    | string |

  Rule: Each decoder has its own types
    Table: 1

    Scenario Outline: <Decoder> gives a <uuid>, a <date> and a <timestamp-micros>
      When <Decoder> decodes it
      Then the decoded record has:
        | field | type               |
        | id    | <uuid>             |
        | day   | <date>             |
        | at    | <timestamp-micros> |
      And the decoded record has:
        | field | value                                |
        | id    | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |

      Examples:
        | Decoder           | uuid   | date      | timestamp-micros |
        | fastavro          | UUID   | date      | datetime         |
        | hamba/avro        | string | time.Time | time.Time        |
        | Spark's from_avro | string | date      | timestamp        |

  Rule: Times are in UTC
    > fastavro and hamba/avro give a timestamp in UTC, and hamba/avro gives a date as midnight UTC.

    Scenario: "fastavro and hamba/avro give a timestamp in UTC, and hamba/avro gives a date as midnight UTC"
      When fastavro decodes it
      Then the decoded record has:
        | field | value                            |
        | at    | 2024-01-01 00:30:00.123456+00:00 |
      When hamba/avro decodes it
      Then the decoded record has:
        | field | value                       |
        | at    | 2024-01-01T00:30:00.123456Z |
        | day   | 2024-01-01T00:00:00Z        |
