@real-kafka
Feature: A window that never closes
  Docs: guide/kafka-streams.md#a-window-that-never-closes

  Background:
    Given Java examples are Kafka Streams applications
    And a Kafka topic "orders" with 2 partitions with:
      # equivalent: it keeps the broker from removing the old records, which a quick application reads first
      | retention.ms | -1 |
    And examples use these replacements:
      | "orders" | "{topic:orders}" |

  Rule: A suppressed window waits for a later record in its own partition
    > With `suppress`, a windowed aggregation emits no final result until a later record arrives. A window closes when
    > stream time reaches its end plus its grace period, and stream time is the newest timestamp seen, not the clock. So
    > the last window of a quiet topic stays open, though the application has no lag and has dropped nothing.
    > Each partition has its own stream time. A later record closes the windows of every key in its partition, and of no
    > key in another.
    Block: final-counts

    # The window is the minute from 09:00:00, and its grace period ends at 09:01:30.
    Scenario: "With `suppress`, a windowed aggregation emits no final result until a later record arrives"
      Given these records for Kafka Streams are published to "orders":
        """
        partition  key  value   time
        0          ann  tea     09:00:10
        0          ann  milk    09:00:20
        0          bob  tea     09:00:30
        1          cat  coffee  09:00:40
        0          dan  tea     09:01:29
        """
      When the example "app" starts
      And Kafka Streams is asked to report
      Then "app" prints "caught up, dropped-records-total 0"
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        0          eve  tea    09:01:30
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        ann 2
        bob 1
        caught up, dropped-records-total 0
        """
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        1          fay  tea    09:01:30
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        cat 1
        caught up, dropped-records-total 0
        """

  Rule: Whatever gives a final result waits for a later record to reach it
    > `EmitStrategy.onWindowClose()` waits for stream time too, and so do the unmatched records of a `leftJoin` or an
    > `outerJoin` of two streams. If your readers can take updates in place of a final result, use a plain aggregation,
    > which emits while the window is open.
    > Only a record that gets as far as the window moves the window's stream time. One that a `filter` removes closes
    > nothing, and after `groupBy` a record closes windows only in the partition of its new key. For one record to close
    > them all, put `repartition(Repartitioned.numberOfPartitions(1))` between `selectKey` and `groupByKey`, which
    > leaves all the work to one task.
    Unbound: waits: it is a result that waits, and the first report shows that none has come

    # As keys, milk and cake go to one partition, and tea to the other.
    Scenario: "`EmitStrategy.onWindowClose()` waits for stream time too, and so do the unmatched records of a `leftJoin` or an `outerJoin` of two streams … One that a `filter` removes closes nothing, and after `groupBy` a record closes windows only in the partition of its new key. For one record to close them all, put `repartition(Repartitioned.numberOfPartitions(1))` between `selectKey` and `groupByKey`"
      Given a Kafka topic "payments" with 2 partitions
      And these records for Kafka Streams are published to "orders":
        """
        key  value  time
        ann  tea    09:00:10
        bob  milk   09:00:20
        """
      When this Kafka Streams code starts as "app":
        """
        // Streams looks for closed windows at most once a second. These have it look at every record.
        props.put("__emit.interval.ms.kstreams.windowed.aggregation__", "0");
        props.put("__emit.interval.ms.kstreams.outer.join.spurious.results.fix__", "0");

        KStream<String, String> orders = builder.stream("{topic:orders}"), payments = builder.stream("{topic:payments}");
        var minute = TimeWindows.ofSizeWithNoGrace(Duration.ofMinutes(1));
        var nearby = JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofMinutes(1));
        var onClose = EmitStrategy.onWindowClose();

        orders.groupByKey().windowedBy(minute).emitStrategy(onClose).count().toStream().foreach(print("on close"));
        orders.leftJoin(payments, (order, payment) -> payment, nearby).foreach(print("left join"));
        orders.outerJoin(payments, (order, payment) -> payment, nearby).foreach(print("outer join"));
        orders.groupByKey().windowedBy(minute).count().toStream().foreach(print("plain"));
        orders.filter((customer, item) -> !item.equals("cake"))
            .groupByKey().windowedBy(minute).emitStrategy(onClose).count().toStream().foreach(print("filtered"));
        orders.groupBy((customer, item) -> item)
            .windowedBy(minute).emitStrategy(onClose).count().toStream().foreach(print("regrouped"));
        orders.selectKey((customer, item) -> item).repartition(Repartitioned.numberOfPartitions(1))
            .groupByKey().windowedBy(minute).emitStrategy(onClose).count().toStream().foreach(print("one partition"));
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        plain: ann 1
        plain: bob 1
        caught up, dropped-records-total 0
        """
      When these records for Kafka Streams are published to "orders":
        """
        key  value  time
        cat  cake   09:05:00
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        on close: ann 1
        on close: bob 1
        left join: ann null
        left join: bob null
        outer join: ann null
        outer join: bob null
        plain: cat 1
        regrouped: milk 1
        one partition: tea 1
        one partition: milk 1
        caught up, dropped-records-total 0
        """

  Rule: Heartbeats close the windows of every partition
    > To get final results from a quiet topic, send a heartbeat record to every partition, and filter it out after the
    > window. Every other reader of the topic gets the heartbeats too, so write them in the topic's
    > own format, or they are poison pills. They also tie stream time to the clock, so a
    > backfill, or a producer that falls behind by more than the grace period, has its records dropped as late.
    Block: heartbeat

    Scenario: "To get final results from a quiet topic, send a heartbeat record to every partition"
      # The heartbeat among them is an earlier one, whose own window closes with the others.
      Given these records for Kafka Streams are published to "orders":
        """
        partition  key        value   time
        0          ann        tea     09:00:10
        0          ann        milk    09:00:20
        0          heartbeat  -       09:00:30
        1          cat        coffee  09:00:40
        """
      When the example "app" starts
      Then "app" prints in any order:
        """
        ann 2
        cat 1
        """
      When these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        1          dan  tea    now-5
        """
      And Kafka Streams is asked to report
      Then "app" prints "caught up, dropped-records-total 1"
      And "app" logs "Skipping record for expired window"
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic:orders} -p 1 -c 2 -q -f '%k\n'
        """
      Then it prints:
        """
        cat
        heartbeat
        """
