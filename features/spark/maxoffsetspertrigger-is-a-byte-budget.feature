Feature: maxOffsetsPerTrigger is a byte budget
  Docs: guide/spark.md#maxoffsetspertrigger-is-a-byte-budget

  Ten documents of 100 bytes and an ACK end at offset 1072. A budget of 230 cuts inside documents 3, 5, 7 and
  10, and three equal slices cut inside 4 and 8.

  Rule: The limit counts offsets
    > On Dekaf, give `maxOffsetsPerTrigger` in bytes. Spark counts offsets, so a limit of 230 admits ten small
    > records at once on Kafka, and two or three documents of 100 bytes on Dekaf.

    Scenario Outline: A limit of <limit> on <broker>
      Given a <broker> topic
      And records 1-10 are published
      When a Spark 4 query starts with:
        | startingOffsets      | earliest |
        | maxOffsetsPerTrigger | <limit>  |
      Then it reads 1-10
      And those records have:
        | batch sizes | <sizes> |

      Examples:
        | broker | limit | sizes         |
        | Kafka  | 230   | 10            |
        | Dekaf  | 230   | 2, 2, 2, 3, 1 |

  @exempt
  Rule: The date of the fix
    > In July 2026, a fix to Dekaf changed what happens when Spark cuts a range inside a document.
    Reason: It is a date in the history of Dekaf. The rows below run both behaviours.

  Rule: Today nothing is lost at a cut
    > | Dekaf | Lost with `maxOffsetsPerTrigger` | Lost with `minPartitions` |
    > | Since the fix | nothing | nothing |

    Scenario Outline: <spark> with <option>
      Given a Dekaf topic with:
        # equivalent: serving it is the default
        | fetch inside a document | serves it |
      And records 1-10 are published
      When a <spark> query starts with:
        | startingOffsets | earliest |
        # equivalent: the claim is that the cuts change nothing, and the next row shows that they happen
        | <option>        | <value>  |
      Then it reads <records>
      And the query has:
        | duplicates | 0      |
        | lost       | <lost> |

      Examples:
        | spark     | option               | value | records | lost |
        | Spark 4   | maxOffsetsPerTrigger | 230   | 1-10    | 0    |
        | Spark 4   | minPartitions        | 3     | 1-10    | 0    |
        | Spark 3.5 | maxOffsetsPerTrigger | 230   | 1-10    | 0    |
        | Spark 3.5 | minPartitions        | 3     | 1-10    | 0    |

  Rule: Before the fix each cut lost a document
    > | Dekaf | Lost with `maxOffsetsPerTrigger` | Lost with `minPartitions` |
    > | Before it | one document at each cut, with no error | the same |

    Scenario Outline: <spark> with <option>
      Given a Dekaf topic with:
        | fetch inside a document | skips it |
      And records 1-10 are published
      When a <spark> query starts with:
        | startingOffsets | earliest |
        | <option>        | <value>  |
      Then it reads <records>
      And the query has:
        | duplicates | 0      |
        | lost       | <lost> |

      Examples:
        | spark     | option               | value | records        | lost |
        | Spark 4   | maxOffsetsPerTrigger | 230   | 1-2, 4, 6, 8-9 | 4    |
        | Spark 4   | minPartitions        | 3     | 1-3, 5-7, 9-10 | 2    |
        | Spark 3.5 | maxOffsetsPerTrigger | 230   | 1-2, 4, 6, 8-9 | 4    |
        | Spark 3.5 | minPartitions        | 3     | 1-3, 5-7, 9-10 | 2    |
