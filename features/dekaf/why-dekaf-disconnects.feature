Feature: Why Dekaf disconnects
  Docs: guide/dekaf.md#why-dekaf-disconnects

  Background: Records 1-2 and their ACK end at offset 272
    Given a Dekaf topic
    And records 1-2 are published
    And examples use these replacements:
      | dekaf.estuary-data.com:9092 | {bootstrap} |
      | acme/sales/dekaf            | {username}  |
      | YOUR_TOKEN                  | {password}  |
      | orders                      | {topic}     |

  @exempt
  Rule: The probe is introduced
    > Dekaf can close a connection because of a document that does not fit the schema, a hand-off or the client's
    > release. To tell which, run this probe with your consumer's partition and offset in place of 0 and 272. It looks
    > up the latest offset, and then prints Dekaf's answer to one fetch.
    Reason: It says how to use the block, whose every answer the table's scenarios test.

  Rule: A document that does not fit gets an error
    > | Output | Cause |
    > | `Leader not available` | a document that does not fit |
    Block: probe

    Scenario: "`Leader not available`"
      Given record 3 is published with a number for its value
      When the example runs
      Then it prints "Leader not available"

  Rule: It used to close the connection
    > | Output | Cause |
    > | `Disconnected` | a document that does not fit, on a Dekaf without the fix |
    Block: probe

    Scenario: "`Disconnected`"
      Given record 3 is published with a number for its value, on Dekaf as before August 2026
      When the example runs
      Then it prints "Disconnected"

  Rule: A hand-off that closes connections closes that of the lookup
    > | Output | Cause |
    > | `no latest offset` | a hand-off to a broker that knows nothing |
    Block: probe

    Scenario: "`no latest offset`"
      Given the journal is handed off to a broker that knows nothing yet
      And record 3 is published
      When the example runs
      Then it prints "no latest offset"

  Rule: The probe reads what a client of the wrong release cannot
    > | Output | Cause |
    > | `"Success"` | your client, such as its release |
    Block: probe

    Scenario: "`"Success"`"
      Given record 3 is published
      And a Sarama consumer in group "billing" starts with:
        | Version | 2.0.0 |
      And it fails with "EOF"
      When the example runs
      Then it prints ""Success""

  @exempt
  Rule: The probe has its limits
    > Run it a few times, since in a hand-off the answers can differ. It needs a kcat that can read Dekaf, and a token
    > that works.
    Reason: It points to the sections that test it.
