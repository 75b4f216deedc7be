Feature: Wait for the wider schema
  Docs: guide/dekaf.md#wait-for-the-wider-schema

  Background: The topic's schema has a string for each record's value
    Given a Dekaf topic
    And records 1-2 are published

  Rule: A consumer that runs on gets every record
    > A document that does not fit the schema is still sound, so do not seek past it or move the group to the end. Once
    > Dekaf has a schema that admits both types, a consumer on librdkafka or franz-go reads on from that document, and
    > skips and repeats nothing.

    Scenario Outline: "a consumer on <client> reads on from that document, and skips and repeats nothing"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-2
      And record 3 is published with a number for its value
      And record 4 is published
      And consumers make 3 more requests
      And it waits
      When Dekaf learns that the value is a string or a number
      Then it reads 3-4
      And it skips nothing
      And it repeats nothing

      Examples:
        | client     |
        | librdkafka |
        | franz-go   |

  Rule: A consumer that has failed needs a restart
    > Restart one that has failed, from its commit or checkpoint, and it reads the document too.

    Scenario: "Restart one that has failed, from its commit … and it reads the document too"
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-2
      And the consumer commits
      And record 3 is published with a number for its value
      And it fails with "Unexpected error code 5"
      When Dekaf learns that the value is a string or a number
      And the consumer restarts
      Then it reads 3

    Scenario: "Restart one that has failed, from its … checkpoint, and it reads the document too"
      Given a Spark query starts with:
        | startingOffsets | earliest |
      And it reads 1-2
      And record 3 is published with a number for its value
      And it fails with "Unexpected error code 5"
      When Dekaf learns that the value is a string or a number
      And the query restarts
      Then it reads 3

  Rule: kcat can outlast the closed connections
    > Give kcat `-E`, and it outlasts the closed connections.

    Scenario: "Give kcat `-E`, and it outlasts the closed connections"
      Given kcat follows the Dekaf topic with the arguments "-o beginning -E"
      And it reads 1-2
      And record 3 is published with a number for its value, on Dekaf as before August 2026
      And it logs "All broker connections are down"
      When Dekaf learns that the value is a string or a number
      Then it reads 3

  @exempt
  Rule: The schema widens in Estuary's control plane
    > An inferred schema widens by itself. If you wrote the collection's read schema yourself, add the new type to it.
    > Either way, Dekaf takes up to two more minutes to learn of it.
    Reason: The model has no collection's schema, and no delay. This is from the fix, and from Dekaf's test of it.

  Rule: The field has a new shape
    > Dekaf serves a field of mixed types as a record whose string `json` holds the value, in the old documents too. So
    > first change the code that uses the field: a reader's schema that still has the old type fails with
    > `Schema mismatch`.

    # The last record that the consumer reads is 2, which was written before the change.
    Scenario: "a record whose string `json` holds the value, in the old documents too. … a reader's schema that still has the old type fails with `Schema mismatch`"
      Given Dekaf learns that the value is a string or a number
      And a franz-go consumer starts
      When AvroDeserializer decodes the value that the consumer read
      Then it decodes to "id: 2, value: {'json': '"2"'}"
      When AvroDeserializer decodes the value that the consumer read with:
        | reader schema | [{"name": "value", "type": "string"}] |
      Then it fails with "Schema mismatch"
