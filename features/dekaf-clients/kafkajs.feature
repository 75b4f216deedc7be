@steps
Feature: KafkaJS
  Docs: guide/dekaf-clients.md#kafkajs

  Background:
    Given a Dekaf topic
    And group "billing" has read 1-2 and stopped
    And records 3-5 are published

  Scenario: group "<group>" is given the commit 0
    It stands for commit.py, which give-each-partition-a-commit.feature runs with KafkaJS, after a split too.
    Given a librdkafka consumer in group "<group>" starts with:
      # equivalent: it has read nothing that it could commit
      | enable.auto.commit | false |
    And the consumer commits offset 0
    And the consumer stops

  Rule: A group with a commit reads
    > [KafkaJS](<client>) looks no offset up once its group has a commit. So first give each partition a commit, and it
    > [reads the whole topic](<seeded>). Do not get that commit by running another consumer in the group, or
    > [KafkaJS](<client>) [skips what that one read](<consumed>).
    Means: <seeded> reads the whole topic = 1-5
    Means: <seeded> reads only new records = nothing
    Means: <consumed> skips what that one read = 3-5
    Means: <consumed> reads it all again = 1-5

    Scenario: A new group
      When group "audit" is given the commit 0
      And a <client> consumer in group "audit" starts
      Then it reads <seeded>

    Scenario: Another consumer has read records 1-2
      When a <client> consumer in group "billing" starts
      Then it reads <consumed>

  Rule: It hides ACKs, and waits out a hand-off
    > It [hides](<acks>) the ACKs, and [keeps its position](<later>) in a hand-off.
    Means: <acks> hides = no
    Means: <acks> delivers = yes
    Means: <later> keeps its position = 11-12
    Means: <later> goes back to the last flush = 6-12

    Scenario: From a commit after record 2, through a hand-off
      Given the journal is flushed
      And records 6-10 are published
      When a KafkaJS consumer in group "billing" starts
      Then it reads 3-10
      When the journal is handed off
      Then the topic has:
        | latest offset | 644 |
      When the journal recovers after 3 more requests
      Then the topic has:
        | latest offset | 1216 |
      When records 11-12 are published
      Then it reads <later>
      And the consumer has:
        | control records | <acks> |

  Rule: It waits at a gap
    > At the gap that we infer it [waits](<during>), and then [reads the rest](<after>).
    Means: <during> waits = 3-5
    Means: <during> goes on = 3-5, 11-12
    Means: <after> reads the rest = 6-12
    Means: <after> misses the gap = 11-12

    Scenario: Records 6-10 are the gap
      Given the journal is flushed
      And records 6-10 are published
      And the journal is handed off
      And records 11-12 are published
      When a KafkaJS consumer in group "billing" starts
      And consumers make 10 more requests
      Then it reads <during>
      When the journal recovers
      Then it reads <after>

  Rule: Its read keeps its schema
    > Like the others, it [does not get](<fields>) a new field while it runs.
    Means: <fields> does not get = id, value
    Means: <fields> gets = id, value, note

    Scenario: A record after the change
      Given a KafkaJS consumer in group "billing" starts
      And it reads 3-5
      When the schema gains the field "note"
      And record 6 is published
      Then it reads 6
      And those records have:
        | fields | <fields> |
      When the consumer restarts
      And record 7 is published
      Then it reads 7
      And those records have:
        | fields | id, value, note |

  Rule: A reset or a split takes its commits away
    > A reset [drops](<commit>) the group's commits, and we infer that a split hides them. After either, stop
    > [KafkaJS](<client>) and give each partition a commit again, and it [misses nothing](<reset>).
    Means: <commit> drops = none
    Means: <commit> keeps = 272
    Means: <reset> misses nothing = 11-13
    Means: <reset> misses what came meanwhile = nothing

    Scenario: A backfill that came before the commit
      Given group "billing" has:
        | committed offset | 272 |
      When the collection is reset
      And records 11-13 are published
      Then group "billing" has:
        | committed offset | <commit> |
      When group "billing" is given the commit 0
      And a <client> consumer in group "billing" starts
      Then it reads <reset>
