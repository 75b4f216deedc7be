Feature: Expired fragments
  Docs: guide/dekaf.md#expired-fragments

  Records 1-5 end at offset 572, and records 6 and 7 are at 671 and 771.

  Rule: Dekaf skips expired data without an error
    > Retention removes whole fragments of a journal and [renumbers nothing](<offsets>). A consumer that asks for an
    > expired offset [is moved to the oldest surviving document without an error](<outcome>), even with
    > [`auto.offset.reset=error`](<setting>).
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

    Scenario: On Kafka it is
      Given a Kafka topic
      And records 1-7 are published
      When records before 6 expire
      And a librdkafka consumer is assigned partition 0 at 0 with:
        | <setting> |
      Then it fails with "_AUTO_OFFSET_RESET"

  Rule: Only the old commit shows the loss
    > To notice such a loss, compare the group's commit with the [earliest offset](<end>) before you start its
    > consumers. A commit [below](<before>) that offset shows the loss, and their next commit [hides it](<after>).
    Means: <before> below = 272
    Means: <before> above = 916
    Means: <after> hides it = 916
    Means: <after> shows it too = 272

    Scenario: Records 3-5 expire while the group is down
      Given a Dekaf topic
      And group "billing" has read 1-2 and stopped
      And records 3-5 are published
      And the journal is flushed
      And records 6-7 are published
      When records before 6 expire
      Then the topic has:
        | <end> | 644 |
      And group "billing" has:
        | committed offset | <before> |
      When a librdkafka consumer in group "billing" starts
      Then it reads 6-7
      When the consumer commits
      Then group "billing" has:
        | committed offset | <after> |
