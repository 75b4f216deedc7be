@real-kafka
Feature: Compaction
  Docs: guide/never-arrived.md#compaction

  The records of each step have a segment of their own, and the last step's is the newest.

  Rule: Only the last record of a key stays
    > A topic with `cleanup.policy=[compact](<policy>)` keeps [only the last record](<records>) of each key. The
    > survivors [keep their offsets](<offsets>), so a consumer sees gaps and no error.
    Means: <policy> compact = compact
    Means: <policy> delete = delete
    Means: <records> only the last record = 1, 4-5
    Means: <records> only the first record = 1-2, 5
    Means: <offsets> keep their offsets = 0, 3, 4
    Means: <offsets> are numbered again = 0, 1, 2

    Scenario: Three records with one key
      Given a Kafka topic with:
        | cleanup.policy | <policy> |
      And record 1 is published
      And records 2-4 are published with:
        | key | order-7 |
      And record 5 is published
      When the broker compacts the topic
      And a kcat consumer starts
      Then it reads <records>
      And those records have:
        | offsets | <offsets> |

  Rule: What a consumer gets depends on when it reads
    > Compaction runs later, and [leaves the newest segment alone](<late>). A consumer that keeps up gets
    > [every record](<early>), while one that starts afterwards gets fewer.
    Means: <late> leaves the newest segment alone = 3-5
    Means: <late> takes the newest segment too = 3, 5
    Means: <early> every record = 1-5
    Means: <early> the last of each key = 3, 5

    Scenario: An early reader and a late one
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And a kcat consumer starts
      And records 1-3 are published with:
        | key | order-7 |
      And records 4-5 are published with:
        | key | order-8 |
      And it reads <early>
      When the broker compacts the topic
      And a kcat consumer starts
      Then it reads <late>

  Rule: Distinct keys, or no compaction, keep every record
    > If every record matters, give each a key of its own, or turn compaction off. That [saves](<records>) the records
    > which are still there, but from then on `retention.ms` [applies to all of them](<old records>), so set both at once.
    Block: keep.py
    Means: <records> saves = 1-4
    Means: <records> does not save = 3-4
    Means: <old records> applies to all of them = nothing
    Means: <old records> applies only to new ones = 1-4

    Scenario Outline: Still compacted, with <key> as the key
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-3 are published with:
        | key | <key> |
      And record 4 is published
      When the broker compacts the topic
      And a kcat consumer starts
      Then it reads <left>

      Examples:
        | key     | left |
        | default | 1-4  |
        | order-7 | 3-4  |

    Scenario Outline: Turned off, with retention.ms at <retention>
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And records 1-3 are published with:
        | key       | order-7    |
        | timestamp | 9 days ago |
      And record 4 is published with:
        | timestamp | 8 days ago |
      When the example runs with:
        | localhost:9092 | {bootstrap}   |
        | orders         | {topic}       |
        | "-1"           | "<retention>" |
      And the broker compacts the topic
      And the broker checks retention
      And a kcat consumer starts
      Then it reads <left>

      Examples:
        | retention | left          |
        | -1        | <records>     |
        | 604800000 | <old records> |
