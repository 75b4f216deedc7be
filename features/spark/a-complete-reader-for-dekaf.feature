Feature: A complete reader for Dekaf
  Docs: guide/spark.md#a-complete-reader-for-dekaf

  @exempt
  Rule: The connectors
    > Submit it with `--packages` for `spark-sql-kafka-0-10` and `spark-avro`, at your Spark's version.
    Reason: The scenario puts the same jars on the class path, since --packages would download them at every run.

  Rule: The PySpark reader decodes documents, old dates included
    Block: reader.py

    Scenario: reader.py over TLS, past a deletion
      Given a Dekaf topic
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | 1          |
        | day   | date   | 1000-01-01 |
      # equivalent: the claim is that a deletion does not stop the reader
      And record 1 is deleted
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | 2          |
        | day   | date   | 2024-01-01 |
      When the example starts with:
        | dekaf.estuary-data.com:9092    | {bootstrap} |
        | https://dekaf.estuary-data.com | {registry}  |
        | acme/sales/dekaf               | {username}  |
        | YOUR_TOKEN                     | {password}  |
        | orders                         | {topic}     |
      Then it prints:
        """
        {"id":"1","day":"1000-01-01"}
        {"id":"2","day":"2024-01-01"}
        """
