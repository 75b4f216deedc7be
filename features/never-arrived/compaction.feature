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

  Rule: Turning it off keeps every record, if retention is lifted too
    > If every record matters, turn compaction off. That [saves](<records>) the records which are still there, but from
    > then on `retention.ms` and `retention.bytes` [apply to all of them](<old records>). So this lifts both limits in
    > the same request, and the topic then grows until you set new ones.
    Block: keep.py
    Means: <records> saves = 1-4
    Means: <records> does not save = 3-4
    Means: <old records> apply to all of them = 4
    Means: <old records> apply only to new ones = 1-4

    Scenario Outline: Turned off, with retention.ms at <age> and retention.bytes at <size>
      Given a Kafka topic with:
        | cleanup.policy  | compact |
        | retention.bytes | 1       |
      And records 1-3 are published with:
        | key       | order-7    |
        | timestamp | 9 days ago |
      And record 4 is published
      When the example runs with:
        | localhost:9092          | {bootstrap}                 |
        | orders                  | {topic}                     |
        | "retention.ms", "-1"    | "retention.ms", "<age>"     |
        | "retention.bytes", "-1" | "retention.bytes", "<size>" |
      And the broker compacts the topic
      And the broker checks retention
      And a kcat consumer starts
      Then it reads <left>

      Examples:
        | age       | size | left          |
        | -1        | -1   | <records>     |
        | 604800000 | -1   | <old records> |
        | -1        | 1    | <old records> |
