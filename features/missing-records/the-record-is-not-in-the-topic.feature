Feature: The record is not in the topic
  Docs: guide/missing-records.md#the-record-is-not-in-the-topic

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  @real-kafka
  Rule: A producer that does not flush loses its last records
    > | Symptom | Likely cause | Check |
    > | A producer loses the last records that it sent | It ended without a flush | Offsets: `latest` has not moved |
    Block: offsets.py in #offsets-and-commits

    Scenario Outline: "A producer loses the last records that it sent … It ended without a flush … `latest` has not moved"
      Given a Kafka topic
      # The long linger keeps the records in the producer's queue. Neither way of ending flushes or closes it.
      And a <client> producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer <ends>
      Then the producer loses 1-3
      When the Offsets check runs
      Then it prints a line containing "latest=0"

      Examples:
        | client       | ends    |
        | librdkafka   | exits   |
        | kafka-python | crashes |

  @real-kafka
  Rule: Records that are too large never arrive
    > | Symptom | Likely cause | Check |
    > | Some records never arrive, with no error or with `Message size too large` | A delivery failed, and nothing looked | Settings: `max.message.bytes` is below their size |
    Block: settings.py in #settings

    Scenario: "Some records never arrive … with `Message size too large` … A delivery failed … `max.message.bytes` is below their size"
      # With its batch's header, any record takes more than 50 bytes.
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      When a librdkafka producer sends record 1
      And the producer flushes
      # The send and the flush raised no error. Only the delivery report has this one.
      Then its deliveries fail with "Message size too large"
      And the topic has:
        | latest offset | 0 |
      When the Settings check runs
      Then it prints "max.message.bytes=50" among other lines

  @real-kafka
  Rule: Retention goes by a record's timestamp
    > | Symptom | Likely cause | Check |
    > | Backfilled records vanish within minutes | Their timestamps are older than `retention.ms` | Offsets: `earliest` has caught up with `latest` |
    Block: offsets.py in #offsets-and-commits

    Scenario: "Backfilled records vanish within minutes … Their timestamps are older than `retention.ms` … `earliest` has caught up with `latest`"
      Given a Kafka topic with:
        # equivalent: it is the default
        | retention.ms | 604800000 |
      # Both are 7 days, with a check every 5 minutes.
      And Kafka has these defaults:
        | log.retention.hours             | 168    |
        | log.retention.check.interval.ms | 300000 |
      And records 1-3 are published with:
        | timestamp | 30 days ago |
      When the broker checks retention
      And a kcat consumer is assigned partition 0 at BEGINNING
      Then it reads nothing
      When the Offsets check runs
      Then it prints a line containing "earliest=3"
      And it prints a line containing "latest=3"

  Rule: Records expire while a group is down
    > | Symptom | Likely cause | Check |
    > | A group skips records after an outage | Retention passed the commit | Offsets: `commit` is below `earliest` |
    Block: offsets.py in #offsets-and-commits

    Scenario: "A group skips records after an outage … Retention passed the commit … `commit` is below `earliest`"
      Given a Kafka topic
      And records 0-4 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 0-4
      # It commits as it stops.
      When the consumer stops
      And records 5-19 are published
      And records before 10 expire
      And the Offsets check runs for group "billing"
      Then it prints a line containing "commit=5"
      And it prints a line containing "earliest=10"
      When the consumer restarts
      Then it skips 5-9
      And it reads 10-19

  @real-kafka
  Rule: Compaction leaves one record for each key
    > | Symptom | Likely cause | Check |
    > | A new consumer reads only the last record of each key | Compaction | Settings: `cleanup.policy` has `compact` |
    Block: settings.py in #settings

    Scenario: "A new consumer reads only the last record of each key … Compaction … `cleanup.policy` has `compact`"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-3 are published with:
        | key | order-7 |
      # Record 4 has another key. It begins a new segment, since Kafka never compacts the newest one.
      And record 4 is published
      When the broker compacts the topic
      And a kcat consumer is assigned partition 0 at BEGINNING
      Then it reads 3-4
      When the Settings check runs
      Then it prints "cleanup.policy=compact" among other lines

  @real-kafka
  Rule: A consumer that is down for long misses a deletion
    > | Symptom | Likely cause | Check |
    > | A deleted key lives on in a consumer's copy | Its tombstone was removed | Settings: `delete.retention.ms` is shorter than the consumer was down |
    Block: settings.py in #settings

    Scenario: "A deleted key lives on in a consumer's copy … Its tombstone was removed … `delete.retention.ms` is shorter than the consumer was down"
      Given a Kafka topic with:
        | cleanup.policy      | compact |
        | delete.retention.ms | 1       |
      And a librdkafka consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      And the consumer stops
      # Each record has its number as its key. The first compaction removes record 1, and the second its tombstone.
      # Records 3 and 4 each begin a new segment, since Kafka never compacts the newest one.
      When record 1 is deleted
      And record 3 is published
      And the broker compacts the topic
      And record 4 is published
      And the broker compacts the topic
      And the consumer restarts
      # It never gets the tombstone, so it keeps the key 1, which a new consumer does not have.
      Then it reads 3-4
      When a kcat consumer is assigned partition 0 at BEGINNING
      Then it reads 2-4
      When the Settings check runs
      Then it prints "delete.retention.ms=1" among other lines

  @real-kafka
  Rule: A topic that is made again starts afresh
    > | Symptom | Likely cause | Check |
    > | All older records are gone at once | The topic was deleted and made again | Offsets: `earliest` is back at 0, and `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Background:
      Given a Kafka topic
      And records 11-15 are published
      And group "billing" commits past record 15

    Scenario: "All older records are gone … The topic was deleted and made again … `earliest` is back at 0, and `commit=none`"
      When the topic is deleted and made again
      And record 16 is published
      And a kcat consumer starts
      Then it reads 16
      When the Offsets check runs for group "billing"
      Then it prints a line containing "earliest=0 commit=none"

    Scenario: Retention gives the same symptom, and the check tells it apart
      When record 16 is published
      And records before 16 expire
      And a kcat consumer starts
      Then it reads 16
      When the Offsets check runs for group "billing"
      # Records 11-15 had the offsets 0-4.
      Then it prints a line containing "earliest=5 commit=5"

  Rule: A transaction's marker takes an offset
    > | Symptom | Likely cause | Check |
    > | There are fewer records than offsets, on Kafka | Transactions leave gaps | Last offsets: single offsets are missing |
    Block: last in #last-offsets

    Scenario: "There are fewer records than offsets, on Kafka … Transactions leave gaps … single offsets are missing"
      Given a Kafka topic
      When records 1-2 are published in a transaction
      And records 3-4 are published in a transaction
      Then the topic has:
        | latest offset | 6 |
      # The check prints the offsets of the last records. The markers have 2 and 5.
      When the Last offsets check runs
      Then it prints "0 1 3 4"

  Rule: Dekaf's offsets count bytes
    > | Symptom | Likely cause | Check |
    > | There are far fewer records than offsets, on Dekaf | Its offsets are bytes | Last offsets: neighbours differ by a document's size |
    Block: last in #last-offsets

    Scenario: "There are far fewer records than offsets … Its offsets are bytes … neighbours differ by a document's size"
      Given a Dekaf topic
      # Each is a document of 100 bytes, and has the offset of its last. A transaction marker of 72 follows them.
      When records 1-3 are published
      Then the topic has:
        | latest offset | 372 |
      When the Last offsets check runs on Dekaf
      Then it prints "99 199 299"
