Feature: Logical types become objects
  Docs: guide/avro.md#logical-types-become-objects

  Background:
    Given a Kafka topic

  Rule: uuid
    > | Avro type | Python, fastavro | Go, hamba/avro | Spark, `from_avro` |
    > | `uuid` | `UUID` | `string` | `string` |

    Scenario Outline: A uuid in <decoder>
      Given this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      When <decoder> decodes it
      Then the decoded record has:
        | field | type   | value   |
        | id    | <type> | <value> |

      Examples:
        | decoder    | type   | value                                |
        | fastavro   | UUID   | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
        | hamba/avro | string | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
        | Spark 4    | string | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
        | Spark 3.5  | string | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |

  Rule: date
    > | Avro type | Python, fastavro | Go, hamba/avro | Spark, `from_avro` |
    > | `date` | `date` | `time.Time`, at midnight UTC | `date` |

    Scenario Outline: A date in <decoder>
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 2024-01-01 |
      When <decoder> decodes it
      Then the decoded record has:
        | field | type   | value   |
        | day   | <type> | <value> |

      Examples:
        | decoder    | type      | value                |
        | fastavro   | date      | 2024-01-01           |
        | hamba/avro | time.Time | 2024-01-01T00:00:00Z |
        | Spark 4    | date      | 2024-01-01           |
        | Spark 3.5  | date      | 2024-01-01           |

  Rule: timestamp-micros
    > | Avro type | Python, fastavro | Go, hamba/avro | Spark, `from_avro` |
    > | `timestamp-micros` | `datetime`, in UTC | `time.Time`, in UTC | `timestamp` |

    Scenario Outline: A timestamp-micros in <decoder>
      Given this Avro record is published:
        | field | type             | value                            |
        | at    | timestamp-micros | 2024-01-01T02:00:00.123456+02:00 |
      When <decoder> decodes it
      Then the decoded record has:
        | field | type   | value   |
        | at    | <type> | <value> |

      Examples:
        | decoder    | type      | value                            |
        | fastavro   | datetime  | 2024-01-01 00:00:00.123456+00:00 |
        | hamba/avro | time.Time | 2024-01-01T00:00:00.123456Z      |
        | Spark 4    | timestamp | 2024-01-01 00:00:00.123456       |
        | Spark 3.5  | timestamp | 2024-01-01 00:00:00.123456       |
