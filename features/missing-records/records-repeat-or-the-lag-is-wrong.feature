Feature: Records repeat, or the lag is wrong
  Docs: guide/missing-records.md#records-repeat-or-the-lag-is-wrong

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Background:
    Given a Kafka topic

  Rule: A group that never commits starts over
    > | Symptom | Likely cause | Check |
    > | A consumer reads everything again at every start | It has `enable.auto.commit=false`, and never commits | Offsets: `commit=none` |
    Block: offsets.py in #offsets-and-commits

    Scenario: "A consumer reads everything again at every start … It has `enable.auto.commit=false`, and never commits … `commit=none`"
      Given records 10-20 are published
      # With no commit, franz-go starts at the beginning.
      And a franz-go consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And it reads 10-20
      When the consumer restarts
      Then it reads 10-20
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=none"

  @real-kafka
  Rule: A slow handler gets its consumer dropped
    > | Symptom | Likely cause | Check |
    > | Records come again, with `CommitFailedException`, `CommitFailedError` or `_MAX_POLL_EXCEEDED` | The handler outlasts `max.poll.interval.ms` | Members: the consumer drops out while its handler works |
    Block: members.py in #members

    Scenario Outline: "Records come again, with <error> … The handler outlasts `max.poll.interval.ms` … the consumer drops out"
      # The handler is the application's code in the poll loop. It gets stuck on its first record. Once it resumes, it
      # commits after each record, or by default does not.
      Given records 1-3 are published
      And a <client> consumer "slow" in group "billing" starts with:
        | auto.offset.reset    | earliest            |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false               |
        # equivalent: it only makes room for the short limit below
        | session.timeout.ms   | 6000                |
        | max.poll.interval.ms | 6100                |
        | handler stalls after | 0 records           |
        | after each record    | <after each record> |
      When the handler stays stalled for 20 seconds
      And the Members check runs for group "billing"
      # The check has a line for each member, and the group has none left.
      Then it prints nothing
      When the handler resumes
      Then "slow" fails with "<error>"
      # These are all its deliveries in order: what it had polled before it was dropped, and then everything again.
      And "slow" reads <records>

      Examples:
        | client       | after each record | error                 | records  |
        | Java         | commit            | CommitFailedException | 1-3, 1-3 |
        | kafka-python | commit            | CommitFailedError     | 1-3, 1-3 |
        | librdkafka   | default           | _MAX_POLL_EXCEEDED    | 1, 1-3   |

  Rule: A crash repeats what came since the last commit
    > | Symptom | Likely cause | Check |
    > | The last records are repeated after a crash | They were handled, and not yet committed | Offsets: `commit` is before them |
    Block: offsets.py in #offsets-and-commits

    Scenario: "The last records are repeated after a crash … They were handled, and not yet committed … `commit` is before them"
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: it only keeps a slow machine from reaching the automatic commit
        | auto.commit.interval.ms | 600000 |
      And records 0-2 are published
      And the consumer commits
      And records 3-4 are published
      And it has handled 0-4
      When the consumer crashes
      And the Offsets check runs for group "billing"
      Then it prints a line containing "commit=3"
      When the consumer restarts
      Then it repeats 3-4

  Rule: franz-go goes back to the last flush in a hand-off
    > | Symptom | Likely cause | Check |
    > | franz-go fails with `lost records` and repeats some, on Dekaf | It restarted in a hand-off | Offsets: `epoch` is as it was |
    Block: offsets.py in #offsets-and-commits

    Scenario: "franz-go fails with `lost records` and repeats some, on Dekaf … It restarted in a hand-off … `epoch` is as it was"
      Given a Dekaf topic "on-dekaf"
      And the topic has:
        | leader epoch | 1 |
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-10
      # A hand-off brings in a new broker, which knows only what was flushed until the journal recovers.
      When the journal is handed off
      And the consumer restarts
      Then it fails with "lost records"
      When the journal recovers
      Then it repeats 6-10
      When the Offsets check runs on Dekaf
      Then it prints a line containing "epoch=1"

  Rule: A callback that sets an offset does so at each rebalance
    > | Symptom | Likely cause | Check |
    > | Old records are repeated whenever a member joins | A callback rewinds at each rebalance | Offsets: `commit` was already past them |
    Block: offsets.py in #offsets-and-commits

    Scenario: "Old records are repeated whenever a member joins … A callback rewinds at each rebalance … `commit` was already past them"
      Given records 0-9 are published
      # It subscribes, and at every rebalance its callback calls assign with the offset 7.
      And a librdkafka consumer "ours" in group "billing" is assigned partition 0 at 7 by its rebalance callback
      And it reads 7-9
      And the consumer commits
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=10"
      When another member joins group "billing"
      Then "ours" repeats 7-9

  Rule: Aborted records arrive under read_uncommitted
    > | Symptom | Likely cause | Check |
    > | Records of a transaction that was rolled back arrive | The consumer has `isolation.level=read_uncommitted` | Count: `read_committed` is below `read_uncommitted` |
    Block: count in #count-and-find-records

    Background:
      Given records 1-3 are published in an aborted transaction
      And records 4-5 are published in a transaction

    Scenario: "Records of a transaction that was rolled back arrive … The consumer has `isolation.level=read_uncommitted`"
      When a Java consumer starts with:
        | auto.offset.reset | earliest         |
        # equivalent: it is Java's default
        | isolation.level   | read_uncommitted |
      Then it reads 1-5

    Scenario: "Count: `read_committed` is below `read_uncommitted`"
      When the Count check runs
      Then it prints:
        """
        read_committed 2
        read_uncommitted 5
        """

    Scenario: librdkafka, whose default is read_committed, leaves them out
      When a librdkafka consumer starts with:
        | auto.offset.reset | earliest |
      Then it reads 4-5

  Rule: A commit is one short
    > | Symptom | Likely cause | Check |
    > | The lag stays at 1, and each restart repeats one record | The commit names the last record, and not the next | Last offsets: the last one equals the commit |
    Block: last in #last-offsets

    Background: The last record has the offset 19, and so has the commit
      Given a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 0-19 are published
      And it reads 0-19
      When the consumer commits offset 19

    Scenario: "The lag stays at 1, and each restart repeats one record"
      When the consumer restarts
      Then group "billing" has:
        | lag | 1 |
      And it repeats 19

    Scenario: "The commit names the last record, and not the next … Last offsets: the last one equals the commit"
      # The check prints the offsets of the last ten records.
      When the Last offsets check runs
      Then it prints "10 11 12 13 14 15 16 17 18 19"

  Rule: A marker counts as lag
    > | Symptom | Likely cause | Check |
    > | The lag stays at 1, and nothing repeats | The last offset is a transaction's marker | Last offsets: the last one is below the commit |
    Block: last in #last-offsets

    Background: The last record has the offset 19, and the marker and the commit have 20
      Given a Java consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 0-19 are published in a transaction
      And it reads 0-19
      When the consumer commits offset 20

    Scenario: "The lag stays at 1, and nothing repeats … The last offset is a transaction's marker"
      When the consumer restarts
      Then group "billing" has:
        | lag | 1 |
      And it repeats nothing

    Scenario: "Last offsets: the last one is below the commit"
      # The check prints the offsets of the last ten records.
      When the Last offsets check runs
      Then it prints "10 11 12 13 14 15 16 17 18 19"
