Feature: The cut-offs
  Docs: guide/avro-rebase.md#the-cut-offs

  Background:
    Given a Kafka topic

  Rule: Dates from 1582-10-15 on are safe
    > Dates from 1582-10-15 on decode the same in every mode.

    Scenario Outline: <spark> with <rebase> and <mode>
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1582-10-15 |
      When <spark> decodes it with:
        # equivalent: the claim is that it makes no difference
        | datetimeRebaseMode | <rebase> |
        # equivalent: the claim is that it makes no difference
        | mode               | <mode>   |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1582-10-15 |

      Examples:
        | spark     | rebase    | mode       |
        | Spark 4   | EXCEPTION | FAILFAST   |
        | Spark 4   | EXCEPTION | PERMISSIVE |
        | Spark 4   | CORRECTED | FAILFAST   |
        | Spark 4   | CORRECTED | PERMISSIVE |
        | Spark 4   | LEGACY    | FAILFAST   |
        | Spark 4   | LEGACY    | PERMISSIVE |
        | Spark 3.5 | EXCEPTION | FAILFAST   |
        | Spark 3.5 | EXCEPTION | PERMISSIVE |
        | Spark 3.5 | CORRECTED | FAILFAST   |
        | Spark 3.5 | CORRECTED | PERMISSIVE |
        | Spark 3.5 | LEGACY    | FAILFAST   |
        | Spark 3.5 | LEGACY    | PERMISSIVE |

  Rule: LEGACY shifts by an amount that depends on the century
    > Before that day, LEGACY shifts a correctly written date by an amount that varies: 1000-01-01 becomes
    > 0999-12-27, and 0001-01-01 becomes 0001-01-03.

    Scenario Outline: <written> on <spark>
      Given this Avro record is published:
        | field | type   | value     |
        | id    | string | a         |
        | when  | date   | <written> |
      When <spark> decodes it with:
        | datetimeRebaseMode | LEGACY |
      Then the decoded record has:
        | field | value  |
        | id    | a      |
        | when  | <read> |

      Examples:
        | spark     | written    | read       |
        | Spark 4   | 1000-01-01 | 0999-12-27 |
        | Spark 4   | 0001-01-01 | 0001-01-03 |
        | Spark 3.5 | 1000-01-01 | 0999-12-27 |
        | Spark 3.5 | 0001-01-01 | 0001-01-03 |

  Rule: Timestamps have their cut-off in 1900
    > Timestamps have a much later cut-off. EXCEPTION refuses every instant before 1900-01-01T00:00:00Z, and
    > CORRECTED reads it.

    Scenario Outline: The last microsecond of 1899 on <spark>
      Given this Avro record is published:
        | field | type             | value                       |
        | id    | string           | a                           |
        | when  | timestamp-micros | 1899-12-31T23:59:59.999999Z |
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"
      When <spark> decodes it with:
        | datetimeRebaseMode | CORRECTED |
      Then the decoded record has:
        | field | value                      |
        | id    | a                          |
        | when  | 1899-12-31 23:59:59.999999 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

    Scenario Outline: The first of 1900 on <spark>
      Given this Avro record is published:
        | field | type             | value                |
        | id    | string           | a                    |
        | when  | timestamp-micros | 1900-01-01T00:00:00Z |
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then the decoded record has:
        | field | value               |
        | id    | a                   |
        | when  | 1900-01-01 00:00:00 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: Python and Go have no cut-off
    > fastavro and hamba/avro have no such cut-off, and return old dates as written.

    Scenario Outline: <decoder> on the day before the cut-off
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1582-10-14 |
      When <decoder> decodes it
      Then the decoded record has:
        | field | value   |
        | id    | a       |
        | when  | <value> |

      Examples:
        | decoder    | value                |
        | fastavro   | 1582-10-14           |
        | hamba/avro | 1582-10-14T00:00:00Z |

  Rule: Python has no year 0
    > Python's `date` begins with the year 1, so fastavro raises `ValueError` for the day before, which hamba/avro
    > reads.

    Scenario: The last day of the year 0
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 0000-12-31 |
      When fastavro decodes it
      Then it fails with "ValueError"
      When hamba/avro decodes it
      Then the decoded record has:
        | field | value                |
        | id    | a                    |
        | when  | 0000-12-31T00:00:00Z |
