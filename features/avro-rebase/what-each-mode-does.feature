Feature: What each mode does
  Docs: guide/avro-rebase.md#what-each-mode-does

  Background:
    Given a Kafka topic

  Rule: An error is not hidden by default
    > The rebase mode decides what becomes of an old date. The `mode` option decides what becomes of an error, and is
    > `FAILFAST` by default, on Spark 3.5 and Spark 4.

    # The rebase mode EXCEPTION makes an error of any date before 1582-10-15.
    Scenario Outline: "The `mode` option decides what becomes of an error, and is `FAILFAST` by default, on <Spark>"
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-14 |
      When <Spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
        # equivalent: the claim is that this is the default
        | mode               | FAILFAST  |
      Then it fails with "READ_ANCIENT_DATETIME"
      When <Spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then it fails with "READ_ANCIENT_DATETIME"

      Examples:
        | Spark     |
        | Spark 3.5 |
        | Spark 4   |

  Rule: Each pair of modes has its own result
    Table: 1

    Scenario Outline: Under <Rebase mode> and <mode>, Spark <Result>
      Given this Avro record is published:
        | field | type   | value     |
        | id    | string | a         |
        | day   | date   | <Written> |
      When Spark's from_avro decodes it with:
        | datetimeRebaseMode | <Rebase mode> |
        | mode               | <mode>        |
      Then it <Result>

      # A row with "or" runs once for each of the two.
      Examples:
        | Written    | Rebase mode | mode                   | Result                                            |
        | 1582-10-14 | EXCEPTION   | FAILFAST               | fails with READ_ANCIENT_DATETIME among its causes |
        | 1582-10-14 | EXCEPTION   | PERMISSIVE             | gives a null for every field, not only the date   |
        | 1582-10-14 | CORRECTED   | FAILFAST or PERMISSIVE | gives the date 1582-10-14                         |
        | 1582-10-14 | LEGACY      | FAILFAST or PERMISSIVE | gives the date 1582-10-04                         |

    @step
    Scenario: it fails with READ_ANCIENT_DATETIME among its causes
      Then it fails with "READ_ANCIENT_DATETIME"

    @step
    Scenario: it gives a null for every field, not only the date
      Then it decodes to "id: null, day: null"

    @step
    Scenario Outline: it gives the date <date>
      Then it decodes to "id: a, day: <date>"

      Examples:
        | date       |
        | 1582-10-14 |
