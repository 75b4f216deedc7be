Feature: Gaps that are not documents
  Docs: guide/byte-offsets.md#gaps-that-are-not-documents

  @live
  Rule: Transactions end in control records
    > Each transaction ends with an acknowledgement, or ACK, which Dekaf serves as a control record.

    Scenario: The end of the journal holds an ACK
      Given a Dekaf topic that has data
      When a fetch starts near the head
      Then the reply has:
        | control records | yes |

  Rule: ACKs and commit markers take up offsets
    > Consumers hide it, but it takes up offsets, so the latest offset lies beyond the last record. The commit
    > marker of a Kafka transaction does the same, on a smaller scale.

    Scenario Outline: One transaction on <broker>
      Given a <broker> topic
      And records 1-2 are published in a transaction
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-2
      And those records have:
        | offsets | <offsets> |
      And the topic has:
        | latest offset | <latest> |

      Examples:
        | broker | offsets | latest |
        | Dekaf  | 99, 199 | 272    |
        | Kafka  | 0, 1    | 3      |
