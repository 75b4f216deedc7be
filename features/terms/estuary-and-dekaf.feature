Feature: Terms of Estuary and Dekaf

  Records 1-5 are documents of 100 bytes. With their ACK they end at offset 572, and records 6-10 end at 1144.

  Rule: Collection
    Docs: guide/terms.md#collection
    > A collection is a set of JSON documents in Estuary. Dekaf serves it as a topic, with [one record](<delivered>)
    > for each document.
    Means: <delivered> one record = 5
    Means: <delivered> two records = 10

    Scenario: Five documents
      Given a Dekaf topic
      And a librdkafka consumer starts
      When records 1-5 are published
      Then the consumer has:
        | delivered | <delivered> |

  Rule: Materialization
    Docs: guide/terms.md#materialization
    > A materialization is the task in Estuary that offers your collections through Dekaf. Its token
    > [is](<with it>) your password.
    Means: <with it> is = 200
    Means: <with it> is not = 401

    Scenario: With the token, and without
      Given a Dekaf topic
      When the registry gets "GET /subjects"
      Then the reply has:
        | status | <with it> |
      When the registry gets "GET /subjects" with a wrong password
      Then the reply has:
        | status | 401 |

  Rule: Journal
    Docs: guide/terms.md#journal
    > A journal is a stream of [bytes](<latest>) that holds part of a collection, with one document on each line.
    > Dekaf serves each journal as [one partition](<partitions>).
    Means: <latest> bytes = 572
    Means: <latest> records = 6
    Means: <partitions> one partition = 3
    Means: <partitions> a topic of its own = 1

    Scenario: Three journals, and five documents in the first
      Given a Dekaf topic with 3 journals
      When records 1-5 are published
      Then the topic has:
        | partitions    | <partitions> |
        | latest offset | <latest>     |

  Rule: ACK
    Docs: guide/terms.md#ack
    > An ACK, or acknowledgement, is the line that closes a transaction in a journal. Dekaf serves it as
    > [a control record](<control>), [after](<offsets>) the transaction's documents.
    Means: <control> a control record = yes
    Means: <control> an ordinary record = no
    Means: <offsets> after = 99, 199, 271
    Means: <offsets> before = 71, 171, 271

    Scenario: A transaction of two documents
      Given a Dekaf topic
      And records 1-2 are published
      When a fetch starts at offset 0
      Then the reply has:
        | control records | <control> |
        | offsets         | <offsets> |

  Rule: Fragment
    Docs: guide/terms.md#fragment
    > A fragment is a stretch of a journal that has been saved as a file in storage. When retention removes the oldest
    > one, the earliest offset [moves to the start of the next](<earliest>).
    Means: <earliest> moves to the start of the next = 572
    Means: <earliest> stays = 0

    Scenario: The first of two fragments expires
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And the journal is flushed
      When records before 6 expire
      Then the topic has:
        | earliest offset | <earliest> |

  Rule: Flush
    Docs: guide/terms.md#flush
    > A flush saves the newest part of a journal as a fragment. Consumers [can](<before>) read that part before the
    > flush. Until then only the journal's brokers hold it, so a hand-off [hides it](<unflushed>).
    Means: <before> can = 1-10
    Means: <before> cannot = 1-5
    Means: <unflushed> hides it = 572
    Means: <unflushed> keeps it = 1144

    Background:
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published

    Scenario: Before the flush
      When a fetch starts at offset 0
      Then the reply has:
        | records | <before> |
      When the journal is handed off
      Then the topic has:
        | latest offset | <unflushed> |

    Scenario: After the flush
      When the journal is flushed
      And the journal is handed off
      Then the topic has:
        | latest offset | 1144 |

  Rule: Hand-off
    Docs: guide/terms.md#hand-off
    > A hand-off moves a journal to another broker, which at first knows [only what was flushed](<during>). It ends
    > with the recovery, when that broker knows [the whole journal](<after>).
    Means: <during> only what was flushed = 572
    Means: <during> the whole journal = 1144
    Means: <after> the whole journal = 1144
    Means: <after> only what was flushed = 572

    Scenario: During and after
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is handed off
      Then the topic has:
        | latest offset | <during> |
      When the journal recovers
      Then the topic has:
        | latest offset | <after> |

  Rule: Gap
    Docs: guide/terms.md#gap
    > We infer that a write during a hand-off leaves a gap: the unflushed records [cannot](<unflushed>) be read,
    > although later ones [can](<later>).
    Means: <unflushed> cannot = nothing
    Means: <unflushed> can = 6-12
    Means: <later> can = 11-12
    Means: <later> cannot = nothing

    Scenario Outline: A fetch at <offset>
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is handed off
      And records 11-12 are published
      And a fetch starts at offset <offset>
      Then the reply has:
        | records | <records> |

      Examples:
        | offset | records     |
        | 572    | <unflushed> |
        | 1144   | <later>     |

  Rule: Split
    Docs: guide/terms.md#split
    > A split divides a journal's keys between it and a new journal, so the topic gains
    > [one partition](<partitions>).
    Means: <partitions> one partition = 2
    Means: <partitions> two partitions = 3

    Scenario: One journal is split
      Given a Dekaf topic
      When the journal is split
      Then the topic has:
        | partitions | <partitions> |

  Rule: Collection reset
    Docs: guide/terms.md#collection-reset
    > A collection reset replaces the journals with [empty ones](<latest>). A backfill then writes the source's data
    > again, at offsets that [start from the beginning](<offsets>).
    Means: <latest> empty ones = 0
    Means: <latest> copies = 572
    Means: <offsets> start from the beginning = 99, 171
    Means: <offsets> go on from the old end = 671, 743

    Scenario: A document before and after
      Given a Dekaf topic
      And records 1-5 are published
      When the collection is reset
      Then the topic has:
        | latest offset | <latest> |
      When record 1 is published
      And a fetch starts at offset 0
      Then the reply has:
        | offsets | <offsets> |
