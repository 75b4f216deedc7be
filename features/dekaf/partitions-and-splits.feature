Feature: Partitions and splits
  Docs: guide/dekaf.md#partitions-and-splits

  Rule: One journal is one partition
    > Each journal of a collection is [one partition](<partitions>), so reading in parallel takes more journals.
    Means: <partitions> one partition = 3
    Means: <partitions> two partitions = 6

    Scenario: A collection with three journals
      Given a Dekaf topic with 3 journals
      Then the topic has:
        | partitions | <partitions> |

  Rule: A split spreads only later writes
    > We infer from Dekaf's source that a split [leaves the backlog where it was](<backlog>). Later writes then go to
    > [both partitions](<later>).
    Means: <backlog> leaves the backlog where it was = 0
    Means: <backlog> spreads the backlog = 0, 1
    Means: <later> both partitions = 0, 1
    Means: <later> the new partition = 1

    Scenario: Writes before and after a split
      Given a Dekaf topic
      And records 1-20 are published by key
      And the journal is split
      When a franz-go consumer starts
      Then it reads 1-20
      And those records have:
        | partitions | <backlog> |
      When records 21-40 are published by key
      Then it reads 21-40
      And those records have:
        | partitions | <later> |

  Rule: A backfill spreads what the source still holds
    > Spreading the backlog takes a reset, which [empties](<left>) the collection for all its readers. So first check
    > that the source still holds everything you need, and stop the consumers. Then reset and backfill, which
    > [keeps](<backfill>) the split layout, and start them with [`earliest`](<policy>) to read it all.
    Means: <left> empties = 0
    Means: <left> keeps = 2072
    Means: <backfill> keeps = 0, 1
    Means: <backfill> loses = 0

    # Java would skip the start of the backfill if it ran through the reset.
    Scenario: The source has lost records 1-5
      Given a Dekaf topic
      And a Java consumer in group "billing" starts
      And records 1-20 are published by key
      And it reads 1-20
      And the consumer stops
      And the journal is split
      When the collection is reset
      Then the topic has:
        | latest offset | <left> |
      When records 6-20 are published by key
      And the consumer restarts with:
        | auto.offset.reset | <policy> |
      Then it reads 6-20
      And those records have:
        | partitions | <backfill> |

  @exempt
  Rule: Who splits a journal
    > A split applies to every materialization of the collection, so ask Estuary's support before you split one in
    > production. Estuary's V2 runtime also splits busy journals by itself.
    Reason: This is how Estuary operates its service, outside the Kafka protocol.

  Rule: A running query finds the new partition
    > On the model, a running [Structured Streaming](<spark>) query [finds](<partitions>) the new partition, and
    > [repeats nothing](<records>).
    Means: <spark> Structured Streaming = each of Spark 4; Spark 3.5
    Means: <partitions> finds = 0, 1
    Means: <partitions> misses = 0
    Means: <records> repeats nothing = 6-25
    Means: <records> repeats the old records = 1-25

    Scenario: Running through a split
      Given a Dekaf topic
      And a <spark> query starts
      And records 1-5 are published by key
      And it reads 1-5
      When the journal is split
      And records 6-25 are published by key
      Then it reads <records>
      And those records have:
        | partitions | <partitions> |

  Rule: A group that restarts after a split can lose its commits
    > We infer that Dekaf hides all of a group's commits while one partition has none. If so, a group that restarts
    > after a split [reads everything again](<one>) under [`earliest`](<one policy>), and [skips its backlog](<other>)
    > under [`latest`](<other policy>).
    Means: <one> reads everything again = 1-10
    Means: <one> resumes = 6-10
    Means: <other> skips its backlog = nothing
    Means: <other> resumes = 6-10

    Scenario Outline: A restart after a split, under <policy>
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      And records 1-5 are published
      And it reads 1-5
      And the consumer stops
      And records 6-10 are published
      When the journal is split
      And the consumer restarts
      Then it reads <records>

      Examples:
        | policy         | records |
        | <one policy>   | <one>   |
        | <other policy> | <other> |

  Rule: So can a running group
    > A running group [can do the same](<records>) when it finds the new partition, so use [`earliest`](<policy>) on
    > Dekaf.
    Means: <records> can do the same = 1-5
    Means: <records> keeps its place = nothing

    Scenario: Running through a split
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset                  | <policy> |
        | topic.metadata.refresh.interval.ms | 200      |
      And records 1-5 are published
      And it reads 1-5
      And the consumer commits
      When the journal is split
      Then it reads <records>
