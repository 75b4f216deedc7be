Feature: KafkaJS
  Docs: guide/dekaf-clients.md#kafkajs

  Background:
    Given a Dekaf topic
    And group "billing" has read 1-2 and stopped
    And records 3-5 are published

  Rule: A group with a commit reads
    > [KafkaJS](<client>) looks no offset up once its group has a commit. So commit an offset with another client
    > first, and it [reads on from there](<records>). It [hides](<acks>) the ACKs, and [keeps its position](<later>)
    > in a hand-off.
    Means: <records> reads on from there = 3-10
    Means: <records> starts at the beginning = 1-10
    Means: <acks> hides = no
    Means: <acks> delivers = yes
    Means: <later> keeps its position = 11-12
    Means: <later> goes back to the last flush = 6-12

    Scenario: From a commit after record 2, through a hand-off
      Given the journal is flushed
      And records 6-10 are published
      When a <client> consumer in group "billing" starts
      Then it reads <records>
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

  Rule: A reset takes its commit away
    > A reset [drops](<commit>) the group's commits. So stop [KafkaJS](<client>), and commit with another client again,
    > after which it [reads on](<records>).
    Means: <commit> drops = none
    Means: <commit> keeps = 272
    Means: <records> reads on = 12-13
    Means: <records> starts at the beginning = 11-13

    Scenario: A second commit
      Given group "billing" has:
        | committed offset | 272 |
      When the collection is reset
      Then group "billing" has:
        | committed offset | <commit> |
      When group "billing" has read 11 and stopped
      And a <client> consumer in group "billing" starts
      And records 12-13 are published
      Then it reads <records>
