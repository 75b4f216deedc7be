Feature: The record was not decoded
  Docs: guide/missing-records.md#the-record-was-not-decoded

  Each scenario brings a symptom about by its cause, and then runs the row's check from the page.

  Rule: A record is decoded with another record's schema
    > | Symptom | Likely cause | Check |
    > | Since a schema change, a field holds another field's value, or on old records the decoder fails with `EOFError` | One schema decodes every record | Headers: more than one schema id |

    Background:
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

    Scenario: "Since a schema change, a field holds another field's value … One schema decodes every record"
      # It takes the schema of "old" for the one that wrote the bytes, so it reads items as total.
      When fastavro decodes "new" with:
        | writer schema | old |
      Then it decodes to "id: b, total: 3"

    Scenario: "on old records the decoder fails with `EOFError` … One schema decodes every record"
      When fastavro decodes "old" with:
        | writer schema | new |
      Then it fails with "EOFError"

    Scenario: "Headers: more than one schema id"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      Then it prints:
        """
        1 0 1
        1 0 2
        """

  Rule: A new field has no default
    > | Symptom | Likely cause | Check |
    > | On old records the decoder fails with `No default value` | The reader's new field has no default | Headers: more than one schema id |

    Scenario: "the decoder fails with `No default value` … The reader's new field has no default … more than one schema id"
      Given a Kafka topic
      And this Avro record "old" is published:
        | field | type   | value |
        | id    | string | a     |
      And this Avro record "new" is published:
        | field | type   | value |
        | id    | string | b     |
        | items | long   | 3     |
      When fastavro decodes "old" with:
        | reader schema | new |
      Then it fails with "No default value"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      Then it prints:
        """
        1 0 1
        1 0 2
        """

  Rule: A running consumer keeps Dekaf's old schema
    > | Symptom | Likely cause | Check |
    > | A new field never appears, on Dekaf | The consumer has to reconnect | Fields: the field is there |
    Block: fields.py in #fields

    Scenario: "A new field never appears, on Dekaf … The consumer has to reconnect … the field is there"
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the schema gains the field "note"
      And record 2 is published
      Then it reads 2
      # They were served under the schema from before the change, which has only these two fields.
      And those records have:
        | fields | id, value |
      When the Fields check runs on Dekaf
      Then it prints a line containing "note: "
      When the consumer restarts
      And record 3 is published
      Then it reads 3
      And those records have:
        | fields | id, value, note |

  Rule: A registry's deserializer needs the header
    > | Symptom | Likely cause | Check |
    > | `Unknown magic byte`, or `Invalid magic byte` | The data has no registry header | Headers: the first byte is not 0 |
    Versions: AvroDeserializer since 2.10.1
    Unbound: `Unknown magic byte`: the words of Confluent's Java deserializer, which is not on Maven Central

    Scenario: "`Invalid magic byte` … The data has no registry header … the first byte is not 0"
      Given a Kafka topic
      And this Avro record "framed" is published:
        | field | type   | value     |
        | id    | string | anchovies |
      And this Avro record "bare" is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      When AvroDeserializer decodes "framed"
      Then it decodes to "id: anchovies"
      When AvroDeserializer decodes "bare"
      Then it fails with "Invalid magic byte"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      # "framed" begins with 0, and "bare" with 18, which is how Avro writes the length of "anchovies".
      Then it prints:
        """
        1 0 1
        1 18
        """

  Rule: Java cannot get past a record that its deserializer refuses
    > | Symptom | Likely cause | Check |
    > | Java stops at one record with `Error deserializing`, at every restart | Its `value.deserializer` refuses that record | Headers: a few values begin with another byte |

    Background:
      Given a Kafka topic
      # LongDeserializer takes only values of eight bytes. With its header the Avro record has eight. The value of the
      # next record is the text "100043", which has six.
      And this Avro record is published:
        | field | type   | value |
        | id    | string | ab    |
      And record 100043 is published

    Scenario: "Java stops at one record with `Error deserializing`, at every restart … Its `value.deserializer` refuses that record"
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset  | earliest                                               |
        | value.deserializer | org.apache.kafka.common.serialization.LongDeserializer |
      Then it fails with "Error deserializing"
      And it fails with "at offset 1"
      When the consumer restarts
      Then it fails with "at offset 1"

    Scenario: "Headers: a few values begin with another byte"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      # 49 is the character "1".
      Then it prints:
        """
        1 0 1
        1 49
        """

  Rule: The registry does not know a schema id
    > | Symptom | Likely cause | Check |
    > | A schema is not found, with the error code 40403 | Its id is from another registry | Headers: an id that your registry lacks |

    Scenario: "A schema is not found, with the error code 40403 … Its id is from another registry … an id that your registry lacks"
      Given a Kafka topic
      # This gives the registry its only schema, with the id 1.
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      When this Avro record "foreign" is published with the schema id 77:
        | field | type   | value |
        | id    | string | b     |
      And AvroDeserializer decodes "foreign"
      Then it fails with "40403"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      Then it prints:
        """
        1 0 1
        1 0 77
        """

  Rule: A deletion reaches the decoder
    > | Symptom | Likely cause | Check |
    > | The decoder fails on a few records, or gives a record of nulls | A deletion has a null value | Headers: `NULL` |

    Background: The last record that the consumer gets is a deletion
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value |
        | total | long | 700   |
      And record 1 is deleted
      And a franz-go consumer starts

    Scenario: "The decoder fails on a few records … A deletion has a null value"
      When fastavro decodes the value that the consumer read
      Then it fails with "EOFError"

    Scenario: "gives a record of nulls … A deletion has a null value"
      # hamba/avro is a Go library.
      When hamba/avro decodes the value that the consumer read
      Then it decodes to "total: null"

    Scenario: "Headers: `NULL`"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      Then it prints:
        """
        1 0 1
        1 NULL
        """

  Rule: Spark cuts a header that is not there
    > | Symptom | Likely cause | Check |
    > | Spark shows nulls in every row | It cuts off a header that is not there | Headers: the first byte is not 0 |

    Scenario: "Spark shows nulls in every row … It cuts off a header that is not there … the first byte is not 0"
      Given a Kafka topic
      And this Avro record "framed" is published:
        | field | type   | value     |
        | id    | string | anchovies |
      And this Avro record "bare" is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      # Each time, Spark cuts off the first five bytes.
      When Spark decodes "framed"
      Then it decodes to "id: anchovies"
      When Spark decodes "bare" with:
        | mode | PERMISSIVE |
      Then it decodes to "id: null"
      # Each line is a count of values, their first byte and, if that is 0, their schema id.
      When the Headers check counts the values by first byte and schema id
      # "framed" begins with 0, and "bare" with 18, which is how Avro writes the length of "anchovies".
      Then it prints:
        """
        1 0 1
        1 18
        """

  Rule: Spark 3.5 refuses an old date
    > | Symptom | Likely cause | Check |
    > | Spark 3.5 shows nulls in some rows, or fails with `READ_ANCIENT_DATETIME` | A date is very old | Fields: one is a `date` or a timestamp |
    Block: fields.py in #fields

    Scenario: "Spark 3.5 shows nulls in some rows, or fails with `READ_ANCIENT_DATETIME` … A date is very old … one is a `date`"
      Given a Dekaf topic
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | day   | date   | 0001-01-01 |
      When Spark 3.5 decodes it with:
        | mode | PERMISSIVE |
      Then it decodes to "id: null, day: null"
      When Spark 3.5 decodes it
      Then it fails with "READ_ANCIENT_DATETIME"
      # The check prints each field of the topic's newest schema, with its type.
      When the Fields check runs on Dekaf
      Then it prints a line containing "'logicalType': 'date'"

    Scenario: "Spark 3.5 … fails with `READ_ANCIENT_DATETIME` … A date is very old … a timestamp"
      Given a Dekaf topic
      And this Avro record is published:
        | field | type             | value                |
        | id    | string           | a                    |
        | at    | timestamp-micros | 1800-01-01T00:00:00Z |
      When Spark 3.5 decodes it
      Then it fails with "READ_ANCIENT_DATETIME"
      When the Fields check runs on Dekaf
      Then it prints a line containing "'logicalType': 'timestamp-micros'"

  Rule: Python has no date before the year 1
    > | Symptom | Likely cause | Check |
    > | Python fails on a date with `ValueError` | It is before `0001-01-01`, where Python's dates begin | Fields: one is a `date` |
    Block: fields.py in #fields

    Scenario: "Python fails on a date with `ValueError` … It is before `0001-01-01`, where Python's dates begin … one is a `date`"
      Given a Kafka topic
      And this Avro record "first day" is published:
        | field | type | value      |
        | day   | date | 0001-01-01 |
      And this Avro record "day before" is published:
        | field | type | value      |
        | day   | date | 0000-12-31 |
      When fastavro decodes "first day"
      Then it decodes to "day: 0001-01-01"
      When fastavro decodes "day before"
      Then it fails with "ValueError"
      # The check prints each field of the topic's newest schema, with its type.
      When the Fields check runs without credentials
      Then it prints a line containing "'logicalType': 'date'"

  Rule: Python decodes a uuid to an object
    > | Symptom | Likely cause | Check |
    > | Python never finds an id | It compares a `UUID` object with a string | Fields: the id is a `uuid` |
    Block: fields.py in #fields

    Scenario: "Python never finds an id … It compares a `UUID` object with a string … the id is a `uuid`"
      Given a Dekaf topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition
        from confluent_kafka.schema_registry import SchemaRegistryClient
        from confluent_kafka.schema_registry.avro import AvroDeserializer

        registry = SchemaRegistryClient({"url": "{registry}", "basic.auth.user.info": "{username}:{password}"})
        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "security.protocol": "SASL_SSL",
                             "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}"})
        consumer.assign([TopicPartition("{topic}", 0, 0)])
        order = AvroDeserializer(registry)(consumer.poll().value(), None)
        print(repr(order["id"]), order["id"] == "6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90")
        consumer.close()
        """
      Then it prints "UUID('6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90') False"
      # The check prints each field of the topic's newest schema, with its type.
      When the Fields check runs on Dekaf
      Then it prints a line containing "'logicalType': 'uuid'"
