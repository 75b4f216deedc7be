Feature: A complete reader for Dekaf
  Docs: guide/spark.md#a-complete-reader-for-dekaf

  Background:
    # Each row replaces a text in the page's code with this scenario's value.
    Given examples use these replacements:
      | dekaf.estuary-data.com:9092    | {bootstrap} |
      | https://dekaf.estuary-data.com | {registry}  |
      | acme/sales/dekaf               | {username}  |
      | YOUR_TOKEN                     | {password}  |
      | orders                         | {topic}     |

  @exempt
  Rule: The reader needs two connectors
    > Submit this reader with `--packages` for `spark-sql-kafka-0-10` and `spark-avro`, at your Spark's version, and with
    > `kafka-python` 3 installed on the driver.
    Reason: The scenarios have the same jars and package already, since --packages would download them at every run.

  Rule: The reader decodes documents, old dates and deletions included
    > The reader decodes each record with the schema that the record's header names, so it stays right when the schema
    > changes. It prints the epoch, partition and offset to deduplicate on, the key, and the value, which is `None` for
    > a deletion.
    Block: reader.py

    # On Dekaf a running query keeps the schema that it began with, so the new schema comes from a second topic.
    Scenario: "it stays right when the schema changes. It prints … the key, and the value, which is `None` for a deletion"
      Given a Dekaf topic "new"
      And a Dekaf topic "old"
      And this Avro record is published to "old":
        | field | type   | value      |
        | id    | string | 1          |
        | day   | date   | 1000-01-01 |
        | total | long   | 500        |
      And record 1 is deleted from "old"
      # These edits make reader.py subscribe to both, and print only the key and the value. Dekaf wraps a key, here the
      # id, in _flow_key.
      When the example starts with:
        | "subscribe": TOPIC | "subscribe": "{topic:old},{topic:new}" |
        | EPOCH, *row        | *row[2:]                               |
      Then it prints:
        """
        {"_flow_key":{"p1":"1"}} {"id":"1","day":"1000-01-01","total":500}
        {"_flow_key":{"p1":"1"}} None
        """
      When this Avro record is published to "new":
        | field | type   | value      |
        | id    | string | 2          |
        | day   | date   | 2024-01-01 |
        | items | long   | 3          |
        | total | long   | 700        |
      Then it prints:
        """
        {"_flow_key":{"p1":"2"}} {"id":"2","day":"2024-01-01","items":3,"total":700}
        """

  Rule: The reader outlasts a hand-off, and stops at a reset
    > The reader outlasts a hand-off. After a collection reset it prints nothing more: its next batch fails with
    > `the collection was reset`, unless its retries run out first. A restart then prints the whole backfill, under the
    > new epoch.
    Block: reader.py

    # reader.py prints each record's leader epoch, partition, byte offset, key and value. A journal is a partition's
    # log, and a hand-off to another broker hides record 2, which is not flushed, until the recovery. A reset empties
    # the topic and raises the epoch, and records 11-16 are its backfill.
    Scenario: "The reader outlasts a hand-off. After a collection reset … its next batch fails with `the collection was reset` … A restart then prints the whole backfill"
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
      And the topic has:
        | latest offset | 172 |
      # Meanwhile the query asks for the latest offset that many times.
      And the journal recovers after 6 more requests
      And the topic has:
        | latest offset | 344 |
      And record 3 is published
      Then it prints:
        """
        1 0 443 {"_flow_key":{"p1":"3"}} {"id":"3","value":"3"}
        """
      # The backfill ends past the reader's old offset, so there is a next batch.
      When the collection is reset
      And records 11-16 are published
      Then it fails with "the collection was reset"
      When the example restarts
      Then it prints:
        """
        2 0 99 {"_flow_key":{"p1":"11"}} {"id":"11","value":"11"}
        2 0 199 {"_flow_key":{"p1":"12"}} {"id":"12","value":"12"}
        2 0 299 {"_flow_key":{"p1":"13"}} {"id":"13","value":"13"}
        2 0 399 {"_flow_key":{"p1":"14"}} {"id":"14","value":"14"}
        2 0 499 {"_flow_key":{"p1":"15"}} {"id":"15","value":"15"}
        2 0 599 {"_flow_key":{"p1":"16"}} {"id":"16","value":"16"}
        """

  Rule: A document that does not fit stops a running query
    > On the model, a running Spark query fails with `Unexpected error code 5` at a document that no longer fits the
    > schema that the query began with. Restart it once Dekaf has a schema that fits, and it reads on.

    # The model is our stand-in for Dekaf. The second document lacks the total that the query's schema demands.
    Scenario: "a running Spark query fails with `Unexpected error code 5` … Restart it once Dekaf has a schema that fits, and it reads on"
      Given a Dekaf topic
      And a Spark query starts
      And this Avro record is published:
        | field | type   | value |
        | id    | string | 1     |
        | total | long   | 500   |
      And it reads 1
      When this Avro record is published:
        | field | type   | value |
        | id    | string | 2     |
      Then it fails with "Unexpected error code 5"
      When the query restarts
      Then it reads 2
