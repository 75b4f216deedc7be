Feature: Late records
  Docs: guide/flink-and-spark.md#late-records

  One job reads the topic as several streams. Partition 1 lags behind partition 0, and records 7-8 are dated far ahead.

  Rule: A record behind the watermark is dropped, unless the job provides for it
    > When Flink's counts are too low, or records are missing from a window, look at the window's
    > `numLateRecordsDropped` metric. A record is late if the watermark has already passed the end of its window, and
    > Flink drops it with no error. Spark does the same.
    > Give the watermark strategy to `fromSource`, which tracks each partition by itself. With
    > `assignTimestampsAndWatermarks` after the source, a partition that is ahead makes the records of the others late.
    > A single record that is dated far ahead then makes all that follow it late, so filter such records out first.
    > For records that really come out of order, raise the bound of `forBoundedOutOfOrderness`, which delays every
    > result by as much. Or set `allowedLateness`: the window then fires again for each late record, so your sink must
    > replace the earlier result. `sideOutputLateData` keeps the records that are later still, and
    > `numLateRecordsDropped` no longer counts them.
    Block: late
    Unbound: Spark: sparks-watermark-follows-the-newest-event.feature runs it.

    Scenario: "When Flink's counts are too low, … `numLateRecordsDropped` metric. A record is late if the watermark has already passed the end of its window, and Flink drops it with no error. … `fromSource`, which tracks each partition by itself. With `assignTimestampsAndWatermarks` after the source, a partition that is ahead makes the records of the others late. … raise the bound of `forBoundedOutOfOrderness`, … Or set `allowedLateness`: the window then fires again for each late record, … `sideOutputLateData` keeps the records that are later still, and `numLateRecordsDropped` no longer counts them"
      Given a Kafka topic with 2 partitions with:
        # The records are dated 1970.
        | retention.ms | -1 |
      And records 1-2 of second 20 are published to partition 0
      And records 3-4 of second 130 are published to partition 0
      And the example is part of this Flink job, which shows the windows of each stream:
        """
        windows("in the source", env.fromSource(source, bounded, "in the source"));
        var records = env.fromSource(source, WatermarkStrategy.noWatermarks(), "orders");
        var orders = records.assignTimestampsAndWatermarks(bounded);
        windows("after it", orders);
        windows("higher bound", records.assignTimestampsAndWatermarks(
            WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofMinutes(5))));
        windows("filtered", records.filter(record -> !record.equals("7") && !record.equals("8"))
            .assignTimestampsAndWatermarks(bounded));
        {block}
        show("allowed", results);
        """
      When the example starts
      Then it prints "after it: window of 1 2" among other lines
      And it prints "allowed: window of 1 2" among other lines
      And it prints "filtered: window of 1 2" among other lines
      And it prints "in the source: numRecordsIn 4, numLateRecordsDropped 0" among other lines
      When records 5-6 of second 30 are published to partition 1
      Then it prints "after it: numRecordsIn 6, numLateRecordsDropped 2" among other lines
      And it prints "in the source: numRecordsIn 6, numLateRecordsDropped 0" among other lines
      And it prints among other lines:
        """
        allowed: window of 1 2 5
        allowed: window of 1 2 5 6
        """
      When records 7-8 of second 86400 are published to partition 0
      Then it prints "higher bound: window of 1 2 5 6" among other lines
      And it prints "after it: window of 3 4" among other lines
      And it prints "allowed: window of 3 4" among other lines
      When records 9-10 of second 140 are published to partition 1
      Then it prints "in the source: window of 1 2 5 6" among other lines
      And it prints "after it: numRecordsIn 10, numLateRecordsDropped 4" among other lines
      And it prints "filtered: numRecordsIn 8, numLateRecordsDropped 2" among other lines
      And it prints "late> 9" among other lines
      And it prints "late> 10" among other lines
      And it prints "allowed: numRecordsIn 10, numLateRecordsDropped 0" among other lines
