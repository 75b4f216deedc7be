Feature: Records repeat, or the lag is wrong
  Docs: guide/missing-records.md#records-repeat-or-the-lag-is-wrong

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: Every start reads everything again
    > | Symptom | Likely cause | Check |
    > | Every start reads [everything again](<records>) | [Nothing was committed](<cause>) | Offsets: [`commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> Nothing was committed = false
    Means: <cause> Everything was committed = true
    Means: <records> everything again = 10-20
    Means: <records> only what is new = nothing

    Scenario: franz-go without commits
      Given a Kafka topic
      And records 10-20 are published
      And a franz-go consumer in group "billing" starts with:
        | enable.auto.commit | <cause> |
      And it reads 10-20
      When the consumer restarts
      Then it reads <records>
      And the offsets check prints "earliest=0 <shows> stable=11 latest=11 epoch=0"

  @real-kafka
  Rule: A slow handler
    > | Symptom | Likely cause | Check |
    > | The same records come [again and again](<records>), with [`CommitFailedException`](<error>), [`CommitFailedError`](<Python error>) or [`_MAX_POLL_EXCEEDED`](<librdkafka error>) | The handler [outlasts](<cause>) [`max.poll.interval.ms`](<limit>) | Members: the consumer [drops out](<shows>) while its handler works |
    Block: members.py in #members
    Means: <cause> outlasts = 20
    Means: <cause> stays within = 1
    Means: <shows> drops out = nothing
    Means: <shows> stays = "rdkafka on HOST holds [0] by range"
    Means: <records> again and again = 1-3, 1-3
    Means: <records> once = 1-3

    Scenario: Java stalls in its first batch
      Given a Kafka topic
      And records 1-3 are published
      And a Java consumer "ours" in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false     |
        | <limit>              | 6000      |
        | handler stalls after | 0 records |
        | after each record    | commit    |
      When the handler stays stalled for <cause> seconds
      And the members check runs
      Then it prints <shows>
      When the handler resumes
      Then "ours" fails with "<error>"
      And "ours" reads <records>

    Scenario Outline: <client> stalls too
      Given a Kafka topic
      And records 1-3 are published
      And a <client> consumer "ours" in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false     |
        # equivalent: it only makes room for the short limit below
        | session.timeout.ms   | 6000      |
        | max.poll.interval.ms | 6100      |
        | handler stalls after | 0 records |
        | after each record    | <then>    |
      When the handler stays stalled for <cause> seconds
      And the members check runs
      Then it prints <shows>
      When the handler resumes
      Then "ours" fails with "<words>"

      Examples:
        | client       | then    | words              |
        | kafka-python | commit  | <Python error>     |
        | librdkafka   | default | <librdkafka error> |

  Rule: Some records repeat after a crash
    > | Symptom | Likely cause | Check |
    > | [The last records](<records>) come again after a crash | [They were handled, and not yet committed](<cause>) | Offsets: [`commit` is before them](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> They were handled, and not yet committed = 3
    Means: <cause> They were handled and committed = 5
    Means: <records> The last records = 4-5
    Means: <records> All records = 1-5
    Means: <shows> `commit` is before them = commit=3
    Means: <shows> `commit` is past them = commit=5

    Scenario: Two records since the last commit
      Given a Kafka topic
      And group "billing" has read 1-3 and stopped
      And records 4-5 are published
      And the consumer restarts with:
        # equivalent: it only keeps a slow machine from reaching the automatic commit
        | auto.commit.interval.ms | 600000 |
      And it reads 4-5
      And group "billing" has:
        | committed offset | <cause> |
      When the consumer crashes
      Then the offsets check prints "earliest=0 <shows> stable=5 latest=5 epoch=0"
      When the consumer restarts
      Then it reads <records>

  Rule: A callback rewinds
    > | Symptom | Likely cause | Check |
    > | Old records [come back](<records>) whenever a member joins | [A callback rewinds at each rebalance](<cause>) | Offsets: [`commit` was already past them](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> A callback rewinds at each rebalance = 7
    Means: <cause> A callback resumes from the commit = STORED
    Means: <records> come back = 7-9
    Means: <records> stay away = nothing
    Means: <shows> `commit` was already past them = commit=10
    Means: <shows> `commit` was before them = commit=7

    Scenario: A member joins
      Given a Kafka topic
      And records 0-9 are published
      And a librdkafka consumer "ours" in group "billing" is assigned partition 0 at <cause> by its rebalance callback
      And it reads 7-9
      And the consumer commits
      Then the offsets check prints "earliest=0 <shows> stable=10 latest=10 epoch=0"
      When another member joins group "billing"
      Then "ours" reads <records>

  Rule: Aborted records arrive
    > | Symptom | Likely cause | Check |
    > | Records of a transaction that was rolled back [arrive](<records>) | [The consumer reads uncommitted records](<cause>) | Count: [the two levels differ](<shows>) |
    Block: count in #count-and-find-records
    Means: <cause> The consumer reads uncommitted records = read_uncommitted
    Means: <cause> The consumer reads only committed records = read_committed
    Means: <records> arrive = 1-5
    Means: <records> are left out = 4-5
    Means: <shows> the two levels differ = 2
    Means: <shows> the two levels agree = 5

    Scenario: Java's default, and librdkafka's
      Given a topic where 1-3 were aborted and 4-5 committed
      When a Java consumer starts with:
        | auto.offset.reset | earliest |
        # equivalent: it is Java's default
        | isolation.level   | <cause>  |
      Then it reads <records>
      When a librdkafka consumer starts with:
        | auto.offset.reset | earliest |
      Then it reads 4-5
      And the count check prints <shows> committed and 5 in all

  Rule: The commit is one short
    > | Symptom | Likely cause | Check |
    > | The lag stays at [1](<lag>), and each restart [repeats one record](<records>) | [The commit names the last record, and not the next](<cause>) | Last offsets: the last one [equals the commit](<shows>) |
    Block: last in #last-offsets
    Means: <cause> The commit names the last record, and not the next = 2
    Means: <cause> The commit names the next record = 3
    Means: <records> repeats one record = 3
    Means: <records> repeats nothing = nothing
    Means: <shows> equals the commit = 0 1 2
    Means: <shows> is below the commit = 0 1

    Scenario: Offset 2 is committed
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 1-3 are published
      And it reads 1-3
      When the consumer commits offset <cause>
      And the consumer restarts
      Then it reads <records>
      And group "billing" has:
        | lag | <lag> |
      When the check runs
      Then it prints "<shows>"

  Rule: A marker stays as lag
    > | Symptom | Likely cause | Check |
    > | The lag stays at [1](<lag>), and [nothing](<records>) repeats | [The last offset is a transaction's marker](<cause>) | Last offsets: the last one [is below the commit](<shows>) |
    Block: last in #last-offsets
    Means: <cause> The last offset is a transaction's marker = published in a transaction
    Means: <cause> The last offset is a record = published
    Means: <shows> is below the commit = 0 1 2
    Means: <shows> equals the commit = 0 1 2 3

    Scenario: Offset 3 is committed
      Given a Kafka topic
      And a Java consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 1-3 are <cause>
      And it reads 1-3
      When the consumer commits offset 3
      And the consumer restarts
      Then it reads <records>
      And group "billing" has:
        | lag | <lag> |
      When the check runs
      Then it prints "<shows>"
