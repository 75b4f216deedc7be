Feature: Choose CORRECTED
  Docs: guide/avro-rebase.md#choose-corrected
  Means: <spark> from_avro = each of Spark 4; Spark 3.5

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value      |
      | day   | date | 1000-01-01 |

  Rule: CORRECTED keeps the date that was written
    > Set [`spark.sql.avro.datetimeRebaseModeInRead=CORRECTED`](<setting>), which gives [`from_avro`](<spark>)
    > [the date that was written](<day>).
    Means: <day> the date that was written = 1000-01-01
    Means: <day> a shifted date = 0999-12-27

    Scenario: The year 1000
      When <spark> decodes it with:
        | <setting> |
      Then it decodes to "day: <day>"

  Rule: The option beats the setting
    > The `datetimeRebaseMode` option of [`from_avro`](<spark>) [overrides](<day>) the setting.
    Means: <day> overrides = 0999-12-27
    Means: <day> yields to = 1000-01-01

    Scenario: LEGACY against CORRECTED
      When <spark> decodes it with:
        # equivalent: the claim is that the option overrides this
        | spark.sql.avro.datetimeRebaseModeInRead | CORRECTED |
        | datetimeRebaseMode                      | LEGACY    |
      Then it decodes to "day: <day>"

  Rule: The default differs between versions
    Table: 1
    Means: <Default> CORRECTED = decodes to "day: 1000-01-01"
    Means: <Default> LEGACY = decodes to "day: 0999-12-27"
    Means: <Default> EXCEPTION = fails with "READ_ANCIENT_DATETIME"

    Scenario: No setting and no option
      When <Version> decodes it
      Then it <Default>
