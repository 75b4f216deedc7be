Feature: A complete reader for Dekaf
  Docs: guide/spark.md#a-complete-reader-for-dekaf

  @exempt
  Rule: The connectors
    > Submit it with `--packages` for `spark-sql-kafka-0-10` and `spark-avro`, at your Spark's version.
    Reason: The scenario puts the same jars on the class path, since --packages would download them at every run.

  Rule: The PySpark reader decodes documents, old dates included
    > It decodes each record with the schema that the record's header names, so it [stays right](<last>) when the
    > schema changes.
    Block: reader.py
    Means: <last> stays right = {"id":"2","day":"2024-01-01","items":3,"total":700}
    Means: <last> takes one field for another = {"id":"2","day":"2024-01-01","total":3}

    Scenario: reader.py over TLS, past a deletion and a new schema
      Given a Dekaf topic "new"
      And a Dekaf topic "old"
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | 1          |
        | day   | date   | 1000-01-01 |
        | total | long   | 500        |
      # equivalent: the claim is that a deletion does not stop the reader
      And record 1 is deleted
      When the example starts with:
        | dekaf.estuary-data.com:9092    | {bootstrap}             |
        | https://dekaf.estuary-data.com | {registry}              |
        | acme/sales/dekaf               | {username}              |
        | YOUR_TOKEN                     | {password}              |
        | orders                         | {topic:old},{topic:new} |
      Then it prints "{"id":"1","day":"1000-01-01","total":500}"
      # A running read keeps its schema, so the new one comes from a second topic.
      When this Avro record is published to "new":
        | field | type   | value      |
        | id    | string | 2          |
        | day   | date   | 2024-01-01 |
        | items | long   | 3          |
        | total | long   | 700        |
      Then it prints "<last>"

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
