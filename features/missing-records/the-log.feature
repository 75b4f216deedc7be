Feature: The log
  Docs: guide/missing-records.md#the-log

  @real-kafka
  Rule: open-transaction
    > | Finding | What the cluster shows |
    > | `open-transaction` | A transaction stays open, and holds back the records behind it |

    Background:
      Given a Kafka topic
      # librdkafka reads only what is committed, by default.
      And a librdkafka consumer in group "billing" starts
      And records 0-1 are published
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      And records 2-4 are published in an open transaction
      And records 5-6 are published

    Scenario: "`open-transaction` … A transaction stays open, and holds back the records behind it"
      Then it waits
      When diagnose runs for group "billing"
      Then diagnose finds the problem "open-transaction", saying "open at offset 2"
      And diagnose finds the problem "open-transaction", saying "holds back 5 offsets"
      And diagnose finds no other problem

    Scenario: The transaction commits while diagnose watches
      When diagnose starts for group "billing"
      And the transaction commits
      Then diagnose does not find "open-transaction"
      And diagnose finds no problem

  Rule: aborted-records
    > | Finding | What the cluster shows |
    > | `aborted-records` | Some records are in aborted transactions |

    Background:
      Given a Kafka topic
      And records 0-1 are published

    Scenario: "`aborted-records` … Some records are in aborted transactions"
      Given records 2-4 are published in an aborted transaction
      When diagnose runs
      Then diagnose finds the note "aborted-records", saying "3 of 5 records read, the first at offset 2"

    Scenario: The transaction was committed
      Given records 2-4 are published in a transaction
      When diagnose runs
      Then diagnose does not find "aborted-records"

  Rule: quiet-partition
    > | Finding | What the cluster shows |
    > | `quiet-partition` | A partition is empty, or has long had no record while others have |

    Background:
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 0

    Scenario: "`quiet-partition` … A partition is empty"
      When diagnose runs
      Then diagnose finds the note "quiet-partition" in partition 1, saying "0 records"

    Scenario: "`quiet-partition` … has long had no record while others have"
      Given record 4 is published to partition 1 with:
        | timestamp | 3 days ago |
      When diagnose runs
      Then diagnose finds the note "quiet-partition" in partition 1, saying "older than the topic's newest"

    Scenario: Both partitions have new records
      Given record 4 is published to partition 1
      When diagnose runs
      Then diagnose does not find "quiet-partition"

  @real-kafka
  Rule: old-timestamps
    > | Finding | What the cluster shows |
    > | `old-timestamps` | Records are dated before the retention time, or all are gone |

    Background: The topic keeps records for a week, by default
      Given a Kafka topic

    Scenario: "`old-timestamps` … Records are dated before the retention time"
      # Being new, this one keeps their segment from being removed.
      Given record 1 is published
      And records 2-4 are published with:
        | timestamp | 8 days ago |
      When diagnose runs
      Then diagnose finds the problem "old-timestamps", saying "8 days ago, and retention is 7 days"

    Scenario: "`old-timestamps` … or all are gone"
      Given records 2-4 are published with:
        | timestamp | 8 days ago |
      When the broker checks retention
      And diagnose runs
      Then diagnose finds the note "old-timestamps", saying "All of its 3 offsets have been removed"

    Scenario: They are old, and within the retention time
      Given record 1 is published
      And records 2-4 are published with:
        | timestamp | 6 days ago |
      When diagnose runs
      Then diagnose does not find "old-timestamps"

  @real-kafka
  Rule: compacted
    > | Finding | What the cluster shows |
    > | `compacted` | The topic keeps only the last record of each key |

    Scenario: "`compacted` … The topic keeps only the last record of each key"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And record 0 is published
      And records 1-3 are published with:
        | key | order-7 |
      # This begins a new segment, since Kafka never compacts the newest one.
      And record 4 is published
      When the broker compacts the topic
      And diagnose runs
      Then diagnose finds the note "compacted", saying "compaction has emptied 2 offsets"

    Scenario: The topic keeps them all
      Given a Kafka topic
      And records 1-3 are published with:
        | key | order-7 |
      When diagnose runs
      Then diagnose does not find "compacted"

  Rule: tombstones
    > | Finding | What the cluster shows |
    > | `tombstones` | Some values are null |

    Background:
      Given a Kafka topic
      And records 1-2 are published

    Scenario: "`tombstones` … Some values are null"
      Given record 1 is deleted
      When diagnose runs
      Then diagnose finds the note "tombstones", saying "1 of 3 records read, the first at offset 2"

    Scenario: An empty value is not null
      Given a shell script runs:
        """
        echo 1: | kcat -b {bootstrap} -P -t {topic} -K :
        """
      When diagnose runs
      Then the topic has:
        | latest offset | 3 |
      And diagnose does not find "tombstones"

  Rule: dead-letters
    > | Finding | What the cluster shows |
    > | `dead-letters` | Some records have gone to a dead-letter topic |

    Background:
      Given a Kafka topic
      And records 0-4 are published

    Scenario: "`dead-letters` … Some records have gone to a dead-letter topic"
      Given record 2 has a dead letter with the headers of each framework, for group "billing"
      And group "billing" commits past record 4
      When diagnose runs for group "billing"
      Then diagnose finds the note "dead-letters", saying "took it from partition 0 at offset 2, after java.sql.SQLException"
      And diagnose finds no problem

    Scenario: They are those of other applications
      Given record 2 has a dead letter with the headers of each framework, for group "shipping"
      And group "billing" commits past record 4
      When diagnose runs for group "billing"
      Then diagnose does not find "dead-letters"

  Rule: null-keys
    > | Finding | What the cluster shows |
    > | `null-keys` | The group is a Kafka Streams application, and some records have no key |

    Background:
      Given a Kafka topic
      And records 0-1 are published
      And a shell script runs:
        """
        echo 2 | kcat -b {bootstrap} -P -t {topic}
        """

    Scenario: "`null-keys` … The group is a Kafka Streams application, and some records have no key"
      # Streams puts its stream time into each commit. This metadata is from a commit of Kafka Streams 4.4.0.
      Given a Python script runs:
        """
        from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition

        consumer = KafkaConsumer(bootstrap_servers="{bootstrap}", group_id="{group:billing}", enable_auto_commit=False)
        consumer.commit({TopicPartition("{topic}", 0): OffsetAndMetadata(3, "AgAAAaLOv7rR", -1)})
        consumer.close()
        """
      When diagnose runs for group "billing"
      Then diagnose finds the note "null-keys", saying "1 of 3 records read, the first at offset 2"

    Scenario: Any other group takes a record with no key
      Given group "billing" commits offset 3
      When diagnose runs for group "billing"
      Then diagnose finds the note "no-members"
      And diagnose does not find "null-keys"

  Rule: late-records
    > | Finding | What the cluster shows |
    > | `late-records` | Some records are over a minute older, by their timestamps, than a record before them, so a window may drop them |

    Background:
      Given a Kafka topic with:
        # equivalent: it only keeps these old records from being removed
        | retention.ms | -1 |
      And record 0 is published with:
        | timestamp | 1767225660001 |

    Scenario: "`late-records` … Some records are over a minute older, by their timestamps, than a record before them"
      Given records 1-2 are published with:
        | timestamp | 1767225600000 |
      When diagnose runs
      Then diagnose finds the note "late-records", saying "2 of 3 records read, the first at offset 1"

    Scenario: They are just one minute before it
      Given records 1-2 are published with:
        | timestamp | 1767225600001 |
      When diagnose runs
      Then diagnose does not find "late-records"

  Rule: future-timestamps
    > | Finding | What the cluster shows |
    > | `future-timestamps` | A record is dated in the future, which can make the rest late |

    Scenario: "`future-timestamps` … A record is dated in the future"
      Given a Kafka topic
      And record 0 is published
      When diagnose runs
      Then diagnose does not find "future-timestamps"
      # By default a broker takes a record that is up to an hour ahead.
      When a Python script runs:
        """
        import time
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", key="1", value="1", timestamp=int(time.time() + 50 * 60) * 1000)
        producer.flush()
        """
      And diagnose runs
      Then diagnose finds the note "future-timestamps", saying "The record at offset 1"
