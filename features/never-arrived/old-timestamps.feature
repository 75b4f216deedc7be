@real-kafka
Feature: Old timestamps
  Docs: guide/never-arrived.md#old-timestamps
  Means: <fate> is removed = nothing
  Means: <fate> stays = 1-3
  Means: <fate> removes the record = nothing
  Means: <fate> stamp records as they arrive = 1-3
  Means: <fate> keeps records of any age = 1-3

  Rule: Retention goes by the timestamp
    > Retention goes by a record's timestamp, which the producer may set, and not by the time of its arrival. By default
    > a topic keeps records for [7 days](<retention>), and the broker checks every [5 minutes](<interval>). A backfill
    > whose records are dated [8 days ago](<age>) [is removed](<fate>) at the next check, while one dated
    > [6 days ago](<other age>) [stays](<other fate>).
    Means: <retention> 7 days = 604800000
    Means: <retention> 1 day = 86400000
    Means: <interval> 5 minutes = 300000
    Means: <interval> minute = 60000
    Means: <age> 8 days ago = 8 days ago
    Means: <age> 6 days ago = 6 days ago
    Means: <other age> 8 days ago = 8 days ago
    Means: <other age> 6 days ago = 6 days ago
    Means: <other fate> stays = 1-3
    Means: <other fate> goes too = nothing

    Scenario: The defaults
      Given a Kafka topic
      Then the topic has these settings:
        | retention.ms | <retention> |
      And Kafka has these defaults:
        | log.retention.check.interval.ms | <interval> |

    Scenario Outline: Records dated <dated>
      Given a Kafka topic
      And records 1-3 are published with:
        | timestamp | <dated> |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads <left>

      Examples:
        | dated       | left         |
        | <age>       | <fate>       |
        | <other age> | <other fate> |

  Rule: Seconds are read as milliseconds
    > A timestamp in seconds has the same effect. Kafka reads [1767225600](<seconds>) as milliseconds, which is a day in
    > January 1970, and [removes the record](<fate>).
    Unbound: 1970: the epoch of Unix time

    Scenario: The start of 2026, in seconds
      Given a Kafka topic
      And records 1-3 are published with:
        # equivalent: any time in seconds is a day in 1970
        | timestamp | <seconds> |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads <fate>

  Rule: A current record protects its segment
    > The broker removes whole segments, by their newest timestamp. One current record in a segment therefore
    > [keeps the old ones there](<records>), so the loss can come and go.
    Means: <records> keeps the old ones there = 1-4
    Means: <records> saves only itself = 1

    Scenario Outline: The first record is dated <dated>
      Given a Kafka topic
      And record 1 is published with:
        | timestamp | <dated> |
      And records 2-4 are published with:
        | timestamp | 8 days ago |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads <left>

      Examples:
        | dated      | left      |
        | default    | <records> |
        | 8 days ago | nothing   |

  Rule: A longer retention keeps them, for as long as it stays
    > To keep such records, raise the topic's `retention.ms` before the backfill, or set it to [`-1`](<value>), which
    > [keeps records of any age](<fate>). It has to stay there: once you lower it again, they [go](<later>).
    Means: <value> `-1` = -1
    Means: <value> `0` = 0
    Means: <later> go = nothing
    Means: <later> stay = 1-3

    Scenario Outline: Records dated <dated>, with retention.ms at <retention>
      Given a Kafka topic with:
        | retention.ms | <retention> |
      And records 1-3 are published with:
        | timestamp | <dated> |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads <fate>
      When the topic's retention.ms is lowered to a week
      And the broker checks retention
      And a kcat consumer starts
      Then it reads <later>

      Examples:
        | retention  | dated      |
        | <value>    | 1000       |
        | 2592000000 | 8 days ago |

  Rule: A limit on size still applies
    > If Settings shows a `retention.bytes` other than [`-1`](<no limit>), that [still removes the oldest](<records>).
    Means: <no limit> `-1` = -1
    Means: <no limit> `1` = 1
    Means: <records> still removes the oldest = 4
    Means: <records> no longer applies = 1-4

    Scenario Outline: With retention.bytes at <bytes>
      Given a Kafka topic with:
        | retention.ms    | -1      |
        | retention.bytes | <bytes> |
      And records 1-3 are published with:
        | timestamp | 30 days ago |
      # Being a week newer, it begins a segment of its own.
      And record 4 is published
      When the broker checks retention
      And a kcat consumer starts
      Then it reads <left>

      Examples:
        | bytes      | left      |
        | <no limit> | 1-4       |
        | 1          | <records> |

  Rule: The broker's own timestamp keeps them
    > You can have the broker [stamp records as they arrive](<fate>) instead, but only if no consumer of the topic reads
    > their timestamps. This [replaces](<stamp>) the producer's timestamp, so put the time of the event in the value.
    Block: stamp.py
    Means: <stamp> replaces = 0
    Means: <stamp> keeps = 3

    Scenario: A backfill after the change
      Given a Kafka topic
      And the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      And the topic has these settings:
        | message.timestamp.type | LogAppendTime |
      When records 1-3 are published with:
        # equivalent: the claim is that the timestamp no longer matters
        | timestamp | 1000 |
      And the broker checks retention
      And a kcat consumer starts
      Then it reads <fate>
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic} -e -q -f '%T\n' | awk '$1 == 1000 { n++ } END { print n + 0 }'
        """
      Then it prints "<stamp>"

  Rule: It comes too late for records that have arrived
    > It [does not save](<records>) records that are already there.
    Block: stamp.py
    Means: <records> does not save = nothing
    Means: <records> also saves = 1-3

    # Until it is lowered, the endless retention stands for the minutes before the broker's next check.
    Scenario: A backfill before the change
      Given a Kafka topic with:
        | retention.ms | -1 |
      And records 1-3 are published with:
        | timestamp | 8 days ago |
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      And the topic's retention.ms is lowered to a week
      And the broker checks retention
      And a kcat consumer starts
      Then it reads <records>
