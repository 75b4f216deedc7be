Feature: TAIL and lag on Dekaf
  Docs: guide/start-offsets.md#tail-and-lag-on-dekaf

  Rule: TAIL counts bytes on Dekaf
    > On Dekaf, librdkafka's `TAIL(200)` and kcat's `-o -200` go back that many bytes, and not that many records.

    # Dekaf's offsets count bytes. Each record takes 100, and the ACK, a marker that closes their transaction, 72.
    Background: The last 200 bytes hold the closing ACK (72), record 300 (100) and the end of record 299
      Given a Dekaf topic
      And records 1-300 are published

    Scenario: "On Dekaf, librdkafka's `TAIL(200)` … go back that many bytes, and not that many records"
      When a librdkafka consumer is assigned partition 0 at TAIL(200)
      Then it reads 299-300

    Scenario: "kcat's `-o -200` go back that many bytes, and not that many records"
      When a kcat consumer starts with:
        | -o | -200 |
      Then it reads 299-300

  Rule: The closing ACK counts too
    > The ACK that closes a transaction takes up bytes too. A tail that covers only the ACK reads no document, and a
    > longer one reads the documents that end within it.

    # A document is a record of 100 bytes. Each publishing step is a transaction, whose ACK takes 72.
    Background:
      Given a Dekaf topic

    Scenario: "The ACK that closes a transaction takes up bytes too"
      Given record 1 is published
      When group "billing" commits past record 1
      Then group "billing" has:
        | committed offset | 100 |
        | lag              | 72  |

    Scenario: "A tail that covers only the ACK reads no document"
      Given records 1-5 are published
      When a librdkafka consumer is assigned partition 0 at TAIL(72)
      Then it reads nothing

    Scenario: "a longer one reads the documents that end within it"
      Given records 1-5 are published
      When a librdkafka consumer is assigned partition 0 at TAIL(272)
      Then it reads 4-5
      And those records have:
        # A record's offset is that of its last byte.
        | offsets | 399, 499 |
      And the consumer has:
        | delivered | 2 |

  Rule: A very short tail is taken for a preview
    > Avoid a tail of fewer than 13 bytes. We infer from its source that Dekaf takes such a first fetch for a data
    > preview, and answers with old documents under false offsets.

    # Dekaf's offsets count bytes. Each record takes 100, and the ACK, a marker that closes their transaction, 72.
    # The offset of each is that of its last byte.
    Background: The records have the offsets 99, 199, 299, 399 and 499, and their ACK has 571
      Given a Dekaf topic
      And records 1-5 are published
      And the topic has:
        | latest offset | 572 |

    # Dekaf numbers the oldest records one by one, as if they were the newest. The sixth offset is the ACK's.
    Scenario Outline: "Dekaf takes such a first fetch for a data preview, and answers with old documents under false offsets"
      When a fetch starts <count> bytes below the latest offset
      Then the reply has:
        | records | <old documents> |
        | offsets | <false offsets> |

      Examples:
        | count | old documents | false offsets                |
        | 3     | 1-3           | 568, 569, 570                |
        | 12    | 1-5           | 559, 560, 561, 562, 563, 564 |

    # From here on the answer is true: the ACK alone, at its own offset.
    Scenario: "Avoid a tail of fewer than 13 bytes"
      When a fetch starts 13 bytes below the latest offset
      Then the reply has:
        | records | nothing |
        | offsets | 571     |

  Rule: Lag counts bytes on Dekaf, which runs here as a model
    > On Kafka the lag counts records, but on Dekaf it counts bytes, so the same backlog looks far larger.

    Scenario: "On Kafka the lag counts records"
      Given a Kafka topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      And the consumer stops
      When records 6-10 are published
      Then group "billing" has:
        | lag | 5 |

    Scenario: "on Dekaf it counts bytes, so the same backlog looks far larger"
      Given a Dekaf topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      And the consumer stops
      When records 6-10 are published
      # Dekaf's offsets count bytes. Each record takes 100, and the ACK, a marker that closes their transaction, 72.
      Then group "billing" has:
        | lag | 572 |

  Rule: The closing ACK can stay as lag
    > A group that has read everything still lags by the closing ACK, unless its client commits past it.

    Scenario: "A group that has read everything still lags by the closing ACK"
      Given a Dekaf topic
      And records 1-5 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-5
      When the consumer stops
      # Dekaf's offsets count bytes. Each record takes 100, and the ACK, a marker that closes their transaction, 72.
      Then group "billing" has:
        | committed offset | 500 |
        | lag              | 72  |

    Scenario: "unless its client commits past it"
      Given a Dekaf topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-5
      When the consumer stops
      Then group "billing" has:
        | committed offset | 572 |
        | lag              | 0   |

  Rule: Where each client commits on Dekaf, once it has read everything
    Table: 1

    Scenario Outline: <Client> commits <Commit>
      Given a Dekaf topic
      # KafkaJS reads Dekaf only from a commit.
      # equivalent: the other clients need no commit
      And group "billing" commits offset 0
      And a <Client> consumer in group "billing" starts
      # Dekaf's offsets count bytes. Each record takes 100, and the ACK, a marker that closes their transaction, 72.
      And records 1-5 are published
      And it reads 1-5
      When the consumer stops
      Then it has committed <Commit>
      And the lag is <Lag with no backlog>

      Examples:
        | Client                         | Commit                    | Lag with no backlog |
        | librdkafka, Java, kafka-python | past the ACK              | zero                |
        | franz-go, Sarama, KafkaJS      | just past its last record | the size of the ACK |

    @step
    Scenario: it has committed past the ACK
      Then group "billing" has committed offset 572

    @step
    Scenario: it has committed just past its last record
      Then group "billing" has committed offset 500

    @step
    Scenario: the lag is zero
      Then group "billing" has:
        | lag | 0 |

    @step
    Scenario: the lag is the size of the ACK
      Then group "billing" has:
        | lag | 72 |
