Feature: Expired fragments
  Docs: guide/dekaf.md#expired-fragments

  Records 1-5 end at offset 572, and records 6 and 7 are at 671 and 771.

  Rule: Dekaf skips expired data without an error
    > Retention removes whole fragments of a journal and [renumbers nothing](<offsets>). A consumer that asks for an
    > expired offset [is moved to the oldest surviving document without an error](<outcome>), even with
    > [`auto.offset.reset=error`](<setting>). To notice such a loss, compare your position with the
    > [earliest offset](<end>).
    Means: <offsets> renumbers nothing = 671, 771
    Means: <offsets> renumbers the rest = 99, 199
    Means: <outcome> is moved to the oldest surviving document without an error = reads 6-7
    Means: <outcome> gets an error = fails with "_AUTO_OFFSET_RESET"

    Scenario: On Dekaf the consumer is not told
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-7 are published
      When records before 6 expire
      And a librdkafka consumer is assigned partition 0 at 99 with:
        | <setting> |
      Then it <outcome>
      And those records have:
        | offsets | <offsets> |
      And the topic has:
        | <end> | 572 |

    Scenario: On Kafka it is
      Given a Kafka topic
      And records 1-7 are published
      When records before 6 expire
      And a librdkafka consumer is assigned partition 0 at 0 with:
        | <setting> |
      Then it fails with "_AUTO_OFFSET_RESET"
