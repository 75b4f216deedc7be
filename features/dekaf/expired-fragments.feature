Feature: Expired fragments
  Docs: guide/dekaf.md#expired-fragments

  @exempt
  Rule: Expiry was observed on Gazette
    > This was observed on real Gazette and on the model, after the brokers had listed their storage again.
    Reason: It describes the evidence, and not a behaviour.

  Rule: Dekaf passes over expired records without an error
    > Retention removes whole fragments of a journal and renumbers nothing. A consumer that asks for an expired offset
    > is moved to the oldest surviving document without an error, even with `auto.offset.reset=error`.

    # A journal is a partition's log, and a flush closes a fragment of it, much like a segment. An ACK is the control
    # record that ends each step's records.
    Background: Records 1-5 are one fragment, at byte offsets 99 to 499, and their ACK is at 571
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-7 are published

    Scenario: "Retention removes whole fragments of a journal and renumbers nothing"
      Given a fetch starts at offset 0
      And the reply has:
        | offsets | 99, 199, 299, 399, 499, 571, 671, 771, 843 |
      When records before 6 expire
      And a fetch starts at offset 0
      # The last offset is that of the transaction's ACK.
      Then the reply has:
        | records | 6-7           |
        | offsets | 671, 771, 843 |

    Scenario: "A consumer … is moved to the oldest surviving document without an error, even with `auto.offset.reset=error`"
      Given records before 6 expire
      When a librdkafka consumer is assigned partition 0 at 99 with:
        | auto.offset.reset | error |
      Then it reads 6-7
      And it does not fail

    Scenario: On Kafka, the same consumer is told
      Given a Kafka topic "on-kafka"
      And records 1-7 are published
      And records before 6 expire
      When a librdkafka consumer is assigned partition 0 at 0 with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"

  Rule: Only the old commit shows the loss
    > To notice such a loss, compare the group's commit with the earliest offset before you start its consumers. A
    > commit below the earliest offset shows the loss, and the next commit hides it.

    # The loss is to retention. A journal is a partition's log, and it expires in whole fragments, which a flush closes.
    Scenario: "A commit below the earliest offset shows the loss, and the next commit hides it"
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-7 are published
      And group "billing" commits past record 2
      When records before 6 expire
      Then the commit is below the earliest offset
      When a librdkafka consumer in group "billing" starts
      Then it reads 6-7
      When the consumer commits
      Then the commit is at the latest offset
