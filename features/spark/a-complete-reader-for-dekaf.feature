Feature: A complete reader for Dekaf
  Docs: guide/spark.md#a-complete-reader-for-dekaf

  Background:
    Given examples use these replacements:
      | dekaf.estuary-data.com:9092    | {bootstrap} |
      | https://dekaf.estuary-data.com | {registry}  |
      | acme/sales/dekaf               | {username}  |
      | YOUR_TOKEN                     | {password}  |
      | orders                         | {topic}     |

  @exempt
  Rule: The connectors
    > Submit it with `--packages` for `spark-sql-kafka-0-10` and `spark-avro`, at your Spark's version, and with
    > `kafka-python` 3 installed on the driver.
    Reason: The scenarios have the same jars and package already, since --packages would download them at every run.

  Rule: The PySpark reader decodes documents, old dates and deletions included
    > It decodes each record with the schema that the record's header names, so it [stays right](<last>) when the
    > schema changes. It prints the epoch, partition and offset to deduplicate on, the key, and the value, which is
    > [`None`](<deleted>) for a deletion.
    Block: reader.py
    Means: <last> stays right = {"id":"2","day":"2024-01-01","items":3,"total":700}
    Means: <last> takes one field for another = {"id":"2","day":"2024-01-01","total":3}

    Scenario: reader.py over TLS, with a deletion and a new schema
      Given a Dekaf topic "new"
      And a Dekaf topic "old"
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | 1          |
        | day   | date   | 1000-01-01 |
        | total | long   | 500        |
      And record 1 is deleted
      # A running read keeps its schema, so the new one comes from a second topic. The next Rule checks places.
      When the example starts with:
        | "subscribe": TOPIC | "subscribe": "{topic:old},{topic:new}" |
        | EPOCH, *row        | *row[2:]                               |
      Then it prints:
        """
        {"_flow_key":{"p1":"1"}} {"id":"1","day":"1000-01-01","total":500}
        {"_flow_key":{"p1":"1"}} <deleted>
        """
      When this Avro record is published to "new":
        | field | type   | value      |
        | id    | string | 2          |
        | day   | date   | 2024-01-01 |
        | items | long   | 3          |
        | total | long   | 700        |
      Then it prints "{"_flow_key":{"p1":"2"}} <last>"

  Rule: The reader waits out a hand-off, and stops at a reset
    > It waits out a hand-off. After a collection reset it prints nothing more: its next batch stops it with
    > [`the collection was reset`](<error>), unless its retries run out first. A restart then
    > [reads the whole backfill](<first>).
    Block: reader.py
    Means: <first> reads the whole backfill = 99
    Means: <first> goes on from its old offset = 599

    # The reader stands at offset 516 when the collection is reset, and the backfill ends past that.
    Scenario: A hand-off, and then a reset
      Given a Dekaf topic
      And record 1 is published
      And the journal is flushed
      And record 2 is published
      # The assertion would give another error if a record of the backfill were printed under the old epoch.
      When the example starts with:
        | print(EPOCH, *row) | assert epoch() == EPOCH; print(EPOCH, *row) |
      Then it prints:
        """
        1 0 99 {"_flow_key":{"p1":"1"}} {"id":"1","value":"1"}
        1 0 271 {"_flow_key":{"p1":"2"}} {"id":"2","value":"2"}
        """
      When the journal is handed off
      And the journal recovers after 6 more requests
      And record 3 is published
      Then it prints "1 0 443 {"_flow_key":{"p1":"3"}} {"id":"3","value":"3"}"
      When the collection is reset
      And records 11-16 are published
      Then it fails with "<error>"
      When the example restarts
      Then it prints:
        """
        2 0 <first> {"_flow_key":{"p1":"11"}} {"id":"11","value":"11"}
        2 0 199 {"_flow_key":{"p1":"12"}} {"id":"12","value":"12"}
        2 0 299 {"_flow_key":{"p1":"13"}} {"id":"13","value":"13"}
        2 0 399 {"_flow_key":{"p1":"14"}} {"id":"14","value":"14"}
        2 0 499 {"_flow_key":{"p1":"15"}} {"id":"15","value":"15"}
        2 0 599 {"_flow_key":{"p1":"16"}} {"id":"16","value":"16"}
        """

  Rule: A document that does not fit stops a running query
    > On the model, a running [Spark](<client>) query [stops with `Unexpected error code 5`](<outcome>) at a document
    > that no longer fits the schema that it began with. After a restart, it [reads on](<restarted>).
    Means: <outcome> stops with `Unexpected error code 5` = fails with "Unexpected error code 5"
    Means: <outcome> reads nothing more = reads nothing
    Means: <restarted> reads on = 2
    Means: <restarted> skips the document = 1

    Scenario: A field is dropped
      Given a Dekaf topic
      And a <client> query starts
      And this Avro record is published:
        | field | type | value |
        | id    | long | 1     |
        | total | long | 500   |
      And the query has:
        | delivered | 1 |
      When this Avro record is published:
        | field | type | value |
        | id    | long | 2     |
      Then it <outcome>
      When the query restarts
      Then the query has:
        | delivered | <restarted> |
