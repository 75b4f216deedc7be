Feature: Spark's watermark follows the newest event
  Docs: guide/flink-and-spark.md#sparks-watermark-follows-the-newest-event

  Three queries count the records of each minute. Partition 1 is empty at first, and then lags. A window that counts a
  record must have been open until that record came.

  Rule: The newest event closes windows, whatever the other partitions hold
    > A Structured Streaming aggregation in `append` mode has no output, or only empty batches, until a later record
    > moves the watermark past the end of a window. The watermark is the newest event time in any partition, less the
    > delay of `withWatermark`, and the query's progress shows it as `watermark`. An empty partition does not hold it
    > back, but on a quiet topic the last window never comes. In `update` mode a window is written each time it changes,
    > so your sink must replace the earlier result.
    > A partition that lags does not hold the watermark back either, so its records are late, and Spark drops them with
    > no error. The check is `numRowsDroppedByWatermark` in the query's progress. It counts rows after a first
    > aggregation, so it can be far below the number of records. Spark has no side output for late records, so set a
    > delay above the longest lag. That holds every result in `append` mode back by as much.
    Block: windows

    Scenario: "A Structured Streaming aggregation in `append` mode has no output, or only empty batches, until a later record moves the watermark … the delay of `withWatermark`, and the query's progress shows it as `watermark`. An empty partition does not hold it back, … In `update` mode a window is written each time it changes, … A partition that lags does not hold the watermark back either, so its records are late, and Spark drops them with no error. The check is `numRowsDroppedByWatermark` in the query's progress. It counts rows after a first aggregation, … Spark has no side output for late records, so set a delay above the longest lag. That holds every result in `append` mode back"
      Given a Kafka topic with 2 partitions with:
        # The records are dated 1970.
        | retention.ms | -1 |
      And records 1-2 of second 20 are published to partition 0
      And the example is wrapped in:
        """
        from pyspark.sql import SparkSession, functions

        spark = SparkSession.builder.config(map={
            "spark.sql.session.timeZone": "UTC",
            # These only save work.
            "spark.sql.streaming.pollingDelay": "250ms",
            "spark.sql.codegen.wholeStage": "false",
            "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        }).getOrCreate()
        orders = spark.readStream.format("kafka").options(**{
            "kafka.bootstrap.servers": "{bootstrap}", "subscribe": "{topic}", "startingOffsets": "earliest",
        }).load()

        def start(name, counts, mode):
            def show(batch, _):
                rows = [f"minute {row.minute} has {row['count']}" for row in batch.collect()]
                print(f"{name}: {', '.join(sorted(rows)) or 'empty batch'}\n", end="")
            counts = counts.select(functions.minute("window.start").alias("minute"), "count")
            return counts.writeStream.outputMode(mode).foreachBatch(show).start()

        {block}
        queries = {"long delay": start("long delay", counts, "append")}
        counts = orders.withWatermark("timestamp", "10 seconds").groupBy(functions.window("timestamp", "1 minute")).count()
        start("update", counts, "update")
        queries["append"] = start("append", counts, "append")

        shown = set()
        while not spark.streams.awaitAnyTermination(1):
            for name, query in queries.items():
                if batches := query.recentProgress:
                    records = sum(batch["numInputRows"] for batch in batches)
                    dropped = sum(batch["stateOperators"][0]["numRowsDroppedByWatermark"] for batch in batches)
                    watermark = batches[-1]["eventTime"]["watermark"][11:19]
                    line = f"{name}: {records} records, watermark {watermark}, numRowsDroppedByWatermark {dropped}\n"
                    if line not in shown:
                        shown.add(line)
                        print(line, end="")
        """
      When the example starts
      Then it prints "append: empty batch" among other lines
      And it prints "append: 2 records, watermark 00:00:10, numRowsDroppedByWatermark 0" among other lines
      And it prints "update: minute 0 has 2" among other lines
      When records 3-4 of second 20 are published to partition 0
      Then it prints "update: minute 0 has 4" among other lines
      When records 5-6 of second 130 are published to partition 0
      Then it prints "append: minute 0 has 4" among other lines
      And it prints "append: 6 records, watermark 00:02:00, numRowsDroppedByWatermark 0" among other lines
      And it prints "long delay: 6 records, watermark 00:00:00, numRowsDroppedByWatermark 0" among other lines
      When records 7-16 of second 30 are published to partition 1
      Then it prints "append: 16 records, watermark 00:02:00, numRowsDroppedByWatermark 1" among other lines
      And it prints "long delay: 16 records, watermark 00:00:00, numRowsDroppedByWatermark 0" among other lines
      When records 17-18 of second 700 are published to partition 1
      Then it prints "long delay: minute 0 has 14" among other lines
