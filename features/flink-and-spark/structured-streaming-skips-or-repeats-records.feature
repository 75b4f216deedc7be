Feature: Structured Streaming skips or repeats records
  Docs: guide/flink-and-spark.md#structured-streaming-skips-or-repeats-records

  Rule: The group holds nothing to resume from
    > Structured Streaming commits nothing to Kafka, so monitors show no lag for its group. Its position is in its
    > checkpoint, and a query that restarts with a new checkpoint directory goes by `startingOffsets` again. By default
    > it then skips what was published while it was down.

    Scenario: "Structured Streaming commits nothing … a new checkpoint directory goes by `startingOffsets` again. By default it then skips what was published"
      Given a Kafka topic
      And records 1-3 are published
      And a Spark 4 query in group "billing" starts with:
        | startingOffsets | earliest |
      And it reads 1-3
      And the query stops
      And group "billing" has no commit
      And records 4-5 are published
      # Each query that starts has a checkpoint of its own.
      When a Spark 4 query "new" in group "billing" starts
      Then group "billing" skips 4-5

  Rule: The checkpoint decides which batches run, and the sink and the parser what is left of them
    > Two queries cannot share a checkpoint directory, since Spark takes the second for a restart of the first. It stops
    > the first with no error, and logs `Stopping existing streaming query`. The second goes on from the first one's
    > offsets, and ignores its own `startingOffsets`, as any query with an old checkpoint does. Give each query its own
    > `checkpointLocation`. When you move a query to a new one, choose where it starts. By default it leaves out its
    > backlog, and from the beginning it gives its sink duplicates.
    > A file sink, such as Parquet, writes nothing after you delete or change the checkpoint and keep the output
    > directory. Batch ids start over, and the sink drops each batch whose id is already in its `_spark_metadata`. At
    > the info level it logs `Skipping already committed batch`. Change both directories together, start the new query
    > from before the dropped batches, and keep the old output for what the topic no longer holds.
    > `from_json` turns a value that does not fit its schema into nulls, with no error, and a later filter then drops
    > the row. To see such values, add a string field `_corrupt_record` to the schema. The mode `FAILFAST` throws
    > instead, so one bad value stops the query. Neither check notices a field whose name differs, even in case, or that
    > is nested in an envelope. That field is just null, so compare a raw value with your schema. Avro has a similar
    > trap.
    > A batch counts as done only after the sink has returned. If a query ends in the middle of one, the restart repeats
    > that whole batch, under the same batch id, and `foreachBatch` writes duplicates. So make the write idempotent, as
    > with a unique key on the topic, partition and offset. That key would refuse new records if the topic is made
    > again, so give a new topic a new name. The code below takes a whole batch to the driver, so limit the size of your
    > batches.
    Block: save

    Scenario: "Two queries cannot share a checkpoint directory, since Spark takes the second for a restart of the first. It stops the first with no error, and logs `Stopping existing streaming query`. The second goes on from the first one's offsets, and ignores its own `startingOffsets`, … Give each query its own `checkpointLocation`. … the sink drops each batch whose id is already in its `_spark_metadata`. At the info level it logs `Skipping already committed batch`. Change both directories together, … `from_json` turns a value that does not fit its schema into nulls, … add a string field `_corrupt_record` to the schema. The mode `FAILFAST` throws instead, … Neither check notices a field whose name differs, … the restart repeats that whole batch, under the same batch id, and `foreachBatch` writes duplicates. So make the write idempotent, as with a unique key on the topic, partition and offset"
      Given a Kafka topic
      And records 1-3 are published
      And the example is wrapped in:
        """
        import json
        import sqlite3
        from pathlib import Path
        from pyspark.errors import StreamingQueryException
        from pyspark.sql import DataFrame, SparkSession

        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.execute("CREATE TABLE sales (topic, part, position, value, PRIMARY KEY (topic, part, position))")
        {block}

        spark = SparkSession.builder.config("spark.sql.streaming.pollingDelay", "250ms").getOrCreate()

        def records(start="earliest"):
            return spark.readStream.format("kafka").options(**{
                "kafka.bootstrap.servers": "{bootstrap}", "subscribe": "{topic}", "startingOffsets": start,
            }).load()

        for attempt in "ends early", "finishes", "has nothing to do":
            def write(batch, batch_id):
                print(f"batch {batch_id}", *(row.value.decode() for row in batch.collect()), sep="\n")
                save(batch, batch_id)
                if attempt == "ends early":
                    raise InterruptedError("after the write")

            query = records().writeStream.option("checkpointLocation", "checkpoint").foreachBatch(write).start()
            try:
                query.processAllAvailable()
            except StreamingQueryException as error:
                assert "after the write" in str(error), error
            if attempt != "has nothing to do":
                query.stop()
        print("the table has", *(value.decode() for (value,) in database.execute("SELECT value FROM sales")))

        def to_files(checkpoint, directory, start="earliest"):
            writer = records(start).selectExpr("string(value)").writeStream.option("checkpointLocation", checkpoint)
            files = writer.format("text").start(directory)
            files.processAllAvailable()
            files.stop()
            return sorted(line for file in Path(directory).glob("part-*") for line in file.read_text().split())

        spark.sparkContext.setLogLevel("WARN")
        print("a shared checkpoint:", to_files("checkpoint", "shared"))
        print("the first query is active:", query.isActive, "with the error", query.exception())
        print("its own checkpoint:", to_files("a", "out", start=json.dumps({"{topic}": {"0": 2}})))
        print("batches in the output:", [file.name for file in Path("out", "_spark_metadata").glob("[0-9]*")])
        spark.sparkContext.setLogLevel("INFO")
        print("a new checkpoint:", to_files("b", "out"))
        spark.sparkContext.setLogLevel("ERROR")
        print("both new:", to_files("c", "new"))

        def parse(value, schema="total INT", mode=None):
            options = f", map('mode', '{mode}')" if mode else ""
            try:
                return spark.sql(f"SELECT from_json('{value}', '{schema}'{options})").collect()[0][0].asDict()
            except Exception as error:
                assert "MALFORMED_RECORD_IN_PARSING" in str(error), error
                return "throws"

        for value in '{"total":7}', '{"total":"x"}', '{"Total":7}', '{"payload":{"total":7}}':
            corrupt = parse(value, schema="total INT, _corrupt_record STRING")["_corrupt_record"]
            print(value, parse(value), corrupt, parse(value, mode="FAILFAST"), sep=" | ")
        """
      When the example runs
      Then it logs "Stopping existing streaming query"
      And it logs "Skipping already committed batch"
      And it repeats 1-3
      And it prints:
        """
        batch 0
        1
        2
        3
        batch 0
        1
        2
        3
        the table has 1 2 3
        a shared checkpoint: []
        the first query is active: False with the error None
        its own checkpoint: ['3']
        batches in the output: ['0']
        a new checkpoint: ['3']
        both new: ['1', '2', '3']
        {"total":7} | {'total': 7} | None | {'total': 7}
        {"total":"x"} | {'total': None} | {"total":"x"} | throws
        {"Total":7} | {'total': None} | None | {'total': None}
        {"payload":{"total":7}} | {'total': None} | None | {'total': None}
        """
