@real-kafka
Feature: Late records
  Docs: guide/kafka-streams.md#late-records

  Rule: A record whose window has closed is dropped
    > A windowed count is too low when records arrive after their window has closed. Streams drops each of them, logs
    > `Skipping record for expired window`, and counts it in its task's metric `dropped-records-total`. With
    > `ofSizeWithNoGrace`, one record of the next window is enough to close the one before. Use `ofSizeAndGrace`, with a
    > grace period that covers how far your records are out of order. Final results then come that much later.
    > Records that are in order in each partition can still be late after `groupBy`, which mixes the partitions. The
    > partition that is furthest ahead then closes the windows of the others, so the grace period must cover that gap
    > too.
    > One record dated in the future makes the rest late. It moves stream time ahead, and the current records of its
    > partition are dropped, whatever their key. The sign is a `streamTime` in the log line that is ahead of the clock.

    Scenario: "Streams drops each of them, logs `Skipping record for expired window`, and counts it in its task's metric `dropped-records-total`. With `ofSizeWithNoGrace`, one record of the next window is enough to close the one before. Use `ofSizeAndGrace` … Records that are in order in each partition can still be late after `groupBy` … One record dated in the future makes the rest late … The sign is a `streamTime` in the log line"
      Given Java examples are Kafka Streams applications
      And a Kafka topic "orders" with 2 partitions with:
        # equivalent: it keeps the broker from removing the old records, which a quick application reads first
        | retention.ms | -1 |
      # Bob's record is out of order.
      And these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        0          ann  tea    09:01:00
        0          bob  tea    09:00:50
        """
      # Without a cache, it prints a line for each record that it counts.
      When this Kafka Streams code starts as "app":
        """
        props.put("statestore.cache.max.bytes", "0");
        KStream<String, String> orders = builder.stream("{topic:orders}");
        var noGrace = TimeWindows.ofSizeWithNoGrace(Duration.ofMinutes(1));
        var grace = TimeWindows.ofSizeAndGrace(Duration.ofMinutes(1), Duration.ofSeconds(30));

        orders.groupByKey().windowedBy(noGrace).count().toStream().foreach(print("no grace"));
        orders.groupByKey().windowedBy(grace).count().toStream().foreach(print("grace"));
        var byItem = orders.groupBy((customer, item) -> item, Grouped.as("by-item"));
        byItem.windowedBy(noGrace).count().toStream().foreach(print("regrouped, no grace"));
        byItem.windowedBy(grace).count().toStream().foreach(print("regrouped, grace"));
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        no grace: ann 1
        grace: ann 1
        grace: bob 1
        regrouped, no grace: tea 1
        regrouped, grace: tea 1
        regrouped, grace: tea 1
        caught up, dropped-records-total 2
        """
      And "app" logs "Skipping record for expired window"
      # Cat's record is the first of its partition, so it is late only where the partitions are mixed.
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        1          cat  tea    09:00:55
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        no grace: cat 1
        grace: cat 1
        regrouped, grace: tea 2
        caught up, dropped-records-total 3
        """
      # All four counts drop Eve's record, which follows one from the future.
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        0          dan  tea    now+50
        0          eve  tea    now
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        no grace: dan 1
        grace: dan 1
        regrouped, no grace: tea 1
        regrouped, grace: tea 1
        caught up, dropped-records-total 7
        """
      And "app" logs "streamTime"
      # The other partition keeps its own time.
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        1          fay  tea    now
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        no grace: fay 1
        grace: fay 1
        caught up, dropped-records-total 9
        """

  Rule: An extractor keeps a record from the future from closing the present windows
    > To guard against a record from the future, give it the partition's present time, with a `TimestampExtractor`. The
    > record is then counted in a window other than its own, and the records after it are kept. The extractor compares
    > with the clock, so in a replay it misses a record whose time has since passed.
    Block: extractor

    Scenario: "To guard against a record from the future, give it the partition's present time, with a `TimestampExtractor`"
      Given Java examples are Kafka Streams applications
      And a Kafka topic "orders" with 2 partitions with:
        # equivalent: it keeps the broker from removing the old records, which a quick application reads first
        | retention.ms | -1 |
      And examples use these replacements:
        | "orders" | "{topic:orders}" |
      And these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        0          ann  tea    now
        0          bob  tea    now+50
        0          cat  tea    now
        0          dan  tea    now
        """
      When the example "app" starts
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        ann 1
        bob 1
        cat 1
        dan 1
        caught up, dropped-records-total 0
        """
      # These are as far apart, but long past, as in a replay.
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        1          eve  tea    09:00:00
        1          fay  tea    09:50:00
        1          gus  tea    09:00:00
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        eve 1
        fay 1
        caught up, dropped-records-total 1
        """

  Rule: The broker can refuse a record from the future
    > The broker can keep such a record out altogether, but by default it accepts one that is up to an hour ahead
    > (`message.timestamp.after.max.ms=3600000`). Set that limit below your grace period, and a producer whose clock is
    > further ahead fails with `Invalid timestamp`.

    Scenario: "by default it accepts one that is up to an hour ahead (`message.timestamp.after.max.ms=3600000`)"
      Given a Kafka topic "orders"
      When these records for Kafka Streams are published to "orders":
        """
        key  value  time
        bob  tea    now+50
        """
      Then the topic has:
        | latest offset | 1 |
      And the topic has these settings:
        | message.timestamp.after.max.ms | 3600000 |

    Scenario: "a producer whose clock is further ahead fails with `Invalid timestamp`"
      Given a Kafka topic "orders" with:
        | message.timestamp.after.max.ms | 10000 |
      When these records for Kafka Streams are published to "orders":
        """
        key  value  time
        bob  tea    now+50
        """
      Then it fails with "Invalid timestamp"
      And the topic has:
        | latest offset | 0 |
