Feature: The cut-offs
  Docs: guide/avro-rebase.md#the-cut-offs

  Background:
    Given a Kafka topic

  Rule: Dates from 1582-10-15 on are safe
    > 1582-10-15 is the first date that decodes the same in every rebase mode.

    Scenario Outline: "1582-10-15 is the first date that decodes the same in every rebase mode"
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-15 |
      When Spark's from_avro decodes it with:
        | datetimeRebaseMode | <rebase mode> |
        # equivalent: such a date decodes, so no mode has an error to act on
        | mode               | <mode>        |
      Then it decodes to "day: 1582-10-15"

      Examples:
        | rebase mode | mode       |
        | EXCEPTION   | FAILFAST   |
        | EXCEPTION   | PERMISSIVE |
        | CORRECTED   | FAILFAST   |
        | CORRECTED   | PERMISSIVE |
        | LEGACY      | FAILFAST   |
        | LEGACY      | PERMISSIVE |

    Scenario: The day before is an error under EXCEPTION
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-14 |
      When Spark's from_avro decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then it fails with "READ_ANCIENT_DATETIME"

  Rule: Before 1582-10-15, LEGACY shifts a date by an amount that depends on the century
    > Before that day, `LEGACY` shifts a correctly written date by an amount that varies: 1000-01-01 becomes 0999-12-27,
    > and 0001-01-01 becomes 0001-01-03.

    Scenario: "`LEGACY` shifts a correctly written date …: 1000-01-01 becomes 0999-12-27, and 0001-01-01 becomes 0001-01-03"
      Given this Avro record "medieval" is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |
      When Spark's from_avro decodes "medieval" with:
        | datetimeRebaseMode | LEGACY |
      Then it decodes to "day: 0999-12-27"
      Given this Avro record "ancient" is published:
        | field | type | value      |
        | day   | date | 0001-01-01 |
      When Spark's from_avro decodes "ancient" with:
        | datetimeRebaseMode | LEGACY |
      Then it decodes to "day: 0001-01-03"

  Rule: Timestamps have their cut-off in 1900
    > Timestamps have a much later cut-off. `EXCEPTION` fails on any instant before `1900-01-01T00:00:00Z`, and
    > `CORRECTED` reads it.

    # The date in the second record shows that dates have no cut-off here.
    Scenario: "`EXCEPTION` fails on any instant before `1900-01-01T00:00:00Z`, and `CORRECTED` reads it"
      Given this Avro record "just before" is published:
        | field | type             | value                       |
        | at    | timestamp-micros | 1899-12-31T23:59:59.999999Z |
      When Spark's from_avro decodes "just before" with:
        | datetimeRebaseMode | EXCEPTION |
      Then it fails with "READ_ANCIENT_DATETIME"
      When this Avro record "at the cut-off" is published:
        | field | type             | value                |
        | at    | timestamp-micros | 1900-01-01T00:00:00Z |
        | day   | date             | 1899-12-31           |
      And Spark's from_avro decodes "at the cut-off" with:
        | datetimeRebaseMode | EXCEPTION |
      Then the decoded record has:
        | field | value               |
        | at    | 1900-01-01 00:00:00 |
        | day   | 1899-12-31          |
      When Spark's from_avro decodes "just before" with:
        # equivalent: in UTC, LEGACY reads this instant too
        | datetimeRebaseMode | CORRECTED |
      Then it decodes to "at: 1899-12-31 23:59:59.999999"

  Rule: Python and Go take the dates and timestamps that are too old for Spark
    > fastavro and hamba/avro have no such cut-offs, and return old dates as written.

    # Spark's cut-offs are 1582-10-15 for a date and 1900-01-01 for a timestamp. These values lie just before them.
    Scenario: "fastavro and hamba/avro have no such cut-offs, and return old dates as written"
      Given this Avro record is published:
        | field | type             | value                |
        | day   | date             | 1582-10-14           |
        | at    | timestamp-micros | 1899-12-31T23:59:59Z |
      When fastavro decodes it
      Then it decodes to "day: 1582-10-14, at: 1899-12-31 23:59:59+00:00"
      When hamba/avro decodes it
      Then it decodes to "day: 1582-10-14T00:00:00Z, at: 1899-12-31T23:59:59Z"

  Rule: Python has no year 0
    > Python's `date` begins at 0001-01-01, so fastavro fails with `ValueError` on the day before, which hamba/avro
    > reads.

    Scenario: "Python's `date` begins at 0001-01-01"
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 0001-01-01 |
      When fastavro decodes it
      Then the decoded record has:
        | field | type | value      |
        | day   | date | 0001-01-01 |

    Scenario: "fastavro fails with `ValueError` on the day before, which hamba/avro reads"
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 0000-12-31 |
      When fastavro decodes it
      Then it fails with "ValueError"
      And it fails with "ordinal must be >= 1"
      When hamba/avro decodes it
      Then it decodes to "day: 0000-12-31T00:00:00Z"
