Feature: Which schemas a topic holds
  Docs: guide/schema-changes.md#which-schemas-a-topic-holds

  Background: The block prints a line for each kind of value: its count, its first byte, and any schema id
    Given a Kafka topic
    And examples use these replacements:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |

  Rule: kcat counts the headers
    > This script counts the values of a topic by their first byte and, where that is 0, by their schema id.
    Block: headers

    # The page's output has 2 values of the first schema, and one each of the second, JSON and NULL.
    Scenario: "This script counts the values of a topic by their first byte and, where that is 0, by their schema id"
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And this Avro record is published:
        | field | type   | value |
        | id    | string | b     |
      And this Avro record is published:
        | field | type   | value |
        | id    | string | c     |
        | items | long   | 3     |
      And a shell script runs:
        """
        echo '{"id": "d"}' | kcat -b {bootstrap} -P -t {topic}
        """
      And record 7 is deleted
      When the example runs
      Then it prints block output

  Rule: The first byte tells the kinds of value apart
    > Avro with a header begins with 0, JSON begins with 123, and a deletion shows as `NULL`.
    Block: headers

    # The line says: two values, first byte 0, schema id 41.
    Scenario: "Avro with a header begins with 0"
      Given this Avro record is published with the schema id 41:
        | field | type   | value |
        | id    | string | a     |
      And this Avro record is published with the schema id 41:
        | field | type   | value |
        | id    | string | b     |
      When the example runs
      Then it prints "2 0 41"

    # That is the byte of "{".
    Scenario: "JSON begins with 123"
      Given a shell script runs:
        """
        echo '{"id": "d"}' | kcat -b {bootstrap} -P -t {topic}
        """
      When the example runs
      Then it prints "1 123"

    Scenario: "a deletion shows as `NULL`"
      Given record 7 is deleted
      When the example runs
      Then it prints "1 NULL"

  Rule: The count copes with any value
    > A value that is too short for a header shows as `SHORT`. Plain Avro begins with 0 too if its first field is zero
    > or empty, and then shows an id that no registry gave out.
    Block: headers

    # Each of these values is one digit. The transaction is open, to show that it does not hold the count up.
    Scenario: "A value that is too short for a header shows as `SHORT`"
      Given records 1-2 are published in an open transaction
      When the example runs
      Then it prints "2 SHORT"

    # The false id is the next four bytes: the length of "anchovies", and its first three letters.
    Scenario: "Plain Avro begins with 0 too if its first field is zero or empty, and then shows an id that no registry gave out"
      Given this Avro record is published without a header:
        | field | type   | value     |
        | count | long   | 0         |
        | name  | string | anchovies |
      And this Avro record is published without a header:
        | field | type   | value     |
        | note  | string |           |
        | name  | string | anchovies |
      When the example runs
      Then it prints "2 0 308375139"
