Feature: Gaps that are not documents
  Docs: guide/byte-offsets.md#gaps-that-are-not-documents

  @live
  Rule: Transactions end in control records
    > Each transaction ends with an acknowledgement, or ACK, which Dekaf [serves as a control record](<control>).
    Means: <control> serves as a control record = yes
    Means: <control> leaves out = no

    Scenario: The end of the journal holds an ACK
      Given a Dekaf topic that has data
      When a fetch starts near the head
      Then the reply has:
        | control records | <control> |

  Rule: An ACK is hidden, and takes up offsets
    > Most consumers [hide](<offsets>) it, as [librdkafka](<client>), [franz-go](<client>) and [Java](<client>) do.
    > It [still takes up](<latest>) offsets, so the latest offset lies [beyond](<latest>) the last record.
    Means: <offsets> hide = 99, 199
    Means: <offsets> deliver = 99, 199, 271
    Means: <latest> still takes up = 272
    Means: <latest> beyond = 272
    Means: <latest> takes up no = 200

    Scenario: One transaction, read by <client>
      Given a Dekaf topic
      And records 1-2 are published
      When a <client> consumer is assigned partition 0 at BEGINNING
      Then it reads 1-2
      And those records have:
        | offsets | <offsets> |
      And the topic has:
        | latest offset | <latest> |

  Rule: So does a commit marker
    > The commit marker of a [Kafka](<broker>) transaction [does the same, on a smaller scale](<latest>).
    Means: <latest> does the same, on a smaller scale = 3
    Means: <latest> takes no offset = 2

    Scenario: One transaction on <broker>
      Given a <broker> topic
      And records 1-2 are published in a transaction
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-2
      And the topic has:
        | latest offset | <latest> |
