Feature: An idle partition holds the watermark
  Docs: guide/flink-and-spark.md#an-idle-partition-holds-the-watermark

  One job reads the topic as several streams, which differ in their watermarks and their parallelism. A window that
  takes in a record must have been open until that record came. Records 9-10 travel behind any watermark that 7-8 gave,
  so a window that has counted them, and still has no watermark, is held.

  Rule: The slowest partition or subtask decides, until it is marked as idle
    > A Flink job can read every record, and still have no output and no error. An event-time window fires only when the
    > watermark passes its end, and the job's watermark is the lowest of its partitions'. So one partition that is
    > empty, or has gone quiet, keeps every window open.
    > To check, look at the window's `currentInputWatermark` metric. It stands still while `numRecordsIn` grows, and is
    > -9223372036854775808 if some partition has never had a record. The source's `currentWatermark` for each partition
    > shows which one is behind.
    > With `withIdleness`, Flink leaves out a partition that has been silent for that long, and the windows fire. If the
    > partition was only held up, its records then come too late, and are dropped. So choose an idle time above the
    > longest delay of your producers. In Flink SQL, the same cure is `table.exec.source.idle-timeout`, which is off by
    > default.
    > A parallelism above the number of partitions also holds the watermark, so a job can work with a parallelism of 1
    > and have no output once you raise it. A subtask of the source that gets no partition sends no watermark. In this
    > case each partition's `currentWatermark` moves, while the window's `currentInputWatermark` does not, whether you
    > give the strategy to `fromSource` or to `assignTimestampsAndWatermarks`. Call `setParallelism` on the source, with
    > no more than the number of partitions. `withIdleness` works too, at the same risk of late records.
    Block: idleness
    Unbound: read: The metric numRecordsIn shows it.

    Scenario: "A Flink job … one partition that is empty, or has gone quiet, keeps every window open. … `currentInputWatermark` metric. It stands still while `numRecordsIn` grows, and is -9223372036854775808 … `currentWatermark` for each partition shows which one is behind. With `withIdleness`, Flink leaves out a partition … and the windows fire. If the partition was only held up, its records then come too late, and are dropped. … In Flink SQL, the same cure is `table.exec.source.idle-timeout`, which is off by default. … a job can work with a parallelism of 1 and have no output once you raise it. … each partition's `currentWatermark` moves, while the window's `currentInputWatermark` does not, whether you give the strategy to `fromSource` or to `assignTimestampsAndWatermarks`. Call `setParallelism` on the source, … `withIdleness` works too"
      Given a Kafka topic with 2 partitions with:
        # The records are dated 1970.
        | retention.ms | -1 |
      And records 1-2 of second 20 are published to partition 0
      And Java examples have Flink's SQL and its file sink
      And the example is part of this Flink job, which shows the windows of each stream:
        """
        {block}
        windows("with idleness", orders);
        windows("plain", env.fromSource(source, bounded, "plain"));
        windows("two subtasks", env.fromSource(source, bounded, "orders").setParallelism(2));
        windows("three", env.fromSource(source, bounded, "three").setParallelism(3));
        windows("three, with idleness", env.fromSource(source, watermarks, "orders").setParallelism(3));
        windows("three, after the source", env.fromSource(source, WatermarkStrategy.noWatermarks(), "orders")
            .setParallelism(3).assignTimestampsAndWatermarks(bounded));

        var sql = org.apache.flink.table.api.bridge.java.StreamTableEnvironment.create(env);
        sql.executeSql("CREATE TABLE orders (id STRING, at_time TIMESTAMP_LTZ(3) METADATA FROM 'timestamp',"
            + " WATERMARK FOR at_time AS at_time - INTERVAL '10' SECOND) WITH ('connector' = 'kafka', 'format' = 'raw',"
            + " 'topic' = '{topic}', 'properties.bootstrap.servers' = '{bootstrap}',"
            + " 'scan.startup.mode' = 'earliest-offset')");
        windows("SQL", sql.toDataStream(sql.from("orders")).map(row -> (String) row.getField("id")));
        sql.getConfig().set("table.exec.source.idle-timeout", "1 s");
        windows("SQL with a timeout", sql.toDataStream(sql.from("orders")).map(row -> (String) row.getField("id")));
        """
      When the example starts with:
        | ofMinutes(5) | ofSeconds(1) |
      Then it prints "with idleness: idle after 2" among other lines
      And it prints "three, with idleness: idle after 2" among other lines
      And it prints "SQL with a timeout: idle after 2" among other lines
      When records 3-4 of second 130 are published to partition 0
      Then it prints "plain: currentWatermark [119999, -9223372036854775808], currentInputWatermark -9223372036854775808" among other lines
      And it prints "plain: numRecordsIn 4, currentInputWatermark -9223372036854775808" among other lines
      And it prints "two subtasks: numRecordsIn 4, currentInputWatermark -9223372036854775808" among other lines
      And it prints "SQL: numRecordsIn 4, currentInputWatermark -9223372036854775808" among other lines
      And it prints "with idleness: window of 1 2" among other lines
      And it prints "three, with idleness: window of 1 2" among other lines
      And it prints "SQL with a timeout: window of 1 2" among other lines
      When records 5-6 of second 30 are published to partition 1
      Then it prints "plain: currentWatermark [119999, 19999], currentInputWatermark 19999" among other lines
      And it prints "with idleness: numRecordsIn 6, numLateRecordsDropped 2" among other lines
      And it prints "SQL with a timeout: numRecordsIn 6, numLateRecordsDropped 2" among other lines
      When records 7-8 of second 130 are published to partition 1
      Then it prints "plain: window of 1 2 5 6" among other lines
      And it prints "SQL: window of 1 2 5 6" among other lines
      And it prints "two subtasks: window of 1 2 5 6" among other lines
      And it prints "three: currentWatermark [119999, 119999], currentInputWatermark -9223372036854775808" among other lines
      When records 9-10 of second 130 are published to partition 1
      Then it prints "three: numRecordsIn 10, currentInputWatermark -9223372036854775808" among other lines
      And it prints "three, after the source: numRecordsIn 10, currentInputWatermark -9223372036854775808" among other lines
