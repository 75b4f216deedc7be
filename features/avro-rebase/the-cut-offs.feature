Feature: The cut-offs
  Docs: guide/avro-rebase.md#the-cut-offs

  Background:
    Given a Kafka topic

  Rule: Dates from 1582-10-15 on are safe
    > [[1582-10-15](<first>)](<day before>) is [the first date that decodes the same in every rebase mode](<rebase>).
    Means: <day before> 1582-10-15 = 1582-10-14
    Means: <day before> 1582-10-16 = 1582-10-15
    Means: <rebase> the first date that decodes the same in every rebase mode = each of EXCEPTION; CORRECTED; LEGACY

    Scenario Outline: That day on <spark>, in <mode> mode
      Given this Avro record is published:
        | field | type | value   |
        | day   | date | <first> |
      When <spark> decodes it with:
        | datetimeRebaseMode | <rebase> |
        # equivalent: such a date decodes, so no mode has an error to act on
        | mode               | <mode>   |
      Then it decodes to "day: <first>"

      Examples:
        | spark     | mode       |
        | Spark 4   | FAILFAST   |
        | Spark 4   | PERMISSIVE |
        | Spark 3.5 | FAILFAST   |
        | Spark 3.5 | PERMISSIVE |

    Scenario Outline: The day before on <spark>
      Given this Avro record is published:
        | field | type | value        |
        | day   | date | <day before> |
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then it fails with "READ_ANCIENT_DATETIME"

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: LEGACY shifts by an amount that depends on the century
    > [Before that day](<day>), [LEGACY](<rebase>) [shifts a correctly written date by an amount that varies](<shifted>):
    > [1000-01-01](<a>) becomes [0999-12-27](<new a>), and [0001-01-01](<b>) becomes [0001-01-03](<new b>).
    Means: <day> Before that day = 1582-10-14
    Means: <day> After that day = 1582-10-16
    Means: <shifted> shifts a correctly written date by an amount that varies = 1582-10-04
    Means: <shifted> keeps a correctly written date = 1582-10-14

    Scenario Outline: Three dates on <spark>
      Given this Avro record is published:
        | field | type | value |
        | day   | date | <day> |
        | a     | date | <a>   |
        | b     | date | <b>   |
      When <spark> decodes it with:
        | datetimeRebaseMode | <rebase> |
      Then it decodes to "day: <shifted>, a: <new a>, b: <new b>"

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: Timestamps have their cut-off in 1900
    > Timestamps have [a much later cut-off](<day>). [EXCEPTION](<strict>) [refuses](<outcome>)
    > [every instant before 1900-01-01T00:00:00Z](<instant>), and [CORRECTED](<rebase>) [reads](<other outcome>) it.
    Means: <day> a much later cut-off = 1899-12-31
    Means: <day> the same cut-off = 1582-10-14
    Means: <outcome> refuses = fails with "READ_ANCIENT_DATETIME"
    Means: <outcome> reads = decodes to "at: 1899-12-31 23:59:59.999999"
    Means: <instant> every instant before 1900-01-01T00:00:00Z = 1899-12-31T23:59:59.999999Z
    Means: <instant> every instant from 1900-01-01T00:00:00Z on = 1900-01-01T00:00:00Z
    Means: <other outcome> reads = decodes to "at: 1899-12-31 23:59:59.999999"
    Means: <other outcome> refuses = fails with "READ_ANCIENT_DATETIME"

    Scenario Outline: Both sides of the cut-off on <spark>
      Given this Avro record "before" is published:
        | field | type             | value     |
        | at    | timestamp-micros | <instant> |
      And this Avro record "safe" is published:
        | field | type             | value                |
        | at    | timestamp-micros | 1900-01-01T00:00:00Z |
        | day   | date             | <day>                |
      When <spark> decodes "before" with:
        | datetimeRebaseMode | <strict> |
      Then it <outcome>
      When <spark> decodes "before" with:
        # equivalent: in UTC, LEGACY reads this instant too
        | datetimeRebaseMode | <rebase> |
      Then it <other outcome>
      When <spark> decodes "safe" with:
        | datetimeRebaseMode | <strict> |
      Then it decodes to "at: 1900-01-01 00:00:00, day: <day>"

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: Python and Go have no cut-off
    > [fastavro](<python>) and [hamba/avro](<go>) [have no such cut-offs](<outcome>), and return old dates
    > [as written](<day>).
    Means: <outcome> have no such cut-offs = decodes to
    Means: <outcome> have the same cut-offs = fails with
    Means: <day> as written = 1582-10-14
    Means: <day> shifted = 1582-10-04

    Scenario: Just before each cut-off
      Given this Avro record is published:
        | field | type             | value                |
        | day   | date             | 1582-10-14           |
        | at    | timestamp-micros | 1899-12-31T23:59:59Z |
      When <python> decodes it
      Then it <outcome> "day: <day>, at: 1899-12-31 23:59:59+00:00"
      When <go> decodes it
      Then it <outcome> "day: <day>T00:00:00Z, at: 1899-12-31T23:59:59Z"

  Rule: Python has no year 0
    > Python's [`date`](<type>) begins with the year [[1](<year>)](<day before>), so [fastavro](<python>)
    > [raises](<outcome>) [`ValueError`](<error>) for the day before, which [hamba/avro](<go>) [reads](<other outcome>).
    Means: <day before> 1 = 0000-12-31
    Means: <day before> 2 = 0001-12-31
    Means: <outcome> raises = fails with
    Means: <outcome> returns = decodes to
    Means: <other outcome> reads = decodes to
    Means: <other outcome> refuses = fails with

    Scenario: Both sides of Python's first day
      Given this Avro record is published:
        | field | type | value           |
        | day   | date | 000<year>-01-01 |
      When <python> decodes it
      Then the decoded record has:
        | field | type   | value           |
        | day   | <type> | 000<year>-01-01 |
      Given this Avro record is published:
        | field | type | value        |
        | day   | date | <day before> |
      When <python> decodes it
      Then it <outcome> "<error>"
      When <go> decodes it
      Then it <other outcome> "day: <day before>T00:00:00Z"
