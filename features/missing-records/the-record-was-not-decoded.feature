Feature: The record was not decoded
  Docs: guide/missing-records.md#the-record-was-not-decoded

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: One schema decodes every record
    > | Symptom | Likely cause | Check |
    > | Since a schema change, a field holds [another field's value](<total>), or old records fail with [`EOFError`](<error>) | [One schema decodes every record](<cause>) | Headers: [more than one schema id](<shows>) |
    Means: <cause> One schema decodes every record = old
    Means: <cause> Its own schema decodes each record = new
    Means: <total> another field's value = 3
    Means: <total> its own value = 700
    Means: <shows> more than one schema id = 1 0 2
    Means: <shows> one schema id = 1 0 1

    Scenario: A field is added in the middle
      Given a Kafka topic
      And this Avro record "old" is published:
        | field | type   | value |
        | id    | string | a     |
        | total | long   | 500   |
      And this Avro record "new" is published:
        | field | type   | value |
        | id    | string | b     |
        | items | long   | 3     |
        | total | long   | 700   |
      When fastavro decodes "new" with:
        | writer schema | <cause> |
      Then it decodes to "id: b, total: <total>"
      When fastavro decodes "old" with:
        | writer schema | new |
      Then it fails with "<error>"
      When the headers check runs
      Then it prints:
        """
        1 0 1
        <shows>
        """

  Rule: A new field has no default
    > | Symptom | Likely cause | Check |
    > | Old records fail with [`No default value`](<error>) | [The reader's new field has no default](<cause>) | Headers: [more than one schema id](<shows>) |
    Means: <cause> The reader's new field has no default =
    Means: <cause> The reader's new field has a default = 0
    Means: <shows> more than one schema id = 1 0 2
    Means: <shows> one schema id = 1 0 1

    Scenario: The reader expects the new schema
      Given a Kafka topic
      And this Avro record "old" is published:
        | field | type   | value |
        | id    | string | a     |
        | total | long   | 500   |
      And this Avro record "new" is published:
        | field | type   | default | value |
        | id    | string |         | b     |
        | items | long   | <cause> | 3     |
        | total | long   |         | 700   |
      When fastavro decodes "old" with:
        | reader schema | new |
      Then it fails with "<error>"
      When the headers check runs
      Then it prints:
        """
        1 0 1
        <shows>
        """

  Rule: A new field never appears
    > | Symptom | Likely cause | Check |
    > | A new field [never appears](<fields>), on [Dekaf](<broker>) | [The consumer has to reconnect](<cause>) | Fields: the field [is there](<shows>) |
    Block: fields.py in #fields
    Means: <cause> The consumer has to reconnect = the consumer restarts
    Means: <cause> The consumer has to wait for a flush = the journal is flushed
    Means: <fields> never appears = id, value
    Means: <fields> appears = id, value, note
    Means: <shows> is there = note
    Means: <shows> is missing = none

    Scenario: A running consumer
      Given a <broker> topic
      And a librdkafka consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      Then it reads 2
      And those records have:
        | fields | <fields> |
      When <cause>
      And record 3 is published
      Then it reads 3
      And those records have:
        | fields | id, value, note |
      When the fields check runs
      Then it prints a line containing "<shows>: "

  Rule: The data has no header
    > | Symptom | Likely cause | Check |
    > | `Unknown magic byte`, or [`Invalid magic byte`](<error>) | [The data has no registry header](<cause>) | Headers: [the first byte is not 0](<shows>) |
    Means: <cause> The data has no registry header = published without a header
    Means: <cause> The data has a registry header = published
    Means: <shows> the first byte is not 0 = 18
    Means: <shows> the first byte is 0 = 0 1
    Versions: AvroDeserializer since 2.10.1
    Unbound: `Unknown magic byte`: the words of Confluent's Java deserializer, which is not on Maven Central

    Scenario: Plain Avro
      Given a Kafka topic
      And this Avro record is <cause>:
        | field | type   | value     |
        | id    | string | anchovies |
      When AvroDeserializer decodes it
      Then it fails with "<error>"
      When the headers check runs
      Then it prints "1 <shows>"

  Rule: Java is stuck at one record
    > | Symptom | Likely cause | Check |
    > | [Java](<client>) stops at one record with [`Error deserializing`](<error>), at every restart | [Its deserializer refuses that record](<cause>) | Headers: a few values begin with [another byte](<shows>) |
    Means: <cause> Its deserializer refuses that record = LongDeserializer
    Means: <cause> Its deserializer takes any record = StringDeserializer
    Means: <shows> another byte = 49
    Means: <shows> the same byte = 0 1

    # The first value takes eight bytes with its header, which Apache Kafka's own LongDeserializer asks for.
    Scenario: Text among the values
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value |
        | id    | string | ab    |
      And record 100043 is published
      When a <client> consumer in group "billing" starts with:
        | auto.offset.reset  | earliest                                      |
        | value.deserializer | org.apache.kafka.common.serialization.<cause> |
      Then it fails with "<error>"
      When the consumer restarts
      Then it fails with "at offset 1"
      When the headers check runs
      Then it prints:
        """
        1 0 1
        1 <shows>
        """

  Rule: The schema id is unknown
    > | Symptom | Likely cause | Check |
    > | A schema is not found, with the error code [40403](<code>) | [Its id is from another registry](<id>) | Headers: an id that your registry [lacks](<id>) |
    Means: <id> Its id is from another registry = 77
    Means: <id> Its id is from your registry = 1
    Means: <id> lacks = 77
    Means: <id> has = 1

    Scenario: The registry has only the id 1
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And this Avro record is published with the schema id <id>:
        | field | type   | value |
        | id    | string | b     |
      When AvroDeserializer decodes it
      Then it fails with "<code>"
      When the headers check runs
      Then it prints:
        """
        1 0 1
        1 0 <id>
        """

  Rule: A deletion reaches the decoder
    > | Symptom | Likely cause | Check |
    > | The decoder [fails](<outcome>) on a few records, or gives [a record of nulls](<total>) | [A deletion has a null value](<cause>) | Headers: [`NULL`](<shows>) |
    Means: <cause> A deletion has a null value = deleted
    Means: <cause> A record is no Avro = published
    Means: <outcome> fails = fails with "EOFError"
    Means: <outcome> returns null = decodes to null
    Means: <total> a record of nulls = null
    Means: <total> the record before = 700

    Scenario: A record and a deletion
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value |
        | total | long | 700   |
      And record 1 is <cause>
      And a franz-go consumer starts
      When fastavro decodes the value that the consumer read
      Then it <outcome>
      When hamba/avro decodes the value that the consumer read
      Then it decodes to "total: <total>"
      When the headers check runs
      Then it prints:
        """
        1 0 1
        1 <shows>
        """

  Rule: Spark cuts a header that is not there
    > | Symptom | Likely cause | Check |
    > | [Spark](<client>) shows [nulls](<value>) in every row | It cuts off [a header that is not there](<cause>) | Headers: [the first byte is not 0](<shows>) |
    Means: <cause> a header that is not there = published without a header
    Means: <cause> a header that is there = published
    Means: <value> nulls = null
    Means: <value> values = anchovies
    Means: <shows> the first byte is not 0 = 18
    Means: <shows> the first byte is 0 = 0 1

    Scenario: Plain Avro, less five bytes
      Given a Kafka topic
      And this Avro record is <cause>:
        | field | type   | value     |
        | id    | string | anchovies |
      When <client> decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value   |
        | id    | <value> |
      When the headers check runs
      Then it prints "1 <shows>"

  Rule: An old date
    > | Symptom | Likely cause | Check |
    > | [Spark](<client>) shows [nulls](<value>) in some rows, or fails with [`READ_ANCIENT_DATETIME`](<error>) | [A date is very old](<cause>) | Fields: one is a [`date`](<type>) or a timestamp |
    Block: fields.py in #fields
    Means: <cause> A date is very old = 0001-01-01
    Means: <cause> A date is recent = 2024-01-01
    Means: <client> Spark = Spark 3.5
    Means: <value> nulls = null
    Means: <value> values = a

    Scenario: The year 1
      Given a Dekaf topic
      And this Avro record is published:
        | field | type   | value   |
        | id    | string | a       |
        | day   | date   | <cause> |
      When <client> decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value   |
        | id    | <value> |
      When <client> decodes it
      Then it fails with "<error>"
      When the fields check runs
      Then it prints a line containing "'logicalType': '<type>'"

  Rule: A date is out of Python's range
    > | Symptom | Likely cause | Check |
    > | Python fails on a date with [`ValueError`](<error>) | [It is too old for Python](<cause>) | Fields: one is a [`date`](<type>) |
    Block: fields.py in #fields
    Means: <cause> It is too old for Python = 0000-12-31
    Means: <cause> It is in the year 1 = 0001-01-01

    Scenario: The day before the year 1
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value   |
        | day   | date | <cause> |
      When fastavro decodes it
      Then it fails with "<error>"
      When the fields check runs on Kafka
      Then it prints a line containing "'logicalType': '<type>'"

  Rule: An id is never found in Python
    > | Symptom | Likely cause | Check |
    > | Python never finds an id | It compares [an object with a string](<cause>) | Fields: the id is a [`uuid`](<type>) |
    Block: fields.py in #fields
    Means: <cause> an object with a string = UUID
    Means: <cause> two strings = str

    Scenario: A uuid from Dekaf
      Given a Dekaf topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      When fastavro decodes it
      Then the decoded record has:
        | field | type    | value                                |
        | id    | <cause> | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      When the fields check runs
      Then it prints a line containing "'logicalType': '<type>'"
