Feature: Choose CORRECTED
  Docs: guide/avro-rebase.md#choose-corrected

  Rule: The old calendar needs LEGACY
    > For any other producer, first find out which calendar it counts days in. One that counts with Java's old
    > `GregorianCalendar` needs `LEGACY`, since `CORRECTED` reads its 1000-01-01 as 1000-01-06.

    # The script shows what such a producer stores for that day, and the record then holds just that.
    Scenario: "One that counts with Java's old `GregorianCalendar` needs `LEGACY`, since `CORRECTED` reads its 1000-01-01 as 1000-01-06"
      Given a Kafka topic
      When a Java script runs:
        """
        import java.time.LocalDate;
        import java.util.*;

        public class Days {
          public static void main(String[] args) {
            var day = new GregorianCalendar(1000, Calendar.JANUARY, 1);
            day.setTimeZone(TimeZone.getTimeZone("UTC"));
            System.out.println("stored as " + LocalDate.ofEpochDay(day.getTimeInMillis() / 86_400_000));
          }
        }
        """
      Then it prints "stored as 1000-01-06"
      When this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-06 |
      And Spark 4 decodes it with:
        | datetimeRebaseMode | LEGACY |
      Then it decodes to "day: 1000-01-01"
      When Spark 4 decodes it with:
        | datetimeRebaseMode | CORRECTED |
      Then it decodes to "day: 1000-01-06"

  Rule: CORRECTED keeps the date that was written
    > Dekaf and `java.time` use Avro's own calendar. For their dates, set
    > `spark.sql.avro.datetimeRebaseModeInRead=CORRECTED`, which gives `from_avro` the date that was written.

    Background:
      Given a Dekaf topic
      And this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |

    # Avro stores a date as a count of days since 1970, so reading it as an int shows the count that Dekaf wrote.
    Scenario: "Dekaf and `java.time` use Avro's own calendar"
      When fastavro decodes it with:
        | writer schema | [{"name": "day", "type": "int"}] |
      Then it decodes to "day: -354285"
      When a Java script runs:
        """
        public class Days {
          public static void main(String[] args) {
            System.out.println("day: " + java.time.LocalDate.parse("1000-01-01").toEpochDay());
          }
        }
        """
      Then it prints "day: -354285"

    Scenario: "set `spark.sql.avro.datetimeRebaseModeInRead=CORRECTED`, which gives `from_avro` the date that was written"
      When Spark's from_avro decodes it with:
        | spark.sql.avro.datetimeRebaseModeInRead | CORRECTED |
      Then it decodes to "day: 1000-01-01"

  Rule: The option beats spark.sql.avro.datetimeRebaseModeInRead
    > The `datetimeRebaseMode` option of `from_avro` overrides the setting, so use that if the job also decodes other
    > Avro.

    # CORRECTED would give the date that was written, and LEGACY shifts it.
    Scenario: "The `datetimeRebaseMode` option of `from_avro` overrides the setting"
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |
      When Spark's from_avro decodes it with:
        # equivalent: the claim is that the option overrides this
        | spark.sql.avro.datetimeRebaseModeInRead | CORRECTED |
        | datetimeRebaseMode                      | LEGACY    |
      Then it decodes to "day: 0999-12-27"

  Rule: The default rebase mode differs between versions
    Table: 1

    Scenario Outline: With no setting and no option, <Version> uses <Default rebase mode>
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |
      When <Version> decodes it
      Then it behaves as under <Default rebase mode>

      Examples:
        | Version   | Default rebase mode |
        | Spark 4   | CORRECTED           |
        | Spark 3.5 | EXCEPTION           |

    @step
    Scenario: it behaves as under CORRECTED
      Then it decodes to "day: 1000-01-01"

    @step
    Scenario: it behaves as under EXCEPTION
      Then it fails with "READ_ANCIENT_DATETIME"
