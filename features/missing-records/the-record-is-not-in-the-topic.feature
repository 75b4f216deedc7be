Feature: The record is not in the topic
  Docs: guide/missing-records.md#the-record-is-not-in-the-topic

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  @real-kafka
  Rule: The last records never arrive
    > | Symptom | Likely cause | Check |
    > | The last records that a producer sent [never arrive](<records>) | [It ended without a flush](<cause>) | Offsets: [`latest` has not moved](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> It ended without a flush = exits
    Means: <cause> It flushed before it ended = flushes
    Means: <records> never arrive = nothing
    Means: <records> arrive late = 1-3
    Means: <shows> `latest` has not moved = stable=0 latest=0
    Means: <shows> `latest` has moved = stable=3 latest=3

    Scenario Outline: A lingering <client> producer <ends>
      Given a Kafka topic
      And a <client> producer sends records 1-3 with:
        | linger.ms | 60000 |
      When the producer <ends>
      And a kcat consumer starts
      Then it reads <records>
      And the offsets check prints "earliest=0 commit=none <shows> epoch=0"

      Examples:
        | client       | ends    |
        | librdkafka   | <cause> |
        | kafka-python | crashes |

  @real-kafka
  Rule: Large records never arrive
    > | Symptom | Likely cause | Check |
    > | Some records [never arrive](<records>), with no error or with `Message size too large` | [A delivery failed](<cause>), and nothing looked | Settings: [`max.message.bytes`](<setting>) is [below](<limit>) their size |
    Block: settings.py in #settings
    Means: <cause> A delivery failed = fail with "Message size too large"
    Means: <cause> A delivery timed out = fail with "timed out"
    Means: <records> never arrive = nothing
    Means: <records> arrive late = 1
    Means: <limit> below = 50
    Means: <limit> above = 5000

    Scenario: A limit that no record fits
      Given a Kafka topic with:
        | <setting> | <limit> |
      And a librdkafka producer sends record 1
      When the producer flushes
      Then its deliveries <cause>
      When a kcat consumer starts
      Then it reads <records>
      And the settings check has the line "<setting>=<limit>"

  @real-kafka
  Rule: A backfill vanishes
    > | Symptom | Likely cause | Check |
    > | Backfilled records [vanish](<records>) within minutes | [Their timestamps are older than the retention](<cause>) | Offsets: [`earliest` has caught up with `latest`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> Their timestamps are older than the retention = 30 days ago
    Means: <cause> Their timestamps are within the retention = 2 days ago
    Means: <records> vanish = nothing
    Means: <records> stay = 1-3
    Means: <shows> `earliest` has caught up with `latest` = earliest=3
    Means: <shows> `earliest` has not moved = earliest=0

    Scenario: Records dated last month
      Given a Kafka topic
      And records 1-3 are published with:
        | timestamp | <cause> |
      When the broker checks retention
      And a kcat consumer starts
      Then it reads <records>
      And the offsets check prints "<shows> commit=none stable=3 latest=3 epoch=0"

  Rule: A gap after an outage
    > | Symptom | Likely cause | Check |
    > | There is [a gap](<records>) after an outage | [Retention passed the commit](<cause>) | Offsets: [`commit` is below `earliest`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> Retention passed the commit = 10
    Means: <cause> Retention stopped short of the commit = 3
    Means: <records> a gap = 10-19
    Means: <records> no gap = 5-19
    Means: <shows> `commit` is below `earliest` = earliest=10 commit=5
    Means: <shows> `commit` is above `earliest` = earliest=0 commit=5

    Scenario: Records 5-9 expire while the group is down
      Given a Kafka topic
      And group "billing" has read 0-4 and stopped
      And records 5-19 are published
      When records before <cause> expire
      Then the offsets check prints "<shows> stable=20 latest=20 epoch=0"
      When the consumer restarts with:
        | auto.offset.reset | earliest |
      Then it reads <records>

  @real-kafka
  Rule: Only the last record of a key is left
    > | Symptom | Likely cause | Check |
    > | Only [the last](<records>) record of each key is left | [Compaction](<cause>) | Settings: [`cleanup.policy`](<setting>) has [`compact`](<policy>) |
    Block: settings.py in #settings
    Means: <cause> Compaction = compacts the topic
    Means: <cause> Retention = checks retention
    Means: <records> the last = 3-4
    Means: <records> the first = 1, 4

    Scenario: Three records with one key
      Given a Kafka topic with:
        | <setting> | <policy> |
      And records 1-3 are published with:
        | key | order-7 |
      And record 4 is published
      When the broker <cause>
      And a kcat consumer starts
      Then it reads <records>
      And the settings check has the line "<setting>=<policy>"

  @real-kafka
  Rule: A deletion is missed
    > | Symptom | Likely cause | Check |
    > | A deleted key [lives on](<records>) in a consumer's copy | [Its tombstone was removed](<cause>) | Settings: [`delete.retention.ms`](<setting>) is [shorter](<kept>) than the consumer was down |
    Block: settings.py in #settings
    Means: <cause> Its tombstone was removed = compacts the topic
    Means: <cause> Its tombstone is still there = checks retention
    Means: <records> lives on = 3-4
    Means: <records> is deleted = 1, 3-4
    Means: <kept> shorter = 1
    Means: <kept> longer = 3600000

    Scenario: Two compactions in an outage
      Given a Kafka topic with:
        | cleanup.policy | compact |
        | <setting>      | <kept>  |
      And group "billing" has read 1-2 and stopped
      When record 1 is deleted
      And record 3 is published
      And the broker compacts the topic
      And record 4 is published
      And the broker <cause>
      And the consumer restarts
      Then it reads <records>
      And the settings check has the line "<setting>=<kept>"
      When a kcat consumer starts
      Then it reads 2-4

  @real-kafka
  Rule: The topic has started again
    > | Symptom | Likely cause | Check |
    > | [All older records](<records>) are gone at once | [The topic was deleted and made again](<cause>) | Offsets: [`earliest` is back at 0, and `commit=none`](<shows>) |
    Block: offsets.py in #offsets-and-commits
    Means: <cause> The topic was deleted and made again = the topic is deleted and made again
    Means: <cause> Retention removed them = records before 5 expire
    Means: <records> All older records = 11
    Means: <records> No records = 1-5, 11
    Means: <shows> `earliest` is back at 0, and `commit=none` = earliest=0 commit=none stable=1 latest=1
    Means: <shows> `earliest` has risen = earliest=5 commit=5 stable=6 latest=6

    Scenario: Five old records and a new one
      Given a Kafka topic
      And group "billing" has read 1-5 and stopped
      When <cause>
      And record 11 is published
      And a kcat consumer starts
      Then it reads <records>
      And the offsets check prints "<shows> epoch=0"

    Scenario: Retention gives the same symptom, and the check tells it apart
      Given a Kafka topic
      And group "billing" has read 1-5 and stopped
      And record 11 is published
      When records before 11 expire
      And a kcat consumer starts
      Then it reads 11
      And the offsets check prints "earliest=5 commit=5 stable=6 latest=6 epoch=0"

  Rule: Fewer records than offsets, on Kafka
    > | Symptom | Likely cause | Check |
    > | There are fewer records than offsets, on [Kafka](<broker>) | [Transactions leave gaps](<cause>) | Last offsets: [single offsets](<shows>) are missing |
    Block: last in #last-offsets
    Means: <cause> Transactions leave gaps = published in a transaction
    Means: <cause> Plain writes leave gaps = published
    Means: <shows> single offsets = 0 1 3 4
    Means: <shows> no offsets = 0 1 2 3

    Scenario: Two transactions
      Given a <broker> topic
      And records 1-2 are <cause>
      And records 3-4 are published in a transaction
      When the check runs
      Then it prints "<shows>"

  Rule: Fewer records than offsets, on Dekaf
    > | Symptom | Likely cause | Check |
    > | There are far fewer records than offsets, on [Dekaf](<broker>) | [Its offsets are bytes](<cause>) | Last offsets: neighbours differ by [a document's size](<shows>) |
    Block: last in #last-offsets
    Means: <cause> Its offsets are bytes = 372
    Means: <cause> Its offsets count records = 3
    Means: <shows> a document's size = 99 199 299
    Means: <shows> one = 0 1 2

    Scenario: Three documents of 100 bytes
      Given a <broker> topic
      And records 1-3 are published
      Then the topic has:
        | latest offset | <cause> |
      When the check runs on Dekaf
      Then it prints "<shows>"
