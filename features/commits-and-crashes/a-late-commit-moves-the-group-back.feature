@real-kafka
Feature: A late commit moves the group back
  Docs: guide/commits-and-crashes.md#a-late-commit-moves-the-group-back

  Rule: The next owner starts at the late commit
    > Duplicates after a rebalance, or a committed offset that goes backwards, can come from an old commit that lands
    > after a newer one. The broker takes it with no error, and the consumer that sent it reads on as before. The next
    > member to get the partition starts at the lower offset, and repeats everything from there.

    Scenario: "the consumer that sent it reads on as before. The next member to get the partition starts at the lower offset, and repeats everything from there"
      Given a Kafka topic
      And records 0-5 are published
      And a librdkafka consumer "first" in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And "first" reads 0-5
      # equivalent: the late commit replaces it
      And "first" commits offset 6
      When "first" commits offset 3
      And record 6 is published
      Then "first" reads 6
      And "first" does not fail
      When "first" stops
      And a librdkafka consumer "second" in group "billing" starts
      Then group "billing" repeats 3-6

  Rule: The broker does not ask whose partition it is
    > Look for code that retries a failed commit with the offsets that it had then, or for threads that each commit their
    > own record. Look also for offsets that a member keeps after a rebalance: the broker takes a member's commit even for
    > a partition that has gone to another.

    # The range assignor gives the only partition to the member whose id comes first, and an id begins with client.id.
    Scenario: "the broker takes a member's commit even for a partition that has gone to another"
      Given a Kafka topic
      And records 0-5 are published
      And a librdkafka consumer "old" in group "billing" starts with:
        | client.id          | b     |
        # equivalent: it has read nothing to commit
        | enable.auto.commit | false |
      And a librdkafka consumer "new" in group "billing" starts with:
        | client.id          | a     |
        # equivalent: it only keeps an automatic commit from replacing the one below
        | enable.auto.commit | false |
      And "old" holds no partition
      # equivalent: the late commit replaces it
      And "new" commits offset 6
      When "old" commits offset 3
      Then group "billing" has committed offset 3

  @exempt
  Rule: Older releases of Spring made late commits
    > Before 3.0.16 and 3.1.4, Spring for Apache Kafka could itself retry an old commit after a rebalance, so there the
    > cure is to upgrade. That is from its source, and was not run.
    Reason: It is taken from the change that mended it, "GH-3186: Filter out successful commits from retry".

  Rule: The log of commits shows a late one
    Docs: guide/commits-and-crashes.md#tell-it-from-other-duplicates
    > diagnose reports `commit-went-back` only if that happens while it watches. Afterwards, this script lists a group's
    > commits from the broker's own log of them.
    Block: commit_log.py

    Scenario: "diagnose reports `commit-went-back` only if that happens while it watches. Afterwards, this script lists a group's commits"
      Given a Kafka topic with 2 partitions
      And records 0-5 are published to partition 1
      And group "billing" commits offset 6 in partition 1
      And group "billing" commits offset 0 in partition 0
      And group "audit" commits offset 5 in partition 1
      And group "billing" commits offset 3 in partition 1
      When diagnose runs for group "billing"
      Then diagnose does not find "commit-went-back"
      When the log of commits is listed
      Then it prints lines matching:
        """
        \d+-\d+-\d+ \d+:\d+:\d+ partition 1 commit 6
        \d+-\d+-\d+ \d+:\d+:\d+ partition 0 commit 0
        \d+-\d+-\d+ \d+:\d+:\d+ partition 1 commit 3 WENT BACK
        """

  @exempt
  Rule: How to use the list
    Docs: guide/commits-and-crashes.md#tell-it-from-other-duplicates
    > Run it soon, since that log is compacted. It reads the commits of all groups, so on a large cluster it takes a
    > while.
    Reason: It is advice. The broker compacts that log only as a segment fills, which no scenario can wait for.

  @exempt
  Rule: How to read the table
    Docs: guide/commits-and-crashes.md#tell-it-from-other-duplicates
    > Look at the commits that were made before the duplicates began, and see whether they had passed the repeated
    > records. A commit that goes back later is an effect of the duplicates, and not their cause.
    Reason: It introduces the table, whose scenarios make that comparison.

  Rule: Four causes of the same duplicates leave different commits
    Docs: guide/commits-and-crashes.md#tell-it-from-other-duplicates
    Table: 1
    Block: commit_log.py in #tell-it-from-other-duplicates

    Scenario Outline: <Cause> repeats records, and the commit <The commit>
      Given a Kafka topic
      And records 0-5 are published
      And group "billing" commits offset 3
      And <Cause> has happened
      When the log of commits is listed
      Then the commit <The commit>
      And records come again, with <Other sign>

      Examples:
        | Cause                     | The commit                          | Other sign                               |
        | A late commit             | passed those records, and went back | no error                                 |
        | A crash before the commit | never passed them                   | a restart                                |
        | A slow handler            | never passed them                   | a refused commit                         |
        | A callback that rewinds   | passed them, and stayed             | the same first offset at every rebalance |

    @step
    Scenario: A late commit has happened
      Given a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And the consumer commits offset 6
      And the consumer commits offset 3

    @step
    Scenario: A crash before the commit has happened
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: it only keeps an automatic commit from coming before the crash
        | enable.auto.commit | false |
      And the consumer crashes

    @step
    Scenario: A slow handler has happened
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: it only keeps an automatic commit from racing with the handler's
        | enable.auto.commit   | false     |
        | session.timeout.ms   | 6000      |
        | max.poll.interval.ms | 6100      |
        | after each record    | commit    |
        | handler stalls after | 0 records |
      And the handler stays stalled for 20 seconds

    @step
    Scenario: A callback that rewinds has happened
      Given a librdkafka consumer in group "billing" is assigned partition 0 at 3 by its rebalance callback
      And the consumer commits

    @step
    Scenario: the commit passed those records, and went back
      Then it prints lines matching:
        """
        .* commit 3
        .* commit 6
        .* commit 3 WENT BACK
        """

    @step
    Scenario: the commit never passed them
      Then it prints lines matching:
        """
        .* commit 3
        """

    @step
    Scenario: the commit passed them, and stayed
      Then it prints lines matching:
        """
        .* commit 3
        .* commit 6
        """

    @step
    Scenario: records come again, with no error
      When another member joins group "billing"
      Then the consumer repeats 3-5
      And the consumer does not fail

    @step
    Scenario: records come again, with a restart
      When the consumer restarts
      Then the consumer repeats 3-5

    # librdkafka's poll gives one record, so only that one is handled before the commit.
    @step
    Scenario: records come again, with a refused commit
      When the handler resumes
      Then the consumer fails with "Unknown member"
      And the consumer fails with "_MAX_POLL_EXCEEDED"
      And the consumer repeats 3

    @step
    Scenario: records come again, with the same first offset at every rebalance
      When another member joins group "billing"
      Then the consumer repeats 3-5
      And group "billing" has committed offset 6

  Rule: A guard keeps the commit from going back
    Docs: guide/commits-and-crashes.md#never-commit-backwards
    > Make every commit from the thread that polls, with auto-commit off, and pass it through a guard. This one drops a
    > commit that is no higher than the last, or whose partition has been taken away. It also drops a deliberate rewind,
    > so rewind only while the group is stopped.
    Block: forward.py

    Scenario: "This one drops a commit that is no higher than the last, or whose partition has been taken away"
      Given a Kafka topic
      And records 0-8 are published
      And group "billing" commits offset 2
      And the example is wrapped in:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}", "enable.auto.commit": False})
        {block}

        def attempt(case, offset):
            commit(consumer, "{topic}", 0, offset)
            print(f"{case} of {offset} leaves", consumer.committed([TopicPartition("{topic}", 0)])[0].offset)

        consumer.consume(7)
        attempt("a rewind", 1)
        attempt("a commit", 6)
        attempt("a late commit", 3)
        consumer.unsubscribe()
        while consumer.assignment():
            consumer.poll(0.1)
        attempt("without the partition, a commit", 8)
        consumer.close()
        """
      When the example runs with:
        | orders | {topic} |
      Then it prints:
        """
        a rewind of 1 leaves 2
        a commit of 6 leaves 6
        a late commit of 3 leaves 6
        without the partition, a commit of 8 leaves 6
        """
      When a librdkafka consumer in group "billing" starts
      Then it reads 6-8

  @exempt
  Rule: The guard does not look at what is unfinished
    Docs: guide/commits-and-crashes.md#never-commit-backwards
    > The guard does not make it safe to finish records out of order: you must still commit only up to the first that is
    > unfinished.
    Reason: It points to the section that tests it.
