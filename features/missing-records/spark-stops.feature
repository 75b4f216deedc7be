Feature: Spark stops
  Docs: guide/missing-records.md#spark-stops

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: A hand-off lowers the latest offset
    > | Symptom | Likely cause | Check |
    > | [`offset was changed from`](<error>), on [Dekaf](<broker>) | [A hand-off](<cause>) | Offsets: [`epoch` is as it was](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> A hand-off = handed off
    Means: <cause> A flush = flushed
    Means: <shows> `epoch` is as it was = epoch=1
    Means: <shows> `epoch` has gone up = epoch=2

    Scenario: Records 6-10 were not flushed
      Given a <broker> topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a Spark 4 query starts
      When the journal is <cause>
      Then it fails with "<error>"
      And the offsets check on Dekaf prints "earliest=0 commit=none stable=572 latest=572 <shows>"

  Rule: A reset lowers it too
    > | Symptom | Likely cause | Check |
    > | [`offset was changed from`](<error>), after a backfill on [Dekaf](<broker>) | [A collection reset](<cause>) | Offsets: [`epoch` has gone up](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> A collection reset = the collection is reset
    Means: <cause> A flush = the journal is flushed
    Means: <shows> `epoch` has gone up = epoch=2
    Means: <shows> `epoch` is as it was = epoch=1

    Scenario: The query was down meanwhile
      Given a <broker> topic
      And records 1-5 are published
      And a Spark 4 query starts
      And the query stops
      When <cause>
      And record 11 is published
      And the query restarts
      Then it fails with "<error>"
      And the offsets check on Dekaf prints "earliest=0 commit=none stable=172 latest=172 <shows>"

  @real-kafka
  Rule: So does a topic made again
    > | Symptom | Likely cause | Check |
    > | [`offset was changed from`](<error>), on [Kafka](<broker>) | [The topic was deleted and made again](<cause>) | Offsets: [`latest` is below the old offset in the error, and every group has `commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> The topic was deleted and made again = the topic is deleted and made again
    Means: <cause> Retention removed old records = records before 5 expire
    Means: <shows> `latest` is below the old offset in the error, and every group has `commit=none` = commit=none stable=1 latest=1
    Means: <shows> `latest` has risen = commit=5 stable=6 latest=6

    Scenario: Five old records and a new one
      Given a <broker> topic
      And group "billing" has read 1-5 and stopped
      And a Spark 4 query starts
      And the query stops
      When <cause>
      And record 11 is published
      And the query restarts
      Then it fails with "<error> 5 to 1"
      And the offsets check prints "earliest=0 <shows> epoch=0"

  @real-kafka
  Rule: Retention has passed the checkpoint
    > | Symptom | Likely cause | Check |
    > | [`Some data may have been lost`](<error>), after an outage | [Retention passed the checkpoint](<cause>) | Offsets: [`earliest` is above the offset in the error](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> Retention passed the checkpoint = 10
    Means: <cause> Retention stopped short of the checkpoint = 3
    Means: <shows> `earliest` is above the offset in the error = earliest=10
    Means: <shows> `earliest` is below it = earliest=0

    Scenario: The checkpoint is at 5
      Given a Kafka topic
      And records 0-4 are published
      And a Spark 4 query starts
      And the query stops
      And records 5-19 are published
      When records before <cause> expire
      And the query restarts
      Then it fails with "<error>"
      And the offsets check prints "<shows> commit=none stable=20 latest=20 epoch=0"

  Rule: A gap outlasts the poll
    > | Symptom | Likely cause | Check |
    > | [`Cannot fetch record`](<error>), on [Dekaf](<broker>) | [A hand-off on a busy topic](<cause>), we infer | Count: [all the records](<shows>) are back once it is over |
    Block: count in #count-and-find-records
    Means: <cause> A hand-off on a busy topic = handed off
    Means: <cause> A flush on a busy topic = flushed
    Means: <shows> all the records = 12
    Means: <shows> only the flushed records = 5

    Scenario: Records 6-10 were not flushed
      Given a <broker> topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is <cause>
      And records 11-12 are published
      And a Spark 4 query starts with:
        | startingOffsets             | earliest |
        # equivalent: it only shortens the wait, which is two minutes by default
        | kafkaConsumer.pollTimeoutMs | 1500     |
      Then it fails with "<error>"
      When the journal recovers
      And the check runs on Dekaf
      Then it prints:
        """
        read_committed <shows>
        read_uncommitted <shows>
        """

  Rule: A DStream meets a marker
    > | Symptom | Likely cause | Check |
    > | [`Got wrong record`](<error>) or [`Failed to get records`](<last error>), in a [DStream](<client>) | [It needs consecutive offsets](<cause>) | Last offsets: [they have gaps, or end early](<shows>) |
    Block: last in #last-offsets
    Means: <cause> It needs consecutive offsets = false
    Means: <cause> It allows gaps = true
    Means: <shows> they have gaps, or end early = 0 1 3
    Means: <shows> they are consecutive = 0 1 2

    Scenario: A marker between records
      Given a Kafka topic
      And records 1-2 are published in a transaction
      And record 3 is published
      When a <client> job starts with:
        | auto.offset.reset                                | earliest |
        # equivalent: false is the default
        | spark.streaming.kafka.allowNonConsecutiveOffsets | <cause>  |
      Then it fails with "<error>"
      When the check runs
      Then it prints "<shows>"

    Scenario: A marker at the end
      Given a Kafka topic
      And records 1-2 are published in a transaction
      When a <client> job starts with:
        | auto.offset.reset                      | earliest |
        # equivalent: it only shortens the wait, which is two minutes by default
        | spark.streaming.kafka.consumer.poll.ms | 1500     |
      Then it fails with "<last error>"
      And the topic has:
        | latest offset | 3 |
      When the check runs
      Then it prints "0 1"
