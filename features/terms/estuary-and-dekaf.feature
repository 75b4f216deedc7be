Feature: Terms of Estuary and Dekaf

  Rule: A collection is served as a topic
    Docs: guide/terms.md#collection
    > A collection is a set of JSON documents in Estuary. Dekaf serves it as a topic, with one record for each document.

    Scenario: "Dekaf serves it as a topic, with one record for each document"
      Given a Dekaf topic
      And a librdkafka consumer starts
      # Each is written to the collection as one document.
      When records 1-5 are published
      Then it reads 1-5

  Rule: A materialization's token is the password
    Docs: guide/terms.md#materialization
    > A materialization is the task in Estuary that offers your collections through Dekaf. Its token is your password.

    Background:
      Given a Dekaf topic

    Scenario: "Its token is your password"
      # This is Dekaf's schema registry. The request logs in with the materialization's name, and its token as the
      # password.
      When the registry gets "GET /subjects"
      Then the reply has:
        | status | 200 |

    Scenario: Another password is refused
      When the registry gets "GET /subjects" with a wrong password
      Then the reply has:
        | status | 401 |

  Rule: A journal is served as a partition
    Docs: guide/terms.md#journal
    > A journal is a stream of bytes that holds part of a collection, with one document on each line. Dekaf serves each
    > journal as one partition.

    Scenario: "A journal is a stream of bytes"
      Given a Dekaf topic
      # Each is a document of 100 bytes, and a transaction marker of 72 follows them.
      When records 1-5 are published
      Then the topic has:
        | latest offset | 572 |

    Scenario: "Dekaf serves each journal as one partition"
      Given a Dekaf topic with 3 journals
      Then the topic has:
        | partitions | 3 |

  Rule: An ACK is served as a control record
    Docs: guide/terms.md#ack
    > An ACK, or acknowledgement, is the line that closes a transaction in a journal. Dekaf serves it as a control
    > record, after the transaction's documents.

    Scenario: "Dekaf serves it as a control record, after the transaction's documents"
      Given a Dekaf topic
      # One transaction: two documents of 100 bytes, and an ACK of 72. Each has the offset of its last byte.
      And records 1-2 are published
      When a fetch starts at offset 0
      Then the reply has:
        | control records | yes          |
        | offsets         | 99, 199, 271 |

  Rule: Retention removes whole fragments
    Docs: guide/terms.md#fragment
    > A fragment is a stretch of a journal that has been saved as a file in storage. When retention removes the oldest
    > one, the earliest offset moves to the start of the next.

    Scenario: "When retention removes the oldest one, the earliest offset moves to the start of the next"
      Given a Dekaf topic
      And records 1-5 are published
      # The journal is the log behind the partition. Each flush saves what is new in it as one fragment.
      And the journal is flushed
      # The first fragment ends here, counted in bytes: five records of 100, and a transaction marker of 72.
      And the topic has:
        | latest offset | 572 |
      And records 6-10 are published
      # equivalent: the first fragment is all that expires
      And the journal is flushed
      When records before 6 expire
      Then the topic has:
        | earliest offset | 572 |

  Rule: A flush keeps records in reach through a hand-off
    Docs: guide/terms.md#flush
    > A flush saves the newest part of a journal as a fragment. Consumers can read that part before the flush. Until
    > then only the journal's brokers hold it, so a broker that takes over in a hand-off lacks it.

    Background: Records 6-10 are not flushed
      Given a Dekaf topic
      And records 1-5 are published
      # The journal is the log behind the partition.
      And the journal is flushed
      And records 6-10 are published

    Scenario: "Consumers can read that part before the flush"
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-10

    Scenario: "Until then only the journal's brokers hold it, so a broker that takes over in a hand-off lacks it"
      # A hand-off moves the journal to another broker.
      When the journal is handed off
      And a fetch starts at offset 0
      Then the reply has:
        | records | 1-5 |

    Scenario: "A flush saves the newest part of a journal"
      When the journal is flushed
      And the journal is handed off
      And a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 1-10

  Rule: A hand-off lowers the latest offset until the recovery
    Docs: guide/terms.md#hand-off
    > A hand-off replaces one of a journal's brokers, or replicas, with another, which at first knows only what was
    > flushed. It ends with the recovery, when that broker knows the whole journal.

    Background: The flush ends at offset 572, and the journal at 1144
      Given a Dekaf topic
      # Dekaf's offsets count bytes. Five records and their transaction marker take 572.
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      When the journal is handed off

    Scenario: "A hand-off replaces one of a journal's brokers … with another, which at first knows only what was flushed"
      Then the topic has:
        | latest offset | 572 |

    Scenario: "It ends with the recovery, when that broker knows the whole journal"
      When the journal recovers
      Then the topic has:
        | latest offset | 1144 |

  Rule: A gap lies between the flush and the new records
    Docs: guide/terms.md#gap
    > A write during a hand-off leaves a gap: the unflushed records cannot be read from the new broker.
    > The records after the gap can still be read.

    Background: The unflushed records 6-10 lie between the offsets 572 and 1144
      Given a Dekaf topic
      # Dekaf's offsets count bytes. Five records and their transaction marker take 572.
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      # A hand-off moves the journal to another broker, which at first knows only what was flushed.
      When the journal is handed off
      And records 11-12 are published

    Scenario: "A write during a hand-off leaves a gap: the unflushed records cannot be read"
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      And it reads 1-5
      Then it reads nothing
      And it waits

    Scenario: "The records after the gap can still be read"
      When a librdkafka consumer is assigned partition 0 at 1144
      Then it reads 11-12

  Rule: A split adds a partition
    Docs: guide/terms.md#split
    > A split divides a journal's keys between it and a new journal, so the topic gains one partition.

    Scenario: "A split divides a journal's keys between it and a new journal, so the topic gains one partition"
      Given a Dekaf topic with 1 partition
      # A journal is the log behind one partition.
      When the journal is split
      Then the topic has:
        | partitions | 2 |
      When a librdkafka consumer starts
      # Each record goes to the journal that its key belongs to.
      And records 1-20 are published by key
      Then it reads 1-20
      And those records have:
        | partitions | 0, 1 |

  Rule: A collection reset starts the offsets again
    Docs: guide/terms.md#collection-reset
    > A collection reset replaces the journals with empty ones. A backfill then writes the source's data again, at
    > offsets that count from 0.

    Background:
      Given a Dekaf topic
      And records 1-5 are published
      # The collection is the Estuary data behind the topic, and a journal is the log behind one partition.
      When the collection is reset

    Scenario: "A collection reset replaces the journals with empty ones"
      Then the topic has:
        | latest offset | 0 |

    Scenario: "A backfill then writes the source's data again, at offsets that count from 0"
      # This is the backfill.
      When records 1-5 are published
      Then the topic has:
        | earliest offset | 0 |
      When a kcat consumer starts
      Then it reads 1-5
      # Dekaf's offsets count bytes. Each record takes 100, and has the offset of its last.
      And those records have:
        | offsets | 99, 199, 299, 399, 499 |
