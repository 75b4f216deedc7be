Feature: Choose CORRECTED
  Docs: guide/avro-rebase.md#choose-corrected

  Background:
    Given a Kafka topic

  Rule: CORRECTED keeps the date that was written
    > Set `spark.sql.avro.datetimeRebaseModeInRead=CORRECTED`, which gives `from_avro` the date that was written.

    Scenario Outline: The year 1000 on <spark>
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1000-01-01 |
      When <spark> decodes it with:
        | spark.sql.avro.datetimeRebaseModeInRead | CORRECTED |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1000-01-01 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: The default differs between versions
    > That is the default on Spark 4. On Spark 3.5 the default is EXCEPTION.

    Scenario: Spark 4 decodes an old date
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1000-01-01 |
      When Spark 4 decodes it
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1000-01-01 |

    Scenario: Spark 3.5 refuses it
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1000-01-01 |
      When Spark 3.5 decodes it
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"

  Rule: The option beats the setting
    > The `datetimeRebaseMode` option of `from_avro` overrides the setting.

    Scenario Outline: Option against setting on <spark>
      Given this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1000-01-01 |
      When <spark> decodes it with:
        # equivalent: the claim is that the option overrides this
        | spark.sql.avro.datetimeRebaseModeInRead | EXCEPTION |
        | datetimeRebaseMode                      | CORRECTED |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1000-01-01 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |
