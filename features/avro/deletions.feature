Feature: Deletions
  Docs: guide/avro.md#deletions

  Rule: A deletion is a key with a null value
    > By default Dekaf sends a deletion as its key with a null value, so check for null before you decode. In the `cdc`
    > deletion mode it has a value like any other record, so a check for null misses it.

    # A record's number is its key, so the deletion comes as a second record 1.
    Scenario: "By default Dekaf sends a deletion as its key with a null value"
      Given a Dekaf topic
      And records 1-2 are published
      When record 1 is deleted
      And a franz-go consumer starts
      Then it reads 1-2, 1
      And those records have:
        # That is a count: one of the three.
        | null values | 1 |

    Scenario: "In the `cdc` deletion mode it has a value like any other record, so a check for null misses it"
      Given a Dekaf topic with:
        | deletions | cdc |
      And records 1-2 are published
      When record 1 is deleted
      And a franz-go consumer starts
      Then it reads 1-2, 1
      And those records have:
        | null values | 0 |

  Rule: In the cdc deletion mode, a field marks the deletion
    > In that mode, look for a 1 in the field `_is_deleted`.

    Background:
      Given a Dekaf topic with:
        | deletions | cdc |
      And a franz-go consumer starts
      And record 7 is published

    Scenario: "look for a 1 in the field `_is_deleted`"
      When record 7 is deleted
      # That is the last value that it got, which is the deletion's.
      And AvroDeserializer decodes the value that the consumer read
      Then the decoded record has:
        | field       | value |
        | _is_deleted | 1     |

    Scenario: Any other record has a 0 there
      When AvroDeserializer decodes the value that the consumer read
      Then the decoded record has:
        | field       | value |
        | _is_deleted | 0     |
