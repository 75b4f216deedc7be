@steps
Feature: Give each partition a commit
  Docs: guide/dekaf.md#give-each-partition-a-commit

  Scenario: commit.py runs for group "<group>"
    When the example runs with:
      | dekaf.estuary-data.com:9092 | {bootstrap}     |
      | acme/sales/dekaf            | {username}      |
      | YOUR_TOKEN                  | {password}      |
      | orders                      | {topic}         |
      | billing                     | {group:<group>} |

  Rule: A group goes on after a split
    > This commits offset [0](<offset>) wherever a group has no commit, and leaves its other commits alone. Run it after
    > a split and before the group starts again, and the group [loses and repeats nothing](<records>).
    Block: commit.py
    Means: <records> loses and repeats nothing = 6-12
    Means: <records> reads everything again = 1-12

    Scenario Outline: A backlog in both partitions, under <policy>
      Given a Dekaf topic
      And group "billing" has read 1-5 and stopped
      And records 6-10 are published
      And the journal is split
      And records 11-12 are published to partition 1
      When commit.py runs for group "billing"
      Then it prints "committed <offset> in partition 1"
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: the claim is that no policy applies
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | policy   |
        | earliest |
        | latest   |

  Rule: A running group is left alone
    > While the group has members, it fails with [`UNKNOWN_MEMBER_ID`](<error>).
    Block: commit.py

    Scenario: A member that has not committed yet
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: it has read nothing that it could commit
        | enable.auto.commit | false |
      When commit.py runs for group "billing"
      Then it fails with "<error>"
      And group "billing" has:
        | committed offset | none |

  Rule: It gets KafkaJS started
    > [KafkaJS](<client>) needs it in a new group too, and after a reset. It then [misses nothing](<records>).
    Block: commit.py
    Means: <client> KafkaJS = KafkaJS
    Means: <records> misses nothing = 6-9
    Means: <records> misses what was waiting = nothing

    Background:
      Given a Dekaf topic

    Scenario: A new group, whose first offsets have expired
      Given records 1-5 are published
      And the journal is flushed
      And records 6-9 are published
      And records before 6 expire
      When commit.py runs for group "billing"
      And a <client> consumer in group "billing" starts
      Then it reads <records>

    Scenario: After a reset
      Given group "billing" has read 1-5 and stopped
      And the collection is reset
      And records 6-9 are published
      When commit.py runs for group "billing"
      And a <client> consumer in group "billing" starts
      Then it reads <records>

    Scenario: After a split
      Given group "billing" has read 1-5 and stopped
      And records 6-7 are published
      And the journal is split
      And records 8-9 are published to partition 1
      When commit.py runs for group "billing"
      And a <client> consumer in group "billing" starts
      Then it reads <records>
