Feature: Choose CORRECTED
  Docs: guide/avro-rebase.md#choose-corrected
  Means: <spark> from_avro = each of Spark 4; Spark 3.5

  Rule: The old calendar needs LEGACY
    > First find out which calendar the producer counts days in. One that counts with Java's old `GregorianCalendar`
    > needs [LEGACY](<right>), since [CORRECTED](<wrong>) reads its [1000-01-01](<meant>) as [1000-01-06](<stored>).
    Unbound: Java's old: the language, and not its Kafka client

    Scenario: What such a producer stores
      When a Java script runs:
        """
        import java.time.LocalDate;
        import java.util.GregorianCalendar;
        import java.util.TimeZone;

        public class Days {
          public static void main(String[] args) {
            var meant = LocalDate.parse("<meant>");
            var old = new GregorianCalendar(meant.getYear(), meant.getMonthValue() - 1, meant.getDayOfMonth());
            old.setTimeZone(TimeZone.getTimeZone("UTC"));
            System.out.println(LocalDate.ofEpochDay(old.getTimeInMillis() / 86_400_000));
          }
        }
        """
      Then it prints "<stored>"

    Scenario Outline: That day in <mode>
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value    |
        | day   | date | <stored> |
      When Spark 4 decodes it with:
        | datetimeRebaseMode | <mode> |
      Then it decodes to "day: <day>"

      Examples:
        | mode    | day      |
        | <right> | <meant>  |
        | <wrong> | <stored> |

  Rule: CORRECTED keeps the date that was written
    > [Dekaf](<broker>) and `java.time` use Avro's own calendar. For them, set
    > [`spark.sql.avro.datetimeRebaseModeInRead=CORRECTED`](<setting>), which gives [`from_avro`](<spark>)
    > [the date that was written](<day>).
    Unbound: java.time: the Rule above counts days with it, and gets the date that CORRECTED reads
    Means: <day> the date that was written = 1000-01-01
    Means: <day> a shifted date = 0999-12-27

    Scenario: The year 1000
      Given a <broker> topic
      And this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |
      When <spark> decodes it with:
        | <setting> |
      Then it decodes to "day: <day>"

  Rule: The option beats the setting
    > The `datetimeRebaseMode` option of [`from_avro`](<spark>) [overrides](<day>) the setting, so use that if the
    > job also reads other Avro.
    Means: <day> overrides = 0999-12-27
    Means: <day> yields to = 1000-01-01

    Scenario: LEGACY against CORRECTED
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |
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
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value      |
        | day   | date | 1000-01-01 |
      When <Version> decodes it
      Then it <Default>
