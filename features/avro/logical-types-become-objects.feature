Feature: Logical types become objects
  Docs: guide/avro.md#logical-types-become-objects

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type             | value                                |
      | id    | uuid             | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      | day   | date             | 2024-01-01                           |
      | at    | timestamp-micros | 2024-01-01T02:30:00.123456+02:00     |

  Rule: Decoders differ
    > One field can have [a different type](<type>) in each decoder, so check the type before you compare it with
    > anything.
    Means: <type> a different type = UUID
    Means: <type> the same type = string

    Scenario: A uuid in Go and in Python
      When hamba/avro decodes it
      Then the decoded record has:
        | field | type   |
        | id    | string |
      When fastavro decodes it
      Then the decoded record has:
        | field | type   |
        | id    | <type> |

  Rule: Each decoder's types
    Table: 1
    Means: <Decoder> fastavro, in Python = fastavro
    Means: <Decoder> hamba/avro, in Go = hamba/avro
    Means: <Decoder> Spark's from_avro = each of Spark 4; Spark 3.5

    Scenario: A uuid, a date and a timestamp
      When <Decoder> decodes it
      Then the decoded record has:
        | field | type               |
        | id    | <uuid>             |
        | day   | <date>             |
        | at    | <timestamp-micros> |
      And the decoded record has:
        | field | value                                |
        | id    | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |

  Rule: Times are in UTC
    > [fastavro](<python>) and [hamba/avro](<go>) give a timestamp [in UTC](<time>), and the latter gives a date as
    > [midnight UTC](<start>).
    Means: <time> in UTC = 00:30:00.123456
    Means: <time> in the writer's zone = 02:30:00.123456
    Means: <start> midnight UTC = 00:00:00Z
    Means: <start> noon UTC = 12:00:00Z

    Scenario: Written two hours east of Greenwich
      When <python> decodes it
      Then the decoded record has:
        | field | value                   |
        | at    | 2024-01-01 <time>+00:00 |
      When <go> decodes it
      Then the decoded record has:
        | field | value              |
        | at    | 2024-01-01T<time>Z |
        | day   | 2024-01-01T<start> |
