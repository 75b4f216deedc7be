Feature: Dekaf
  Docs: guide/missing-records.md#dekaf

  A journal is the log behind a partition, and a flush saves it to storage. A hand-off moves it to another broker, which
  knows only what was flushed until the journal recovers. Each record takes 100 bytes, and a marker of 72 follows those
  of each step.

  Rule: byte-offsets
    > | Finding | What the cluster shows |
    > | `byte-offsets` | This is Dekaf, whose offsets count bytes |

    Scenario: "`byte-offsets` … This is Dekaf, whose offsets count bytes"
      Given a Dekaf topic
      And records 1-3 are published
      When diagnose runs
      Then diagnose finds the note "byte-offsets", saying "spans 372 offsets, it read 3 records"
      And diagnose finds no problem

    Scenario: Kafka's offsets have gaps too, and count records and markers
      Given a Kafka topic
      And records 1-3 are published in a transaction
      When diagnose runs
      Then diagnose does not find "byte-offsets"

  Rule: hand-off
    > | Finding | What the cluster shows |
    > | `hand-off` | The latest offset has fallen, or some records are out of reach |

    Background:
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And the consumer stops

    Scenario: "`hand-off` … The latest offset has fallen"
      When the journal is handed off
      And diagnose runs for group "billing" with the key "7" and the registry
      Then diagnose finds the problem "hand-off", saying "The latest offset is 572, below the group's commit of 1144"
      And diagnose finds no other problem

    Scenario: With no group, it shows when the replicas disagree
      When the journal is handed off, and its replicas disagree
      And diagnose runs
      Then diagnose finds the problem "hand-off", saying "fell from 1144 to 572"

    Scenario: "`hand-off` … some records are out of reach"
      When the journal is handed off
      # This restores the latest offset, and leaves records 6-10 as a gap.
      And record 11 is published
      And diagnose runs with the key "7" and the registry
      Then diagnose finds the problem "hand-off", saying "Fetches at offset 572 stay empty"
      And diagnose finds no other problem

    Scenario: The new broker has yet to list its storage
      When the journal is handed off to a broker that knows nothing yet
      And diagnose runs with the key "7" and the registry
      Then diagnose finds the problem "hand-off", saying "gave 0 as a latest offset"
      And diagnose finds no other problem

    Scenario: Such a broker has taken a write
      When the journal is handed off to a broker that knows nothing yet
      And record 11 is published
      And diagnose runs with the key "7" and the registry
      Then diagnose finds the problem "hand-off", saying "closed the connection"
      And diagnose finds no other problem

    Scenario: The journal has recovered
      When the journal is handed off
      And the journal recovers
      And diagnose runs for group "billing" with the key "7" and the registry
      Then diagnose finds the note "key-passed"
      And diagnose does not find "hand-off"

  Rule: collection-reset
    > | Finding | What the cluster shows |
    > | `collection-reset` | The leader epoch has risen, so the collection was reset |

    Background:
      Given a Dekaf topic
      And records 1-5 are published

    Scenario: "`collection-reset` … The leader epoch has risen, so the collection was reset"
      When the collection is reset
      And record 11 is published
      And diagnose runs
      Then diagnose finds the note "collection-reset", saying "The leader epoch is 2"

    Scenario: A reset while it watches is a problem, and no hand-off
      When diagnose starts
      And the collection is reset
      Then diagnose finds the problem "collection-reset"
      And diagnose finds no other problem

    Scenario: A hand-off lowers the latest offset too, and leaves the epoch
      When diagnose starts
      And the journal is handed off
      Then diagnose finds the problem "hand-off", saying "the leader epoch is still 1"
      And diagnose does not find "collection-reset"

  Rule: A hand-off can hide a record with no sign
    > On a quiet topic, a hand-off can hide the newest records with no sign. So on Dekaf, look again later before you
    > conclude that a key is missing.

    Scenario: "a hand-off can hide the newest records with no sign. So on Dekaf, look again later before you conclude that a key is missing"
      Given a Dekaf topic
      And record 10042 is published
      And the journal is flushed
      And record 10043 is published
      When the journal is handed off
      And diagnose runs with the key "10043" and the registry
      Then diagnose finds the problem "key-not-found", saying "1 record"
      When the journal recovers
      And diagnose runs with the key "10043" and the registry
      Then diagnose finds no problem
