Feature: New fields
  Docs: guide/dekaf.md#new-fields

  Background:
    Given a Dekaf topic

  Rule: A read keeps its schema
    > Dekaf encodes documents with the schema that it had when your consumer began to read. So a running consumer on
    > [librdkafka](<client>), [Java](<client>), [franz-go](<client>), [kafka-python](<client>) or [Sarama](<client>)
    > [does not get](<running>) a field that is added later, and sees no error. Restart the consumer, and it
    > [gets](<restarted>) the field.
    Means: <running> does not get = id, value
    Means: <running> gets = id, value, note
    Means: <restarted> gets = id, value, note
    Means: <restarted> still lacks = id, value

    Scenario: Records before and after a restart
      Given a <client> consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      Then it reads 2
      And those records have:
        | fields | <running> |
      When the consumer restarts
      And record 3 is published
      Then it reads 3
      And those records have:
        | fields | <restarted> |

  Rule: Old records come under the new schema
    > To have it in the records that went by meanwhile, read those again: they come with
    > [the new schema too](<fields>).
    Means: <fields> the new schema too = id, value, note
    Means: <fields> the old schema = id, value

    Scenario: A record is read a second time
      Given a librdkafka consumer is assigned partition 0 at 0
      And record 1 is published
      And it reads 1
      And the schema gains the field "note"
      And record 2 is published
      And it reads 2
      When the consumer restarts
      Then it reads 1-2
      And those records have:
        | fields | <fields> |

  @exempt
  Rule: What Estuary says
    > Dekaf takes up to two minutes to learn of a new schema, so wait that long before the restart. Estuary tracks the
    > missing field as a fault.
    Reason: The delay is a default in Dekaf's source that the model leaves out, and the fault is in Estuary's tracker.
