Feature: Logical offsets
  Docs: guide/start-offsets.md#logical-offsets

  Background: Each record's number is its offset, and 10-29 are left
    Given a Kafka topic
    And records 0-29 are published
    # equivalent: this only moves the beginning, which a start above offset 10 never sees
    And records before 10 expire

  Rule: librdkafka takes a logical offset
    > In place of a number, librdkafka takes a logical offset.

    Scenario: "In place of a number, librdkafka takes a logical offset"
      When a librdkafka consumer is assigned partition 0 at BEGINNING
      Then it reads 10-29

    Scenario: STORED stands for the group's commit
      Given group "billing" commits offset 20
      When a librdkafka consumer in group "billing" is assigned partition 0 at STORED
      Then it resumes at offset 20

  Rule: Where each logical offset starts
    Table: 1

    Scenario Outline: <Offset> delivers <Records delivered>
      Given group "billing" commits offset 20
      When a librdkafka consumer in group "billing" is assigned partition 0 at <Offset>
      Then it gets <Records delivered>

      Examples:
        | Offset    | Records delivered                |
        | BEGINNING | all that the partition holds     |
        | END       | none of the existing ones        |
        | STORED    | those from the group's commit on |
        | TAIL(5)   | the last five                    |

    @step
    Scenario: it gets all that the partition holds
      Then it reads 10-29

    @step
    Scenario: it gets none of the existing ones
      Then it reads nothing

    @step
    Scenario: it gets those from the group's commit on
      Then it reads 20-29

    @step
    Scenario: it gets the last five
      Then it reads 25-29

  Rule: END reads only new records
    > `END` reads only new records.

    Scenario: "`END` reads only new records"
      Given group "billing" commits offset 20
      When a librdkafka consumer in group "billing" is assigned partition 0 at END
      And record 30 is published
      Then it reads 30

  @real-kafka
  Rule: STORED falls back on the policy
    > Without a commit, `STORED` starts where `auto.offset.reset` says.

    Scenario Outline: "Without a commit, `STORED` starts where `auto.offset.reset` says"
      When a librdkafka consumer in group "new" is assigned partition 0 at STORED with:
        | auto.offset.reset | <policy> |
      Then it starts at <start>

      Examples:
        | policy   | start         |
        | earliest | the beginning |
        | default  | the end       |

  @real-kafka
  Rule: TAIL does not stop at the start of the log
    > A tail can reach back as far as the oldest surviving record. Once records have expired, a longer tail does not
    > stop there: it is out of range, so under the default policy it reads nothing at all.

    Scenario: "A tail can reach back as far as the oldest surviving record"
      When a librdkafka consumer is assigned partition 0 at TAIL(20)
      Then it reads 10-29

    Scenario Outline: "a longer tail … is out of range, so under the default policy it reads nothing at all"
      When a librdkafka consumer is assigned partition 0 at TAIL(<count>)
      Then it reads nothing

      Examples:
        | count |
        | 21    |
        | 25    |

  Rule: TAIL counts a transaction's marker too
    > A tail counts offsets, and some offsets hold no record. After a transaction, `TAIL(1)` reads nothing, which does
    > not mean that the partition is empty.

    Background:
      Given records 30-32 are published in a transaction

    Scenario: "After a transaction, `TAIL(1)` reads nothing"
      When a librdkafka consumer is assigned partition 0 at TAIL(1)
      Then it reads nothing

    Scenario: One offset further back is the last record
      When a librdkafka consumer is assigned partition 0 at TAIL(2)
      Then it reads 32
