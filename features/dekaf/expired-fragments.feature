Feature: Expired fragments
  Docs: guide/dekaf.md#expired-fragments

  Rule: Dekaf skips expired data without an error
    > Retention removes whole fragments of a journal and renumbers nothing. A consumer that asks for an expired
    > offset is moved to the oldest surviving document without an error, even with `auto.offset.reset=error`.

    Scenario: On Dekaf the consumer is not told
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-7 are published
      When records before 6 expire
      And a librdkafka consumer is assigned partition 0 at 99 with:
        | auto.offset.reset | error |
      Then it reads 6-7
      And those records have:
        | offsets | 671, 771 |
      And the topic has:
        | earliest offset | 572 |

    Scenario: On Kafka it is
      Given a Kafka topic
      And records 1-7 are published
      When records before 6 expire
      And a librdkafka consumer is assigned partition 0 at 0 with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"
