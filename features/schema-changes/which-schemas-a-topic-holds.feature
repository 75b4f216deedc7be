Feature: Which schemas a topic holds
  Docs: guide/schema-changes.md#which-schemas-a-topic-holds

  Rule: kcat counts the headers
    > This counts [the values](<part>) of a topic by [their first byte and their schema id](<pack>).
    Block: headers
    Means: <part> the values = value=
    Means: <part> the keys = key=
    Means: <pack> their first byte and their schema id = >B I
    Means: <pack> their first byte = >B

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
        | value=         | <part>      |
        | >B I           | <pack>      |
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
        1 <json> 577332258
        1 <deletion>
        """
