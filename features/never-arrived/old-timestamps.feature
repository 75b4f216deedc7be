@real-kafka
Feature: Old timestamps
  Docs: guide/never-arrived.md#old-timestamps

  Rule: Retention goes by the timestamp
    > Retention goes by a record's timestamp, which the producer may set, and not by the time of its arrival. By default
    > a topic keeps records for a week (`retention.ms=604800000`), and the broker checks every few minutes
    > (`log.retention.check.interval.ms=300000`). So a backfill whose records are dated over a week ago is removed at
    > the next check, while a more recent one stays.

    Background:
      Given a Kafka topic

    Scenario: "By default a topic keeps records for a week (`retention.ms=604800000`)"
      Then the topic has these settings:
        | retention.ms | 604800000 |

    Scenario: "the broker checks every few minutes (`log.retention.check.interval.ms=300000`)"
      Then Kafka has these defaults:
        | log.retention.check.interval.ms | 300000 |

    Scenario: "a backfill whose records are dated over a week ago is removed at the next check"
      Given records 1-3 are published with:
        | timestamp | 8 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads nothing

    Scenario: "a more recent one stays"
      Given records 1-3 are published with:
        # equivalent: a current record stays too
        | timestamp | 6 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-3

  Rule: A timestamp in seconds counts as very old
    > A timestamp in seconds looks older still. Kafka takes it for milliseconds, which dates the record in January 1970,
    > and so removes the record.
    Unbound: 1970: the epoch of Unix time

    Scenario: "A timestamp in seconds looks older still. Kafka takes it for milliseconds … and so removes the record"
      Given a Kafka topic
      And records 1-3 are published with:
        | timestamp | 1767225600 |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads nothing

    Scenario: With the producer's own timestamp, in milliseconds, the records stay
      Given a Kafka topic
      And records 1-3 are published
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-3

  Rule: A current record protects its segment
    > The broker removes whole segments, by their newest timestamp. One current record in a segment therefore keeps the
    > old ones there, so the loss can come and go.

    Background:
      Given a Kafka topic

    # All four records land in one segment, and record 1 is the current one.
    Scenario: "One current record in a segment therefore keeps the old ones there"
      Given record 1 is published
      And records 2-4 are published with:
        # equivalent: the claim is that their age no longer matters
        | timestamp | 8 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-4

    Scenario: With no current record, they go
      Given records 1-4 are published with:
        | timestamp | 8 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads nothing

  Rule: A longer retention keeps records with old timestamps, for as long as it stays
    > To keep records with old timestamps, raise the topic's `retention.ms` before the backfill, or set it to `-1`,
    > which keeps records of any age. Leave it raised: once you lower it again, the records go.

    Scenario: "To keep records with old timestamps, raise the topic's `retention.ms` before the backfill"
      Given a Kafka topic with:
        # That is thirty days.
        | retention.ms | 2592000000 |
      And records 1-3 are published with:
        | timestamp | 8 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-3

    Scenario: "set it to `-1`, which keeps records of any age. Leave it raised: once you lower it again, the records go"
      Given a Kafka topic with:
        | retention.ms | -1 |
      And records 1-3 are published with:
        | timestamp | 9000 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-3
      When the topic's retention.ms is lowered to a week
      And the broker checks retention
      And a kcat consumer starts
      Then it reads nothing

  Rule: A limit on size still applies
    > A limit on size still removes the oldest records, so check that the topic has `retention.bytes=-1`.

    Scenario: "A limit on size still removes the oldest"
      Given a Kafka topic with:
        | retention.ms    | -1 |
        | retention.bytes | 1  |
      And records 1-3 are published with:
        | timestamp | 30 days ago |
      # Being over a week newer, it begins a segment of its own.
      And record 4 is published
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 4

    Scenario: "check that the topic has `retention.bytes=-1`"
      Given a Kafka topic with:
        # That is sixty days.
        | retention.ms    | 5184000000 |
        # equivalent: it is the default
        | retention.bytes | -1         |
      And records 1-3 are published with:
        | timestamp | 30 days ago |
      # Being over a week newer, it begins a segment of its own.
      And record 4 is published
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-4

  Rule: The broker's own timestamp keeps a backfill
    > You can have the broker stamp records as they arrive instead, but only if no consumer of the topic uses their
    > timestamps. This replaces the producer's timestamp, so put the time of the event in the value.
    Block: stamp.py
    # It sets the topic's message.timestamp.type to LogAppendTime.

    Background: The producer dates its records one second into 1970
      Given a Kafka topic
      And the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      And the topic has these settings:
        | message.timestamp.type | LogAppendTime |
      And records 1-3 are published with:
        # equivalent: the claim is that the timestamp no longer matters
        | timestamp | 1000 |

    Scenario: "You can have the broker stamp records as they arrive instead"
      When the broker checks retention
      And a kcat consumer starts
      Then it reads 1-3

    Scenario: "This replaces the producer's timestamp"
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic} -e -q -f '%T\n' |
          awk '$1 == 1000 { kept++ } END { print kept + 0, "of", NR, "kept their timestamp" }'
        """
      Then it prints "0 of 3 kept their timestamp"

  Rule: The broker's timestamp comes too late for records that have arrived
    > It does not save records that are already there.
    Block: stamp.py
    # It sets the topic's message.timestamp.type to LogAppendTime.

    Scenario: "It does not save records that are already there"
      Given a Kafka topic with:
        # This broker checks several times a second, so -1 holds retention off until the block has run.
        | retention.ms | -1 |
      And records 1-3 are published with:
        | timestamp | 8 days ago |
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      And the topic's retention.ms is lowered to a week
      And the broker checks retention
      And a kcat consumer starts
      Then it reads nothing
