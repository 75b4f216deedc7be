@real-kafka
Feature: Compaction
  Docs: guide/never-arrived.md#compaction

  Rule: Only the last record of a key stays
    > A topic with `cleanup.policy=compact` keeps only the last record of each key. The survivors keep their offsets, so
    > a consumer sees gaps and no error.

    # Records 1 and 5 have keys of their own. The five records have the offsets 0 to 4.
    Scenario: "A topic with `cleanup.policy=compact` keeps only the last record of each key. The survivors keep their offsets"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And record 1 is published
      And records 2-4 are published with:
        | key | order-7 |
      And record 5 is published
      When the broker compacts the topic
      And a kcat consumer starts
      Then it reads 1, 4-5
      And those records have:
        | offsets | 0, 3, 4 |

  Rule: What a consumer gets depends on when it comes
    > Compaction runs later, and leaves the newest segment alone. A consumer that keeps up gets every record, while one
    > that starts afterwards gets fewer.

    Scenario: "A consumer that keeps up gets every record, while one that starts afterwards gets fewer"
      Given a Kafka topic with:
        | cleanup.policy | compact |
      And a kcat consumer "early" starts
      And records 1-3 are published with:
        | key | order-7 |
      # These begin a new segment, which is the newest.
      And records 4-5 are published with:
        | key | order-8 |
      Then "early" reads 1-5
      When the broker compacts the topic
      And a kcat consumer "late" starts
      Then "late" reads 3-5

  Rule: Turning it off keeps every record, if retention is lifted too
    > If every record matters, turn compaction off. That saves the records which are still there, but from then on they
    > are all subject to `retention.ms` and `retention.bytes`. So this script lifts both limits in the same request, and
    > the topic then grows until you set new ones.
    Block: keep.py
    # It sets the topic's cleanup.policy to delete, and its retention.ms and retention.bytes to -1.

    Background: Three old records share a key, and are over the topic's limits on age and size
      Given a Kafka topic with:
        | cleanup.policy  | compact |
        | retention.bytes | 1       |
      And records 1-3 are published with:
        | key       | order-7    |
        | timestamp | 9 days ago |
      # This one is current, and begins a segment of its own.
      And record 4 is published
      And examples use these replacements:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |

    Scenario: "turn compaction off. That saves the records which are still there … this script lifts both limits"
      When the example runs
      And the broker compacts the topic
      And the broker checks retention
      And a kcat consumer starts
      Then it reads 1-4

    # The row edits the block, so that this one limit stays in place. 604800000 ms is a week.
    Scenario Outline: "from then on they are all subject to <limit>"
      When the example runs with:
        | "<limit>", "-1" | "<limit>", "<value>" |
      And the broker checks retention
      And a kcat consumer starts
      Then it reads 4

      Examples:
        | limit           | value     |
        | retention.ms    | 604800000 |
        | retention.bytes | 1         |

  @exempt
  Rule: Some topics need compaction
    > Leave compaction on for a changelog, a table's topic or one of Kafka's own, which would otherwise grow without end. If
    > an application of Kafka Streams writes the topic, its cache drops updates too.
    Reason: It is advice, and points to a section that has scenarios.
