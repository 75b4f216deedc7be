Feature: What each mode does
  Docs: guide/avro-rebase.md#what-each-mode-does

  Background:
    Given a Kafka topic

  Rule: An error is not hidden by default
    > The rebase mode decides what becomes of an old date, and the `mode` option what becomes of an error. That option
    > is [FAILFAST](<outcome>) by default, on [Spark 3.5](<spark>) and [Spark 4](<spark>).
    Means: <outcome> FAILFAST = fails with "READ_ANCIENT_DATETIME"
    Means: <outcome> PERMISSIVE = decodes to "day: null"

    Scenario: EXCEPTION, with the mode left alone
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-14 |
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
        | mode               | default   |
      Then it <outcome>

  Rule: Each pair of modes
    Table: 1
    Means: <Read> fails with READ_ANCIENT_DATETIME among its causes = fails with "READ_ANCIENT_DATETIME"
    Means: <Read> every field is null, not only the date = decodes to "id: null, day: null"
    Means: <Read> 1582-10-14 = decodes to "id: a, day: 1582-10-14"
    Means: <Read> 1582-10-04 = decodes to "id: a, day: 1582-10-04"

    Scenario Outline: An id and a date on <spark>
      Given this Avro record is published:
        | field | type   | value     |
        | id    | string | a         |
        | day   | date   | <Written> |
      When <spark> decodes it with:
        | datetimeRebaseMode | <Rebase mode> |
        | mode               | <mode>        |
      Then it <Read>

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |
