Feature: Gaps that are not documents
  Docs: guide/byte-offsets.md#gaps-that-are-not-documents

  @live
  Rule: Transactions end in control records
    > Each transaction ends with an acknowledgement, or ACK, which Dekaf serves as a control record.

    # The head is the end of the partition.
    Scenario: "Each transaction ends with an acknowledgement, or ACK, which Dekaf serves as a control record"
      Given a Dekaf topic that has data
      When a fetch starts near the head
      Then the reply has:
        | control records | yes |

  Rule: An ACK is hidden, and takes up offsets
    > Most consumers hide it, as librdkafka, franz-go and Java do. It still takes up offsets, so the latest offset
    > lies beyond the last record.

    # An ACK is the control record that ends each transaction on Dekaf.
    Background: Offsets count bytes, and here are two documents of 100 and their ACK of 72
      Given a Dekaf topic
      And records 1-2 are published

    Scenario Outline: "Most consumers hide it, as <client> do"
      When a <client> consumer is assigned partition 0 at BEGINNING
      Then it reads 1-2
      And those records have:
        | offsets | 99, 199 |
      And the consumer has:
        | control records | no |

      Examples:
        | client     |
        | librdkafka |
        | franz-go   |
        | Java       |

    Scenario: "It still takes up offsets, so the latest offset lies beyond the last record"
      Then the topic has:
        | latest offset | 272 |

  Rule: Kafka's commit marker takes up one offset
    > The commit marker of a Kafka transaction does the same, on a smaller scale.

    Scenario: "The commit marker of a Kafka transaction does the same, on a smaller scale"
      Given a Kafka topic
      And records 1-2 are published in a transaction
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-2
      And those records have:
        | offsets | 0, 1 |
      And the topic has:
        | latest offset | 3 |
