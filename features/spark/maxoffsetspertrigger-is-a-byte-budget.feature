Feature: maxOffsetsPerTrigger is a byte budget
  Docs: guide/spark.md#maxoffsetspertrigger-is-a-byte-budget

  Rule: The limit counts offsets
    > On Dekaf, give `maxOffsetsPerTrigger` in bytes. Spark counts offsets, so a limit of 200 admits 200 records at once
    > on Kafka, but on Dekaf only the documents that fit in that many bytes.

    Scenario: "Spark counts offsets, so a limit of 200 admits 200 records at once on Kafka"
      Given a Kafka topic
      And records 1-400 are published
      When a Spark query starts with:
        | startingOffsets      | earliest |
        | maxOffsetsPerTrigger | 200      |
      Then it reads 1-400
      And those records have:
        | batch sizes | 200, 200 |

    # Each document takes 100 bytes, and its offset is that of its last byte.
    Scenario: "give `maxOffsetsPerTrigger` in bytes. Spark counts offsets, so a limit of 200 admits … on Dekaf only the documents that fit in that many bytes"
      Given a Dekaf topic
      And records 1-4 are published
      When a Spark query starts with:
        | startingOffsets      | earliest |
        | maxOffsetsPerTrigger | 200      |
      Then it reads 1-4
      And those records have:
        | batch sizes | 2, 2              |
        | offsets     | 99, 199, 299, 399 |

  Rule: A range near the end is taken for a preview
    > Leave `minPartitions` unset, since it can cut a small batch into ranges of a few bytes. We infer that on a new
    > connection, a range that starts within 12 bytes of the latest offset gets a data preview. Spark then delivers old
    > documents again, under false offsets.
    Unbound: `minPartitions`: which of its ranges gets a new connection is a race, so startingOffsets makes the range here

    Background: Offsets count bytes. No document lies past 499, only a control record
      Given a Dekaf topic
      And records 1-5 are published
      And the topic has:
        | latest offset | 572 |

    # Offset 560 is 12 bytes below the latest. The range from there holds no document, so all that Spark delivers comes
    # from previews. They fill its 12 offsets with 10 old documents and 2 control records.
    Scenario: "a range that starts within 12 bytes of the latest offset gets a data preview. Spark then delivers old documents again"
      When a fetch starts 12 bytes below the latest offset
      Then the reply has:
        | records | 1-5 |
      When a Spark query starts with:
        | startingOffsets | {"{topic}": {"0": 560}} |
      Then the query has:
        | delivered | 10 |

    Scenario: A range that starts one byte sooner is empty, as it should be
      When a Spark query starts with:
        | startingOffsets | {"{topic}": {"0": 559}} |
      Then the query has:
        | delivered | 0 |

  @exempt
  Rule: The fix dates from July 2026
    > In July 2026, a fix to Dekaf changed what happens when Spark cuts a range inside a document.
    Reason: It is a date in the history of Dekaf. The rows below run both behaviours.

  Rule: Before a fix to Dekaf, a range that Spark cut inside a document lost that document
    Table: 1

    # Offsets count bytes, so a range can end inside a document. The fix made a fetch from there serve that document.
    Scenario Outline: With <Option that cuts> <Dekaf>, the losses are <Losses>
      Given Dekaf as it is <Dekaf>
      And records 1-10 are published
      When a query cuts inside records 4 and 8 with <Option that cuts>
      Then its losses are <Losses>

      Examples:
        | Dekaf          | Option that cuts                      | Losses                                  |
        | since the fix  | maxOffsetsPerTrigger or minPartitions | none                                    |
        | before the fix | maxOffsetsPerTrigger or minPartitions | one document at each cut, with no error |

    @step
    Scenario: Dekaf as it is since the fix
      Given a Dekaf topic with:
        # equivalent: serving it is the default
        | fetch inside a document | serves it |

    @step
    Scenario: Dekaf as it is before the fix
      Given a Dekaf topic with:
        | fetch inside a document | skips it |

    # Ten documents of 100 bytes and a control record end at offset 1072. Cuts come at 360 and 720, or at each third.
    @step
    Scenario: a query cuts inside records 4 and 8 with maxOffsetsPerTrigger
      When a Structured Streaming query starts with:
        | startingOffsets      | earliest |
        # equivalent: since the fix the cuts change nothing, and the row for before it shows that they happen
        | maxOffsetsPerTrigger | 360      |

    @step
    Scenario: a query cuts inside records 4 and 8 with minPartitions
      When a Structured Streaming query starts with:
        | startingOffsets | earliest |
        # equivalent: since the fix the cuts change nothing, and the row for before it shows that they happen
        | minPartitions   | 3        |

    @step
    Scenario: its losses are none
      Then it reads 1-10

    @step
    Scenario: its losses are one document at each cut, with no error
      Then it skips 4, 8
      And it reads 1-3, 5-7, 9-10
