Feature: Spark stops
  Docs: guide/missing-records.md#spark-stops

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: A reset lowers the latest offset, and raises the epoch
    > | Symptom | Likely cause | Check |
    > | `offset was changed from`, after a backfill on Dekaf | A collection reset | Offsets: `epoch` has gone up |
    Block: offsets.py in #offsets-and-commits

    Scenario: "`offset was changed from`, after a backfill on Dekaf … A collection reset … `epoch` has gone up"
      Given a Dekaf topic
      And the topic has:
        | leader epoch | 1 |
      And records 1-5 are published
      And a Spark 4 query starts
      And the query stops
      # A reset empties the Estuary collection behind the topic, and its offsets start again from 0. Record 11 is the
      # backfill, which ends below the offset in the query's checkpoint.
      When the collection is reset
      And record 11 is published
      And the query restarts
      Then it fails with "offset was changed from"
      When the Offsets check runs on Dekaf
      Then it prints a line containing "epoch=2"

  Rule: A hand-off lowers the latest offset, and leaves the epoch
    > | Symptom | Likely cause | Check |
    > | `offset was changed from`, on Dekaf | A hand-off | Offsets: `epoch` is as it was |
    Block: offsets.py in #offsets-and-commits

    Scenario: "`offset was changed from`, on Dekaf … A hand-off … `epoch` is as it was"
      Given a Dekaf topic
      And the topic has:
        | leader epoch | 1 |
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      And a Spark 4 query starts
      # A hand-off moves the journal to another broker, which knows only what was flushed until the journal recovers.
      When the journal is handed off
      Then it fails with "offset was changed from"
      When the Offsets check runs on Dekaf
      Then it prints a line containing "epoch=1"

  @real-kafka
  Rule: A topic that is made again has a lower latest offset
    > | Symptom | Likely cause | Check |
    > | `offset was changed from`, on Kafka | The topic was deleted and made again | Offsets: `latest` is below the old offset in the error, and every group has `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Scenario: "`offset was changed from`, on Kafka … The topic was deleted and made again … `latest` is below the old offset … `commit=none`"
      Given a Kafka topic
      And records 1-5 are published
      And group "billing" commits past record 5
      And a Spark 4 query starts
      And the query stops
      When the topic is deleted and made again
      And record 11 is published
      And the query restarts
      Then it fails with "offset was changed from 5 to 1"
      When the Offsets check runs for group "billing"
      Then it prints a line containing "latest=1"
      And it prints a line containing "commit=none"

  @real-kafka
  Rule: Records expire while a query is down
    > | Symptom | Likely cause | Check |
    > | `Some data may have been lost`, after an outage | Retention passed the checkpoint | Offsets: `earliest` is above the offset in the error |
    Block: offsets.py in #offsets-and-commits

    Scenario: "`Some data may have been lost`, after an outage … Retention passed the checkpoint … `earliest` is above the offset in the error"
      Given a Kafka topic
      And records 0-4 are published
      And a Spark 4 query starts
      And the query stops
      When records 5-19 are published
      And records before 10 expire
      And the query restarts
      Then it fails with "Some data may have been lost"
      # The checkpoint is at offset 5.
      And it fails with "Could not read records in offset [5, 20)"
      When the Offsets check runs
      Then it prints a line containing "earliest=10"

  Rule: A gap outlasts the query's poll
    > | Symptom | Likely cause | Check |
    > | `Cannot fetch record`, on Dekaf | A hand-off on a busy topic | Count: all the records are back once it is over |
    Block: count in #count-and-find-records

    Scenario: "`Cannot fetch record`, on Dekaf … A hand-off on a busy topic … all the records are back once it is over"
      Given a Dekaf topic
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      # A hand-off moves the journal to another broker, which knows only what was flushed until the journal recovers.
      When the journal is handed off
      # These leave records 6-10 as a gap in the middle of the partition.
      And records 11-12 are published
      And a Spark 4 query starts with:
        | startingOffsets             | earliest |
        # equivalent: it only shortens the wait, which is two minutes by default
        | kafkaConsumer.pollTimeoutMs | 1500     |
      Then it fails with "Cannot fetch record"
      When the journal recovers
      And the Count check runs on Dekaf
      Then it prints:
        """
        read_committed 12
        read_uncommitted 12
        """

  Rule: A DStream trips over a transaction's marker
    > | Symptom | Likely cause | Check |
    > | `Got wrong record` or `Failed to get records`, in a DStream | It needs consecutive offsets | Last offsets: they have gaps, or end early |
    Block: last in #last-offsets

    Background: The transaction's marker takes offset 2
      Given a Kafka topic
      And records 0-1 are published in a transaction

    Scenario: "`Got wrong record` … in a DStream … It needs consecutive offsets … they have gaps"
      Given record 3 is published
      When a DStream job starts with:
        | auto.offset.reset | earliest |
      Then it fails with "Got wrong record"
      # The check prints the offsets of the last records.
      When the Last offsets check runs
      Then it prints "0 1 3"

    Scenario: "`Failed to get records`, in a DStream … It needs consecutive offsets … they … end early"
      Given the topic has:
        | latest offset | 3 |
      When a DStream job starts with:
        | auto.offset.reset                      | earliest |
        # equivalent: it only shortens the wait, which is two minutes by default
        | spark.streaming.kafka.consumer.poll.ms | 1500     |
      Then it fails with "Failed to get records"
      When the Last offsets check runs
      Then it prints "0 1"
