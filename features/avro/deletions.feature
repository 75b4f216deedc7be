Feature: Deletions
  Docs: guide/avro.md#deletions

  Rule: A deletion is a key with a null value
    > By default Dekaf sends a deletion as its key with a null value, so check for null before you decode. In the
    > `cdc` deletion mode it has a value like any other record.

    Scenario Outline: A deletion in the <mode> mode
      Given a Dekaf topic with:
        | deletions | <mode> |
      And records 1-2 are published
      When record 1 is deleted
      And a franz-go consumer starts
      Then it reads 1-2, 1
      And those records have:
        | null values | <nulls> |

      Examples:
        | mode    | nulls |
        | default | 1     |
        | cdc     | 0     |
