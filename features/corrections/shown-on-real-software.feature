Feature: Shown on real software
  Docs: guide/corrections.md#shown-on-real-software

  Background:
    Given a Kafka topic

  Rule: The day of the cutover decodes
    > It says that dates before the Gregorian cutover, such as [1582-10-15](<cutover>), cannot be parsed until you
    > choose a rebase mode. That day is the cutover itself, and [Spark 3.5](<spark>) [reads it](<read>). The last date
    > that fails is [1582-10-14](<last>).
    Means: <read> reads it = 1582-10-15
    Means: <read> shifts it = 1582-10-05

    Scenario: The cutover
      Given this Avro record is published:
        | field | type | value     |
        | when  | date | <cutover> |
      When <spark> decodes it
      Then the decoded record has:
        | field | value  |
        | when  | <read> |

    Scenario: The day before
      Given this Avro record is published:
        | field | type | value  |
        | when  | date | <last> |
      When <spark> decodes it
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"

  Rule: Only Spark 3.5 nulls an old date by default
    > It says that [`PERMISSIVE`](<mode>) turns those dates into nulls. The page names no version, and this
    > [holds](<then>) on [Spark 3.5](<old>). [Spark 4](<new>) [reads the date](<now>) with no rebase mode set.
    Means: <then> holds = null
    Means: <then> does not hold = 1582-10-14
    Means: <now> reads the date = 1582-10-14
    Means: <now> nulls it too = null

    Scenario Outline: <spark> with no rebase mode
      Given this Avro record is published:
        | field | type | value      |
        | when  | date | 1582-10-14 |
      When <spark> decodes it with:
        | mode | <mode> |
      Then the decoded record has:
        | field | value  |
        | when  | <date> |

      Examples:
        | spark | date   |
        | <old> | <then> |
        | <new> | <now>  |
