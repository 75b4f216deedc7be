Feature: The record was not delivered
  Docs: guide/missing-records.md#the-record-was-not-delivered

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: A new consumer reads nothing
    > | Symptom | Likely cause | Check |
    > | A new consumer reads [nothing](<records>) | [It started at the end](<cause>) | Count: [both levels](<shows>) count the records that it missed |
    Block: count in #count-and-find-records
    Means: <cause> It started at the end = latest
    Means: <cause> It started at the beginning = earliest
    Means: <shows> both levels = 11
    Means: <shows> only one level = 0

    Scenario: The default start
      Given a Kafka topic
      And records 10-20 are published
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is the default
        | auto.offset.reset | <cause> |
      Then it reads <records>
      And the count check prints <shows> committed and 11 in all

    Scenario: An open transaction gives the same symptom, and the check tells it apart
      Given a Kafka topic
      And records 10-20 are published in an open transaction
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: it only rules out the row's own cause
        | auto.offset.reset | earliest |
      Then it reads nothing
      And the count check prints 0 committed and 11 in all

  @real-kafka
  Rule: The first records are skipped
    > | Symptom | Likely cause | Check |
    > | A new group [skips](<records>) what was sent while it started or restarted | [It had no position or commit yet](<cause>) | Offsets: [`commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> It had no position or commit yet = none
    Means: <cause> It had a commit = 0
    Means: <records> skips = nothing
    Means: <records> reads = 1-3

    Scenario: A restart before the first record
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And the consumer stops
      Then group "billing" has:
        | committed offset | <cause> |
      When records 1-3 are published
      And the consumer restarts
      Then it reads <records>
      And the offsets check prints "earliest=0 <shows> stable=3 latest=3 epoch=0"

  Rule: A commit beats the policy
    > | Symptom | Likely cause | Check |
    > | [`earliest`](<policy>), or `fromBeginning` in [KafkaJS](<client>), seems to be [ignored](<records>) | [The group has a commit](<cause>), which wins | Offsets: [`commit` is a number](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> The group has a commit = 3
    Means: <cause> The group has no commit = none
    Means: <records> ignored = 4-5
    Means: <records> obeyed = 1-5
    Means: <shows> `commit` is a number = commit=3
    Means: <shows> `commit=none` = commit=none

    Scenario: fromBeginning
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And records 4-5 are published
      Then the offsets check prints "earliest=0 <shows> stable=5 latest=5 epoch=0"
      When a <client> consumer in group "billing" starts with:
        | fromBeginning | true |
      Then it reads <records>
      When a <client> consumer in group "new" starts with:
        | fromBeginning | true |
      Then it reads 1-5

    Scenario: earliest
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And records 4-5 are published
      Then group "billing" has:
        | committed offset | <cause> |
      When the consumer restarts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>
      When a librdkafka consumer in group "new" starts with:
        | auto.offset.reset | <policy> |
      Then it reads 1-5

  @real-kafka
  Rule: Flink finds no commit
    > | Symptom | Likely cause | Check |
    > | [Flink](<client>) fails with [`NoOffsetForPartitionException`](<error>) | [It was told to resume](<cause>), and has no commit | Offsets: [`commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> It was told to resume = committedOffsets()
    Means: <cause> It was told to start at the beginning = earliest()

    Scenario: The first launch
      Given a Kafka topic
      When a <client> job in group "billing" starts with:
        | startingOffsets | <cause> |
      Then it fails with "<error>"
      And the offsets check prints "earliest=0 <shows> stable=0 latest=0 epoch=0"

  Rule: Records are lost in a crash
    > | Symptom | Likely cause | Check |
    > | Records were [lost](<records>) in a crash | [They were committed before they were handled](<cause>) | Offsets: [`commit` is past them](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> They were committed before they were handled = 1-2
    Means: <cause> They were committed after they were handled = 1-5
    Means: <records> lost = 3
    Means: <records> not lost = 0
    Means: <shows> `commit` is past them = commit=5
    Means: <shows> `commit` is before them = commit=2

    Scenario: The handler has done two of five
      Given a Kafka topic
      And records 1-5 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And the consumer has time to auto-commit
      Then the consumer has:
        | handled | <cause> |
      When the consumer crashes
      Then the offsets check prints "earliest=0 <shows> stable=5 latest=5 epoch=0"
      When the consumer restarts
      Then the consumer has:
        | never handled | <records> |

  Rule: A failed record is covered
    > | Symptom | Likely cause | Check |
    > | A record whose handler failed [never comes again](<records>) | [A later commit covered it](<commit>) | Offsets: [`commit` is past it](<commit>) |
    Block: offsets.py in #offsets-and-commits
    Means: <commit> A later commit covered it = 4
    Means: <commit> The commit stopped at it = 2
    Means: <records> never comes again = 4
    Means: <records> comes again = 2-4
    Means: <commit> `commit` is past it = 4
    Means: <commit> `commit` is at it = 2

    Scenario: Record 2 is unfinished, and record 3 is committed
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 0-4 are published
      And it reads 0-4
      When the consumer commits offset <commit>
      And the consumer restarts
      Then it reads <records>
      And the offsets check prints "earliest=0 commit=<commit> stable=5 latest=5 epoch=0"

  @real-kafka
  Rule: Commits have expired
    > | Symptom | Likely cause | Check |
    > | A group that was down for days [skips](<records>) its backlog, or reads everything again | [Its commits expired](<cause>) | Offsets: [`commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> Its commits expired = the commits of group "billing" expire
    Means: <cause> Its commits were kept = the broker checks retention
    Means: <records> skips = nothing
    Means: <records> reads = 4-5

    Scenario Outline: With <policy>
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And records 4-5 are published
      When <cause>
      Then the offsets check prints "earliest=0 <shows> stable=5 latest=5 epoch=0"
      When the consumer restarts with:
        | auto.offset.reset | <policy> |
      Then it reads <reads>

      Examples:
        | policy   | reads     |
        | latest   | <records> |
        | earliest | 1-5       |

  Rule: Two applications share a group
    > | Symptom | Likely cause | Check |
    > | A consumer gets [only some](<records>) of the records | [Another application shares its `group.id`](<cause>) | Members: [a stranger](<shows>) holds some partitions |
    Block: members.py in #members
    Means: <cause> Another application shares its `group.id` = billing
    Means: <cause> Another application has its own `group.id` = shipping
    Means: <records> only some = 1-3
    Means: <records> all = 1-6
    Means: <shows> a stranger = shipping
    Means: <shows> its twin = billing

    Scenario: Two partitions
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "ours" in group "billing" starts with:
        | client.id | billing |
      And a librdkafka consumer in group "<cause>" starts with:
        | client.id | shipping |
      When records 1-3 are published
      And records 4-6 are published to partition 1
      Then "ours" reads <records>
      And the members check prints:
        """
        billing on HOST holds [0] by range
        <shows> on HOST holds [1] by range
        """

  Rule: One member is idle
    > | Symptom | Likely cause | Check |
    > | One consumer of a group gets [nothing](<records>) | [There are more members than partitions](<cause>) | Members: it holds [no partition](<shows>) |
    Block: members.py in #members
    Means: <cause> There are more members than partitions = 1 partition
    Means: <cause> There are as many members as partitions = 2 partitions
    Means: <shows> no partition = []
    Means: <shows> a partition = [0]

    Scenario: Two members and one partition
      Given a Kafka topic with <cause>
      And a librdkafka consumer in group "billing" starts with:
        | client.id | first |
      And a librdkafka consumer in group "billing" starts with:
        | client.id | second |
      When records 1-3 are published
      Then it reads <records>
      And the members check prints:
        """
        first on HOST holds [0] by range
        second on HOST holds <shows> by range
        """

  Rule: A new partition is skipped
    > | Symptom | Likely cause | Check |
    > | The first records of a new or quiet partition are [skipped](<records>) | [The group started at its end](<cause>) | Offsets: that partition had [`commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> The group started at its end = latest
    Means: <cause> The group started at its beginning = earliest
    Means: <records> skipped = nothing
    Means: <records> read = 4-5

    Scenario: Partition 1 was quiet, and partition 2 is added while the group is down
      Given a Kafka topic with 2 partitions
      And group "billing" has read 1-3 and stopped
      When the topic grows to 3 partitions
      And record 4 is published to partition 1
      And record 5 is published to partition 2
      And the consumer restarts with:
        # equivalent: latest is the default
        | auto.offset.reset | <cause> |
      Then it reads <records>
      When the check runs for group "billing"
      Then it prints:
        """
        partition=0 earliest=0 commit=3 stable=3 latest=3 epoch=0
        partition=1 earliest=0 <shows> stable=1 latest=1 epoch=0
        partition=2 earliest=0 <shows> stable=1 latest=1 epoch=0
        """

  @real-kafka
  Rule: The new protocol refuses an old setting
    > | Symptom | Likely cause | Check |
    > | A consumer does not start with [`group.protocol=consumer`](<setting>) | [It keeps a setting of the old protocol](<cause>) | Members: it [never joins](<shows>) |
    Block: members.py in #members
    Means: <cause> It keeps a setting of the old protocol = session.timeout.ms=9000
    Means: <cause> It keeps a setting of both protocols = max.poll.interval.ms=60000
    Versions: kafka since 4.0
    Means: <shows> never joins = first on HOST holds [0] by uniform
    Means: <shows> joins = second on HOST holds [] by uniform

    Scenario: The second member has a session timeout of its own
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | <setting> |       |
        | client.id | first |
      When a librdkafka consumer in group "billing" starts with:
        | <setting> |        |
        # equivalent: it is never listed
        | client.id | second |
        | <cause>   |        |
      Then it fails with "group.protocol="
      And the members check prints:
        """
        <shows>
        """

  @real-kafka
  Rule: A transaction is open
    > | Symptom | Likely cause | Check |
    > | A consumer [stalls](<records>) with lag and no error, on [Kafka](<broker>) | [A transaction is open](<cause>) | Offsets: [`stable` is below `latest`](<shows>), and does not move between runs |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> A transaction is open = an open transaction
    Means: <cause> A transaction has committed = a transaction
    Means: <records> stalls = nothing
    Means: <records> reads on = 1-5
    Means: <shows> `stable` is below `latest` = stable=0 latest=5
    Means: <shows> `stable` equals `latest` = stable=5 latest=5

    Scenario: Two plain records behind three open ones
      Given a <broker> topic
      And a librdkafka consumer in group "billing" starts
      When records 1-3 are published in <cause>
      And records 4-5 are published
      Then it reads <records>
      And the offsets check prints "earliest=0 commit=none <shows> epoch=0"
      When record 6 is published
      Then the offsets check prints "earliest=0 commit=none stable=0 latest=6 epoch=0"

    Scenario: Records that arrive between the check's requests are no open transaction
      Given a <broker> topic
      And the example is wrapped in:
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
      Then the offsets check prints "earliest=0 commit=none stable=2 latest=2 epoch=0"

  Rule: A hand-off leaves a gap
    > | Symptom | Likely cause | Check |
    > | A consumer [stalls](<records>) with lag and no error, or a read ends too soon, on [Dekaf](<broker>) | [A hand-off](<cause>), we infer | Count: [all the records](<shows>) are back once it is over |
    Block: count in #count-and-find-records
    Means: <cause> A hand-off = handed off
    Means: <cause> A flush = flushed
    Means: <records> stalls = 1-5
    Means: <records> reads on = 1-12
    Means: <shows> all the records = 12
    Means: <shows> only the flushed records = 5

    Scenario: Records 6-10 were not flushed
      Given a <broker> topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is <cause>
      And records 11-12 are published
      And a kcat consumer starts
      Then it reads <records>
      When the journal recovers
      And the check runs on Dekaf
      Then it prints:
        """
        read_committed <shows>
        read_uncommitted <shows>
        """

  Rule: A collection was reset
    > | Symptom | Likely cause | Check |
    > | [The start](<records>) of a backfill is missing, on [Dekaf](<broker>) | [The consumer ran through a collection reset](<cause>) | Offsets: [`epoch` has gone up](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> The consumer ran through a collection reset = the collection is reset
    Means: <cause> The consumer ran through a flush = the journal is flushed
    Means: <records> The start = 12-13
    Means: <records> The end = 11-12
    Means: <shows> `epoch` has gone up = epoch=2
    Means: <shows> `epoch` is as it was = epoch=1

    Scenario: Java through a reset
      Given a <broker> topic
      And a Java consumer in group "billing" starts with:
        # equivalent: it only keeps the commit that the check prints from depending on the time
        | enable.auto.commit | false |
      And record 1 is published
      And it reads 1
      When <cause>
      And records 11-13 are published
      Then it reads <records>
      And the offsets check on Dekaf prints "earliest=0 commit=none stable=372 latest=372 <shows>"

  Rule: A range begins inside a document
    > | Symptom | Likely cause | Check |
    > | A reader that cuts Dekaf's offsets into ranges [loses a document](<records>) at each cut | [Dekaf before its fix](<cause>) | Find: the document [is there](<shows>) |
    Block: find.py in #count-and-find-records
    Means: <cause> Dekaf before its fix = skips it
    Means: <cause> Dekaf since its fix = default
    Means: <records> loses a document = 10044
    Means: <records> loses nothing = 10043-10044
    Means: <shows> is there = partition=0 offset=199
    Means: <shows> is gone = not in the topic

    Scenario: A cut in the second of three documents
      Given a Dekaf topic with:
        | fetch inside a document | <cause> |
      And records 10042-10044 are published
      When a kcat consumer is assigned partition 0 at 150
      Then it reads <records>
      When the find check runs on Dekaf
      Then it prints a line containing "<shows>"

  Rule: A client cannot talk to Dekaf
    > | Symptom | Likely cause | Check |
    > | A client cannot connect to Dekaf, reads nothing there even from the beginning, or asks [`is TLS missing?`](<error>) | [It is too new or too old](<cause>), we infer | List: the partitions [are listed](<shows>) |
    Block: list in #reach-the-topic-with-kcat
    Means: <cause> It is too new or too old = kversion.Stable()
    Means: <cause> It is neither too new nor too old = kversion.V4_3_0()
    Means: <shows> are listed = "partition 0"
    Means: <shows> are not listed = nothing

    Scenario: franz-go with no cap on its versions
      Given a Dekaf topic
      When a franz-go consumer starts with:
        | MaxVersions | <cause> |
      Then it fails with "<error>"
      When the list check runs
      Then it prints <shows>

  @real-kafka
  Rule: A start offset is out of range
    > | Symptom | Likely cause | Check |
    > | A start offset is [ignored](<records>), with no error | [It is out of range](<cause>) | Offsets: it is [below `earliest`](<offset>) or [above `latest`](<other offset>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> It is out of range = 10
    Means: <cause> It is in range = 2
    Means: <records> ignored = nothing
    Means: <records> obeyed = 10-19
    Means: <offset> below `earliest` = 5
    Means: <offset> above `earliest` = 15
    Means: <other offset> above `latest` = 25
    Means: <other offset> below `latest` = 15

    Scenario: The topic holds offsets 10-19
      Given a Kafka topic
      And records 0-19 are published
      And records before <cause> expire
      When a librdkafka consumer is assigned partition 0 at <offset>
      Then it reads <records>
      When a librdkafka consumer is assigned partition 0 at <other offset>
      Then it reads <records>
      And the offsets check prints "earliest=10 commit=none stable=20 latest=20 epoch=0"

  @real-kafka
  Rule: seek comes too soon
    > | Symptom | Likely cause | Check |
    > | `seek` fails with [`Erroneous state`](<error>) | [It came too soon](<cause>): put the offset in the assignment | Members: [nobody](<shows>) is listed, since the partition was assigned directly |
    Block: members.py in #members
    Means: <cause> It came too soon = pass
    Means: <cause> It came after the first poll = consumer.poll(5)
    Means: <shows> nobody = nothing
    Means: <shows> the consumer = "rdkafka on HOST holds [0] by range"

    Scenario: Straight after assign
      Given a Kafka topic
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}"})
        consumer.assign([TopicPartition("{topic}", 0)])
        <cause>
        consumer.seek(TopicPartition("{topic}", 0, 0))
        """
      Then it fails with "<error>"
      When the members check runs
      Then it prints <shows>

  Rule: assign under a cooperative protocol
    > | Symptom | Likely cause | Check |
    > | A rebalance callback fails with [`Erroneous state`](<error>) | It calls `assign` under [a cooperative protocol](<strategy>) | Members: the assignor is [`cooperative-sticky`](<strategy>), or the new protocol's [`uniform`](<new assignor>) |
    Block: members.py in #members
    Means: <strategy> a cooperative protocol = cooperative-sticky
    Means: <strategy> an eager protocol = range
    Means: <strategy> `cooperative-sticky` = cooperative-sticky
    Versions: kafka since 4.0
    Unbound: assign: the call that the step's callback makes

    Scenario: The callback sets a start offset
      Given a Kafka topic
      When a librdkafka consumer in group "billing" is assigned partition 0 at 0 by its rebalance callback with:
        | partition.assignment.strategy | <strategy> |
      Then it fails with "<error>"
      And the members check prints:
        """
        rdkafka on HOST holds [0] by <strategy>
        """

    @real-kafka
    Scenario: The same callback under the new protocol
      Given a Kafka topic
      When a librdkafka consumer in group "billing" is assigned partition 0 at 0 by its rebalance callback with:
        | group.protocol | consumer |
      Then it fails with "<error>"
      When the example runs with:
        | localhost:9092 | {bootstrap}     |
        | orders         | {topic}         |
        | billing        | {group:billing} |
      Then it prints a line containing "by <new assignor>"
