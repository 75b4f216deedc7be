Feature: A field changes its type
  Docs: guide/dekaf.md#a-field-changes-its-type

  Background: The topic's schema has a string for each record's value
    Given a Dekaf topic with 2 partitions
    And records 1-2 are published

  @exempt
  Rule: The model follows a report and its fix
    > This was observed on the model, which follows a report from a real Dekaf and its fix of August 2026. The times
    > given here are that fix's defaults.
    Reason: It describes the evidence, and not a behaviour.

  @exempt
  Rule: An inferred schema follows its documents
    > If Dekaf disconnects at the same offset again and again, or one partition is stuck while the others go on, a
    > document there may not fit the schema. With an inferred schema, that happens when a field changes its type, say
    > from a string to a number. The document is written first, and Dekaf learns the wider schema later.
    Reason: The Rules below show both symptoms. The model infers no schema, so they stage the order of the report.

  Rule: Dekaf used to close the connection
    > Before the fix, Dekaf closed the connection of every fetch that reached such a document. kcat then logs
    > `Disconnected`, and fails with `All broker connections are down`.

    Scenario: "kcat then logs `Disconnected`, and fails with `All broker connections are down`"
      Given kcat follows the Dekaf topic with the arguments "-o beginning"
      And it reads 1-2
      When record 3 is published with a number for its value, on Dekaf as before August 2026
      Then it logs "Disconnected"
      And it fails with "All broker connections are down"

  Rule: Dekaf now holds back only that partition
    > Since the fix, Dekaf answers `LEADER_NOT_AVAILABLE` for that partition. A consumer on librdkafka or franz-go
    > reads its other partitions, and waits on this one with no error.

    Scenario: "Since the fix, Dekaf answers `LEADER_NOT_AVAILABLE` for that partition"
      Given record 3 is published with a number for its value
      When a fetch starts at offset 272
      Then the reply has:
        | error | LEADER_NOT_AVAILABLE |

    Scenario Outline: "A consumer on <client> reads its other partitions, and waits on this one with no error"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-2
      When record 3 is published with a number for its value
      And record 4 is published
      And consumers make 5 more requests
      And record 5 is published to partition 1
      Then it reads 5
      And it waits

      Examples:
        | client     |
        | librdkafka |
        | franz-go   |

  Rule: The Java client does not expect that error in a fetch
    > Java and Spark fail with `Unexpected error code 5 while fetching`.

    Scenario Outline: "<client> fail with `Unexpected error code 5 while fetching`"
      Given a <client> consumer in group "billing" starts
      And record 3 is published
      When record 4 is published with a number for its value
      Then it fails with "Unexpected error code 5 while fetching"

      Examples:
        | client |
        | Java   |
        | Spark  |

  @exempt
  Rule: Flink has a section of its own
    > Flink hides that error, and skips records.
    Reason: It points to the section that tests it.

  @exempt
  Rule: The error gives way to a closed connection
    > If the schema is still the same after four minutes, Dekaf closes the connection as before.
    Reason: A scenario would take those minutes. The model's own tests show it on a simulated clock.
