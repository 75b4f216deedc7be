Feature: Shown on real software
  Docs: guide/corrections.md#shown-on-real-software

  # "It" in a quote's first sentence is Estuary's page about Dekaf.
  Background:
    Given a Kafka topic

  @exempt
  Rule: These entries need no Dekaf
    > These ran on real Spark, with Avro records from a Kafka topic. Dekaf plays no part in them.
    Reason: It describes the method, and not a behaviour.

  Rule: The day of the cutover decodes
    > It says that dates before the Gregorian cutover cannot be parsed until you choose a rebase mode. Its example is a
    > day late: 1582-10-15 is the cutover itself, and Spark 3.5 reads it. The last date that fails is 1582-10-14.

    Scenario: "1582-10-15 is the cutover itself, and Spark 3.5 reads it"
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-15 |
      When Spark 3.5 decodes it
      Then it decodes to "day: 1582-10-15"

    Scenario: "The last date that fails is 1582-10-14"
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-14 |
      When Spark 3.5 decodes it
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"

  Rule: Only Spark 3.5 nulls an old date by default
    > It says that `PERMISSIVE` turns those dates into nulls. The page names no version, and this holds on Spark 3.5.
    > Spark 4 reads the date with no rebase mode set.

    Background:
      Given this Avro record is published:
        | field | type | value      |
        | day   | date | 1582-10-14 |

    Scenario: "`PERMISSIVE` turns those dates into nulls … this holds on Spark 3.5"
      When Spark 3.5 decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value |
        | day   | null  |

    Scenario: "Spark 4 reads the date with no rebase mode set"
      When Spark 4 decodes it with:
        # equivalent: there is no error for the mode to hide
        | mode | PERMISSIVE |
      Then it decodes to "day: 1582-10-14"
