Feature: maxOffsetsPerTrigger is a byte budget
  Docs: guide/spark.md#maxoffsetspertrigger-is-a-byte-budget

  Ten documents of 100 bytes and an ACK end at offset 1072. A budget of 360 cuts inside documents 4 and 8, and so
  do three equal slices.

  Rule: The limit counts offsets
    > On [Dekaf](<by bytes>), give `maxOffsetsPerTrigger` in [bytes](<batches>). [Spark](<client>) counts offsets, so
    > a limit of [200](<limit>) admits [200](<records>) records at once on [Kafka](<by records>), and
    > [two](<batches>) documents of [100](<offsets>) bytes on [Dekaf](<by bytes>).
    Means: <batches> bytes = 2, 2
    Means: <batches> records = 4
    Means: <batches> two = 2, 2
    Means: <offsets> 100 = 99, 199, 299, 399
    Means: <offsets> 101 = 100, 201, 302, 403

    Scenario: A limit of <limit> on <by records>
      Given a <by records> topic
      And records 1-400 are published
      When a <client> query starts with:
        | startingOffsets      | earliest |
        | maxOffsetsPerTrigger | <limit>  |
      Then it reads 1-400
      And those records have:
        | batch sizes | <records>, <records> |

    Scenario: A limit of <limit> on <by bytes>
      Given a <by bytes> topic
      And records 1-4 are published
      When a <client> query starts with:
        | startingOffsets      | earliest |
        | maxOffsetsPerTrigger | <limit>  |
      Then it reads 1-4
      And those records have:
        | batch sizes | <batches> |
        | offsets     | <offsets> |

  Rule: A range near the end is taken for a preview
    > Leave `minPartitions` unset, since it can cut a small batch into ranges of a few bytes. We infer that a range that
    > starts within [12](<start>) bytes of the latest offset, on a new connection, gets a data preview:
    > [Spark](<client>) then [delivers old documents again](<delivered>), under false offsets.
    Means: <start> 12 = 560
    Means: <start> 13 = 559
    Means: <delivered> delivers old documents again = 10
    Means: <delivered> delivers nothing = 0
    Unbound: minPartitions: which of its ranges gets a new connection is a race, so startingOffsets makes the range here

    # The last record is at 499, and the latest offset is 572. Spark gets four previews on its way there.
    Scenario Outline: A range from <offset>
      Given a Dekaf topic
      And records 1-5 are published
      When a <client> query starts with:
        | startingOffsets | {"{topic}": {"0": <offset>}} |
      Then the query has:
        | delivered | <count> |

      Examples:
        | offset  | count       |
        | <start> | <delivered> |
        | 559     | 0           |

  @exempt
  Rule: The date of the fix
    > In July 2026, a fix to Dekaf changed what happens when Spark cuts a range inside a document.
    Reason: It is a date in the history of Dekaf. The rows below run both behaviours.

  Rule: What a cut inside a document loses
    Table: 1
    Means: <Dekaf> Since the fix = serves it
    Means: <Dekaf> Before it = skips it
    Means: <Option that cuts> `maxOffsetsPerTrigger` = maxOffsetsPerTrigger=360
    Means: <Option that cuts> `minPartitions` = minPartitions=3
    Means: <What is lost> nothing = 1-10
    Means: <What is lost> one document at each cut, with no error = 1-3, 5-7, 9-10

    Scenario Outline: <spark> with <Option that cuts>, when Dekaf <Dekaf>
      Given a Dekaf topic with:
        # equivalent: serving it is the default
        | fetch inside a document | <Dekaf> |
      And records 1-10 are published
      When a <spark> query starts with:
        | startingOffsets | earliest |
        # equivalent: since the fix the cuts change nothing, and the row for before it shows that they happen
        | <Option that cuts> |
      Then it reads <What is lost>

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |
