Feature: Which schemas a topic holds
  Docs: guide/schema-changes.md#which-schemas-a-topic-holds

  Rule: kcat counts the headers
    > This counts [the values](<part>) of a topic by their first byte and, after a [0](<magic>), their schema id.
    Block: headers
    Means: <part> the values = %R%s
    Means: <part> the keys = %R%k

    Scenario: Two schemas, JSON and a deletion
      Given a Kafka topic
      And this Avro record is published:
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
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
        | %R%s           | <part>      |
        | == 0           | == <magic>  |
      Then it prints block output

  Rule: What each kind of value begins with
    > Avro with a header begins with [0](<avro>), JSON with [123](<json>), and a deletion shows as [`NULL`](<deletion>).
    Block: headers

    Scenario: One of each
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And a shell script runs:
        """
        echo '{"id": "d"}' | kcat -b {bootstrap} -P -t {topic}
        """
      And record 7 is deleted
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints:
        """
        1 <avro> 1
        1 <json>
        1 <deletion>
        """

  Rule: The count goes on past any value
    > A value that is too short for a header shows as [`SHORT`](<short>). Plain Avro begins with [0](<first>) too if its
    > first field is [zero](<count>) or empty, and then shows an id that no registry gave out.
    Block: headers
    Means: <count> zero = 0
    Means: <count> one = 1

    Scenario: An open transaction of short values, and then plain Avro
      Given a Kafka topic
      And records 1-2 are published in an open transaction
      And this Avro record is published without a header:
        | field | type   | value     |
        | count | long   | <count>   |
        | name  | string | anchovies |
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints:
        """
        1 <first> 308375139
        2 <short>
        """
