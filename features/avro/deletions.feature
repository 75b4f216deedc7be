Feature: Deletions
  Docs: guide/avro.md#deletions

  Rule: A deletion is a key with a null value
    > [By default](<mode>) Dekaf sends a deletion as [its key](<key>) with [a null value](<nulls>), so check for null
    > before you decode. In the [`cdc`](<other mode>) deletion mode it has
    > [a value like any other record](<other nulls>), so a check for null misses it.
    Means: <mode> By default = default
    Means: <mode> In the cdc mode = cdc
    Means: <key> its key = 1
    Means: <key> the last key = 2
    Means: <nulls> a null value = 1
    Means: <nulls> a value = 0
    Means: <other nulls> a value like any other record = 0
    Means: <other nulls> a null value too = 1

    Scenario Outline: A deletion in the <deletions> mode
      Given a Dekaf topic with:
        | deletions | <deletions> |
      And records 1-2 are published
      When record 1 is deleted
      And a franz-go consumer starts
      Then it reads 1-2, <key>
      And those records have:
        | null values | <count> |

      Examples:
        | deletions    | count         |
        | <mode>       | <nulls>       |
        | <other mode> | <other nulls> |

  Rule: In the cdc mode a field marks the deletion
    > There, look for a [1](<flag>) in the field [`_is_deleted`](<field>).

    Scenario: A record, and then its deletion
      Given a Dekaf topic with:
        | deletions | cdc |
      And record 1 is published
      And a franz-go consumer starts
      When AvroDeserializer decodes the value that the consumer read
      Then the decoded record has:
        | field   | value |
        | <field> | 0     |
      When record 1 is deleted
      And AvroDeserializer decodes the value that the consumer read
      Then the decoded record has:
        | field   | value  |
        | <field> | <flag> |
