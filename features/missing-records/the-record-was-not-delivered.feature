Feature: The record was not delivered
  Docs: guide/missing-records.md#the-record-was-not-delivered

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: A new consumer starts past the records
    > | Symptom | Likely cause | Check |
    > | A new consumer reads nothing | It started at the end | Count: both levels count the records that it missed |
    Block: count in #count-and-find-records

    Background:
      Given a Kafka topic

    Scenario: "A new consumer reads nothing … It started at the end … both levels count the records that it missed"
      Given records 1-10 are published
      # Its auto.offset.reset is latest by default.
      When a librdkafka consumer in group "billing" starts
      Then it reads nothing
      And it starts at the end
      When the Count check runs
      Then it prints:
        """
        read_committed 10
        read_uncommitted 10
        """

    Scenario: An open transaction gives the same symptom, and the check tells it apart
      Given records 1-10 are published in an open transaction
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: it only rules out the row's own cause
        | auto.offset.reset | earliest |
      Then it reads nothing
      When the Count check runs
      Then it prints:
        """
        read_committed 0
        read_uncommitted 10
        """

  @real-kafka
  Rule: A new group has no place to go on from
    > | Symptom | Likely cause | Check |
    > | A new group skips what was sent while it started or restarted | It had no position or commit yet, and `auto.offset.reset=latest` | Offsets: `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Background:
      Given a Kafka topic

    Scenario: "A new group skips what was sent while it … restarted … no position or commit yet, and `auto.offset.reset=latest` … `commit=none`"
      # Having read nothing, it commits nothing.
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is the default
        | auto.offset.reset | latest |
      And the consumer stops
      And group "billing" has no commit
      When records 1-3 are published
      And the consumer restarts
      Then it skips 1-3
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=none"

    Scenario: The group also skips a record that is sent between the assignment and its first position
      # The assignment's callback publishes the record. The first poll then reports the end of the partition.
      When a Python script runs:
        """
        from confluent_kafka import Consumer, Producer

        def publish(*_):
            producer = Producer({"bootstrap.servers": "{bootstrap}"})
            producer.produce("{topic}", "1")
            producer.flush()

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "enable.partition.eof": True})
        consumer.subscribe(["{topic}"], on_assign=publish)
        print("the end, and no record" if consumer.poll().error() else "a record")
        consumer.close()
        """
      Then it prints "the end, and no record"
      When the Offsets check runs for group "billing"
      # latest=1 shows that the record was stored.
      Then it prints a line containing "commit=none stable=1 latest=1"

  Rule: A commit beats the policy
    > | Symptom | Likely cause | Check |
    > | `earliest`, or `fromBeginning` in KafkaJS, seems to be ignored | The group has a commit, and resumes there | Offsets: `commit` is a number |
    Block: offsets.py in #offsets-and-commits

    Background:
      Given a Kafka topic
      And records 1-5 are published
      And group "billing" commits past record 3

    Scenario: "`earliest` … seems to be ignored … The group has a commit, and resumes there"
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: the commit wins over any policy
        | auto.offset.reset | earliest |
      Then it resumes at its commit
      And it reads 4-5

    Scenario: "`fromBeginning` in KafkaJS, seems to be ignored … The group has a commit, and resumes there"
      When a KafkaJS consumer in group "billing" starts with:
        # equivalent: the commit wins over any policy
        | fromBeginning | true |
      Then it resumes at its commit
      And it reads 4-5

    Scenario: "Offsets: `commit` is a number"
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=3"

    Scenario Outline: In a group with no commit, <client> obeys the setting
      When a <client> consumer in group "new" starts with:
        | <setting> | <value> |
      Then it reads 1-5

      Examples:
        | client     | setting           | value    |
        | librdkafka | auto.offset.reset | earliest |
        | KafkaJS    | fromBeginning     | true     |

  @real-kafka
  Rule: Flink finds no commit
    > | Symptom | Likely cause | Check |
    > | Flink fails with `NoOffsetForPartitionException` | It uses `committedOffsets()`, and has no commit | Offsets: `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Scenario: "Flink fails with `NoOffsetForPartitionException` … It uses `committedOffsets()`, and has no commit … `commit=none`"
      Given a Kafka topic
      When a Flink job in group "billing" starts with:
        | OffsetsInitializer | committedOffsets() |
      Then it fails with "NoOffsetForPartitionException"
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=none"

  Rule: A commit runs ahead of the handler
    > | Symptom | Likely cause | Check |
    > | Records were lost in a crash | `enable.auto.commit` committed them before they were handled | Offsets: `commit` is past them |
    Block: offsets.py in #offsets-and-commits

    Scenario: "Records were lost in a crash … `enable.auto.commit` committed them before they were handled … `commit` is past them"
      Given a Kafka topic
      And records 0-4 are published
      # The handler is the application's code. It gets stuck on record 2, while the client polls on and gets all five.
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        # equivalent: it is the default
        | enable.auto.commit   | true              |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And it has handled 0-1
      And the consumer has time to auto-commit
      When the consumer crashes
      And the Offsets check runs for group "billing"
      Then it prints a line containing "commit=5"
      When the consumer restarts
      Then it loses 2-4

  Rule: A commit covers a record that went wrong
    > | Symptom | Likely cause | Check |
    > | A record that the handler could not process never comes again | A later commit covered it | Offsets: `commit` is past it |
    Block: offsets.py in #offsets-and-commits

    Scenario: "A record that the handler could not process never comes again … A later commit covered it … `commit` is past it"
      Given a Kafka topic
      And records 0-3 are published
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "enable.auto.commit": False})
        consumer.subscribe(["{topic}"])
        for record in consumer.consume(4):
            if record.offset() == 2:
                print("could not process 2")
            else:
                consumer.commit(record, asynchronous=False)
        consumer.close()
        """
      Then it prints "could not process 2"
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=4"
      When record 4 is published
      And a librdkafka consumer in group "billing" starts
      Then it reads 4

  @real-kafka
  Rule: A group's commits expire
    > | Symptom | Likely cause | Check |
    > | A group that was down for days skips its backlog, or reads everything again | Its commits expired | Offsets: `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published
      And it reads 1-3
      And the consumer stops
      And group "billing" has committed past record 3
      And records 4-5 are published
      # This stands for a group that stayed empty for longer than offsets.retention.minutes.
      When the commits of group "billing" expire

    Scenario: "A group that was down for days skips its backlog … Its commits expired"
      When the consumer restarts with:
        # equivalent: latest is the default
        | auto.offset.reset | latest |
      Then it skips 4-5

    Scenario: "A group that was down for days … reads everything again … Its commits expired"
      When the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it reads 1-5

    Scenario: "Its commits expired … Offsets: `commit=none`"
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=none"

  Rule: Two applications share a group
    > | Symptom | Likely cause | Check |
    > | A consumer reads only some of the records | Another application shares its `group.id` | Members: a stranger holds some partitions |
    Block: members.py in #members
    Unbound: `group.id`: a step sets it with the words "in group"

    Scenario: "A consumer reads only some of the records … Another application shares its `group.id` … a stranger holds some partitions"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "invoices" in group "billing" starts with:
        | client.id | invoices |
      When a librdkafka consumer "stranger" in group "billing" starts with:
        | client.id | stranger |
      And records 1-3 are published to partition 0
      And records 4-6 are published to partition 1
      Then "invoices" reads 1-3
      And "stranger" reads 4-6
      When the Members check runs for group "billing"
      # Each line is a member's client.id, address (shown as HOST), partitions and assignor.
      Then it prints:
        """
        invoices on HOST holds [0] by range
        stranger on HOST holds [1] by range
        """

  Rule: A spare member is idle
    > | Symptom | Likely cause | Check |
    > | One consumer of a group reads nothing | There are more members than partitions | Members: it holds no partition |
    Block: members.py in #members

    Scenario: "One consumer of a group reads nothing … There are more members than partitions … it holds no partition"
      Given a Kafka topic with 1 partition
      And a librdkafka consumer "first" in group "billing" starts with:
        | client.id | first |
      When a librdkafka consumer "second" in group "billing" starts with:
        | client.id | second |
      And records 1-3 are published
      Then "first" reads 1-3
      And "second" reads nothing
      When the Members check runs for group "billing"
      # Each line is a member's client.id, address (shown as HOST), partitions and assignor.
      Then it prints:
        """
        first on HOST holds [0] by range
        second on HOST holds [] by range
        """

  Rule: A partition with no commit falls to the policy
    > | Symptom | Likely cause | Check |
    > | The first records of a new or quiet partition are skipped | The group started at the end of it | Offsets: that partition had `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Scenario: "The first records of a new or quiet partition are skipped … The group started at the end of it … that partition had `commit=none`"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published to partition 0
      And it reads 1-3
      And the consumer stops
      # Partition 1 has been quiet, and partition 2 is new.
      When the topic grows to 3 partitions
      And record 4 is published to partition 1
      And record 5 is published to partition 2
      # It has a commit only in partition 0, and its auto.offset.reset is latest by default.
      And the consumer restarts
      Then it skips 4-5
      And it starts at the end
      When the Offsets check runs for group "billing"
      Then it prints:
        """
        partition=0 earliest=0 commit=3 stable=3 latest=3 epoch=0
        partition=1 earliest=0 commit=none stable=1 latest=1 epoch=0
        partition=2 earliest=0 commit=none stable=1 latest=1 epoch=0
        """

  @real-kafka
  Rule: The new protocol refuses an old setting
    > | Symptom | Likely cause | Check |
    > | A consumer does not start with `group.protocol=consumer` | It keeps a setting of the old protocol, such as `session.timeout.ms` | Members: it never joins |
    Block: members.py in #members
    Versions: kafka since 4.0

    Scenario: "A consumer does not start with `group.protocol=consumer` … a setting of the old protocol, such as `session.timeout.ms` … it never joins"
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | group.protocol | consumer |
        | client.id      | first    |
      When a librdkafka consumer in group "billing" starts with:
        | group.protocol     | consumer |
        # equivalent: it is never listed
        | client.id          | second   |
        | session.timeout.ms | 9000     |
      Then it fails with "`session.timeout.ms` is not supported"
      When the Members check runs for group "billing"
      # Only the first is a member. HOST stands for its address, and uniform is the new protocol's assignor.
      Then it prints "first on HOST holds [0] by uniform"

  @real-kafka
  Rule: An open transaction holds a consumer back
    > | Symptom | Likely cause | Check |
    > | A consumer stalls on Kafka: it waits, with lag and no error | A transaction is open, and `read_committed` stops there | Offsets: `stable` is below `latest`, and does not move between runs |
    Block: offsets.py in #offsets-and-commits

    Background:
      Given a Kafka topic

    Scenario: "it waits, with lag and no error … A transaction is open, and `read_committed` stops there … `stable` is below `latest`"
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: it is librdkafka's default
        | isolation.level | read_committed |
      And records 0-1 are published
      And the consumer commits
      When records 2-4 are published in an open transaction
      And records 5-6 are published
      Then it reads 0-1
      And it waits
      And group "billing" has:
        | lag | 5 |
      When the Offsets check runs for group "billing"
      Then it prints a line containing "stable=2 latest=7"
      # stable is the last stable offset. Between runs, it does not move.
      When record 7 is published
      And the Offsets check runs for group "billing"
      Then it prints a line containing "stable=2 latest=8"

    Scenario: Records that arrive between the check's requests do not look like an open transaction
      # {block} is the check. This publishes a record before each of its look-ups: earliest, latest, and last of all
      # stable.
      Given the example is wrapped in:
        """
        from confluent_kafka import Producer, admin

        def busy(*arguments, list_offsets=admin.AdminClient.list_offsets, **options):
            producer.produce("{topic}", "more")
            producer.flush()
            return list_offsets(*arguments, **options)

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        admin.AdminClient.list_offsets = busy
        {block}
        """
      When the Offsets check runs
      Then it prints a line containing "stable=2 latest=2"

  Rule: A hand-off hides what was not flushed
    > | Symptom | Likely cause | Check |
    > | A consumer stalls on Dekaf: it waits, with lag and no error. Or a read ends too soon | A hand-off | Count: all the records are back once it is over |
    Block: count in #count-and-find-records

    Background:
      Given a Dekaf topic
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      # A hand-off moves the journal to another broker, which knows only what was flushed until the journal recovers.
      When the journal is handed off

    Scenario: "A consumer stalls on Dekaf: it waits, with lag and no error … A hand-off … all the records are back once it is over"
      # These leave records 6-10 as a gap in the middle of the partition.
      When records 11-12 are published
      And a kcat consumer starts
      Then it reads 1-5
      And it waits
      When the journal recovers
      And the Count check runs on Dekaf
      Then it prints:
        """
        read_committed 12
        read_uncommitted 12
        """

    Scenario: "a read ends too soon … A hand-off … all the records are back once it is over"
      When the Count check runs on Dekaf
      Then it prints "read_uncommitted 5" among other lines
      When the journal recovers
      And the Count check runs on Dekaf
      Then it prints "read_uncommitted 10" among other lines

  Rule: Sarama takes its commit for out of range in a hand-off
    > | Symptom | Likely cause | Check |
    > | Sarama skips its backlog after a restart, on Dekaf | It restarted in a hand-off | Offsets: `epoch` is as it was |
    Block: offsets.py in #offsets-and-commits

    Scenario: "Sarama skips its backlog after a restart, on Dekaf … It restarted in a hand-off … `epoch` is as it was"
      Given a Dekaf topic
      And the topic has:
        | leader epoch | 1 |
      And a Sarama consumer in group "billing" starts
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      And it reads 1-10
      And the consumer stops
      And records 11-12 are published
      # A hand-off brings in a new broker, which knows only what was flushed. It and an old one answer in turn.
      When the journal is handed off, and its replicas disagree
      And the consumer restarts
      Then it skips 11-12
      When the Offsets check runs on Dekaf
      Then it prints a line containing "epoch=1"

  Rule: A running consumer keeps its offset through a reset
    > | Symptom | Likely cause | Check |
    > | A consumer skips the start of a backfill, on Dekaf | It ran through a collection reset | Offsets: `epoch` has gone up |
    Block: offsets.py in #offsets-and-commits

    Scenario: "A consumer skips the start of a backfill, on Dekaf … It ran through a collection reset … `epoch` has gone up"
      Given a Dekaf topic
      And the topic has:
        | leader epoch | 1 |
      And a Java consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      # A reset empties the Estuary collection behind the topic, and its offsets start again from 0. Records 11-13 are
      # the backfill.
      When the collection is reset
      And records 11-13 are published
      # Dekaf's offsets count bytes. The consumer goes on from 172, after the old record of 100 and its transaction
      # marker of 72. That now lies inside record 12, so it misses 11.
      Then it skips 11
      And it reads 12-13
      When the Offsets check runs on Dekaf
      Then it prints a line containing "epoch=2"

  Rule: A range begins inside a document
    > | Symptom | Likely cause | Check |
    > | A reader that cuts Dekaf's offsets into ranges skips a document at each cut | Dekaf before its fix | Find: the document is there |
    Block: find.py in #count-and-find-records

    # Dekaf's offsets count bytes. Record 1 is a document that takes bytes 0-99, and has the offset 99. So with a cut at
    # 50 it belongs to the second range, which kcat reads here.
    Scenario: "A reader that cuts Dekaf's offsets into ranges skips a document … Dekaf before its fix … the document is there"
      # This makes the topic behave as Dekaf did before the fix.
      Given a Dekaf topic with:
        | fetch inside a document | skips it |
      And records 1-2 are published
      When a kcat consumer is assigned partition 0 at 50
      Then it skips 1
      And it reads 2
      When the Find check looks on Dekaf for the key 1
      Then it prints a line containing "partition=0 offset=99"

    Scenario: Since the fix, the second range has the document
      Given a Dekaf topic
      And records 1-2 are published
      When a kcat consumer is assigned partition 0 at 50
      Then it reads 1-2

  Rule: Dekaf turns some clients away
    > | Symptom | Likely cause | Check |
    > | A client cannot connect to Dekaf, reads nothing there even from the beginning, or asks `is TLS missing?` | It is too new or too old | List: the partitions are listed |
    Block: list in #reach-the-topic-with-kcat

    Background:
      Given a Dekaf topic
      And records 1-3 are published

    Scenario: "A client cannot connect to Dekaf … or asks `is TLS missing?` … It is too new … the partitions are listed"
      When a franz-go consumer starts with:
        # This lets franz-go send the newest requests that it knows.
        | MaxVersions | kversion.Stable() |
      Then it fails with "is TLS missing?"
      # The check is kcat -L. That it works shows that the address and the login are right.
      When the List check runs on Dekaf
      Then it prints "partition 0"

    Scenario: "A client … reads nothing there even from the beginning … It is … too old … the partitions are listed"
      # KafkaJS asks for the beginning with a version of ListOffsets that is too old for Dekaf. It keeps trying, and
      # each try begins with an OffsetFetch. The script ends at the tenth, or prints "1" if any record comes.
      When a JavaScript script runs:
        """
        const { Kafka } = require("kafkajs");

        const end = (text) => { console.log(text); process.exit(); };
        const consumer = new Kafka({
          brokers: ["{bootstrap}"], sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
        }).consumer({ groupId: "{group}" });
        let tries = 0;
        consumer.on(consumer.events.REQUEST, ({ payload }) => {
          if (payload.apiName === "OffsetFetch" && ++tries === 10) end("no record after 10 tries");
        });
        consumer.subscribe({ topics: ["{topic}"], fromBeginning: true })
          .then(() => consumer.run({ eachMessage: () => end("1") }));
        """
      Then the script reads nothing
      And it prints "no record after 10 tries"
      When the List check runs on Dekaf
      Then it prints "partition 0"

    Scenario: Capped at older requests, franz-go gets the records
      When a franz-go consumer starts with:
        | MaxVersions | kversion.V4_3_0() |
      Then it reads 1-3

    Scenario: With a commit, KafkaJS needs no ListOffsets, and gets the records
      Given group "billing" commits offset 0
      When a KafkaJS consumer in group "billing" starts
      Then it reads 1-3

  @real-kafka
  Rule: A start offset is out of range
    > | Symptom | Likely cause | Check |
    > | A start offset is ignored, with no error | It is out of range, so `auto.offset.reset` decides | Offsets: it is below `earliest` or above `latest` |
    Block: offsets.py in #offsets-and-commits

    Background:
      Given a Kafka topic
      And records 0-19 are published
      And records before 10 expire

    Scenario: "A start offset is ignored, with no error … It is out of range, so `auto.offset.reset` decides … it is below `earliest`"
      When a librdkafka consumer is assigned partition 0 at 5 with:
        # equivalent: latest is the default
        | auto.offset.reset | latest |
      Then it starts at the end
      And it does not fail
      When the Offsets check runs
      Then it prints a line containing "earliest=10"

    Scenario: "A start offset is ignored, with no error … It is out of range, so `auto.offset.reset` decides … above `latest`"
      When a librdkafka consumer is assigned partition 0 at 25 with:
        # equivalent: latest is the default
        | auto.offset.reset | latest |
      Then it starts at the end
      And it does not fail
      When the Offsets check runs
      Then it prints a line containing "latest=20"

  @real-kafka
  Rule: seek comes too soon
    > | Symptom | Likely cause | Check |
    > | `seek` fails with `Erroneous state` | It came too soon: put the offset in the assignment | Members: nobody is listed, since the partition was assigned directly |
    Block: members.py in #members

    Background:
      Given a Kafka topic
      And records 0-4 are published

    Scenario: "`seek` fails with `Erroneous state` … It came too soon"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}"})
        consumer.assign([TopicPartition("{topic}", 0)])
        consumer.seek(TopicPartition("{topic}", 0, 3))
        """
      Then it fails with "Erroneous state"

    Scenario: "put the offset in the assignment … Members: nobody is listed, since the partition was assigned directly"
      When a librdkafka consumer in group "billing" is assigned partition 0 at 3
      Then it reads 3-4
      When the Members check runs for group "billing"
      Then it prints nothing

  Rule: A cooperative protocol refuses assign
    > | Symptom | Likely cause | Check |
    > | A rebalance callback fails with `Erroneous state` | It calls `assign` under a cooperative protocol | Members: the assignor is `cooperative-sticky`, or the new protocol's `uniform` |
    Block: members.py in #members
    Versions: kafka since 4.0
    Unbound: `assign`: the call that "is assigned … by its rebalance callback" makes

    Background:
      Given a Kafka topic

    Scenario: "A rebalance callback fails with `Erroneous state` … It calls `assign` … the assignor is `cooperative-sticky`"
      # It subscribes, and its callback calls assign, where this protocol needs incremental_assign.
      When a librdkafka consumer in group "billing" is assigned partition 0 at 0 by its rebalance callback with:
        | partition.assignment.strategy | cooperative-sticky |
      Then it fails with "Erroneous state"
      When the Members check runs for group "billing"
      # rdkafka is the default client.id, and HOST stands for the member's address.
      Then it prints "rdkafka on HOST holds [0] by cooperative-sticky"

    @real-kafka
    Scenario: "A rebalance callback fails with `Erroneous state` … the assignor is … the new protocol's `uniform`"
      When a librdkafka consumer in group "billing" is assigned partition 0 at 0 by its rebalance callback with:
        | group.protocol | consumer |
      Then it fails with "Erroneous state"
      When the Members check runs for group "billing"
      Then it prints a line containing "by uniform"
