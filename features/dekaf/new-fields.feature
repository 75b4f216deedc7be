Feature: New fields
  Docs: guide/dekaf.md#new-fields

  Background:
    Given a Dekaf topic

  Rule: A running consumer keeps its schema until it restarts
    > Dekaf encodes documents with the schema that it had when your consumer began to fetch. So a running consumer
    > does not get a field that is added later, and sees no error.
    > Restart the consumer, and it gets the field.

    Scenario Outline: "a running consumer does not get a field that is added later … Restart the consumer, and it gets the field"
      Given a <client> consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      Then it reads 2
      And those records have:
        | fields | id, value |
      And it does not fail
      When the consumer restarts
      And record 3 is published
      Then it reads 3
      And those records have:
        | fields | id, value, note |

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |

  Rule: Records that are read again come with the new field
    > To have it in the records that went by meanwhile, read those again: they come with the new schema too.

    Scenario: "read those again: they come with the new schema too"
      Given a librdkafka consumer is assigned partition 0 at 0
      And record 1 is published
      And it reads 1
      And the schema gains the field "note"
      And record 2 is published
      And it reads 2
      # It is assigned offset 0 again.
      When the consumer restarts
      Then it reads 1-2
      And those records have:
        | fields | id, value, note |

  @exempt
  Rule: A real Dekaf learns of a schema late
    > Going by a default in its source, a real Dekaf takes up to two minutes to learn of a new schema, so wait that
    > long before the restart. Estuary tracks the missing field as a fault.
    Reason: The delay is a default in Dekaf's source that the model leaves out, and the fault is in Estuary's tracker.
